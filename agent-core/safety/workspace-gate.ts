import { isAbsolute, relative, resolve, sep } from "node:path";
import { t } from "../locale";
import type { InForce } from "../model/in-force";
import { shown } from "./argument-gate";
import { isDenied, type Access } from "./denied";
import type { Refusal } from "./refusal";

/** What is at a path on this computer. */
export interface LocalPath {
  /** With every symbolic link followed. */
  real: string;
  kind: "file" | "folder" | "none";
  crlfShebang?: boolean;
}

/** All that the gates know of this computer. */
export interface Computer extends Pick<InForce, "tasks"> {
  /** Absent where no folder is open. */
  workspace: string | undefined;
  userFolder: string;
  folders: InForce["workspace"];
  trusted: boolean;
  inspect(path: string): LocalPath;
}

const NEVER_WRITTEN = /^\.(boardsay|vscode|git)[. ]*$/i;

function holds(folder: string, path: string): boolean {
  const inside = relative(folder, path);
  return !isAbsolute(inside) && inside.split(sep)[0] !== "..";
}

/** The path gate for this computer. `name` is the path from the workspace. */
export function workspaceGate(
  typed: string,
  access: Access,
  computer: Computer,
): (LocalPath & { name: string }) | Refusal {
  const refuse = (reason: string): Refusal => ({
    gate: "path",
    message: t("The path gate refused {0}: {1}", shown(typed), reason),
  });
  const { workspace, folders } = computer;
  if (workspace === undefined) return refuse(t("no folder is open. Open the project's folder first."));
  const realOf = (path: string): string => computer.inspect(resolve(workspace, path)).real;
  const local = computer.inspect(resolve(workspace, typed));
  if (/^~([/\\]|$)/.test(typed) || !holds(realOf("."), local.real))
    return refuse(t("on this computer, paths stay inside the workspace ({0}).", workspace));
  const name = relative(realOf("."), local.real).replaceAll(sep, "/");
  // Below a made-up top folder, since a project may well have a dev/ of its own.
  if (isDenied(`/workspace/${name}`, access) || holds(realOf(computer.userFolder), local.real))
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
