import type { JSONPath } from "jsonc-parser";
import { sentenceKey } from "../language/words/fold";
import { t } from "../locale";
import type { JsonFile } from "../project/json-file";
import type { Project } from "../project/project";
import { argumentsOf, argumentsText, textOf } from "../project/rule-file";
import { readRequest } from "../request/reading";
import type { Rule } from "../rules/rule";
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
  if (expected === actual) return undefined;
  const message = t(
    'The arguments found are {0}, not {1}. Add "markers" to the argument, or fix the example.',
    actual,
    expected,
  );
  return { message, expected, actual };
}
