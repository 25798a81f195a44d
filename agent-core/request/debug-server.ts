import type { BoardEntry } from "../project/boards";
import type { Debuggee } from "../safety/checked";

/** A gdbserver that waits for its debugger. */
export interface DebugServer extends Debuggee {
  entry: BoardEntry;
  /** The program on the board. Absent for a process that was attached to. */
  path: string | undefined;
  /** The port of this computer that leads to it. */
  port: number;
  /** Ends the step, and with it gdbserver and a program that it started. */
  stop(): void;
  ended: Promise<unknown>;
}
