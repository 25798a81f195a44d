import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type ConsoleLinkSettings, kindOf } from "../../agent-core/links/kinds";
import type { LinkEnvironment } from "../../agent-core/links/environment";
import { openConsoleShell } from "../../agent-core/shells/console";
import { Terminal } from "../../agent-core/shells/terminal";
import type { Command, Shell, Sink } from "../../agent-core/shells/shell";
import type { ConsoleSettings } from "../../agent-core/shells/console-settings";

export type PortSettings = ConsoleLinkSettings & ConsoleSettings;

const never = new AbortController().signal;

export async function runOn(shell: Shell, text: string, more: Partial<Command & Sink & { signal: AbortSignal }> = {}) {
  const [out, err, said] = [[] as Buffer[], [] as Buffer[], [] as string[]];
  const sink = {
    stdout: (chunk: Buffer) => (out.push(chunk), more.stdout?.(chunk)),
    stderr: (chunk: Buffer) => void err.push(chunk),
    console: (line: string) => void said.push(line),
  };
  const ending = await shell.run(
    { text, timeoutMs: more.timeoutMs, reboots: more.reboots, input: more.input, secretInput: more.secretInput },
    sink,
    more.signal ?? never,
  );
  const bytes = Buffer.concat(out);
  return { ...ending, bytes, stdout: bytes.toString(), stderr: Buffer.concat(err).toString(), console: said };
}

/** Boardsay at a console. */
export async function connect(settings: PortSettings, environment: LinkEnvironment) {
  const shell = await openConsoleShell(
    await kindOf(settings).open(settings, environment, never),
    settings,
    environment,
    never,
  );
  const run = (text: string, more: Parameters<typeof runOn>[2] = {}) => runOn(shell, text, more);
  return { shell, run, close: () => shell.close() };
}

/** A person at a console, who types keys and reads until `expected` shows. */
export async function sitAt(settings: PortSettings, environment: LinkEnvironment) {
  const terminal = new Terminal(await kindOf(settings).open(settings, environment, never));
  return {
    async type(keys: string, expected: RegExp) {
      await terminal.send(keys, true);
      if (await terminal.until((heard) => expected.test(heard), 60_000)) return terminal.take();
      throw new Error(`Expected ${expected}, but the console shows ${JSON.stringify(terminal.heard)}`);
    },
    leave: () => terminal.link.close(),
  };
}

/** A shell of this computer on a pty, with no login and a scratch folder as its home. */
export async function startPtyShell(program: string, env: NodeJS.ProcessEnv = {}, options = "setsid,ctty") {
  const home = await mkdtemp(join(tmpdir(), "boardsay-pty-"));
  const path = join(home, "tty");
  const socat = spawn("socat", [`PTY,link=${path},rawer`, `EXEC:${program},pty,stderr,sane,${options}`], {
    cwd: home,
    env: { PATH: process.env.PATH, HOME: home, TERM: "vt100", ...env },
    stdio: "ignore",
  });
  const exited = once(socat, "exit");
  while (!existsSync(path)) await sleep(10);
  return {
    home,
    settings: { link: "serial" as const, path },
    async stop() {
      socat.kill();
      await exited;
      await rm(home, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
