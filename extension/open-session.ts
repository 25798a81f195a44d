import { homedir } from "node:os";
import { join } from "node:path";
import * as vscode from "vscode";
import { newSession } from "../agent-core/composition/features";
import { files } from "../agent-core/files/files";
import { mountOf } from "../agent-core/files/mounts";
import type { LinkEnvironment, Person } from "../agent-core/links/environment";
import { SETTINGS_FOLDER, userFolderOf } from "../agent-core/project/folders";
import { isTrusted, setTrust } from "../agent-core/project/trust";
import type { Session } from "../agent-core/request/session";
import { pathOf } from "./workspace/uris";
import { t } from "../agent-core/locale";
import { pathBelow } from "../agent-core/paths";
import { plainLabel } from "./plain-label";

/** Of several folders, the first that has settings, or that cannot tell whether it has. */
async function projectFolder(): Promise<string | undefined> {
  const folders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => pathOf(uri)!);
  if (folders.length < 2) return folders[0];
  for (const folder of folders)
    if (await files.stat(join(folder, SETTINGS_FOLDER)).then(Boolean, () => true)) return folder;
  return folders[0];
}

/** Workspace Trust is given to the folders that are open, and says nothing of one above them. */
function isOpen(root: string): boolean {
  return (vscode.workspace.workspaceFolders ?? []).some(({ uri }) => pathBelow(pathOf(uri)!, root) !== undefined);
}

/** Gives whether the user has now trusted a project whose settings lie above the open folder. */
export async function offerTrustAbove({ project: { root, trusted, userFolder } }: Session): Promise<boolean> {
  if (!root || trusted || isOpen(root) || !vscode.workspace.isTrusted) return false;
  const question = t("Boardsay's settings are in {0}, above the open folder. Do you trust their authors?", root);
  if (!(await vscode.window.showWarningMessage(plainLabel(question), t("Trust")))) return false;
  setTrust(root, userFolder, true);
  return true;
}

export function environmentOf(person: Person, workspace: string): LinkEnvironment {
  return { person, workspace, userFolder: userFolderOf(process.env), env: process.env };
}

/** Reads the settings and connects to nothing. */
export async function openSession(person: Person): Promise<Session> {
  const folder = await projectFolder();
  const environment = environmentOf(person, folder === undefined || mountOf(folder) ? homedir() : folder);
  const { userFolder, env } = environment;
  const trusted = (root: string): boolean =>
    (vscode.workspace.isTrusted && isOpen(root)) || isTrusted(root, userFolder, env);
  const session = newSession({ folder, trusted, environment });
  await session.refresh();
  return session;
}
