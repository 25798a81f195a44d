import type * as vscode from "vscode";
import type { Debugger, DebugServer } from "../../agent-core/request/debug-server";

type Found = Extract<Debugger, { gdb: string }>;

interface Adapter {
  /** The debug type that its extension contributes. */
  type: string;
  configure(found: Found, server: DebugServer, cwd: string): Omit<vscode.DebugConfiguration, "type" | "name">;
}

/** By their names in debug.adapter, the preferred first. */
export const ADAPTERS: Record<string, Adapter> = {
  // Microsoft's C/C++.
  cppdbg: {
    type: "cppdbg",
    configure: ({ gdb, setup, address }, { file }, cwd) => ({
      ...{ request: "launch", MIMode: "gdb", program: file, cwd },
      miDebuggerPath: gdb,
      miDebuggerServerAddress: address,
      setupCommands: setup.map((text) => ({ text })),
    }),
  },
  // Eclipse CDT's.
  gdbtarget: {
    type: "gdbtarget",
    configure: ({ gdb, setup, address }, { file }, cwd) => ({
      ...{ request: "attach", program: file, gdb, cwd },
      target: { type: "remote", connectCommands: [...setup, `-target-select remote ${address}`] },
    }),
  },
  "native-debug": {
    type: "gdb",
    configure: ({ gdb, setup, address }, { file }, cwd) => ({
      ...{ request: "attach", remote: true, executable: file, gdbpath: gdb, target: address, cwd },
      debugger_args: setup.flatMap((command) => ["-iex", command]),
    }),
  },
};
