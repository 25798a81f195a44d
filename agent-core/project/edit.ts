import { join } from "node:path";
import pLimit from "p-limit";
import { boardsayError } from "../errors/error";
import { files } from "../files/files";
import { shownPath } from "../files/mounts";
import { limits } from "../limits";
import { PROJECT_VERSION, type BoardSettings } from "../model/settings";
import type { Access } from "../safety/denied";
import { consoleFor, pathsOf, type BoardEntry } from "./boards";
import { SETTINGS_FILE } from "./folders";
import { JsonFile } from "./json-file";
import { projectFolder, type Project } from "./project";
import { applyChanges, type Change } from "./text-edits";
import { unusable } from "./whole-file";
import { entryFor } from "./choose-board";

/** Two edits at once would both start from the same text, and the first would be lost. */
const oneAtATime = pLimit(1);

let hasUnsavedChanges: (path: string) => boolean = () => false;

/** An editor says here which files it holds with changes that are not saved. Writing one would end in a conflict. */
export function guardUnsaved(check: (path: string) => boolean): void {
  hasUnsavedChanges = check;
}

/** Changes values in a user's file, and keeps its comments, layout, line endings and byte order mark. */
export function editFile(path: string, version: number, changes: Change[]): Promise<void> {
  return oneAtATime(async () => {
    if (hasUnsavedChanges(path)) throw boardsayError("settings.unsaved", shownPath(path));
    const stat = await files.stat(path);
    const content = stat?.kind === "file" && stat.size <= limits.fileBytes ? await files.read(path) : undefined;
    const before = stat && JsonFile.from(path, content ?? stat);
    const file = before && !isBlank(before) ? before : new JsonFile(path, `{\n  "version": ${version}\n}\n`);
    const problem = unusable(file, version) ?? file.repeatedNames()[0];
    if (problem) throw boardsayError("settings.not-edited", shownPath(path), problem.line, problem.message);
    const mark = content?.toString().startsWith("\ufeff") ? "\ufeff" : "";
    await files.write(path, mark + applyChanges(file.text, changes));
  });
}

function isBlank({ text, unreadable }: JsonFile): boolean {
  return !unreadable && text.trim() === "";
}

export async function editSettings(project: Project, layer: BoardEntry["layer"], changes: Change[]): Promise<string> {
  const file = join((layer === "project" && projectFolder(project)) || project.userFolder, SETTINGS_FILE);
  await editFile(file, PROJECT_VERSION, changes);
  return file;
}

/** Each of these gives the file that it changed. With no folder open, that is the user's own. */
export function addBoard(project: Project, name: string, settings: BoardSettings): Promise<string> {
  return editSettings(project, "project", [{ path: ["boards", name], value: settings }]);
}

/** A board and its fallback console share the stricter policy, so both are changed. */
export async function alwaysRunReads(project: Project, board: string): Promise<void> {
  const main = entryFor(project, entryFor(project, board).consoleOf ?? board);
  for (const { layer, settings, target } of new Set([main, consoleFor(main, project.boards) ?? main])) {
    const at = ["boards", target.name];
    if (layer === "built-in")
      await editSettings(project, "user", [{ path: at, value: { ...settings, policy: { read: "auto" } } }]);
    else await editSettings(project, layer, [{ path: [...at, "policy", "read"], value: "auto" }]);
  }
}

export function setHost(project: Project, board: string, host: string): Promise<string> {
  return editSettings(project, entryFor(project, board).layer, [{ path: ["boards", board, "host"], value: host }]);
}

/** Also removes what refers to the board in the same file. */
export function removeBoard(project: Project, board: string): Promise<string> {
  const { layer } = entryFor(project, board);
  const {
    defaultBoard,
    boards = {},
    groups = {},
  } = project.layers[layer === "project" ? layer : "user"].settings?.settings ?? {};
  const paths = [
    ["boards", board],
    ...(defaultBoard === board ? [["defaultBoard"]] : []),
    ...Object.entries(boards).flatMap(([name, one]) =>
      "fallback" in one && one.fallback === board ? [["boards", name, "fallback"]] : [],
    ),
    ...Object.entries(groups).flatMap(([name, members]) =>
      members.includes(board) ? [members.length > 1 ? ["groups", name, members.indexOf(board)] : ["groups", name]] : [],
    ),
  ];
  return editSettings(
    project,
    layer,
    paths.map((path) => ({ path, value: undefined })),
  );
}

export function allowTask(project: Project, task: string): Promise<string> {
  return editSettings(project, "project", [{ path: ["tasks", task], value: {} }]);
}

export function allowFolder(project: Project, board: string, access: Access, folder: string): Promise<string> {
  const entry = entryFor(project, board);
  const projects = project.layers.project.settings?.settings?.paths;
  // It is allowed for this board alone, unless the project's `paths` would hide those of a board of the user's.
  const onBoard = entry.layer === "project" || !projects;
  const [layer, stated] = onBoard ? [entry.layer, pathsOf(entry.settings)] : (["project", projects] as const);
  const at = onBoard ? ["boards", board, "paths"] : ["paths"];
  const fence = entry.target.fences[0]!;
  const widened = [...fence[access], folder];
  if (!stated) return editSettings(project, layer, [{ path: at, value: { ...fence, [access]: widened } }]);
  const change = stated[access]
    ? { path: [...at, access, -1], value: folder }
    : { path: [...at, access], value: widened };
  return editSettings(project, layer, [change]);
}

export function switchPack(project: Project, pack: string, on: boolean): Promise<string> {
  return editSettings(project, "project", [{ path: ["packs", pack], value: on }]);
}
