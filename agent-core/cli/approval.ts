import { BoardsayError } from "../errors/error";
import { t } from "../locale";
import type { Proposal, ProposedStep } from "../request/proposal";
import { plain } from "./print";
import type { RequestFlags } from "./requests";
import { askLine, askYes } from "./terminal";

/** The steps that neither the policy nor a flag confirms. */
export function unconfirmed({ steps }: Proposal, { yes, allowDestructive, allowReads }: RequestFlags): ProposedStep[] {
  return steps.filter(
    ({ auto, risk }) =>
      !auto && !(allowReads && risk === "read") && !(yes && (risk !== "destructive" || allowDestructive)),
  );
}

export function nobodyToConfirm(steps: ProposedStep[]): BoardsayError {
  const flags = steps.some(({ risk }) => risk === "destructive") ? "--yes --allow-destructive" : "--yes";
  const rules = steps.map(({ rule }) => rule).join(", ");
  return new BoardsayError(
    "unconfirmed",
    t("{0} needs confirming, and there is no terminal to ask on. To confirm it, add {1}.", rules, flags),
  );
}

/** A stray Enter confirms only a read. A destructive step takes the name of its board. */
export async function askToRun(steps: ProposedStep[]): Promise<boolean> {
  const atRisk = new Set(steps.flatMap(({ risk, board }) => (risk === "destructive" ? [board!] : [])));
  if (atRisk.size === 0)
    return askYes(
      t("Run it?"),
      steps.every(({ risk }) => risk === "read"),
    );
  for (const board of atRisk) {
    const answer = await askLine(`${t("This is destructive. To run it, type the board's name ({0}):", plain(board))} `);
    if (answer?.trim() !== board) return false;
  }
  return true;
}
