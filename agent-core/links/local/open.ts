import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { boardsayError } from "../../errors/error";
import type { PipeLink, Pipes } from "../pipes";
import type { LinkEnvironment } from "../environment";

const LOCAL_SHELL = "/bin/sh";

/** Whether this computer can be the built-in `local` board. Windows needs no shell for its few reads. */
export function hasLocalShell(): boolean {
  return process.platform === "win32" || existsSync(LOCAL_SHELL);
}

export function openLocal({ workspace, env }: LinkEnvironment): PipeLink {
  if (!hasLocalShell()) throw boardsayError("local.no-shell");
  let markClosed: (cause: string) => void;
  return {
    folder: workspace,
    closed: new Promise((resolve) => (markClosed = resolve)),
    close: () => Promise.resolve(markClosed("")),
    async startShell(): Promise<Pipes> {
      // Detached, it leads a process group of its own and has no terminal to read.
      const child = spawn(LOCAL_SHELL, { cwd: workspace, env, detached: true });
      await once(child, "spawn");
      const { stdin, stdout, stderr } = child;
      return {
        stdin,
        stdout,
        stderr,
        close() {
          for (const stream of [stdin, stdout, stderr]) stream.destroy();
          child.unref();
        },
      };
    },
  };
}
