import type { Unmet } from "../checked";

/** A probe that rules use by name. `of` holds the values that the rule's "of" names, "" for one that has none. */
export interface Lookup {
  /** Changes nothing. Only what it prints counts. Put each value through `quote`. With none, no board is asked. */
  script?(...of: string[]): string;
  /** The values that the answer gives, or why there are none. */
  read(answer: string, ...of: string[]): string[] | Unmet;
  /** Shell text that stands for the values until the board has been asked. */
  guess?(...of: string[]): string;
  /** For the on-board agent, which has only a shell: prints the value. Here `of` holds shell words. */
  inShell?(...of: string[]): string;
  /** It runs through sudo wherever the rule's command does. */
  needsRoot?: boolean;
  /** Its answer drifts with the clock, so a request asks once and keeps to the command that was shown. */
  oncePerRequest?: boolean;
}

export function unmet(message: string, exitCode = 1): Unmet {
  return { message, exitCode };
}

export function linesOf(answer: string): string[] {
  return answer.split("\n").filter((line) => line !== "");
}
