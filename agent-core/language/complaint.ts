import { complaintFeatures } from "./clauses/background";
import type { Clause } from "./clauses/split";
import { rank } from "./ranking/rank";
import type { RuleIndex } from "./ranking/rule-index";
import type { Scored } from "./ranking/score";
import { toUtterance } from "./ranking/utterance";
import type { Reading } from "./reading";
import type { Token } from "./words/token";

/** A complaint is a sentence or two. */
const LONGEST = 48;
/** Log odds. It takes more to overrule a read that was understood, and more again for a change. */
const NEEDED = { nothing: 0, read: 1, change: 3 };

export function complaintClause(tokens: Token[]): Clause {
  return { start: tokens[0]!.start, end: tokens.at(-1)!.end, tokens, mood: "complaint", joiners: [] };
}

/** "the board keeps rebooting", 上不了网: a request that only says what is wrong goes, whole, to the diagnosis for it. */
export function asComplaint(tokens: Token[], readings: Reading[], index: RuleIndex): Reading | undefined {
  if (index.diagnoses.length === 0 || tokens.length === 0 || tokens.length > LONGEST) return undefined;
  const leaders = readings.flatMap(({ leaders }) => leaders);
  // What a team wrote, taught or asked for by name stands.
  const isTeams = ({ owner, unexplained }: Scored): boolean =>
    owner.rule.origin.layer !== "built-in" && (unexplained.length === 0 || owner.rule.diagnose !== undefined);
  if (leaders.some((leader) => leader.taught || isTeams(leader))) return undefined;
  const isNamed = ({ owner, keywords }: Scored): boolean => index.diagnoses.includes(owner) && keywords.length > 0;
  if (leaders.some(isNamed) || tokens.some(({ key }) => /^(?:if|如果|要是|的话)$/.test(key))) return undefined;
  const odds = complaintFeatures(tokens).reduce((sum, name) => sum + (index.weights.get(name) ?? 0), 0);
  const overruled =
    leaders.length === 0 ? "nothing" : leaders.every(({ owner }) => owner.rule.risk === "read") ? "read" : "change";
  if (odds <= NEEDED[overruled]) return undefined;
  const clause = complaintClause(tokens);
  const ranking = rank(toUtterance(clause, [], false), index);
  return ranking.leaders.length > 0 ? { ...ranking, clause, antecedents: [] } : undefined;
}
