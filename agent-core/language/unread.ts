import { any, timeWordIn } from "./clauses/mood";
import { isJoinedBy, type Clause } from "./clauses/split";
import { doubtfulObjects } from "./doubts";
import type { Context, Unread } from "./plan";
import { isGoal } from "./ranking/features";
import type { RuleIndex } from "./ranking/rule-index";
import type { Scored } from "./ranking/score";
import { isChange, type Reading } from "./reading";
import { correctionIn, narrows, restricts } from "./restrictions";
import { isDeferredOrder, lostNames, outOfOrder } from "./sequence";
import { isHan } from "./words/fold";
import { isDuration } from "./words/quantities";
import {
  has,
  hasAny,
  isCommand,
  isContent,
  isLook,
  isOf,
  isState,
  isThing,
  isValue,
  rangeOf,
  type Token,
} from "./words/token";
import { isBoard } from "./words/wording";

type Gap = Omit<Unread, "text">;

/** Qualities that choose among what a read shows. The others, such as "status", only say again that it is a read. */
const SELECTIVE = ["first", "last", "largest", "error", "sorted", "unique", "contain", "recursively", "follow", "scan"];
/** Small words that alter what a change does, or what it is done to. */
const ALTERING = ["every", "or", "except", "without", "no"];

function kindOf(token: Token, scored: Scored): Gap["kind"] | undefined {
  const changes = scored.owner.rule.risk !== "read";
  const { verb, opener, mood } = scored.utterance;
  if (isDuration(token) || has(token, "period")) return "time";
  if (token === opener || (isCommand(token) && (changes || token === verb) && !token.ending)) return "order";
  if (
    hasAny(token, ["board", "run"]) ||
    (isOf(token, "symptom") && (!/^(?:timeout|超时)$/.test(token.key) || scored.used.some(isDuration)))
  )
    return undefined;
  if (isValue(token) || isThing(token))
    return changes ? "object" : isGoal(token, scored) && mood === "topic" ? "order" : "qualifier";
  if (token.kind !== "word") return "qualifier";
  if (changes)
    return isOf(token, "nuance") && token.terms.length === 1 ? undefined : isLook(token) ? "order" : "qualifier";
  if (isState(token) && mood === "order") return "order";
  return hasAny(token, SELECTIVE) || isOf(token, "off-topic") ? "qualifier" : undefined;
}

/** The words of a clause that its winner has no use for. */
function gapsOfStep(reading: Reading, scored: Scored, context: Context): Gap[] {
  const { tokens, mood } = reading.clause;
  if (mood === "complaint") return [];
  const changes = scored.owner.rule.risk !== "read";
  const gaps: Gap[] = [];
  const time = scored.taught ? undefined : timeWordIn(tokens);
  const boards = tokens.filter(({ kind }) => kind === "board");
  for (const token of scored.taught ? [] : tokens) {
    if (scored.used.includes(token)) continue;
    const known = token.terms.some((term) => scored.owner.shares.has(term));
    const alters = changes
      ? (hasAny(token, ALTERING) && !known) || narrows(tokens, token)
      : hasAny(token, ["except", "without"]);
    const kind =
      token === time
        ? "time"
        : scored.unexplained.includes(token)
          ? kindOf(token, scored)
          : alters
            ? "qualifier"
            : undefined;
    if (kind) gaps.push({ ...rangeOf(token), kind });
  }
  const objects = [...boards.slice(1), ...(changes ? doubtfulObjects(reading, scored, context) : [])];
  return [...gaps, ...objects.map((range): Gap => ({ ...rangeOf(range), kind: "object" }))];
}

