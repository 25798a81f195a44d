import type { Outcome } from "../model/outcome";
import { wentWell } from "../model/outcome-text";
import type { Proposal } from "../request/proposal";
import type { Run } from "../request/run";

const TIMED_OUT = 124;
/** Boardsay refused or failed, or the board's status is unknown. */
export const FAILED = 125;
export const CANCELLED = 130;

/** That of the first step that failed. A plan that did not run to its end never gives 0. */
export function exitStatusOfRun({ steps }: Proposal, { results }: Run): number {
  const failed = results
    .map(({ step, outcome, look }) =>
      look?.state === "unknown" ? FAILED : exitStatusOf(outcome, steps[step]!.reboots),
    )
    .find(Boolean);
  return failed ?? (results.length < steps.length ? FAILED : 0);
}

function exitStatusOf(outcome: Outcome, declaredReboot: boolean): number {
  if (outcome.failedCheck) return 1;
  // A process keeps only the low byte, and a firmware's status may be any integer.
  if (outcome.kind === "exited") return outcome.exitCode && (outcome.exitCode & 0xff || 1);
  if (outcome.kind === "finished") return outcome.complaint === undefined ? 0 : 1;
  if (outcome.kind === "timeout") return TIMED_OUT;
  if (outcome.kind === "cancelled") return CANCELLED;
  return wentWell(outcome, declaredReboot) ? 0 : FAILED;
}
