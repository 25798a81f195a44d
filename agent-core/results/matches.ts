import { VALUE } from "../rules/reads";
import type { CellTest, Match } from "../rules/reads-schema";
import type { Row, Table } from "./table";

/** A pattern from a rule file meets no longer line than this, and a join goes through no more lines than that. */
const LONGEST_LINE = 500;
const MOST_HITS = 200;

export type Values = Row;

/** What a read has said, or why it says nothing. */
export type Answer =
  | { kind: "answered"; rule: string; exitCode: number; stdout: string; lines: string[]; table?: Table }
  | { kind: "failed"; reason: string };

export interface Hit {
  values: Values;
  evidence?: { rule: string; line: string };
}

export type Matched =
  | { kind: "hits"; hits: [Hit, ...Hit[]] }
  /** The reads show that it does not hold. */
  | { kind: "no" }
  /** A read that it needs was not called for on this board. */
  | { kind: "not-made" }
  | { kind: "undecided"; reason: string | undefined };

export function filled(
  text: string,
  values: Values,
  write: (value: string | number, form?: string) => string = String,
): string {
  return text.replace(VALUE, (_, name: string, form?: string) =>
    write((Object.hasOwn(values, name) ? values[name] : "") ?? "", form),
  );
}

/** A value in a pattern stands for itself. Case does not count. */
export function patternOf(source: string, values: Values = {}): RegExp {
  const escaped = (value: string | number): string => String(value).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(filled(source, values, escaped), "i");
}

/** Every way in which all the matches hold together. */
export function matchAll(matches: Match[], answers: ReadonlyMap<string, Answer>, values: Values): Matched {
  let hits: Hit[] = [{ values }];
  let fallback: Hit["evidence"];
  for (const match of matches) {
    const answer = answers.get(match.read);
    if (!answer) return { kind: "not-made" };
    if (answer.kind === "failed") return { kind: "undecided", reason: answer.reason };
    if (match.row && !answer.table) return { kind: "undecided", reason: undefined };
    hits = hits.flatMap((hit) => extend(hit, match, answer)).slice(0, MOST_HITS);
    if (hits.length === 0) return { kind: "no" };
    // What is missing has no line, so the output's first stands for it.
    if (answer.lines[0]) fallback ??= { rule: answer.rule, line: answer.lines[0] };
  }
  return { kind: "hits", hits: hits.map((hit) => ({ ...hit, evidence: hit.evidence ?? fallback })) as [Hit] };
}

type Answered = Extract<Answer, { kind: "answered" }>;

function extend(hit: Hit, match: Match, answer: Answered): Hit[] {
  const found = match.exitCodes?.includes(answer.exitCode) === false ? [] : linesFor(match, answer, hit.values);
  if (match.none) return found.length === 0 ? [hit] : [];
  return found.map(({ values, line }) => ({
    // A join must not rename what an earlier match, or the request, has named.
    values: { ...values, ...hit.values },
    evidence: hit.evidence ?? (line === undefined ? undefined : { rule: answer.rule, line }),
  }));
}

function linesFor(
  { line: source, row: tests }: Match,
  { lines, table }: Answered,
  known: Values,
): { values: Values; line?: string }[] {
  if (tests)
    return table!.rows
      .filter((row) => Object.entries(tests).every(([column, test]) => passes(row[column] ?? null, test, known)))
      .map(({ line, ...row }) => ({ values: row, line: typeof line === "string" ? line : lineOf(row, lines) }));
  if (source === undefined) return [{ values: {} }];
  const pattern = patternOf(source, known);
  return lines.flatMap((line) => {
    const found = pattern.exec(line.slice(0, LONGEST_LINE));
    const groups = Object.entries(found?.groups ?? {}).filter(([, value]) => value !== undefined);
    return found ? { values: Object.fromEntries(groups), line } : [];
  });
}

function passes(cell: Row[string], test: CellTest, known: Values): boolean {
  if (cell === null) return false;
  if (typeof test === "string") return String(cell) === filled(test, known);
  const { above, below, matches, lacks } = test;
  return (
    (above === undefined || Number(cell) > above) &&
    (below === undefined || Number(cell) < below) &&
    (matches === undefined || patternOf(matches, known).test(String(cell))) &&
    (lacks === undefined || !patternOf(lacks, known).test(String(cell)))
  );
}

/** The line that a row was read from: the last of those that hold its name and the most of its other cells. */
function lineOf(row: Row, lines: string[]): string | undefined {
  const [name, ...cells] = Object.values(row).map(String);
  let best: { line: string; score: number } | undefined;
  for (const line of lines) {
    const words = line.split(/[\s"]+/).map((word) => word.replace(/[:%]$/, ""));
    const score = words.includes(name!) ? cells.filter((cell) => words.includes(cell)).length : -1;
    if (score >= (best?.score ?? 0)) best = { line, score };
  }
  return best?.line;
}
