import { t } from "../../locale";
import { weightOf } from "../words/lexicon";
import { margins } from "./weights";
import type { IndexedRule } from "../words/rule-words";
import type { RuleIndex } from "./rule-index";
import { scoreRule, type Scored } from "./score";
import type { Utterance } from "./tally";

export interface Ranking {
  utterance: Utterance;
  /** Best first. */
  scores: Scored[];
  /** The winner, several rules if they are too close to tell apart, or none. */
  leaders: Scored[];
  margin: number;
  verdict: string;
}

const SCORED_RULES = 10;
/** Past the first few, a rule is scored only with this share of the best rough count. */
const [ALWAYS_SCORED, LEAST_SHARE] = [4, 0.4];
/** A term that more rules share than this suggests none of them. */
const TELLING_TERM = 24;

/** A rough count picks the few rules that are worth a full score. */
function shortlist({ tokens }: Utterance, index: RuleIndex, taught: IndexedRule[]): IndexedRule[] {
  const terms = new Set(["", ...tokens.flatMap((token) => token.terms)]);
  const keyed = new Map<IndexedRule, number>();
  const rough = new Map<IndexedRule, number>();
  for (const term of terms) {
    for (const { owner, keyword } of index.keywords.get(term) ?? []) {
      if (!keyword.terms.every((one) => terms.has(one))) continue;
      const weight = keyword.terms.reduce(
        (sum, one) => sum + weightOf(one),
        owner.rule.origin.layer === "built-in" ? 2 : 2.5,
      );
      keyed.set(owner, Math.max(weight, keyed.get(owner) ?? 0));
    }
    const owners = index.byTerm.get(term) ?? [];
    if (owners.length > TELLING_TERM) continue;
    for (const owner of owners)
      rough.set(owner, (rough.get(owner) ?? 0) + weightOf(term) * (owner.shares.get(term) ?? 0));
  }
  for (const [owner, weight] of keyed) rough.set(owner, (rough.get(owner) ?? 0) + weight);
  for (const owner of taught) rough.set(owner, Number.MAX_VALUE);
  return [...rough]
    .sort(([a, first], [b, second]) => second - first || priorityOf(b) - priorityOf(a))
    .slice(0, SCORED_RULES)
    .filter(([, count], at, [best]) => at < ALWAYS_SCORED || count >= LEAST_SHARE * best![1])
    .map(([owner]) => owner);
}

function priorityOf({ rule }: IndexedRule): number {
  return rule.priority ?? 0;
}

function verdictOf([best]: Scored[], close: Scored[], [winner, runnerUp]: Scored[]): string {
  if (!best) return t("No word points to a rule.");
  if (!winner)
    return t("{0} came closest, with {1} of the {2} points that it needs.", best.rule, best.score, best.threshold);
  if (runnerUp) return t("{0} and {1} are too close to tell apart.", winner.rule, runnerUp.rule);
  if (close.length > 1) return t("{0} wins a near tie by its priority.", winner.rule);
  return t("{0} wins with {1} points, and needs {2}.", winner.rule, winner.score, winner.threshold);
}

export function rank(utterance: Utterance, index: RuleIndex): Ranking {
  const taught = index.byExample.get(utterance.sentences[0] ?? "") ?? [];
  const scores = shortlist(utterance, index, taught)
    .map((owner) => scoreRule(owner, utterance, taught.includes(owner)))
    .sort((a, b) => b.score - a.score || (a.rule < b.rule ? -1 : 1));
  const [best] = scores;
  const margin = margins[best?.owner.rule.risk ?? "read"];
  const passing = scores.filter(({ score, threshold }) => score >= threshold);
  const close = best && passing[0] === best ? passing.filter(({ score }) => best.score - score < margin) : [];
  const highest = Math.max(...close.map(({ owner }) => priorityOf(owner)));
  const leaders = close.filter(({ owner }) => priorityOf(owner) === highest);
  return {
    utterance,
    scores: [...new Set([...leaders, ...scores])],
    leaders,
    margin,
    verdict: verdictOf(scores, close, leaders),
  };
}
