import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { t } from "../locale";
import { workingCopy, type OpenFile } from "../request/edits";
import { colours, plain, say } from "./print";

/** Opens a board's file in the person's editor, shows what they changed, and tells whether there is anything to save. */
export async function editCopy(file: OpenFile, interactive: boolean): Promise<true | undefined> {
  if (!interactive) return void say(t("Editing needs a terminal. Without one, download the file and upload it again."));
  const working = workingCopy(file);
  const { VISUAL, EDITOR } = process.env;
  const onWindows = process.platform === "win32";
  const command = `${VISUAL || EDITOR || (onWindows ? "notepad" : "vi")} "${onWindows ? "%EDITED%" : "$EDITED"}"`;
  spawnSync(command, { shell: true, stdio: "inherit", env: { ...process.env, EDITED: working } });
  const [before, after] = [readFileSync(file.copy), readFileSync(working)];
  if (before.equals(after)) return void say(t("Nothing was changed."));
  const { createPatch } = await import("diff");
  for (const line of plain(createPatch(file.path, before.toString(), after.toString()))
    .split("\n")
    .slice(4))
    say(line.startsWith("+") ? colours.green(line) : line.startsWith("-") ? colours.red(line) : line);
  say(colours.dim(t("Your version is kept in {0}", working)));
  return true;
}
