import { t } from "../locale";
import { durationText } from "../model/outcome-text";
import { reasonOf, type Proposal } from "../request/proposal";

/** A request that the rules have understood never costs a model call. */
export function needsAssistant(proposal: Proposal): boolean {
  return proposal.status === "ambiguous" || reasonOf(proposal)?.kind === "no-rule";
}

export function usageText(tokens: number | undefined, ms: number): string {
  return tokens === undefined ? durationText(ms) : t("{0} tokens, {1}", tokens, durationText(ms));
}
