import * as vscode from "vscode";
import { mount, type Mount } from "../../agent-core/files/mounts";
import { editorRemote } from "./editor-remote";

const mounted: { folder: vscode.Uri; mount: Mount }[] = [];

function onSameMachine(a: vscode.Uri, b: vscode.Uri): boolean {
  return a.scheme === b.scheme && a.authority.toLowerCase() === b.authority.toLowerCase();
}

/** The path that the core knows a file by. Absent for what is neither on this computer nor where the workspace is. */
export function pathOf(uri: vscode.Uri): string | undefined {
  if (uri.scheme === "file") return uri.fsPath;
  const known = mounted.find(({ folder }) => onSameMachine(folder, uri));
  if (known) return known.mount.here(uri.path);
  const folder = vscode.workspace.workspaceFolders?.find((one) => onSameMachine(one.uri, uri))?.uri;
  if (!folder) return undefined;
  mounted.push({ folder, mount: mount(folder.scheme, folder.authority, editorRemote(folder)) });
  return pathOf(uri);
}

/** The editor's address of a path from the core. `Uri.file` would lose a remote workspace's. */
export function uriOf(path: string): vscode.Uri {
  const known = mounted.find(({ mount }) => mount.holds(path));
  return known ? known.folder.with({ path: known.mount.there(path) }) : vscode.Uri.file(path);
}
