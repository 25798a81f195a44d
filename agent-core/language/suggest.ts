import { parse, tokensOf } from "./parse";
import type { Candidate, Context } from "./plan";
import type { RuleIndex } from "./ranking/rule-index";
import { candidateOf, understand } from "./understand";
import { fold, isHan } from "./words/fold";
import { vocabulary } from "./words/lexicon";

const [MOST_SUGGESTIONS, MOST_ENDINGS, MOST_SCORED] = [5, 4, 16];

/** The request with its last word finished, in each of the ways that lead to another keyword. */
function finished(typed: string, index: RuleIndex): string[] {
  const tail = /[a-z][a-z\d]+$|[\u3400-\u9fff]{1,2}$/.exec(fold(typed))?.[0];
  if (!tail || /[/.]\S*$/.test(typed)) return [];
  const starts = isHan(tail) ? [...new Set([tail, tail.slice(-1)])] : [tail];
  const endings = new Map<string, string>();
  for (const start of starts) {
    for (const phrase of [...index.dialect.spelt, ...vocabulary.keys()]) {
      if (phrase === start || !phrase.startsWith(start) || phrase.includes("_")) continue;
      const meaning =
        vocabulary.get(phrase)?.find((term) => index.keyed.has(term)) ??
        (index.dialect.spelt.has(phrase) ? phrase : undefined);
      if (meaning && !endings.has(meaning)) endings.set(meaning, typed + phrase.slice(start.length));
    }
  }
  return [...endings.values()].sort((a, b) => a.length - b.length).slice(0, MOST_ENDINGS);
}

/** The best five rules for a request that is still being typed, best first. They are for the clause that is last. */
export function suggest(typed: string, index: RuleIndex, context: Context): Candidate[] {
  const plan = understand(typed, index, context);
  const wide = { ...index, mostScored: MOST_SCORED };
  const offers = [typed, ...finished(typed, index)].flatMap((text, guess) => {
    const request = text.trimEnd();
    const parsed = parse(request, tokensOf(request, wide, context), wide, context);
    const isLast = (at: number): boolean => at === parsed.readings.length - 1;
    const foci = parsed.readings.filter(
      ({ leaders }, at) => isLast(at) || (leaders.length === 0 && plan.steps.length === 0),
    );
    // What was typed counts for more than a guess at the rest, and a rule that cannot win as it stands for less.
    return foci.flatMap((focus) =>
      focus.scores.map((scored) => ({
        rank: Math.max(scored.score, scored.merit) - scored.threshold - (guess > 0 ? 1 : 0) - (scored.veto ? 4 : 0),
        rule: scored.rule,
        candidate: () => candidateOf(request, parsed, focus, scored),
      })),
    );
  });
  const last = plan.steps.at(-1);
  const score = plan.candidates.find(({ rule }) => rule === last?.rule)?.score ?? 0;
  const best = new Map<string, Candidate>(last ? [[last.rule, { rule: last.rule, score, steps: plan.steps }]] : []);
  for (const { rule, candidate } of offers.sort((a, b) => b.rank - a.rank))
    if (best.size < MOST_SUGGESTIONS && !best.has(rule)) best.set(rule, candidate());
  return [...best.values()];
}
