import { t } from "../locale";
import type { Ending } from "../shells/shell";
import type { Judged } from "./outcome";

export function durationText(ms: number): string {
  return ms < 1000 ? t("{0} ms", Math.round(ms)) : t("{0} s", Number((ms / 1000).toFixed(ms < 10_000 ? 1 : 0)));
}

/** Whether the next step may follow. */
export function wentWell(outcome: Ending & Judged, declaredReboot: boolean): boolean {
  if (outcome.failedCheck) return false;
  if (outcome.kind === "exited") return outcome.exitCode === 0;
  if (outcome.kind === "finished") return outcome.complaint === undefined;
  return outcome.kind === "rebooted" && declaredReboot && !outcome.missedUBoot;
}

/** Whether the command was not seen to come to its own end, so that it may have done any part of its work. */
export function isUnknown({ kind }: Ending, declaredReboot: boolean): boolean {
  return kind !== "exited" && kind !== "finished" && !(kind === "rebooted" && declaredReboot);
}

/** How a step ended, in words that claim no more than was seen. */
export function outcomeText(outcome: Ending & { durationMs: number }, declaredReboot: boolean): string {
  switch (outcome.kind) {
    case "exited":
      return t("Exit {0} in {1}", outcome.exitCode, durationText(outcome.durationMs));
    case "finished":
      if (outcome.complaint) return t("Finished, and the shell said: {0}", outcome.complaint);
      return t("Finished in {0}. This shell gives no exit status.", durationText(outcome.durationMs));
    case "timeout":
      return outcome.stillRunning
        ? t("Timed out after {0}. It may still be running on the board.", durationText(outcome.afterMs))
        : t(
            'Timed out after {0}, and was stopped. The rule\'s "timeoutSeconds" sets the limit.',
            durationText(outcome.afterMs),
          );
    case "cancelled":
      return outcome.stillRunning ? t("Cancelled. It may still be running on the board.") : t("Stopped");
    case "link-lost":
      return t("Outcome unknown: the link was lost. {0}", outcome.cause);
    case "rebooted":
      if (!declaredReboot) return t("Outcome unknown: the board restarted while this ran.");
      if (outcome.missedUBoot) return t("Rebooted, but U-Boot did not stop. Check its bootdelay, and `autobootKey`.");
      return outcome.backAfterMs === undefined
        ? t("The board went down, and has not been seen since.")
        : t("Rebooted, back after {0}", durationText(outcome.backAfterMs));
  }
}
