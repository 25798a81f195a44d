import { t } from "../locale";
import { splitClauses, type Clause } from "./clauses/split";
import { fold, sentenceKey } from "./words/fold";
import { recall, repeat } from "./follow-up";
import type { Candidate, ClauseTrace, Context, Plan } from "./plan";
import type { RuleCall } from "../model/rule-call";
import { rank, type Ranking } from "./ranking/rank";
import { readClauses } from "./read-clauses";
import { withReferences } from "./clauses/references";
import type { RuleIndex } from "./ranking/rule-index";
import type { Scored } from "./ranking/score";
import { smallTalkIn } from "./clauses/small-talk";
import { spansOf } from "./spans";
import { has, isContent, rangeOf, type Token } from "./words/token";
import { tokenize } from "./words/tokenize";

/** Shell syntax after an argument. A Chinese semicolon before more Chinese is only punctuation. */
const SHELL_SYNTAX = / *(?:[;&|<>$`\x00-\x1f\x7f-\x9f\u200b-\u200f\u2028-\u202e\u2066-\u2069]|； *[a-z/])/y;

/** An argument that runs into shell syntax keeps it and all that follows, so that the gate sees what was typed. */
function stepOf({ rule, args }: Scored, request: string): { step: RuleCall; swallows: boolean } {
  const step: RuleCall = { rule, args: {} };
  let swallows = false;
  for (const { name, value, tokens } of args) {
    const { end = 0 } = tokens.at(-1) ?? {};
    SHELL_SYNTAX.lastIndex = 0;
    const runsOn = end > 0 && SHELL_SYNTAX.test(fold(request.slice(end, end + 64)));
    step.args[name] = runsOn ? value + request.slice(end).normalize("NFKC") : value;
    swallows ||= runsOn;
  }
  return { step, swallows };
}

function stepsOf(
  request: string,
  rankings: Ranking[],
  boards: Token[],
  pick: (ranking: Ranking) => Scored | undefined,
): RuleCall[] {
  const steps: RuleCall[] = [];
  const seen = new Set<string>();
  for (const ranking of rankings) {
    const scored = pick(ranking);
    if (!scored) continue;
    const { step, swallows } = stepOf(scored, request);
    const board = boards.findLast(({ start }) => start < ranking.utterance.end) ?? boards[0];
    if (board) step.board = board.value;
    // Saying a thing twice asks for it once, unless something changed in between.
    const key = JSON.stringify(step);
    if (!seen.has(key)) steps.push(step);
    if (scored.owner.rule.risk !== "read") seen.clear();
    seen.add(key);
    if (swallows) break;
  }
  return steps;
}

function traceOf({ utterance, scores, margin, verdict }: Ranking): ClauseTrace {
  const best = scores.slice(0, 5).map(({ rule, score, threshold, parts }) => ({ rule, score, threshold, parts }));
  return { ...rangeOf(utterance), scores: best, margin, verdict };
}

function note(range: ClauseTrace | Clause | { start: number; end: number }, verdict: string): ClauseTrace {
  return { ...rangeOf(range), scores: [], margin: 0, verdict };
}

export function understand(typed: string, index: RuleIndex, context: Context): Plan {
  const request = typed.trimEnd();
  const tokens = withReferences(request, context, (text) => tokenize(text, index.dialect));
  const boards = tokens.filter(({ kind }) => kind === "board");
  const board = boards[0] ? { board: boards[0].value } : {};
  const whole = { start: 0, end: request.length };
  const sentence = sentenceKey(request);
  const previous = context.previous ?? [];

  // A rule's own example is one request, whatever its grammar seems to say.
  const taught = index.byExample.has(sentence);
  const clauses = taught ? [] : splitClauses(tokens);
  const repeated = taught ? undefined : repeat(tokens, previous, index);
  if (repeated) {
    const steps = repeated.map((step) => ({ ...step, ...board }));
    const trace = {
      request: typed,
      spans: spansOf(tokens, [], []),
      clauses: [note(whole, t("This repeats the last request."))],
    };
    return { reading: "steps", steps, candidates: [], ...board, unread: [], trace };
  }
  const rankings = taught
    ? [rank({ ...whole, tokens, mood: "look", sentences: [sentence] }, index)]
    : readClauses(request, clauses, recall(previous, index), index);

  const unclear = rankings.find(({ leaders }) => leaders.length > 1);
  const focus =
    unclear ??
    rankings.find(({ leaders }) => leaders.length > 0) ??
    rankings.toSorted((a, b) => (b.scores[0]?.score ?? 0) - (a.scores[0]?.score ?? 0))[0];
  const candidates = (focus?.scores ?? [])
    .filter(({ score }) => score > 0)
    .slice(0, 3)
    .map((scored): Candidate => ({
      rule: scored.rule,
      score: scored.score,
      steps: stepsOf(request, rankings, boards, (ranking) => (ranking === focus ? scored : ranking.leaders[0])),
    }));
  // Words of the user's own rules mean what the user says that they mean.
  const ownRule = rankings.some(
    ({ leaders }) => leaders[0]?.owner.rule.risk === "read" && leaders[0].owner.rule.origin.layer !== "built-in",
  );
  const smallTalk = taught || ownRule ? undefined : smallTalkIn(sentence);
  const steps = unclear || smallTalk ? [] : stepsOf(request, rankings, boards, ({ leaders }) => leaders[0]);
  const negated = clauses.filter(({ mood }) => mood === "negated");
  const wantsHelp =
    tokens.some((token) => has(token, "help")) &&
    tokens.filter(isContent).every((token) => ["help", "show", "list", "ask"].some((term) => has(token, term)));
  const reading =
    unclear && !smallTalk
      ? "ambiguous"
      : steps.length > 0
        ? "steps"
        : wantsHelp
          ? "help"
          : negated.length > 0
            ? "negated"
            : "no-match";
  const traces = [...rankings.map(traceOf), ...negated.map((clause) => note(clause, t("This says what not to do.")))];
  if (smallTalk) traces.push(note(whole, smallTalk));
  if (traces.length === 0) traces.push(note(whole, t("No word points to a rule.")));
  const trace = {
    request: typed,
    spans: spansOf(tokens, clauses, rankings),
    clauses: traces.sort((a, b) => a.start - b.start),
  };
  return { reading, steps, candidates: reading === "help" ? [] : candidates, ...board, unread: [], trace };
}
