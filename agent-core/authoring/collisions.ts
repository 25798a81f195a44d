import { sentenceKey } from "../language/words/fold";
import { isContent, isLook } from "../language/words/token";
import { PLAIN_DIALECT, tokenize } from "../language/words/tokenize";
import { t } from "../locale";
import type { Fix, Problem } from "../project/problem";
import type { Project } from "../project/project";
import { textOf } from "../project/rule-file";
import { winnerByWords } from "../request/reading";
import type { Rule } from "../rules/rule";
import { entriesInForce, type WrittenRule } from "./entries";
import type { ExampleTest } from "./example-tests";
import { likelyKeyword } from "./new-rule";

/** A rule always wins its own examples word for word. So this asks who would win them by their words alone. */
export function takenByExample(project: Project, { rule, text, file, path }: ExampleTest): Problem[] {
  const winner = winnerByWords(project, rule.shell, text);
  if (winner === undefined || winner === rule.id) return [];
  const message = t("This example takes the request from {0}, which still wins others like it.", winner);
  const fixes = [
    {
      title: t("Make it a keyword too, to win others like it"),
      changes: [
        { path: [...path.slice(0, 2), "keywords", -1], value: likelyKeyword(text, Object.keys(rule.args).length > 0) },
      ],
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
  return [...project.rules.values()].filter(isAtRisk).flatMap(({ id, shell, keywords, examples = [] }) => {
    const sharesATerm = (text: string): boolean => termsOf(text).some((term) => terms.has(term));
    const takers = new Map(
      [...keywords.filter((keyword) => !keyword.includes("{")), ...examples.map(textOf)]
        .filter(sharesATerm)
        .map((text) => [winnerByWords(project, shell, text), text]),
    );
    return [...takers].flatMap(([taker, text]) => {
      const written = taker === id || taker === undefined ? undefined : keyed.get(taker);
      if (!written) return [];
      const { file, path, entry } = written;
      const message = t('These keywords take requests such as "{0}" from {1}. Make them more specific.', text, id);
      const said = new Set(termsOf(text));
      const taking = entry.keywords!.filter((keyword) => readTerms(keyword).some((term) => said.has(term)));
      const fixes = taking.slice(0, 3).flatMap((keyword) => withoutKeyword(written, keyword));
      return [file.locate({ severity: "warning", path: [...path, "keywords"], message, fixes })];
    });
  });
}

/** A rule's only keyword gives way to the words of its id, which are usually more telling. */
function withoutKeyword({ entry, path }: WrittenRule, keyword: string): Fix[] {
  const at = [...path, "keywords", entry.keywords!.indexOf(keyword)];
  if (entry.keywords!.length > 1)
    return [{ title: t('Remove "{0}"', keyword), changes: [{ path: at, value: undefined }] }];
  const value = [...new Set([...entry.id.split(/[._-]+/), ...keyword.split(" ")])].join(" ");
  return value === keyword
    ? []
    : [{ title: t("Change to {0}", JSON.stringify(value)), changes: [{ path: at, value }] }];
}

/** Two of the team's rules with one keyword: either the later takes it in silence, or each request is a tie. */
export function sharedKeywords(project: Project): Problem[] {
  const owners = new Map<string, Rule>();
  return entriesInForce(project).flatMap((written) => {
    const { entry, rule, file, path } = written;
    return (entry.keywords ?? []).flatMap((keyword, at) => {
      const key = `${rule.shell} ${rule.priority ?? 0} ${sentenceKey(keyword)}`;
      const first = owners.get(key) ?? owners.set(key, rule).get(key)!;
      if (first === rule) return [];
      const message = t('"{0}" is also a keyword of {1}. Change one, or give one rule a priority.', keyword, first.id);
      const fixes = withoutKeyword(written, keyword);
      return [file.locate({ severity: "warning", path: [...path, "keywords", at], message, fixes })];
    });
  });
}
