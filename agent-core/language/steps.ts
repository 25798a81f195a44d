import type { RuleCall } from "../model/rule-call";
import { withFilter } from "../rules/form-filters";
import type { Clause } from "./clauses/split";
import type { Scored } from "./ranking/score";
import type { Reading } from "./reading";
import { fold } from "./words/fold";
import { isContent, type Token } from "./words/token";
import { isBoard } from "./words/wording";

/** Shell syntax after an argument. A Chinese semicolon before more Chinese is only punctuation. */
const SHELL_SYNTAX = / *(?:[;&|<>$`\x00-\x1f\x7f-\x9f\u200b-\u200f\u2028-\u202e\u2066-\u2069]|； *[a-z/])/y;
const PARTS_STEPS = /^ *(?:; |&& |& |\r?\n|； *)/;

export function onBoards(step: RuleCall, board: Token | undefined): RuleCall[] {
  return board ? (board.boards ?? [board.value]).map((name) => ({ ...step, board: name })) : [step];
}

/**
 * An argument that runs into shell syntax keeps it and all that follows, so that the gate sees what was typed. Only
 * where all that follows is understood as well does a `;` part two steps.
 */
function callOf(scored: Scored, request: string, restIsRead: boolean): { call: RuleCall; swallows: boolean } {
  let args: Record<string, string> = {};
  let swallows = false;
  for (const { name, value, tokens } of scored.args) {
    const { end, borrowed } = tokens.at(-1)!;
    const next = fold(request.slice(end, end + 64));
    SHELL_SYNTAX.lastIndex = 0;
    const filtered = scored.filters.length > 0 && /^ *\|/.test(next) && scored.unexplained.length === 0;
    const runsOn = !borrowed && SHELL_SYNTAX.test(next) && !filtered && !(restIsRead && PARTS_STEPS.test(next));
    args[name] = runsOn ? value + request.slice(end).normalize("NFKC") : value;
    swallows ||= runsOn;
  }
  for (const { filter } of scored.filters) args = withFilter(args, filter, scored.owner.rule);
  return { call: { rule: scored.rule, args }, swallows };
}

/** The boards that a request names for its steps. One that it only warns of is not among them. */
export function boardsIn(clauses: Clause[], readings: Reading[]): Token[] {
  const used = new Set(readings.flatMap(({ leaders }) => leaders[0]?.used ?? []));
  return clauses
    .flatMap(({ mood, tokens }) =>
      mood === "negated" ? [] : tokens.filter((token) => token.kind === "board" || (token.placed && mood !== "remark")),
    )
    .filter((token) => !used.has(token))
    .sort((a, b) => a.start - b.start);
}

/** A step for each clause that a rule won, and for each board that it names. */
export function stepsOf(
  request: string,
  clauses: Clause[],
  readings: Reading[],
  pick: (reading: Reading) => Scored | undefined,
): RuleCall[] {
  const boards = boardsIn(clauses, readings);
  const lastUnread = readings.findLastIndex((reading) => !pick(reading) && !reading.calls);
  const steps: RuleCall[] = [];
  const seen = new Set<string>();
  for (const [at, reading] of readings.entries()) {
    const scored = pick(reading);
    const { start, end } = reading.clause;
    const own = boards.find((board) => board.start >= start && board.start < end);
    const board = own ?? boards.findLast((one) => one.start < end) ?? boards[0];
    steps.push(...(reading.calls ?? []).flatMap((call) => (call.board === undefined ? onBoards(call, board) : [call])));
    if (!scored) continue;
    const { call, swallows } = callOf(scored, request, at > lastUnread && at < readings.length - 1);
    // "reboot evk, then evk2" says the step once.
    const next = readings[at + 1]?.clause.start ?? Infinity;
    const further = own
      ? clauses.filter(
          (one) =>
            one.start >= end &&
            one.end <= next &&
            one.mood === "topic" &&
            one.tokens.every((token) => !isContent(token) || token.placed),
        )
      : [];
    const named = [board, ...further.flatMap(({ tokens }) => tokens.filter(isBoard))];
    for (const step of named.flatMap((one) => onBoards(call, one))) {
      // Saying a thing twice asks for it once, unless something changed in between.
      const key = JSON.stringify(step);
      if (!seen.has(key)) steps.push(step);
      if (scored.owner.rule.risk !== "read") seen.clear();
      seen.add(key);
    }
    if (swallows) break;
  }
  return steps;
}
