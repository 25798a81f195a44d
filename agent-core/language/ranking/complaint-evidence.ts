import { classOf, weightOf } from "../words/lexicon";
import type { IndexedRule } from "../words/rule-words";
import type { Match } from "./match";
import type { Evidence } from "./model";
import type { RuleIndex } from "./rule-index";

const usage = new WeakMap<IndexedRule, Map<string, number>>();

/** The share of a diagnosis's examples that hold the term, so that one with three examples competes with one that has fifty. */
function usageOf(owner: IndexedRule, term: string): number {
  const { counts, examples, keywords } = owner.words;
  const size = examples.length + keywords.length + 4;
  if (!usage.has(owner)) usage.set(owner, new Map(counts.map(([term, count]) => [term, count / size])));
  return usage.get(owner)!.get(term) ?? 0;
}

/** By the cosine of their terms, of which those count most that few diagnoses use. "Drive" and "missing" tell only together. */
function nearestExample(owner: IndexedRule, said: Set<string>, all: IndexedRule[]): { text: string; likeness: number } {
  const weigh = (terms: Iterable<string>): number => {
    let sum = 0;
    for (const term of terms)
      sum += (weightOf(term) || 0.25) / (1 + all.filter((one) => usageOf(one, term) > 0).length) ** 0.5;
    return sum;
  };
  const whole = weigh(said);
  let best = { text: "", likeness: 0 };
  for (const { text, terms } of owner.words.examples) {
    const shared = terms.filter((term) => said.has(term));
    const likeness = shared.length < 2 ? 0 : weigh(shared) / Math.sqrt(whole * weigh(terms));
    if (likeness > best.likeness) best = { text, likeness };
  }
  return best;
}

/**
 * People complain in any words, so none counts against a diagnosis. A word counts for one as far as the other
 * diagnoses lack it.
 */
export function complaintEvidence({ owner, utterance, args }: Match, { diagnoses }: RuleIndex): Evidence[] {
  const all: Evidence[] = [];
  const seen = new Set<string>();
  for (const token of utterance.content)
    for (const term of token.terms) {
      const own = weightOf(term) > 0 && !seen.has(term) ? usageOf(owner, term) : 0;
      seen.add(term);
      if (own === 0) continue;
      const amount = own / diagnoses.reduce((sum, other) => sum + usageOf(other, term), 0.03);
      const features = ["known:complaint", `known:complaint:${token.kind === "word" ? classOf(term) : token.kind}`];
      all.push({ kind: "known", features, amount, words: [token], subject: token.value });
    }
  const { text, likeness } = nearestExample(owner, seen, diagnoses);
  if (likeness > 0)
    all.push({ kind: "like", features: ["likeness:complaint"], amount: likeness, words: [utterance], subject: text });
  for (const { name, fit, tokens } of args) {
    const { type } = owner.rule.args[name]!;
    const how = `${type}:${fit >= 2 ? "sure" : fit >= 1 ? "possible" : "guessed"}`;
    all.push({ kind: "argument", features: [`argument:complaint:${how}`], amount: 1, words: tokens, subject: name });
  }
  return [
    ...all,
    { kind: "grammar", features: ["mood:complaint"], amount: 1, words: [utterance], subject: "complaint" },
  ];
}
