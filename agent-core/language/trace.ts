import { t } from "../locale";
import type { Clause } from "./clauses/split";
import type { ClauseTrace, Range, Span, Trace } from "./plan";
import { verdictOf, type Ranking } from "./ranking/rank";
import { explain } from "./ranking/score";
import { rangeOf, type Token } from "./words/token";

/** A part of the request that no rule was tried on, and why. */
export interface Note extends Range {
  reason: string;
}

export interface Parse {
  tokens: Token[];
  clauses: Clause[];
  readings: Ranking[];
  notes: Note[];
}

/** What each word did, as the best rule of its clause saw it. */
function spansOf({ tokens, clauses, readings }: Parse, unread: Range[]): Span[] {
  const roles = new Map<number, Pick<Span, "role" | "note">>();
  const mark = (words: Range[], role: Span["role"], note?: string): void => {
    for (const { start, end } of words) if (end > start) roles.set(start, { role, ...(note && { note }) });
  };
  for (const { joiners, mood, tokens } of clauses) {
    mark(joiners, "joiner");
    if (mood === "negated") mark(tokens, "negation");
  }
  for (const [best] of readings.map(({ scores }) => scores)) {
    for (const [at, { kind, words }] of (best?.evidence ?? []).entries())
      if (kind === "unexplained" && best!.points[at] !== 0) mark(words, "unexplained");
    for (const { kind, words } of best?.evidence ?? [])
      if (kind === "keyed" || kind === "known") mark(words, "keyword");
    for (const { tokens } of best?.filters ?? []) mark(tokens, "argument", t("filter"));
    for (const { name, tokens } of best?.args ?? []) mark(tokens, "argument", name);
  }
  let gap = 0;
  return tokens.map((token) => {
    while (unread[gap] && unread[gap]!.end <= token.start) gap++;
    const known = roles.get(token.start);
    if ((unread[gap]?.start ?? Infinity) <= token.start && known?.role !== "keyword")
      return { ...rangeOf(token), role: "unexplained", note: t("Not understood") };
    const role =
      token.kind === "board" || (token.placed && !known) ? { role: "board" as const } : (known ?? { role: "ignored" });
    const spelling = token.corrected && role.role === "keyword" ? { note: t("Read as “{0}”", token.corrected) } : {};
    return { ...rangeOf(token), ...role, ...spelling };
  });
}

function reasonFor({ mood }: Clause): string | undefined {
  if (mood === "negated") return t("This says what not to do.");
  if (mood === "remark") return t("This tells of something, and asks for nothing.");
  if (mood === "musing") return t("The request speaks of an action, and does not order it");
  return mood === "postponed" || mood === "condition"
    ? t("This is for later, or under a condition. Ask when it is due.")
    : undefined;
}

export function traceOf(request: string, parse: Parse, unread: Range[]): Trace {
  const { clauses, readings } = parse;
  const ranked = readings.map((ranking): ClauseTrace => ({
    ...rangeOf(ranking.utterance),
    scores: ranking.scores.slice(0, 5).map(explain),
    margin: ranking.margin,
    verdict: verdictOf(ranking),
  }));
  const covered = new Set([
    ...readings.flatMap(({ utterance }) => utterance.tokens.filter(({ borrowed }) => !borrowed)),
  ]);
  const skipped = clauses.flatMap((clause): Note[] => {
    const reason = covered.has(clause.tokens[0]!) ? undefined : reasonFor(clause);
    return reason && !parse.notes.some(({ start, end }) => start <= clause.start && clause.start < end)
      ? [{ ...rangeOf(clause), reason }]
      : [];
  });
  const notes = [...skipped, ...parse.notes];
  if (notes.length + ranked.length === 0)
    notes.push({ start: 0, end: request.trimEnd().length, reason: t("No word points to a rule.") });
  const all = [
    ...ranked,
    ...notes.map(({ start, end, reason }) => ({ start, end, scores: [], margin: 0, verdict: reason })),
  ];
  return { request, spans: spansOf(parse, unread), clauses: all.sort((a, b) => a.start - b.start) };
}
