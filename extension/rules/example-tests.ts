import { basename } from "node:path";
import * as vscode from "vscode";
import { exampleTestsOf, runExample, type ExampleTest } from "../../agent-core/authoring/example-tests";
import { t } from "../../agent-core/locale";
import type { Project } from "../../agent-core/project/project";
import { argumentsText } from "../../agent-core/project/rule-file";
import { plainLabel } from "../plain-label";
import { uriOf } from "../workspace/uris";
import { rangeOf, type OpenFiles } from "./files";

/** Lists the rules' examples in the Test Explorer, by file and rule. */
export function testExamples(files: OpenFiles): vscode.Disposable {
  const tests = vscode.tests.createTestController("boardsay", t("Boardsay examples"));
  const trials = new WeakMap<vscode.TestItem, ExampleTest>();
  let listed: Project | undefined;

  function list(): void {
    const { project } = files;
    if (project === listed) return;
    listed = project;
    const tops = new Map<string, vscode.TestItem>();
    for (const trial of exampleTestsOf(project)) {
      const { file, rule, path, text, args, counter } = trial;
      const uri = uriOf(file.path);
      const top = tops.get(file.path) ?? tests.createTestItem(file.path, basename(file.path), uri);
      const group = top.children.get(rule.id) ?? tests.createTestItem(rule.id, rule.id, uri);
      const item = tests.createTestItem(`${counter} ${text}`, plainLabel(text), uri);
      item.range = rangeOf(file.rangeAt({ path }));
      item.description = counter ? t("must not match") : args && plainLabel(argumentsText(args));
      trials.set(item, trial);
      tops.set(file.path, top);
      top.children.add(group);
      group.children.add(item);
    }
    tests.items.replace([...tops.values()]);
  }

  function leaves(items: Iterable<vscode.TestItem>, excluded: readonly vscode.TestItem[]): vscode.TestItem[] {
    return [...items]
      .filter((item) => !excluded.includes(item))
      .flatMap((item) =>
        trials.has(item)
          ? [item]
          : leaves(
              [...item.children].map(([, child]) => child),
              excluded,
            ),
      );
  }

  function run(request: vscode.TestRunRequest): void {
    const report = tests.createTestRun(request);
    const failed: string[] = [];
    for (const item of leaves(request.include ?? [...tests.items].map(([, top]) => top), request.exclude ?? [])) {
      const trial = trials.get(item)!;
      const failure = runExample(files.project, trial);
      if (!failure) report.passed(item);
      else {
        const { message, expected: expectedOutput, actual: actualOutput } = failure;
        const location = new vscode.Location(item.uri!, item.range!);
        report.failed(item, Object.assign(new vscode.TestMessage(message), { expectedOutput, actualOutput, location }));
        failed.push(trial.text);
      }
    }
    report.end();
    if (failed[0]) void vscode.commands.executeCommand("boardsay.explain", failed[0]);
  }

  tests.createRunProfile(t("Try"), vscode.TestRunProfileKind.Run, run, true);
  return vscode.Disposable.from(tests, files.onDidChange(list));
}
