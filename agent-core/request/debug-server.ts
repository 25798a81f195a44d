import { gdbNames, gdbSetup, localSetting, missingGdbText } from "../model/gdb";
import type { BoardEntry } from "../project/boards";
import { findProgram } from "../project/programs";
import type { Project } from "../project/project";
import type { Debuggee } from "../safety/checked";

/** A gdbserver that waits for its debugger. */
export interface DebugServer extends Debuggee {
  entry: BoardEntry;
  /** The port of this computer that leads to it. */
  port: number;
  /** Ends the step, and with it gdbserver and a program that it started. */
  stop(): void;
  ended: Promise<unknown>;
}

/** How to start the debugger on this computer. `args` are for gdb on its own, and hold all the rest. */
export type Debugger = { gdb: string; setup: string[]; address: string; args: string[] } | { fault: string };

export function debuggerFor({ entry, machine, file, port }: DebugServer, { workspace }: Project): Debugger {
  const settings = entry.target.debug ?? {};
  const gdb = findProgram(gdbNames(settings, machine, workspace));
  if (!gdb) return { fault: missingGdbText(settings, machine) };
  const setup = gdbSetup(settings, workspace, settings.sysroot && localSetting(settings.sysroot, workspace));
  const address = `127.0.0.1:${port}`;
  const args = [...setup.flatMap((one) => ["-iex", one]), "-ex", `target remote ${address}`, ...(file ? [file] : [])];
  return { gdb, setup, address, args };
}
