import type { Ending } from "../shells/shell";

export interface Output {
  stdout: Buffer;
  stderr: Buffer;
  /** stdout as the board sent it, where that was converted from the board's `encoding`. */
  original?: Buffer;
  /** False where noise may have damaged the output. */
  exact: boolean;
  /** The middle of a stream was left out, and a line there says how much. */
  truncated: boolean;
  console: string[];
}

export interface Judged {
  /** The step has failed its `expect` or its look afterwards, and has no exit status to say so. */
  failedCheck?: true;
}

export type Outcome = Ending & Judged & { output: Output; durationMs: number };
