import type { Risk } from "../../rules/schema";

/** Every number that a score is made of, beside the weights of terms in lexicon.ts. */
export const points = {
  /** Once, for any keyword found. Its terms add their weights. */
  keyword: 2,
  keywordByShape: 0,
  ownKeyword: 2.5,
  ownSynonym: -0.5,
  /** The whole clause is one of the rule's examples. */
  example: 25,
  /** At most, for being like one of its examples. */
  likeness: 2,
  argumentShare: 0.75,
  missingArgument: -0.5,
  borrowedShare: 0.5,
  /** For a word of an example that the vocabulary lacks. */
  unlistedShare: 0.5,
  strayAction: -1,
  strayOpener: -3,
  strayState: -1.5,
  offTopic: -4,
  foreignThing: -3,
  strayPath: -2,
  strayThing: -1,
  strayName: -0.5,
  strayQuality: -0.125,
  strayWord: -0.25,
  strayRareWord: -0.5,
  strayCharacter: -0.5,
  /** "restart the conversation": the verb fits, and what it is done to does not. */
  strayObject: -1.5,
  strayWordsAtMost: -1.5,
} as const;

export const thresholds: Record<Risk, number> = { read: 2.5, change: 3, destructive: 3.25 };

/** The lead that a rule needs over the next. */
export const margins: Record<Risk, number> = { read: 0.125, change: 0.5, destructive: 0.5 };

/** Multiplies the cost of words that the rule does not explain. */
export const unexplainedWordCost: Record<Risk, number> = { read: 1, change: 1.5, destructive: 2 };
