import { posix } from "node:path";
import * as vscode from "vscode";
import { boardsayError } from "../../agent-core/errors/error";
import { picked } from "../prompts";

const MOST_FILES = 50;

/** Opens the workspace's file that a program's output names. The program may have been built in another folder. */
export async function openSource(file: string, line: number): Promise<void> {
  const names = file.split("/").reverse();
  const shared = ({ path }: vscode.Uri): number => {
    const own = path.split("/").reverse();
    return [...names, "/"].findIndex((name, at) => name !== own[at]);
  };
  const found = await vscode.workspace.findFiles(`**/${posix.basename(file)}`, undefined, MOST_FILES);
  const best = found.filter((uri) => shared(uri) === Math.max(...found.map(shared)));
  if (best.length === 0) throw boardsayError("editor.no-source", file);
  const items = best.map((uri) => ({ uri, label: vscode.workspace.asRelativePath(uri) }));
  const { uri } = items.length > 1 ? await picked(items, { placeHolder: file }) : items[0]!;
  const at = new vscode.Position(Math.max(line - 1, 0), 0);
  await vscode.window.showTextDocument(uri, { selection: new vscode.Range(at, at) });
}
