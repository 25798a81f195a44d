import { t } from "../locale";
import type { RuleCall } from "../model/rule-call";
import { withBoards } from "./clauses/boards";
import { pastedRanges } from "./clauses/pasted";
import { withReferences } from "./clauses/references";
import { asks, relateClauses } from "./clauses/relate";
import { smallTalkIn } from "./clauses/small-talk";
import { splitClauses, type Clause } from "./clauses/split";
import { readTypedLine, type TypedStep } from "./commands/typed-line";
import { halfWidth } from "./commands/wrapping";
import { asComplaint } from "./complaint";
import { recall } from "./follow-up";
import type { Context } from "./plan";
import { lessonsFor } from "./ranking/lessons";
import { rank } from "./ranking/rank";
import type { RuleIndex } from "./ranking/rule-index";
import { toUtterance } from "./ranking/utterance";
import { rankerOf, readClauses } from "./read-clauses";
import type { Reading } from "./reading";
import { withBackground } from "./set-aside";
import type { Note } from "./trace";
import { withProgramWords } from "./values/program-line";
import { fold } from "./words/fold";
import { isContent, type Token } from "./words/token";
import { tokenize } from "./words/tokenize";
import { isBoard } from "./words/wording";

export interface Parsed {
  tokens: Token[];
  clauses: Clause[];
  readings: Reading[];
  notes: Note[];
}

export function tokensOf(request: string, index: RuleIndex, context: Context): Token[] {
  const tokens = withReferences(request, context, (text) => tokenize(text, index.dialect));
  return withProgramWords(halfWidth(request), withBoards(tokens, context));
}

/** Each pasted range becomes one pause, so that none of its words reaches a rule. */
function withoutPasted(tokens: Token[], pasted: Note[]): Token[] {
  let at = 0;
  return tokens.flatMap((token, place): Token[] => {
    while (pasted[at] && pasted[at]!.end <= token.start) at++;
    if ((pasted[at]?.start ?? Infinity) > token.start) return [token];
    return (tokens[place - 1]?.start ?? -1) < pasted[at]!.start ? [{ ...token, kind: "mark", terms: ["pause"] }] : [];
  });
}

/** In "show memory, then ls -l /data" a clause that is no whole sentence may be a shell command. */
function asCommand(request: string, reading: Reading, index: RuleIndex, { boards, places }: Context): Reading {
  const {
    clause,
    leaders: [leader],
  } = reading;
  const hasOption = clause.tokens.some(({ kind }) => kind === "flag");
  if (clause.mood === "remark" || (leader && !hasOption && leader.unexplained.length === 0)) return reading;
  const line = readTypedLine(
    request.slice(clause.start, clause.end),
    index.rules,
    boards,
    places.flatMap(({ names }) => names),
  );
  if (!line || (line.shellLine && !hasOption)) return reading;
  return { ...reading, scores: [], leaders: [], calls: line.shellLine ? undefined : line.steps.map(callOf) };
}

export function callOf({ rule, args, board, typed }: TypedStep): RuleCall {
  return { rule, args, ...(board !== undefined && { board }), ...(typed !== undefined && { typed }) };
}

/** Cuts a request into clauses, and ranks those that ask for something. */
export function parse(request: string, tokens: Token[], index: RuleIndex, context: Context): Parsed {
  const reason = t("This is output that was pasted, and asks for nothing.");
  const pasted = pastedRanges(request, tokens).map((range) => ({ ...range, reason }));
  const clauses = relateClauses(splitClauses(pasted.length > 0 ? withoutPasted(tokens, pasted) : tokens));
  // A keyword such as "used to" means what its author says that it means.
  const isClaimed = ({ start, end }: Note): boolean =>
    index.rules.some(({ keywords }) =>
      keywords.some(
        (keyword) =>
          keyword.length > 5 && fold(request.slice(start, end)).includes(keyword) && smallTalkIn(keyword).length > 0,
      ),
    );
  const talk = smallTalkIn(request).filter((range, at) => at > 0 || !isClaimed(range));
  let at = 0;
  for (const clause of talk.length > 0 ? clauses.toSorted((a, b) => a.start - b.start) : []) {
    while (talk[at] && talk[at]!.end <= clause.start) at++;
    if ((talk[at]?.start ?? Infinity) <= clause.start) clause.mood = "musing";
  }
  // An example is one request, whatever its grammar seems to say.
  const plain = clauses.length === 1 && asks(clauses[0]!) && pasted.length === 0 && tokens.some(isContent);
  const lessons =
    plain || tokens.length === 0 || tokens.filter(isBoard).length > 1 ? undefined : lessonsFor(tokens, index);
  if (lessons && lessons.taught.length > 0) {
    const clause: Clause = { start: 0, end: request.length, tokens, mood: "look", joiners: [] };
    const reading = { ...rank(toUtterance(clause, [], false), index, lessons), clause, antecedents: [] };
    return { tokens, clauses: [clause], readings: [reading], notes: [] };
  }
  const settled = withBackground(clauses, rankerOf(index), index.weights);
  const read = readClauses(settled, recall(context.previous ?? [], index), index);
  const readings = settled.length > 1 ? read.map((reading) => asCommand(request, reading, index, context)) : read;
  const complaint = pasted.length === 0 && !readings.some(({ calls }) => calls) && asComplaint(tokens, readings, index);
  if (complaint) return { tokens, clauses: [complaint.clause], readings: [complaint], notes: [] };
  return { tokens, clauses: settled, readings, notes: [...pasted, ...talk] };
}
