// Multinomial logistic regression by full-batch gradient descent. Nothing in it is random.
import type { Weights } from "../../agent-core/language/ranking/model";

export interface Choice {
  /** Each feature with its amount. "No step" has none. */
  features: [name: string, amount: number][];
  right: boolean;
  /** Added to a wrong choice while training, so that the right one has to beat it by this much. */
  handicap: number;
}

const [STEPS, RATE, DECAY] = [200, 0.2, 0.12];
/** A feature for one word or one cue rests on few sentences, so it is held nearer to nothing. */
const RARE = /^(?:term|cue|background|complaint):/;
const RARE_DECAY = 0.6;

/** Evidence for a rule can never count against it, nor the other way, so that a trace always reads sensibly. */
function bounded(name: string, weight: number): number {
  if (name.startsWith("threshold")) return Math.max(weight, 1);
  if (/^(?:keyword|keyed|known|likeness)/.test(name)) return Math.max(weight, 0);
  return /^(?:unexplained|term|counter-example|missing|corrected|leads-up)/.test(name) ? Math.min(weight, 0) : weight;
}

export function fit(cases: Choice[][]): Weights {
  const names = [...new Set(cases.flat().flatMap(({ features }) => features.map(([name]) => name)))].sort();
  const places = new Map(names.map((name, at) => [name, at]));
  const rows = cases.map((choices) =>
    choices.map(({ features, right, handicap }) => ({
      at: Int32Array.from(features, ([name]) => places.get(name)!),
      amounts: Float64Array.from(features, ([, amount]) => amount),
      right,
      handicap,
      odds: 0,
    })),
  );
  const [weights, mean, square] = [0, 0, 0].map(() => new Float64Array(names.length)) as [
    Float64Array,
    Float64Array,
    Float64Array,
  ];
  const decays = names.map((name) => (RARE.test(name) ? RARE_DECAY : DECAY));
  for (let step = 1; step <= STEPS; step++) {
    const slope = weights.map((weight, at) => weight * decays[at]!);
    for (const choices of rows) {
      let [all, right] = [0, 0];
      for (const choice of choices) {
        let sum = choice.handicap;
        for (let one = 0; one < choice.at.length; one++) sum += weights[choice.at[one]!]! * choice.amounts[one]!;
        choice.odds = Math.exp(sum);
        all += choice.odds;
        if (choice.right) right += choice.odds;
      }
      for (const choice of choices) {
        const error = choice.odds / all - (choice.right ? choice.odds / right : 0);
        for (let one = 0; one < choice.at.length; one++) slope[choice.at[one]!]! += error * choice.amounts[one]!;
      }
    }
    // Adam, with a rate that falls to nothing.
    const rate = RATE * (1 - step / STEPS);
    for (const [at, name] of names.entries()) {
      mean[at] = 0.9 * mean[at]! + 0.1 * slope[at]!;
      square[at] = 0.99 * square[at]! + 0.01 * slope[at]! ** 2;
      const move = mean[at] / (1 - 0.9 ** step) / (Math.sqrt(square[at] / (1 - 0.99 ** step)) + 1e-8);
      weights[at] = bounded(name, weights[at]! - rate * move);
    }
  }
  const rounded = names.map((name, at) => [name, Math.round(weights[at]! * 100) / 100] as const);
  return new Map(rounded.filter(([, weight]) => Math.abs(weight) >= 0.1));
}
