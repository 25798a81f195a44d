// Turns labelled requests into the two questions that come before any rule: is this clause background, and is this
// request a complaint?
import { backgroundFeatures, complaintFeatures } from "../../agent-core/language/clauses/background";
import { relateClauses } from "../../agent-core/language/clauses/relate";
import { splitClauses, type Clause } from "../../agent-core/language/clauses/split";
import { readTypedLine } from "../../agent-core/language/commands/typed-line";
import { tokensOf } from "../../agent-core/language/parse";
import type { RuleIndex } from "../../agent-core/language/ranking/rule-index";
import { CONTEXT, type Labelled } from "../../test/bench/labelled-set";
import type { Choice } from "./fit";

type Read = { rows: Labelled[]; index: RuleIndex };

/** A feature that fewer clauses have says more about them than about the language. */
const LEAST_CLAUSES = 3;

/** A label names the tasks of a whole request. Each belongs to the clause that has most of its rule's words. */
function askingClauses({ tasks, values }: Labelled, clauses: Clause[], index: RuleIndex): Clause[] {
  const nearest = tasks.map((task) => {
    const shares = index.byId.get(task)?.shares;
    const overlap = ({ tokens, mood }: Clause): number =>
      tokens.flatMap(({ terms }) => terms).reduce((sum, term) => sum + (shares?.get(term) ?? 0), 0) *
      (mood === "remark" ? 0.4 : 1);
    return clauses.reduce((best, clause) => (overlap(clause) >= overlap(best) ? clause : best));
  });
  return [...nearest, ...clauses.filter(({ tokens }) => tokens.some(({ value }) => values.includes(value)))];
}

/** Nothing where the label does not tell. */
function isBackground(row: Labelled, clause: Clause, clauses: Clause[], index: RuleIndex): boolean | undefined {
  const { kind, tasks } = row;
  if (isComplaint(row, index)) return clause.mood === "remark" || undefined;
  // An order that no rule covers is an order all the same.
  if (tasks.length === 0) return clause.mood === "order" || kind === "out-of-scope" ? undefined : true;
  // Such a sentence has both, with no comma between them.
  if (kind === "background" && clauses.length === 1) return undefined;
  if (askingClauses(row, clauses, index).includes(clause)) return false;
  return kind === "background" ? true : clause.mood === "remark" ? undefined : false;
}

export function backgroundCases(lessons: Read[]): Choice[][] {
  const labelled = lessons.flatMap(({ rows, index }) =>
    rows.flatMap((row) => {
      if (readTypedLine(row.text, index.rules, CONTEXT.boards)) return [];
      const clauses = relateClauses(splitClauses(tokensOf(row.text, index, CONTEXT)));
      return clauses.flatMap((clause, at) => {
        const yes = isBackground(row, clause, clauses, index);
        const features = backgroundFeatures(clause, clauses[at - 1], clauses[at + 1]);
        return yes === undefined ? [] : [{ yes, features }];
      });
    }),
  );
  return yesOrNo(labelled);
}

export function isComplaint({ kind, tasks }: Labelled, index: RuleIndex): boolean {
  return kind === "symptom" || (kind === "example" && index.diagnoses.includes(index.byId.get(tasks[0]!)!));
}

export function complaintCases(lessons: Read[]): Choice[][] {
  return yesOrNo(
    lessons.flatMap(({ rows, index }) =>
      rows.flatMap((row) =>
        index.diagnoses.length === 0 || readTypedLine(row.text, index.rules, CONTEXT.boards)
          ? []
          : [{ yes: isComplaint(row, index), features: complaintFeatures(tokensOf(row.text, index, CONTEXT)) }],
      ),
    ),
  );
}

function yesOrNo(labelled: { yes: boolean; features: string[] }[]): Choice[][] {
  const counts = new Map<string, number>();
  for (const name of labelled.flatMap(({ features }) => features)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return labelled.map(({ yes, features }) => [
    {
      features: features.filter((name) => counts.get(name)! >= LEAST_CLAUSES).map((name) => [name, 1]),
      right: yes,
      handicap: 0,
    },
    { features: [], right: !yes, handicap: 0 },
  ]);
}
