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
