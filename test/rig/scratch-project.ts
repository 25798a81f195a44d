import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";
import { newSession } from "../../agent-core/composition/features";
import { nobody } from "../../agent-core/links/environment";
import type { Session } from "../../agent-core/request/session";

export const CLI = resolve("dist/cli.js");

/** A workspace and a user's folder that last for one test. Files are named from the workspace, or from `~/`. */
export function scratchProject(files: Record<string, unknown> = {}, extraEnv = {}) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "boardsay-")));
  const [workspace, userFolder, home] = ["workspace", "user", "home"].map((name) => join(top, name));
  for (const folder of [workspace, home]) mkdirSync(folder);
  const env = { PATH: process.env.PATH, HOME: home, BOARDSAY_HOME: userFolder, ...extraEnv };
  const sessions: Session[] = [];
  onTestFinished(async () => {
    await Promise.all(sessions.map((session) => session.close()));
    rmSync(top, { recursive: true, force: true });
  });

  function write(name: string, content: unknown) {
    const path = name.startsWith("~/") ? join(userFolder, name.slice(2)) : join(workspace, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(
      path,
      typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2),
    );
    return path;
  }
  for (const [name, content] of Object.entries(files)) write(name, content);

  /** Starts the built program. `done` gives all that it printed. */
  function start(args: string[], more = {}) {
    const child = spawn(process.execPath, [CLI, ...args], { cwd: workspace, env: { ...env, ...more } });
    const out: Buffer[] = [];
    const err: Buffer[] = [];
    child.stdout.on("data", (chunk) => out.push(chunk));
    child.stderr.on("data", (chunk) => err.push(chunk));
    onTestFinished(() => void child.kill("SIGKILL"));
    const done = new Promise<number | null>((settle) => child.on("close", settle)).then((status) => {
      const bytes = Buffer.concat(out);
      const stdout = bytes.toString();
      return {
        status,
        bytes,
        stdout,
        stderr: Buffer.concat(err).toString(),
        get json() {
          return JSON.parse(stdout);
        },
      };
    });
    return { child, done, printed: () => Buffer.concat(out).toString() };
  }

  return {
    workspace,
    userFolder,
    env,
    write,
    start,
    cli(args: string[], { input = "", env: more = {} } = {}) {
      const { child, done } = start(args, more);
      child.stdin.on("error", () => {}).end(input);
      return done;
    },
    /** Nobody reads a test's cards, so approvals count at once, unless `readingMs` is null. */
    session({ trusted = true, readingMs = 0 } = {}) {
      const person = { ...nobody, trustHostKey: async () => true };
      const environment = { person, userFolder, workspace, env };
      sessions.push(
        newSession({ folder: workspace, trusted: () => trusted, environment, readingMs: readingMs ?? undefined }),
      );
      return sessions.at(-1)!;
    },
  };
}
