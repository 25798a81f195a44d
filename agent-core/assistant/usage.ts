import { t } from "../locale";
import { durationText } from "../model/outcome-text";
import type { Proposal } from "../request/proposal";

/** A request that the rules have understood never costs a model call. */
export function needsAssistant({ status, because, hindrance }: Proposal): boolean {
  return (status === "no-match" || status === "ambiguous") && !because && !hindrance;
}

export function usageText(tokens: number | undefined, ms: number): string {
  return tokens === undefined ? durationText(ms) : t("{0} tokens, {1}", tokens, durationText(ms));
}
