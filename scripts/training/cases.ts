// Turns labelled requests into the choices that the ranking has to get right.
import type { Clause } from "../../agent-core/language/clauses/split";
import { complaintClause } from "../../agent-core/language/complaint";
import { rank } from "../../agent-core/language/ranking/rank";
import { toUtterance } from "../../agent-core/language/ranking/utterance";
import { parse, tokensOf } from "../../agent-core/language/parse";
import { thresholdFeature, type Weights } from "../../agent-core/language/ranking/model";
import { buildIndex, type RuleIndex } from "../../agent-core/language/ranking/rule-index";
import type { Scored } from "../../agent-core/language/ranking/score";
import type { Reading } from "../../agent-core/language/reading";
import { readTypedLine } from "../../agent-core/language/commands/typed-line";
import type { Rule } from "../../agent-core/rules/rule";
import { CONTEXT, rulesFor, type Labelled } from "../../test/bench/labelled-set";
import { backgroundCases, complaintCases, isComplaint } from "./background";
import { fit, type Choice } from "./fit";

/** Requests, and the rules that they are put to. */
export interface Lesson {
  rules: Rule[];
  rows: Labelled[];
}

const ROUNDS = 3;
/** A wrong change costs most. */
const HANDICAPS = { read: 0, change: 1.5, destructive: 1.5 };
const MISS_HANDICAP = 0.5;
const EXAMPLE_FOLDS = 8;

/** Each example is a request put to rules that lack it, since a rule that has it would always win. */
export function exampleLessons(rules: Rule[], folds = EXAMPLE_FOLDS): Lesson[] {
  return Array.from({ length: folds }, (_, fold) => ({
    rules: rules.map((rule) =>
      (rule.examples?.length ?? 0) <= fold
        ? rule
        : {
            ...rule,
            extendedBy: [rule.origin],
            examples: rule.examples?.filter((_, at) => at % folds !== fold),
          },
    ),
    rows: rules.flatMap(({ id, examples = [] }) =>
      examples
        .filter((_, at) => at % folds === fold)
        .map((example) => ({
          text: typeof example === "string" ? example : example.text,
          lang: "",
          kind: "example",
          tasks: [id],
          values: [],
        })),
    ),
  }));
}

function choiceOf({ evidence, owner: { rule } }: Scored, right: boolean): Choice {
  const features = evidence.flatMap((one) => one.features.map((name): [string, number] => [name, one.amount]));
  return {
    features: [...features, [thresholdFeature(rule.risk), -1]],
    right,
    handicap: right ? 0 : HANDICAPS[rule.risk],
  };
}

/** A label names the tasks of a whole request. Each goes to the clause in which its rule does best. */
function casesOf(row: Labelled, readings: Reading[], index: RuleIndex): Choice[][] {
  const open = readings.map(({ scores }) => scores.filter(({ veto }) => !veto));
  const wanted = readings.map((): string[] => []);
  const optional = readings.map(() => true);
  for (const task of row.tasks) {
    const rules = rulesFor(task, row);
    if (row.kind === "symptom" || !index.byId.has(task)) {
      for (const one of wanted) one.push(...rules);
      continue;
    }
    const merits = open.map((scores, at) =>
      optional[at] ? (scores.find(({ rule }) => rules.includes(rule))?.merit ?? -Infinity) : -Infinity,
    );
    const at = merits.indexOf(Math.max(...merits));
    if (at < 0 || merits[at] === -Infinity) return [];
    wanted[at] = rules;
    optional[at] = false;
  }
  return open.flatMap((scores, at) => {
    const choices = scores.map((scored) => choiceOf(scored, wanted[at]!.includes(scored.rule)));
    return choices.length > 0
      ? [[...choices, { features: [], right: optional[at]!, handicap: optional[at] ? 0 : MISS_HANDICAP }]]
      : [];
  });
}

function complaintCase({ tasks }: Labelled, clause: Clause, index: RuleIndex): Choice[][] {
  const choices = rank(toUtterance(clause, [], false), index).scores.map((one) =>
    choiceOf(one, tasks.includes(one.rule)),
  );
  const isAnswered = choices.some(({ right }) => right);
  return [[...choices, { features: [], right: !isAnswered, handicap: 0 }]];
}

/** Which words a clause borrows depends on the weights, so the requests are read again with each round's. */
export function train(lessons: Lesson[]): Weights {
  const indexes = lessons.map(({ rules }): RuleIndex => ({ ...buildIndex(rules), byExample: new Map() }));
  const read = lessons.map(({ rows }, at) => ({ rows, index: indexes[at]! }));
  const [background, complaints] = [fit(backgroundCases(read)), fit(complaintCases(read))];
  let weights = background;
  for (let round = 0; round < ROUNDS; round++) {
    const cases = lessons.flatMap(({ rows }, at) => {
      const index = { ...indexes[at]!, weights };
      return rows.flatMap((row) => {
        if (row.kind !== "example" && readTypedLine(row.text, index.rules, CONTEXT.boards)) return [];
        const tokens = tokensOf(row.text, index, CONTEXT);
        const clause = isComplaint(row, index) ? complaintClause(tokens) : undefined;
        if (clause && row.kind !== "example" && index.diagnoses.some(({ rule }) => row.tasks.includes(rule.id)))
          return complaintCase(row, clause, index);
        const { readings, clauses } = parse(row.text, tokens, index, CONTEXT);
        const cases = round > 0 || clauses.length === 1 ? casesOf(row, readings, index) : [];
        return clause ? [...cases, ...complaintCase(row, clause, index)] : cases;
      });
    });
    weights = new Map([...fit(cases), ...background]);
  }
  return new Map([...weights, ...complaints]);
}
