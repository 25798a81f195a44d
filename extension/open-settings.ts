import { join } from "node:path";
import * as vscode from "vscode";
import { files } from "../agent-core/files/files";
import { editFile } from "../agent-core/project/edit";
import { SETTINGS_FILE } from "../agent-core/project/folders";
import { isError } from "../agent-core/project/problem";
import { projectFolder, type Project } from "../agent-core/project/project";
import { PROJECT_VERSION } from "../agent-core/model/settings";
import { uriOf } from "./workspace/uris";

/** Opens the project's settings, or the user's own where only they exist or no folder is open. */
export async function openSettings(project: Project): Promise<void> {
  const paths = [projectFolder(project), project.userFolder].flatMap((folder) =>
    folder ? join(folder, SETTINGS_FILE) : [],
  );
  const stats = await Promise.all(paths.map((path) => files.stat(path)));
  const file = paths.find((_, at) => stats[at]) ?? paths[0]!;
  if (!stats.some(Boolean)) await editFile(file, PROJECT_VERSION, [{ path: ["boards"], value: {} }]);
  await vscode.window.showTextDocument(uriOf(file));
}

export async function openProblem({ problems }: Project): Promise<void> {
  const problem = problems.find(isError);
  if (!problem) return;
  const at = new vscode.Position(problem.line - 1, problem.column - 1);
  await vscode.window.showTextDocument(uriOf(problem.file), { selection: new vscode.Range(at, at) });
}
