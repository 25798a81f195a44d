import { t } from "../../agent-core/locale";
import { commandOf, refusalOf } from "../../agent-core/request/proposal";
import { unreadText } from "../../agent-core/request/wording";
import type { Entry } from "../../extension/chat/messages";

/** What a screen reader says when the last card changes. Output is left for the reader to go to. */
export function announcement({ phase, proposal, error, runs, help, reply }: Entry): string {
  if (reply) return phase === "running" ? t("Working…") : (reply.fault ?? reply.text);
  if (error) return error.message;
  if (phase === "checking") return "";
  if (phase === "running") return t("Running…");
  if (phase === "cancelled") return t("Not run.");
  const ending = runs.at(-1)?.ending;
  if (ending) return [runs.at(-1)!.summary, ending.text, runs.at(-1)!.look?.message].filter(Boolean).join(" ");
  if (help) return t("You can ask for these:");
  if (!proposal || proposal.status === "no-match") return t("No rule fits this request.");
  if (proposal.status === "ambiguous") return t("Which did you mean?");
  const steps = proposal.steps.map((step) => [step.title, step.board, refusalOf(step)?.message ?? commandOf(step)]);
  return [...steps.flat(), proposal.unread.length > 0 && unreadText(proposal)].filter(Boolean).join(". ");
}
