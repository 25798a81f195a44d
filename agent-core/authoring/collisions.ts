import { isContent, isLook } from "../language/words/token";
import { PLAIN_DIALECT, tokenize } from "../language/words/tokenize";
import { t } from "../locale";
import type { Problem } from "../project/problem";
import type { Project } from "../project/project";
import { textOf } from "../project/rule-file";
import { winnerByWords } from "../request/reading";
import type { Rule } from "../rules/rule";
import { entriesInForce } from "./entries";
import type { ExampleTest } from "./example-tests";

/** A rule always wins its own examples word for word. So this asks who would win them by their words alone. */
export function takenByExample(project: Project, { rule, text, file, path }: ExampleTest): Problem[] {
  const winner = winnerByWords(project, rule.shell, text);
  if (winner === undefined || winner === rule.id) return [];
  const message = t("This example takes the request from {0}, which still wins others like it.", winner);
  const fixes = [
    {
      title: t("Make it a counter-example of {0}", winner),
      changes: [{ path: ["rules", -1], value: { id: winner, extend: true, counterExamples: [text] } }],
    },
    { title: t("Remove the example"), changes: [{ path, value: undefined }] },
  ];
  return [file.locate({ severity: "warning", path, message, fixes })];
}

function readTerms(text: string): string[] {
  return tokenize(text, PLAIN_DIALECT)
    .filter((token) => isContent(token) && !isLook(token))
    .flatMap(({ terms, key }) => [key, ...terms]);
}

const exampleTerms = new Map<string, string[]>();

function termsOf(example: string): string[] {
  if (!exampleTerms.has(example)) exampleTerms.set(example, readTerms(example));
  return exampleTerms.get(example)!;
}

/** The keywords that would win the examples of a built-in rule, with one warning for each pair of rules. */
export function takenByKeywords(project: Project): Problem[] {
  const keyed = new Map(entriesInForce(project).flatMap((one) => (one.entry.keywords ? [[one.rule.id, one]] : [])));
  const shells = new Set([...keyed.values()].map(({ rule }) => rule.shell));
  // There are thousands of built-in examples, and a keyword can take only those with which it has a word in common.
  const terms = new Set([...keyed.values()].flatMap(({ entry }) => entry.keywords!.flatMap(readTerms)));
  const isAtRisk = (rule: Rule): boolean => rule.origin.layer === "built-in" && shells.has(rule.shell);
  return [...project.rules.values()].filter(isAtRisk).flatMap(({ id, shell, examples = [] }) => {
    const sharesATerm = (text: string): boolean => termsOf(text).some((term) => terms.has(term));
    const takers = new Map(
      examples
        .map(textOf)
        .filter(sharesATerm)
        .map((text) => [winnerByWords(project, shell, text), text]),
    );
    return [...takers].flatMap(([taker, text]) => {
      const written = taker === id || taker === undefined ? undefined : keyed.get(taker);
      if (!written) return [];
      const { file, path } = written;
      const message = t('These keywords take requests such as "{0}" from {1}. Make them more specific.', text, id);
      const changes = [{ path: [...path, "counterExamples", -1], value: text }];
      const fixes = [{ title: t('Add "{0}" as a counter-example', text), changes }];
      return [file.locate({ severity: "warning", path: [...path, "keywords"], message, fixes })];
    });
  });
}
