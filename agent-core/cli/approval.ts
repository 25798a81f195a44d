import { boardsayError } from "../errors/error";
import { t } from "../locale";
import type { Confirmation, Consent } from "../request/approval";
import type { Confirm } from "../request/attempt";
import { plain } from "./print";
import type { RequestFlags } from "./requests";
import { askLine, askYes, dropKeysUntil, hasTerminal } from "./terminal";

export function consentOf(flags: RequestFlags): Consent {
  const { yes, allowDestructive, allowReads } = flags;
  const noTerminal = ({ rules, risk }: Confirmation): Error =>
    boardsayError(
      "request.no-terminal",
      rules.join(", "),
      risk === "destructive" ? "--yes --allow-destructive" : "--yes",
    );
  return {
    upTo: yes ? (allowDestructive ? "destructive" : "change") : allowReads ? "read" : undefined,
    unattended: hasTerminal(flags) ? undefined : noTerminal,
  };
}

/** Enter alone confirms only a read. A destructive step takes the name of its board. */
export const confirmAtTerminal: Confirm = async ({ confirmation: { risk, atRisk } }, readable) => {
  if ((await dropKeysUntil(readable)).kind !== "awaiting") return false;
  if (atRisk.length === 0) return askYes(t("Run it?"), risk === "read");
  for (const board of atRisk) {
    const answer = await askLine(t("This is destructive. To run it, type the board's name ({0}):", plain(board)));
    if (answer?.trim() !== board) return false;
  }
  return true;
};
