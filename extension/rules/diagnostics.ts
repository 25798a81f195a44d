import * as vscode from "vscode";
import { quickFixesOf } from "../../agent-core/authoring/quick-fixes";
import { allProblems } from "../../agent-core/composition/problems";
import { isError, type Problem } from "../../agent-core/project/problem";
import { uriOf } from "../workspace/uris";
import { isFileOf, OUR_FILES, rangeOf, type OpenFiles } from "./files";

/** The editor itself shows no more than this for a file. */
const MOST_IN_A_FILE = 1000;

/** Shows what `boardsay check` would print, as it is typed, with its quick fixes. */
export function showDiagnostics(files: OpenFiles): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection("boardsay");
  const problems = (): Problem[] => allProblems(files.project);

  function show(): void {
    collection.clear();
    for (const file of new Set(problems().map((problem) => problem.file))) {
      const own = problems().filter((problem) => problem.file === file);
      collection.set(uriOf(file), own.slice(0, MOST_IN_A_FILE).map(diagnosticOf));
    }
  }

  function provideCodeActions(document: vscode.TextDocument, range: vscode.Range): vscode.CodeAction[] {
    if (!files.holds(document)) return [];
    const here = problems().filter((one) => isFileOf(document, one.file) && rangeOf(one).intersection(range));
    return here.slice(0, 5).flatMap((problem) =>
      quickFixesOf(problem, document.getText()).map(({ title, edit: { offset, length, content } }, at) => {
        const edit = new vscode.WorkspaceEdit();
        const replaced = new vscode.Range(document.positionAt(offset), document.positionAt(offset + length));
        edit.replace(document.uri, replaced, content);
        const diagnostics = [diagnosticOf(problem)];
        return { title, edit, diagnostics, kind: vscode.CodeActionKind.QuickFix, isPreferred: at === 0 };
      }),
    );
  }

  return vscode.Disposable.from(
    collection,
    files.onDidChange(show),
    vscode.languages.registerCodeActionsProvider(OUR_FILES, { provideCodeActions }),
  );
}

function diagnosticOf(problem: Problem): vscode.Diagnostic {
  const severity = isError(problem) ? vscode.DiagnosticSeverity.Error : vscode.DiagnosticSeverity.Warning;
  return Object.assign(new vscode.Diagnostic(rangeOf(problem), problem.message, severity), { source: "Boardsay" });
}
