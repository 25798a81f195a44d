import { spawn } from "node:child_process";
import { once } from "node:events";
import { LOCAL_SHELL } from "./local";
import type { PipeLink, Pipes } from "./pipes";
import type { LinkEnvironment } from "./environment";

export function localLink({ workspace, env }: LinkEnvironment): PipeLink {
  let markClosed: (cause: string) => void;
  return {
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
