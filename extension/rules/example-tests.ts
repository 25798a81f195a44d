import { basename } from "node:path";
import * as vscode from "vscode";
import { exampleTestsOf, runExample, type ExampleTest, type Failure } from "../../agent-core/authoring/example-tests";
import { allProblems } from "../../agent-core/composition/problems";
import { t } from "../../agent-core/locale";
import { RULES_SUFFIX } from "../../agent-core/project/folders";
import { isError, type Problem } from "../../agent-core/project/problem";
import type { Project } from "../../agent-core/project/project";
import { argumentsText } from "../../agent-core/project/rule-file";
import { plainLabel } from "../plain-label";
import { uriOf } from "../workspace/uris";
import { rangeOf, type OpenFiles } from "./files";

const MOST_ERRORS = 200;

/** The errors in the rule files, other than the examples that fail. */
function errorsOf(project: Project): Problem[] {
  return allProblems(project)
    .filter((problem) => isError(problem) && RULES_SUFFIX.test(problem.file))
    .filter(({ path }) => path.length !== 4 || (path[2] !== "examples" && path[2] !== "counterExamples"))
    .slice(0, MOST_ERRORS);
}

/** Lists the rules' examples in the Test Explorer, by file and rule. A rule with an error fails. */
export function testExamples(files: OpenFiles): vscode.Disposable {
  const tests = vscode.tests.createTestController("boardsay", t("Boardsay examples"));
  const trials = new WeakMap<vscode.TestItem, ExampleTest>();
  const errors = new WeakMap<vscode.TestItem, Problem>();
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
    for (const problem of errorsOf(project)) {
      const uri = uriOf(problem.file);
      const top = tops.get(problem.file) ?? tests.createTestItem(problem.file, basename(problem.file), uri);
      const item = tests.createTestItem(`error ${problem.offset}`, t("The error in line {0}", problem.line), uri);
      item.range = rangeOf(problem);
      errors.set(item, problem);
      tops.set(problem.file, top);
      top.children.add(item);
    }
    tests.items.replace([...tops.values()]);
  }

  function leaves(items: Iterable<vscode.TestItem>, excluded: readonly vscode.TestItem[]): vscode.TestItem[] {
    return [...items]
      .filter((item) => !excluded.includes(item))
      .flatMap((item) =>
        trials.has(item) || errors.has(item)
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
      const trial = trials.get(item);
      const ofItsRule = ({ file, path }: Problem): boolean => file === trial!.file.path && path[1] === trial!.path[1];
      const missed = trial && runExample(files.project, trial);
      const failure: Omit<Failure, "severity"> | undefined =
        missed ?? errors.get(item) ?? errorsOf(files.project).find(ofItsRule);
      if (!failure) report.passed(item);
      else {
        const { message, expected: expectedOutput, actual: actualOutput } = failure;
        const location = new vscode.Location(item.uri!, item.range!);
        report.failed(item, Object.assign(new vscode.TestMessage(message), { expectedOutput, actualOutput, location }));
        if (missed) failed.push(trial.text);
      }
    }
    report.end();
    if (failed[0]) void vscode.commands.executeCommand("boardsay.explain", failed[0]);
  }

  tests.createRunProfile(t("Try"), vscode.TestRunProfileKind.Run, run, true);
  return vscode.Disposable.from(tests, files.onDidChange(list));
}
