import { resolve } from "node:path";
import { t } from "../locale";
import type { Elf } from "../model/elf";
import type { InForce } from "../model/in-force";
import { fileNameIn, isOnWindows, pathBelow, shareOf } from "../paths";
import { shown } from "./argument-gate";
import { isDenied, type Access } from "./denied";
import { pathRefusal, type Refusal } from "./refusal";

/** What is at a path on this computer. */
export interface LocalPath {
  /** With every symbolic link followed. */
  real: string;
  kind: "file" | "folder" | "none";
  crlfShebang?: boolean;
  /** Only of a remote workspace's file, for `elfOf`. */
  elf?: Elf;
}

/** All that the gates know of this computer. */
export interface Computer extends Pick<InForce, "tasks"> {
  /** Absent where no folder is open. */
  workspace: string | undefined;
  /** The workspace is on another machine, where its tasks run. */
  isRemote?: boolean;
  userFolder: string;
  folders: InForce["workspace"];
  trusted: boolean;
  inspect(path: string): LocalPath;
  elfOf(path: string): Elf | undefined;
  /** The first of these programs that is installed. */
  findProgram(names: string[]): string | undefined;
}

const NEVER_WRITTEN = /^\.(boardsay|vscode|git)[. ]*$/i;

function holds(folder: string, path: string): boolean {
  return pathBelow(folder, path) !== undefined;
}

/** The path gate for this computer. `name` is the path from the workspace. */
export function workspaceGate(
  typed: string,
  access: Access,
  computer: Computer,
): (LocalPath & { name: string }) | Refusal {
  const refuse = (reason: string): Refusal => pathRefusal(shown(typed), reason);
  const { workspace, folders } = computer;
  if (workspace === undefined) return refuse(t("no folder is open. Open the project's folder first."));
  const realOf = (path: string): string => computer.inspect(resolve(workspace, path)).real;
  const outside = (): Refusal => refuse(t("on this computer, paths stay inside the workspace ({0}).", workspace));
  const [top, whole] = [realOf("."), resolve(workspace, typed)];
  // Merely looking at a share sends its server the user's Windows login.
  const isOtherShare = isOnWindows(top) && ![undefined, shareOf(workspace), shareOf(top)].includes(shareOf(whole));
  const isOtherSystem = /^[a-z]:[/\\]|^\\\\/i.test(typed) && !isOnWindows(whole);
  if (/^~([/\\]|$)/.test(typed) || isOtherShare || isOtherSystem) return outside();
  const local = computer.inspect(whole);
  const name = pathBelow(top, local.real);
  if (name === undefined) return outside();
  // Under such a name Windows would open a device, or a hidden stream of a file that the checks below do not see.
  const misread = name.split("/").find((segment) => fileNameIn(top, segment) !== segment);
  if (misread !== undefined)
    return refuse(t("Windows cannot have a file named {0}. Use {1}.", shown(misread), shown(fileNameIn(top, misread))));
  // Below a made-up top folder, since a project may well have a dev/ of its own.
  if (
    [name, name.toLowerCase()].some((one) => isDenied(`/workspace/${one}`, access)) ||
    holds(realOf(computer.userFolder), local.real)
  )
    return refuse(t("private keys and Boardsay's own files are always denied. No setting allows them."));
  if (access === "read") return { ...local, name };
  if (name.split("/").some((segment) => NEVER_WRITTEN.test(segment)))
    return refuse(t(".boardsay, .vscode and .git are never written by a step. Choose another folder."));
  const isIn = (folder: string): boolean => holds(realOf(folder).toLowerCase(), local.real.toLowerCase());
  if (folders.readOnly?.some(isIn)) return refuse(t("it is in a folder of workspace.readOnly in project.json."));
  if (folders.writable?.every((folder) => !holds(realOf(folder), local.real)))
    return refuse(t("it is not in a folder of workspace.writable in project.json."));
  return { ...local, name };
}
