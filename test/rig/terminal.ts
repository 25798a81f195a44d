import { spawn } from "node:child_process";
import { expect, onTestFinished } from "vitest";
import { CLI, type scratchProject } from "./scratch-project";

/** The terminal chat, or another command of the built program, on a real pty. */
export function onTerminal({ workspace, env }: ReturnType<typeof scratchProject>, args = "chat") {
  const program = `EXEC:${process.execPath} ${CLI} ${args},pty,setsid,ctty,stderr`;
  const terminal = spawn("socat", ["-", program], { cwd: workspace, env });
  onTestFinished(() => void terminal.kill());
  let screen = "";
  terminal.stdout.on("data", (chunk) => (screen += chunk));
  /** Waits for the prompt, and types. Gives what was printed since the last keys. */
  return async (prompt: RegExp, keys = "") => {
    await expect.poll(() => screen, { timeout: 30_000 }).toMatch(prompt);
    const seen = screen;
    screen = "";
    terminal.stdin.write(keys);
    return seen;
  };
}
