import { t } from "../locale";
import type { Proposal, ProposedStep } from "./proposal";

// What every host says in the same words.

export function unreadText({ unread }: Proposal): string {
  return t("Not understood, and not used: {0}", unread.map(({ text }) => `“${text}”`).join(", "));
}

export function unknownOutcomeText({ title, board = "" }: ProposedStep): string {
  return t("Outcome unknown: “{0}” began on {1}, and was not seen to end. It may have taken effect.", title, board);
}
