import { t } from "../../locale";
import type { Probe } from "../probes";

export interface LookVerdict {
  state: "passed" | "failed" | "unknown";
  message: string;
}

/** What a look has seen so far. */
export interface Seen {
  /** The answer from just before the command, for a look that `compares`. */
  before: string;
  /** The first answer after the command. */
  first: string;
  latest: string;
  /** From the end of the command to when the latest answer was asked for. */
  elapsedMs: number;
}

/** A look afterwards that rules use by name. `of` holds the values that the rule's "of" names. */
export interface Look {
  /** What the card says will be checked, as a sentence. */
  title(...of: string[]): string;
  /** Changes nothing. Only what it prints counts. Put each value through `quote`. */
  script(...of: string[]): string;
  /** With no verdict, the script runs again a moment later. There must be one in the end. */
  judge(seen: Seen, ...of: string[]): LookVerdict | undefined;
  /** For the on-board agent, which has only a shell: exits with 0 if all is well. Here `of` holds shell words. */
  inShell?(...of: string[]): string;
  /** The script also runs just before the command. */
  compares?: boolean;
  /** It runs through sudo wherever the rule's command does. */
  needsRoot?: boolean;
}

/** The look of one step, ready to be taken. */
export interface PlannedLook {
  title: string;
  probe: Probe;
  compares: boolean;
  judge(seen: Seen): LookVerdict | undefined;
}

export const passed = (message: string): LookVerdict => ({ state: "passed", message });
export const failed = (message: string): LookVerdict => ({ state: "failed", message });
export const unreadable = (): LookVerdict => ({
  state: "unknown",
  message: t("The command ran, but the board's answer to the check of its effect was not understood."),
});