/** A clause that gave no step is background only if its form says so. Any doubt makes it unread. */
function kindOfClause(
  clause: Clause,
  next: Clause | undefined,
  reading: Reading | undefined,
  isLent: boolean,
): Gap["kind"] | undefined {
  const { mood, tokens } = clause;
  // Nobody says "then" after a remark, so that one was an order which only looked like one.
  if (tokens.some(({ source }) => source === "secrets")) return "object";
  // Between two orders, what opens as an order is one.
  const [first] = tokens as [Token];
  if (mood === "remark" && next?.mood === "order" && clause.joiners.length > 0 && isCommand(first) && !first.ending)
    return isJoinedBy(clause, "aside") || isHan(first.key) ? undefined : "order";
  if (mood === "remark")
    return next?.joiners.some((one) => has(one, "then") && !has(one, "again") && one.key !== ";" && one.key !== "；") &&
      tokens.some(isCommand)
      ? "order"
      : undefined;
  if (mood === "condition")
    return isJoinedBy(clause, "if") || /^(?:就|的话)$/.test(clause.closer?.key ?? "") ? "condition" : "time";
  if (mood === "postponed") return timeWordIn(tokens) ? "time" : "order";
  // "reboot all boards, not evk" takes something out of an order.
  // "…and don't start it at boot" orders something too.
  if (mood === "negated" && any(tokens, "boot", "automatic")) return "order";
  if (mood === "negated")
    return tokens.some(({ kind, placed }) => kind === "board" || placed) ? "qualifier" : undefined;
  const content = tokens.filter((token) => isContent(token) && !has(token, "show") && !token.placed);
  // Whatever follows a "then" was meant to be done, even if no word of it says what.
  if (content.length === 0 && isJoinedBy(clause, "and") && tokens.some(isLook) && any(tokens, "it")) return "order";
  if (content.length === 0)
    return isJoinedBy(clause, "then") && !any(tokens, "please") && !tokens.some(isBoard) && tokens.length > 1
      ? "order"
      : undefined;
  if (mood === "order" || mood === "musing" || reading?.utterance.opener) return "order";
  const inSequence =
    isJoinedBy(clause, "and", "then") ||
    (next && isJoinedBy(next, "and", "then", "afterwards")) ||
    tokens[0]!.key === "先";
  if (inSequence || reading?.utterance.verb) return "order";
  if (mood !== "topic" && mood !== "look")
    return content.some((token) => isThing(token) || isValue(token)) ? "order" : undefined;
  // What follows an order may alter it, as "…, gently" does. Chatter before it cannot.
  return !next ? "qualifier" : content.some(isValue) && !isLent ? "object" : undefined;
}

function merged(gaps: Gap[], tokens: Token[]): Gap[] {
  const result: Gap[] = [];
  let at = 0;
  for (const gap of gaps.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = result.at(-1);
    let parted = false;
    for (; last && tokens[at] && tokens[at]!.start < gap.start; at++)
      parted ||=
        tokens[at]!.start >= last.end &&
        (isContent(tokens[at]!) || tokens[at]!.kind !== "word" || hasAny(tokens[at], ["then", "and"]));
    if (!last || parted) result.push({ ...gap });
    else
      Object.assign(last, { end: Math.max(last.end, gap.end), kind: last.kind === "qualifier" ? gap.kind : last.kind });
  }
  return result;
}

/** All that became no step, argument or filter, and is neither courtesy nor background. */
export function unreadOf(
  request: string,
  tokens: Token[],
  clauses: Clause[],
  readings: Reading[],
  index: RuleIndex,
  context: Context,
): Unread[] {
  const gaps = readings.flatMap((reading) =>
    reading.leaders[0] ? gapsOfStep(reading, reading.leaders[0], context) : [],
  );
  const readingOf = new Map(
    readings.flatMap((reading) => reading.clause.tokens.map((token) => [token, reading] as const)),
  );
  const changes = readings.filter(isChange).map(({ leaders }) => leaders[0]!);
  const lent = new Set(
    readings
      .flatMap(({ leaders }) => leaders[0]?.used ?? [])
      .filter(({ end }) => end > 0)
      .map(({ start }) => start),
  );
  for (const [at, clause] of clauses.entries()) {
    const reading = readingOf.get(clause.tokens[0]!);
    if (reading?.leaders[0] ?? reading?.calls) continue;
    const isLent = clause.tokens.some(({ start }) => lent.has(start));
    const kind = restricts(clause, changes, index)
      ? "qualifier"
      : changes.length > 0 && isDeferredOrder(clause)
        ? "order"
        : kindOfClause(clause, clauses[at + 1], reading, isLent);
    const opening =
      kind === "condition" || kind === "time"
        ? clause.joiners.find((one) => hasAny(one, ["if", "while", "after"]))
        : undefined;
    if (kind) gaps.push({ start: opening?.start ?? clause.start, end: clause.end, kind });
  }
  const correction = changes[0] && correctionIn(request, changes[0].utterance.start);
  if (correction) gaps.push({ ...correction, kind: "qualifier" });
  for (const word of outOfOrder(tokens, clauses, readings)) gaps.push({ ...rangeOf(word), kind: "time" });
  for (const clause of lostNames(readings)) gaps.push({ ...rangeOf(clause), kind: "object" });
  // A full stop straight after a password may be its last character.
  const [secret, last] = tokens.slice(-2);
  if (secret?.source === "secrets" && last?.start === secret.end && /^[.,;]$/.test(last.key))
    gaps.push({ ...rangeOf(last), kind: "object" });
  return merged(gaps, tokens).map((gap) => ({ ...gap, text: request.slice(gap.start, gap.end) }));
}
