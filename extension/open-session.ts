import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import * as vscode from "vscode";
import { newSession } from "../agent-core/composition/features";
import type { LinkEnvironment, Person } from "../agent-core/links/environment";
import { SETTINGS_FOLDER, userFolderOf } from "../agent-core/project/folders";
import { isTrusted } from "../agent-core/project/trust";
import type { Session } from "../agent-core/request/session";

/** Of several folders, the first with settings. A remote window's folders are out of reach of this computer's files. */
function projectFolder(): string | undefined {
  const local = (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === "file");
  const folders = local.map(({ uri }) => uri.fsPath);
  return folders.find((folder) => existsSync(join(folder, SETTINGS_FOLDER))) ?? folders[0];
}

export function environmentOf(person: Person, workspace: string): LinkEnvironment {
  return { person, workspace, userFolder: userFolderOf(process.env), env: process.env };
}

/** Reads the settings and connects to nothing. */
export function openSession(person: Person): Session {
  const folder = projectFolder();
  const environment = environmentOf(person, folder ?? homedir());
  const { userFolder, env } = environment;
  const trusted = (root: string): boolean => vscode.workspace.isTrusted || isTrusted(root, userFolder, env);
  return newSession({ folder, trusted, environment });
}
