import { existsSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { editFile } from "../agent-core/project/edit";
import { SETTINGS_FILE } from "../agent-core/project/folders";
import { isError } from "../agent-core/project/problem";
import { projectFolder, type Project } from "../agent-core/project/project";
import { PROJECT_VERSION } from "../agent-core/model/settings";

/** Opens the project's settings, or the user's own where only they exist or no folder is open. */
export async function openSettings(project: Project): Promise<void> {
  const files = [projectFolder(project), project.userFolder].flatMap((folder) =>
    folder ? join(folder, SETTINGS_FILE) : [],
  );
  const file = files.find((path) => existsSync(path)) ?? files[0]!;
  if (!existsSync(file)) editFile(file, PROJECT_VERSION, [{ path: ["boards"], value: {} }]);
  await vscode.window.showTextDocument(vscode.Uri.file(file));
}

export async function openProblem({ problems }: Project): Promise<void> {
  const problem = problems.find(isError);
  if (!problem) return;
  const at = new vscode.Position(problem.line - 1, problem.column - 1);
  await vscode.window.showTextDocument(vscode.Uri.file(problem.file), { selection: new vscode.Range(at, at) });
}
