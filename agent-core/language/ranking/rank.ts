import { t } from "../../locale";
import { rounded } from "./rounding";
import { weightOf } from "../words/lexicon";
import type { IndexedRule } from "../words/rule-words";
import { lessonsFor, type Lessons } from "./lessons";
import { matchRule } from "./match";
import { margins } from "./model";
import type { RuleIndex } from "./rule-index";
import { scoreOf, type Scored } from "./score";
import type { Utterance } from "./utterance";
import { redefinitionOf, vetoOf } from "./vetoes";

export interface Ranking {
  utterance: Utterance;
  /** Best first. */
  scores: Scored[];
  /** The winner, several rules if they are too close to tell apart, or none. */
  leaders: Scored[];
  margin: number;
}

/** Past the first few, a rule is scored only with this share of the best rough count. */
const [ALWAYS_SCORED, LEAST_SHARE] = [3, 0.45];
/** A term that more rules share than this suggests none of them. */
const TELLING_TERM = 24;

function priorityOf({ rule }: IndexedRule): number {
  return rule.priority ?? 0;
}

/** A rough count picks the few rules that are worth a full score. */
function shortlist({ tokens, mood }: Utterance, index: RuleIndex): IndexedRule[] {
  if (mood === "complaint") return index.diagnoses;
  const terms = new Set([""]);
  for (const token of tokens) for (const term of token.terms) terms.add(term);
  const keyed = new Map<IndexedRule, number>();
  const rough = new Map<IndexedRule, number>();
  for (const term of terms) {
    for (const { owner, keyword } of index.keywords.get(term) ?? []) {
      if (!keyword.terms.every((one) => terms.has(one))) continue;
      const weight = keyword.terms.reduce((sum, one) => sum + weightOf(one), 2);
      keyed.set(owner, Math.max(weight, keyed.get(owner) ?? 0));
    }
    const owners = index.byTerm.get(term) ?? [];
    if (owners.length > TELLING_TERM) continue;
    for (const owner of owners) rough.set(owner, (rough.get(owner) ?? 0) + weightOf(term) * owner.shares.get(term)!);
  }
  for (const [owner, weight] of keyed) rough.set(owner, (rough.get(owner) ?? 0) + weight);
  return [...rough]
    .sort(([a, first], [b, second]) => second - first || priorityOf(b) - priorityOf(a))
    .slice(0, index.mostScored)
    .filter(([, count], at, [best]) => at < ALWAYS_SCORED || index.mostScored > 10 || count >= LEAST_SHARE * best![1])
    .map(([owner]) => owner);
}

export function rank(utterance: Utterance, index: RuleIndex, known?: Lessons): Ranking {
  // After "nginx hangs", a bare "restart" is no longer the example that it looks like.
  const leans =
    utterance.content.length === 1 && utterance.tokens.some(({ borrowed, kind }) => borrowed && kind === "name");
  const lessons = known ?? lessonsFor(utterance.tokens, index, utterance.mood);
  const [taught, barred] = [leans ? [] : lessons.taught, lessons.barred];
  const matches = [...new Set([...taught, ...shortlist(utterance, index)])].map((owner) => matchRule(owner, utterance));
  const scores = matches
    .map((match) => {
      const isTaught = taught.includes(match.owner);
      const others = isTaught ? matches.filter(({ owner }) => taught.includes(owner)) : matches;
      const veto = barred(match.owner)
        ? () => t("One of its counter-examples")
        : ((isTaught ? undefined : vetoOf(match)) ?? redefinitionOf(match, others, index));
      return scoreOf(match, index, isTaught, veto);
    })
    .sort((a, b) => b.score - a.score || b.merit - a.merit || (a.rule < b.rule ? -1 : 1));
  const passing = scores.filter(({ score, threshold }) => score >= threshold);
  // Thresholds differ, so the winner is the rule that is furthest above its own.
  const lead = ({ score, threshold }: Scored): number => score - threshold;
  const best = passing.reduce<Scored | undefined>(
    (most, one) => (most && lead(most) >= lead(one) ? most : one),
    undefined,
  );
  const margin = margins[best?.owner.rule.risk ?? "read"];
  const close = passing.filter((one) => lead(best!) - lead(one) < margin);
  const highest = Math.max(...close.map(({ owner }) => priorityOf(owner)));
  const leaders = close.filter(({ owner }) => priorityOf(owner) === highest);
  return { utterance, scores: leaders.length > 0 ? [...new Set([...leaders, ...scores])] : scores, leaders, margin };
}

/** One sentence on why the winner won, or why nothing did. */
export function verdictOf({ scores: [best, next], leaders: [winner, runnerUp] }: Ranking): string {
  if (!best) return t("No word points to a rule.");
  if (!winner)
    return t(
      "{0} came closest, with {1} of the {2} points that it needs.",
      best.rule,
      rounded(best.score),
      rounded(best.threshold),
    );
  if (runnerUp) return t("{0} and {1} are too close to tell apart.", winner.rule, runnerUp.rule);
  if (next && priorityOf(winner.owner) > priorityOf(next.owner) && next.score >= winner.score)
    return t("{0} wins a near tie by its priority.", winner.rule);
  return t("{0} wins with {1} points, and needs {2}.", winner.rule, rounded(winner.score), rounded(winner.threshold));
}
