import type { Candidate, Context } from "./plan";
import type { RuleIndex } from "./ranking/rule-index";
import { understand } from "./understand";

/** The best five rules for a request that is still being typed, best first. */
export function suggest(typed: string, index: RuleIndex, context: Context): Candidate[] {
  return understand(typed, index, context).candidates;
}
