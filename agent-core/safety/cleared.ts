import type { Command } from "../shells/shell";

declare const cleared: unique symbol;

/** A command that passed the gates, or a fixed probe. Only `safety` makes one, and a board takes nothing else. */
export interface Cleared extends Readonly<Command> {
  readonly [cleared]: true;
  /** The shell that it was quoted for. */
  readonly shell: string;
}

export function clear(command: Command & { shell: string }): Cleared {
  return Object.freeze({ ...command }) as Cleared;
}

export interface Transfer {
  /** With "run", the file is a script that the board runs and does not store. `remote` is then its name in a traceback. */
  direction: "upload" | "download" | "run";
  /** The file on this computer, as an absolute path. */
  local: string;
  /** The file on the board, as an absolute path. */
  remote: string;
  /** The board's end is reached through sudo. */
  asRoot: boolean;
  /** The folder on the board is to be made first. */
  makesFolder?: boolean;
  /** For saving an edit: a local copy of what the board's file must still hold. The old file is kept as a backup. */
  basedOn?: string;
  /** Nothing is carried if both ends already hold the same bytes. */
  unlessSame?: boolean;
}

/** A transfer whose two ends passed the gates. */
export interface ClearedTransfer extends Readonly<Transfer> {
  readonly [cleared]: true;
  readonly shell: string;
}

export function clearTransfer(transfer: Transfer, shell = "posix"): ClearedTransfer {
  return Object.freeze({ ...transfer, shell }) as ClearedTransfer;
}

/** A command for this computer, from the project's list of tasks. */
export interface ClearedTask {
  readonly [cleared]: true;
  readonly task: string;
  /** With these, `task` is a program, and no shell reads it. */
  readonly argv?: string[];
  readonly folder: string;
  readonly timeoutMs: number;
  readonly releasesPort: boolean;
  /** It switches the board's power, and the board has this long to come back. */
  readonly bootMs?: number;
}

/** A wait for a line in a log that passed the path gate, or with no `log` a plain pause. */
export interface ClearedWait {
  readonly [cleared]: true;
  readonly waitMs: number;
  readonly log?: { file: string; text: string; asRoot: boolean };
}

export function clearTask(task: Omit<ClearedTask, typeof cleared>): ClearedTask {
  return Object.freeze({ ...task }) as ClearedTask;
}

export function clearWait(wait: Omit<ClearedWait, typeof cleared>): ClearedWait {
  return Object.freeze({ ...wait }) as ClearedWait;
}
