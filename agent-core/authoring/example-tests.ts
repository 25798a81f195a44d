import type { JSONPath } from "jsonc-parser";
import { sentenceKey } from "../language/words/fold";
import { t } from "../locale";
import type { RuleCall } from "../model/rule-call";
import type { JsonFile } from "../project/json-file";
import type { Project } from "../project/project";
import { argumentsOf, argumentsText, textOf } from "../project/rule-file";
import { planWithNoBoard } from "../request/dry-run";
import { refusalOf } from "../request/proposal";
import { readRequest } from "../request/reading";
import { appliesIn, type Rule } from "../rules/rule";
import { shellNameOf } from "../shells/prompt/dialects";
import { entriesInForce } from "./entries";

/** An example or a counter-example, as a test. */
export interface ExampleTest {
  rule: Rule;
  text: string;
  /** The arguments that the request must give. Absent where the example does not say. */
  args?: Record<string, string>;
  counter: boolean;
  file: JsonFile;
  path: JSONPath;
}

export interface Failure {
  message: string;
  /** It is the boards' settings that stand in the way, and the rule may be sound. */
  severity?: "warning";
  expected?: string;
  actual?: string;
}

/** The tests of the user's and the project's files, but for those that a later amendment overruled. */
export function exampleTestsOf(project: Project): ExampleTest[] {
  return entriesInForce(project).flatMap(({ entry, rule, file, path }) =>
    (["examples", "counterExamples"] as const).flatMap((field) => {
      const standing = new Set(rule[field]?.map((example) => sentenceKey(textOf(example))));
      const all = (entry[field] ?? []).map((example, at) => ({
        rule,
        file,
        text: textOf(example),
        args: argumentsOf(example),
        counter: field === "counterExamples",
        path: [...path, field, at],
      }));
      return all.filter(({ text }) => standing.has(sentenceKey(text)));
    }),
  );
}

export function runExample(
  project: Project,
  { rule, text, args, counter }: Omit<ExampleTest, "file" | "path">,
): Failure | undefined {
  const { reading, steps, candidates } = readRequest(project, rule.shell, text);
  const own = steps.find((step) => step.rule === rule.id);
  if (counter) return own && { message: t("{0} wins this request, and must not.", rule.id) };
  if (reading === "ambiguous") {
    const others = candidates.map((candidate) => candidate.rule).filter((id) => id !== rule.id);
    return { message: t("{0} wins this example as well. Reword it, or give one rule a priority.", others[0]!) };
  }
  if (!own) {
    const message = steps[0]
      ? t("{0} wins this example. Reword it, or remove it from one of the rules.", steps[0].rule)
      : t("No rule wins this example. Is it also a counter-example?");
    return { message, expected: rule.id, actual: steps[0]?.rule ?? t("none") };
  }
  const [expected, actual] = [argumentsText(args ?? own.args), argumentsText(own.args)];
  if (expected === actual) return rule.origin.layer === "built-in" ? undefined : refusalOfExample(project, rule, own);
  const message = t(
    'The arguments found are {0}, not {1}. Add "markers" to the argument, or fix the example.',
    actual,
    expected,
  );
  return { message, expected, actual };
}

/** An example that a gate refuses on every board can never run. A routine's faults are reported on its steps. */
function refusalOfExample(project: Project, rule: Rule, call: RuleCall): Failure | undefined {
  if (rule.steps || project.blocker) return undefined;
  const refusalOn = (board?: string): Failure | undefined =>
    refusalOf(planWithNoBoard(project, { ...call, board }).steps[0]);
  const always = refusalOn();
  if (always) return { message: always.message, ...(rule.command === undefined && { severity: "warning" }) };
  const boards = [...project.boards.values()].filter(
    ({ target }) => !target.local && appliesIn(rule, shellNameOf(target.shell) ?? "posix"),
  );
  const isRefused = boards.length > 0 && boards.every(({ target }) => refusalOn(target.name));
  return isRefused ? { message: refusalOn(boards[0]!.target.name)!.message, severity: "warning" } : undefined;
}
