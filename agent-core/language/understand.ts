import { t } from "../locale";
import type { RuleCall } from "../model/rule-call";
import { addFilter, takesFilters } from "../rules/form-filters";
import { asShellLine, pipedFilters, readTypedLine, type TypedLine } from "./commands/typed-line";
import { repeat } from "./follow-up";
import { callOf, parse, tokensOf, type Parsed } from "./parse";
import type { Candidate, Context, Plan, Trace } from "./plan";
import { TAUGHT_POINTS } from "./ranking/model";
import type { RuleIndex } from "./ranking/rule-index";
import type { Scored } from "./ranking/score";
import type { Reading } from "./reading";
import { boardsIn, onBoards, stepsOf } from "./steps";
import { traceOf } from "./trace";
import { unreadOf } from "./unread";
import { ordersProgram } from "./values/program-line";
import { has, hasAny, isContent, type Token } from "./words/token";
import { isBoard } from "./words/wording";

/** The plan, should the person pick this rule for this clause. */
export function candidateOf(request: string, { clauses, readings }: Parsed, focus: Reading, scored: Scored): Candidate {
  const steps = stepsOf(request, clauses, readings, (reading) => (reading === focus ? scored : reading.leaders[0]));
  return { rule: scored.rule, score: scored.score, steps };
}

function namedBoards(boards: Token[]): Pick<Plan, "board" | "unknownBoard"> {
  const [known, unknown] = [boards.find(({ kind }) => kind === "board"), boards.find(({ placed }) => placed)];
  return { ...(known && { board: known.value }), ...(unknown && { unknownBoard: unknown.value }) };
}

/** Most plans are never explained, so the trace is worded when it is first read. */
function withTrace(plan: Omit<Plan, "trace">, typed: string, parsed: Parsed): Plan {
  let trace: Trace | undefined;
  return Object.defineProperty(plan, "trace", {
    enumerable: true,
    get: () => (trace ??= traceOf(typed, parsed, plan.unread)),
  }) as Plan;
}

function wantsHelp(tokens: Token[]): boolean {
  return (
    tokens.some((token) => has(token, "help")) &&
    tokens.filter(isContent).every((token) => hasAny(token, ["help", "show", "list", "ask"]))
  );
}

/** "again", "same on evk2". */
function repeatedPlan(typed: string, tokens: Token[], repeated: RuleCall[]): Plan {
  const boards = tokens.filter(isBoard);
  // The steps that were for several boards are now for the ones named.
  const once = boards[0] ? repeated.filter(({ board }) => board === repeated[0]!.board) : repeated;
  const steps = once.flatMap((step) => onBoards(step, boards[0]));
  const notes = [{ start: 0, end: typed.trimEnd().length, reason: t("This repeats the last request.") }];
  return withTrace({ reading: "steps", steps, candidates: [], unread: [], ...namedBoards(boards) }, typed, {
    tokens,
    clauses: [],
    readings: [],
    notes,
  });
}

function shellPlan(typed: string, tokens: Token[], line: TypedLine): Plan {
  const {
    shellLine,
    boards: [first],
  } = line;
  const steps = line.steps.map(callOf);
  const reason = shellLine
    ? t("This is a shell command that no rule covers.")
    : t("This is a shell command that fits a rule.");
  const boards = tokens.filter((token) => isBoard(token) && line.boards.some(({ name }) => name === token.value));
  const plan: Omit<Plan, "trace"> = {
    reading: shellLine ? "no-match" : "steps",
    steps,
    candidates: steps.slice(0, 1).map(({ rule }) => ({ rule, score: TAUGHT_POINTS, steps })),
    unread: [],
    ...(first && !boards[0]?.placed && { board: first.name }),
    ...namedBoards(boards),
    ...(shellLine && { shellLine }),
  };
  return withTrace(plan, typed, {
    tokens,
    clauses: [],
    readings: [],
    notes: [{ start: 0, end: typed.trimEnd().length, reason }],
  });
}

