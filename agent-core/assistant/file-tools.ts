import { join } from "node:path";
import * as z from "zod";
import { files } from "../files/files";
import { limits } from "../limits";
import { t } from "../locale";
import { gateInWorkspace } from "../project/computer";
import type { Project } from "../project/project";
import { learningsFolder, MEMORY_FILE } from "../project/project";
import type { Access } from "../safety/denied";
import type { LocalPath } from "../safety/workspace-gate";
import { defineTool } from "./tool";

const MOST_NAMES = 200;
const MOST_LINES = 200;
/** Hidden files, such as .env and .git/config, are where secrets are kept. */
const PRIVATE = /(^|\/)\.|\.(pem|key|p12|pfx|env)$/i;

const path = z.string().describe("From the workspace's folder.");

export async function gated(project: Project, typed: string, access: Access): Promise<LocalPath & { name: string }> {
  const look = await gateInWorkspace(project, typed, access);
  if ("gate" in look) throw new Error(look.message);
  if (PRIVATE.test(look.name)) throw new Error(t("Hidden files and keys are not shown to a model."));
  return look;
}

async function textOf({ real }: LocalPath): Promise<string> {
  const stat = await files.stat(real);
  if (stat?.kind !== "file") throw new Error(t("There is no such file."));
  const text = stat.size > limits.fileBytes ? "\0" : (await files.read(real)).toString();
  if (text.includes("\0")) throw new Error(t("This file is not text, or is over 5 MB."));
  return text;
}

export const listFiles = defineTool(
  "list_files",
  "Lists files of the workspace on this computer, not of the board.",
  { path: path.optional(), depth: z.coerce.number().min(1).max(4).optional().describe("Default: 2.") },
  async ({ path = ".", depth = 2 }, { session: { project } }) => {
    const top = await gated(project, path, "read");
    const names: string[] = [];
    let folders = [""];
    for (let level = 0; level < depth && names.length <= MOST_NAMES; level++) {
      const listings = await Promise.all(folders.map((folder) => files.list(join(top.real, folder))));
      const found = folders.flatMap((folder, at) =>
        listings[at]!.filter(({ name }) => !PRIVATE.test(name) && name !== "node_modules").map(
          ({ name, kind, isLink }) => folder + name + (kind === "folder" && !isLink ? "/" : ""),
        ),
      );
      names.push(...found.slice(0, MOST_NAMES + 1));
      folders = found.filter((name) => name.endsWith("/"));
    }
    const more = names.length > MOST_NAMES ? ["[more are left out]"] : [];
    return [...names.slice(0, MOST_NAMES).sort(), ...more].join("\n") || "[empty]";
  },
);

const line = z.coerce.number().min(1).optional();

export const readFile = defineTool(
  "read_file",
  "Reads lines of a text file of the workspace on this computer.",
  { path, from: line.describe("The first line. Default: 1."), to: line.describe("The last line.") },
  async ({ path, from = 1, to = Infinity }, { session: { project } }) => {
    const lines = (await textOf(await gated(project, path, "read"))).split(/\r?\n/);
    const chosen = lines.slice(from - 1, Math.min(to, from - 1 + MOST_LINES));
    return [...chosen.map((text, at) => `${from + at}: ${text}`), `[the file has ${lines.length} lines]`].join("\n");
  },
);

export const proposeEdit = defineTool(
  "propose_edit",
  "Proposes to replace one piece of text in a workspace file. The person sees the diff, and decides.",
  {
    path,
    find: z.string().describe("Text that occurs exactly once. Empty, to make a new file."),
    replace: z.string().describe("What takes its place."),
  },
  async ({ path, find, replace }, { session, approveEdit, signal }) => {
    const read = async (): Promise<[LocalPath & { name: string }, string]> => {
      if (!session.project.inForce.workspace.writable) throw new Error(t("No folder is listed in workspace.writable."));
      const look = await gated(session.project, path, "write");
      return [look, look.kind === "none" ? "" : await textOf(look)];
    };
    const [{ name, real }, before] = await read();
    if (before.includes("\ufffd")) throw new Error(t("This file is not UTF-8, and an edit would damage it."));
    const asInFile = (text: string): string => (before.includes("\r\n") ? text.replace(/\r?\n/g, "\r\n") : text);
    if (find === "" ? before !== "" : before.split(asInFile(find)).length !== 2)
      throw new Error(t("The text to find must occur exactly once. Read the file, and give more of it."));
    const after = before.replace(asInFile(find), () => asInFile(replace));
    if (!(await approveEdit?.({ name, before, after })) || signal.aborted)
      return t("The person did not approve the edit.");
    const [now, text] = await read();
    if (now.real !== real || text !== before)
      throw new Error(t("The file changed meanwhile, so the edit was not made."));
    await files.write(real, after);
    return t("Saved in {0}", name);
  },
);

export const readMemory = defineTool(
  "read_memory",
  "Reads what this team has learnt about its boards.",
  {},
  async (_, { session: { project } }) => {
    const file = join(learningsFolder(project) ?? project.userFolder, MEMORY_FILE);
    if (!(await files.stat(file))) return "[nothing yet]";
    // Through the gate, since a repository could make it a link to any file.
    const look = await gateInWorkspace(project, file, "read");
    if ("gate" in look || !look.name.endsWith(".md")) throw new Error(t("There is no such file."));
    return textOf(look);
  },
);
