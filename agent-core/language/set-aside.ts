import { backgroundFeatures } from "./clauses/background";
import { any, moodOf, verbOf } from "./clauses/mood";
import { asks } from "./clauses/relate";
import { isJoinedBy, type Clause } from "./clauses/split";
import { isSettled, LONGEST_LOAN, type Ranker } from "./join-clauses";
import type { Weights } from "./ranking/model";
import { isHan } from "./words/fold";
import { has, hasAny, isCommand, isContent, isThing, isVerb, type Token } from "./words/token";

/** Log odds, above which a clause is background. One that looks like an order takes more, as does a sole clause. */
const [LIKELY, VERY_LIKELY, SURE] = [0.5, 1.5, 3];

function oddsOf(clause: Clause, before: Clause | undefined, next: Clause | undefined, weights: Weights): number {
  return backgroundFeatures(clause, before, next).reduce((sum, name) => sum + (weights.get(name) ?? 0), 0);
}

/** One rule takes every word of it. */
function isWhole(clause: Clause, ranked: Ranker): boolean {
  const ranking = ranked(clause);
  return isSettled(ranking) && ranking.leaders[0]!.unexplained.length === 0;
}

/** After one of these, what follows is a part of the same statement: "it is going to…", "I saw it…", 他说…. */
const LEADS_ON =
  /^(?:(?:\w+_)?to|i|we|you|it|they|he|she|that|which|who|the|an?|my|our|its|of|for|with|by|on|in|at|from|can|could|will|would|should|must|may|might|does|do|did|is|was|are|always|never|often|then|[我他你它会要想能可就才再又也都还不没是在给让叫被说]|自己|自动|已经|刚|刚才|可以|应该|需要)$/;
const REPORTS =
  /^(?:saw|seen?|watch(?:ed)?|made|makes?|lets?|helps?|helped|says?|said|told|heard|说|说是|提示|写着|据说|听说)$/;

/** "for the ticket I need…", "to simulate an outage take…". */
const PURPOSE = /^(?:for|to)$/;

/** Whether a statement can end before this word, and a request begin with it. */
function mayTurnAt(tokens: Token[], at: number): boolean {
  const [last, first] = [tokens[at - 1]!, tokens[at]!];
  const rest = tokens.slice(at);
  if (LEADS_ON.test(last.key) && !(last.key === "it" && any(tokens.slice(0, at), "want"))) return false;
  if (hasAny(first, ["please", "dispose"]) && first.key !== "吧") return true;
  if (/^(?:i|we)$/.test(first.key) && hasAny(tokens[at + 1], ["want"])) return true;
  if (!isContent(first) && !/^(?:now|先|现在|直接)$/.test(first.key)) return false;
  if (!tokens.some(({ key }) => isHan(key))) {
    const opening = rest.find(isContent);
    return opening !== undefined && !opening.ending && (isVerb(opening) || has(opening, "ask") || has(opening, "ping"));
  }
  // In 明天再烧固件吧 the verb and its object belong together.
  if (isCommand(last) && isThing(first) && !/[了过]$/.test(last.key)) return false;
  return /[了过的呢啦]$/.test(last.key) || first.key === "先" || any(rest, "briefly", "please") || any(rest, "set");
}

/** "the relay is wired now set gpio 27", 补丁合进去了编一下工程: a statement, and then a request, with no comma. */
function splitRunOn(clause: Clause, ranked: Ranker, weights: Weights): Clause[] {
  const { tokens } = clause;
  // "before I leave grab the log" says why, where "before you reboot" says when.
  const isTimed =
    isJoinedBy(clause, "if", "while", "after") || (isJoinedBy(clause, "before") && tokens[0]!.key !== "i");
  if (tokens.length < 4 || tokens.length > LONGEST_LOAN || isTimed) return [clause];
  if (clause.mood === "condition" || clause.mood === "musing") return [clause];
  for (let at = 2; at < tokens.length - 1; at++) {
    if (!mayTurnAt(tokens, at)) continue;
    const [told, asked] = [tokens.slice(0, at), tokens.slice(at)];
    const request: Clause = { ...clause, start: asked[0]!.start, tokens: asked, mood: moodOf(asked), joiners: [] };
    const statement: Clause = { ...clause, end: told.at(-1)!.end, tokens: told, mood: moodOf(told), closer: undefined };
    if (!asks(request) || statement.mood === "negated" || any(told, "suppose", "doubt")) continue;
    if (
      oddsOf(statement, undefined, request, weights) < (statement.mood === "remark" ? LIKELY : SURE) &&
      !PURPOSE.test(told[0]!.key)
    )
      continue;
    if (asks(clause) && isWhole(clause, ranked)) break;
    if (!isWhole(request, ranked)) continue;
    const changes = ranked(request).leaders[0]!.owner.rule.risk !== "read";
    const isTold =
      any(told, "later") ||
      told.some(({ key }) => REPORTS.test(key)) ||
      told.filter(isContent).length < 2 ||
      has(asked.at(-1), "done");
    if (request.mood === "topic" || (changes && (request.mood !== "order" || isTold))) continue;
    return [{ ...statement, mood: "remark" }, request];
  }
  return [clause];
}

/** However it is worded, "encrypt a.log" is to be done or asked about, and never passed over. */
function isPlainOrder(clause: Clause, next: Clause | undefined): boolean {
  const { mood, tokens } = clause;
  const verb = verbOf(tokens);
  if (isJoinedBy(clause, "and", "then") || (next && isJoinedBy(next, "and", "then"))) return true;
  return (
    any(tokens, "dispose", "please", "briefly") ||
    tokens[0]!.key === "先" ||
    (mood === "order" && verb === tokens[0] && isCommand(verb!) && !isHan(verb!.key))
  );
}

/** Tells remarks from requests where grammar alone does not, by the small words that training found to mark each. */
export function withBackground(given: Clause[], ranked: Ranker, weights: Weights): Clause[] {
  const clauses = given.flatMap((clause) => splitRunOn(clause, ranked, weights));
  return clauses.map((clause, at) => {
    const [before, next] = [clauses[at - 1], clauses[at + 1]];
    const mayChange = asks(clause) || (clause.mood === "postponed" && next && asks(next));
    if (!mayChange && clause.mood !== "remark") return clause;
    const odds = oddsOf(clause, before, next, weights);
    // Only a read can come of this, since a look is no order.
    if (clause.mood === "remark")
      return odds < -VERY_LIKELY && !isJoinedBy(clause, "aside") && !clause.tokens.some(isCommand)
        ? { ...clause, mood: "look" }
        : clause;
    // One word that is a rule's keyword is a request, whatever kind of word it is.
    const isKeyword = (): boolean => clauses.length === 1 && clause.tokens.length === 1 && isWhole(clause, ranked);
    if (odds < LIKELY || isPlainOrder(clause, next) || isKeyword()) return clause;
    const needed = isWhole(clause, ranked) ? SURE : clause.mood === "order" || clauses.length === 1 ? VERY_LIKELY : 0;
    return odds >= needed ? { ...clause, mood: "remark" } : clause;
  });
}