function sentencePlan(typed: string, request: string, parsed: Parsed, index: RuleIndex, context: Context): Plan {
  const { tokens, clauses, readings } = parsed;
  const unclear = readings.find(({ leaders }) => leaders.length > 1);
  const steps = unclear ? [] : stepsOf(request, clauses, readings, ({ leaders }) => leaders[0]);
  const negated = clauses.some(({ mood }) => mood === "negated");
  const reading = unclear
    ? "ambiguous"
    : steps.length > 0
      ? "steps"
      : wantsHelp(tokens)
        ? "help"
        : negated
          ? "negated"
          : "no-match";
  const focus =
    unclear ??
    readings.find(({ leaders }) => leaders.length > 0) ??
    readings.toSorted((a, b) => (b.scores[0]?.score ?? 0) - (a.scores[0]?.score ?? 0))[0];
  const offered = reading === "help" ? [] : (focus?.scores ?? []).filter(({ score }) => score > 0).slice(0, 3);
  const candidates = offered.map((scored) =>
    steps.length > 0 && scored === focus!.leaders[0]
      ? { rule: scored.rule, score: scored.score, steps }
      : candidateOf(request, parsed, focus!, scored),
  );
  const gaps = unreadOf(request, tokens, clauses, readings, index, context);
  // Where nothing was understood, only a time or a condition is worth pointing out.
  const unread =
    steps.length > 0 || unclear ? gaps : gaps.filter(({ kind }) => kind === "time" || kind === "condition");
  const shellLine = reading === "no-match" ? asShellLine(request, context.boards) : undefined;
  const boards = namedBoards(boardsIn(clauses, readings));
  return withTrace({ reading, steps, candidates, unread, ...boards, ...(shellLine && { shellLine }) }, typed, parsed);
}

/** "kernel log | grep usb" is a sentence, and then a pipe. Nothing unless the sentence ends in a read that can be piped. */
function pipedPlan(typed: string, tokens: Token[], index: RuleIndex, context: Context): Plan | undefined {
  const piped = tokens.some((token) => has(token, "pipe")) ? pipedFilters(typed) : undefined;
  if (!piped) return undefined;
  const request = typed.slice(0, piped.start).trimEnd();
  const plan = sentencePlan(
    typed,
    request,
    parse(request, tokensOf(request, index, context), index, context),
    index,
    context,
  );
  const rule = index.byId.get(plan.steps.at(-1)?.rule ?? "")?.rule;
  if (!rule || !takesFilters(rule)) return undefined;
  const lastOfOthers = plan.steps.findLastIndex((step) => step.rule !== rule.id);
  const steps = plan.steps.map((step, at) =>
    at > lastOfOthers
      ? { ...step, args: piped.filters.reduce((args, filter) => addFilter(args, filter, rule), step.args) }
      : step,
  );
  return Object.assign(plan, { steps, candidates: plan.candidates.slice(0, 1).map((best) => ({ ...best, steps })) });
}

export function understand(typed: string, index: RuleIndex, context: Context): Plan {
  const request = typed.trimEnd();
  const tokens = tokensOf(request, index, context);
  const unknown = tokens.filter(({ placed }) => placed).map(({ value }) => value);
  const places = context.places.flatMap(({ names }) => names);
  const line =
    readTypedLine(request, index.rules, context.boards, places) ??
    (unknown.length > 0 ? readTypedLine(request, index.rules, [...context.boards, ...unknown], places) : undefined);
  if (line && !(line.shellLine && ordersProgram(tokens) && !/[<>]|&$/.test(request)))
    return shellPlan(typed, tokens, line);
  const piped = pipedPlan(typed, tokens, index, context);
  if (piped) return piped;
  const parsed = parse(request, tokens, index, context);
  const isTaught = parsed.readings.some(({ leaders }) => leaders[0]?.taught);
  const repeated = isTaught ? undefined : repeat(tokens, context.previous ?? [], index);
  return repeated ? repeatedPlan(typed, tokens, repeated) : sentencePlan(typed, request, parsed, index, context);
}
