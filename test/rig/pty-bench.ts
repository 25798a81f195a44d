import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll } from "vitest";
import { connect, type PortSettings, sitAt, startPtyShell } from "./console-user";
import { startRelay } from "./relay";
import { scratchEnvironment } from "./scripted-person";

export const SHELLS = {
  ash: "/usr/bin/busybox sh -i",
  bash: "/bin/bash --norc -i",
  dash: "/bin/dash -i",
  zsh: "/usr/bin/zsh -f -i",
  tcsh: "/usr/bin/tcsh -f -i",
  fish: "/usr/bin/fish --no-config -i",
};

interface Options {
  /** The only programs in the shell's PATH, each of them BusyBox's. */
  programs?: string[];
  settings?: Partial<Extract<PortSettings, { link: "serial" }>>;
  env?: NodeJS.ProcessEnv;
  baudRate?: number;
}

export type Bench = Awaited<ReturnType<typeof startBench>>;

/** A shell of this computer behind a relay. Boardsay connects at the first `run`. */
export async function startBench(shell: string, { programs, settings, env, baudRate = 2_000_000 }: Options = {}) {
  const bin = mkdtempSync(join(tmpdir(), "boardsay-bin-"));
  for (const name of programs ?? []) symlinkSync("/usr/bin/busybox", join(bin, name));
  // The loop is started as `sh`, which on this computer is dash.
  if (!/zsh|csh|fish/.test(shell)) symlinkSync(shell.split(" ")[0], join(bin, "sh"));
  const pty = await startPtyShell(`/usr/bin/env PATH=${programs ? bin : `${bin}\\:/usr/bin\\:/bin`} ${shell}`, env);
  const relay = await startRelay(pty.settings.path, { baudRate });
  const environment = scratchEnvironment();
  const port = { ...pty.settings, path: relay.path, ...settings };
  let board: Awaited<ReturnType<typeof connect>> | undefined;
  const bench = {
    home: pty.home,
    relay,
    environment,
    port,
    run: async (...args: Parameters<NonNullable<typeof board>["run"]>) =>
      (board ??= await connect(port, environment)).run(...args),
    giveBack: () => board?.shell.giveBack?.(),
    async disconnect() {
      await board?.close();
      board = undefined;
    },
    /** Somebody takes the port, types, waits for `expected` and leaves. */
    async person(keys: string, expected: RegExp) {
      await bench.disconnect();
      const person = await sitAt(port, environment);
      return person.type(keys, expected).finally(person.leave);
    },
    async stop() {
      await bench.disconnect();
      await relay.stop();
      await pty.stop();
      environment.remove();
      rmSync(bin, { recursive: true });
    },
  };
  return bench;
}

/** One bench for the tests of a `describe`. */
export function benchOf(shell: string, options?: Options) {
  const bench = {} as Bench;
  beforeAll(async () => Object.assign(bench, await startBench(shell, options)).stop);
  return bench;
}
