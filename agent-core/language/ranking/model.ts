import type { Risk } from "../../rules/schema";
import type { Range } from "../plan";
import trained from "./weights.json";

/** One reason for or against a rule. Its points are `amount` times the weights of its features. */
export interface Evidence {
  kind:
    "keyword" | "keyed" | "known" | "like" | "unlike" | "argument" | "missing" | "filter" | "unexplained" | "grammar";
  /** No name holds a rule's id, so the same weights serve a rule that training never saw. */
  features: string[];
  amount: number;
  words: Range[];
  /** The keyword, word, example or argument that the trace names. */
  subject: string;
}

/** A linear model: the weight of each named feature. `npm run train` writes the one that is shipped. */
export type Weights = Map<string, number>;

export const shippedWeights: Weights = new Map(Object.entries(trained));

/** The lead that a rule needs over the next. Less is a tie, which the person settles. */
export const margins: Record<Risk, number> = { read: 0.125, change: 0.75, destructive: 0.75 };

/** What a taught sentence adds, which is more than any other evidence can. */
export const TAUGHT_POINTS = 50;

export function thresholdFeature(risk: Risk): string {
  return risk === "read" ? "threshold:read" : "threshold:change";
}

/** Points are kept in sixteenths, which add up exactly in any order. */
export function inSixteenths(points: number): number {
  return Math.round(points * 16) / 16;
}

export function pointsOf({ features, amount }: Evidence, weights: Weights): number {
  let sum = 0;
  for (const feature of features) sum += weights.get(feature) ?? 0;
  return inSixteenths(sum * amount);
}
