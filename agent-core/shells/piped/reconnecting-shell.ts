import { setTimeout as sleep } from "node:timers/promises";
import { BoardsayError } from "../../errors/error";
import { unlessAborted, withSignal } from "../../links/abort";
import type { RemoteFiles, RemoteTerminal, Tunnel } from "../../links/pipes";
import { kindOf, type PipeLinkSettings } from "../../links/kinds";
import type { Account, LinkEnvironment } from "../../links/environment";
import { PipedShell } from "./piped-shell";
import type { Command, Ending, Shell, Sink } from "../shell";

type Connect = (signal: AbortSignal, greetingMs?: number) => Promise<PipedShell>;

const RETRY_MS = 300;
/** TCP resends to a silent host ever more rarely, so a fresh try finds a booted board sooner than a patient one. */
const greetingMsAfter = (waitedMs: number): number => 1500 + waitedMs / 10;
/** Statuses above this one mean death by a signal, which a shutdown deals to the reboot command too. */
const SIGNALLED = 128;

export async function openPipedShell(
  settings: PipeLinkSettings & { become?: "sudo" },
  environment: LinkEnvironment,
  signal: AbortSignal,
): Promise<Shell> {
  // Kept for the life of the shell, so that logging in after a reboot asks nobody.
  const remembered = new Map<string, string>();
  const connect: Connect = async (stop, greetingMs) => {
    const link = await kindOf(settings).open(settings, environment, stop, { remembered, greetingMs });
    return PipedShell.open(link, { sudo: settings.become === "sudo" }, stop);
  };
  return new ReconnectingShell(await connect(signal), connect);
}

/** A piped shell that follows its board through a declared reboot. */
class ReconnectingShell implements Shell {
  readonly name = "posix";
  readonly closed: Promise<void>;
  private markClosed!: () => void;
  private rebooting = false;
  private connected = false;

  constructor(
    private shell: PipedShell,
    private readonly connect: Connect,
  ) {
    this.closed = new Promise((resolve) => (this.markClosed = resolve));
    this.use(shell);
  }

  get account(): Account | undefined {
    return this.shell.account;
  }

  async run(command: Command, sink: Sink, signal: AbortSignal): Promise<Ending & { exact: boolean }> {
    if (!command.reboots) return this.shell.run(command, sink, signal);
    this.rebooting = true;
    try {
      return { ...(await this.reboot(command, sink, signal)), exact: true };
    } finally {
      this.rebooting = false;
      if (!this.connected) this.markClosed();
    }
  }

  forward(port: number): Promise<Tunnel> | undefined {
    return this.shell.forward(port);
  }

  openTerminal(): Promise<RemoteTerminal> | undefined {
    return this.shell.openTerminal();
  }

  files(): Promise<RemoteFiles | undefined> {
    return this.shell.files();
  }

  close(): Promise<void> {
    return this.shell.close();
  }

  private use(shell: PipedShell): void {
    this.shell = shell;
    this.connected = true;
    void shell.closed.then(() => {
      if (this.shell !== shell) return;
      this.connected = false;
      if (!this.rebooting) this.markClosed();
    });
  }

  private async reboot(command: Command, sink: Sink, signal: AbortSignal): Promise<Ending> {
    const before = await this.readBoot(signal).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
    if (!before) return { kind: "cancelled" };
    const sent = performance.now();
    const elapsed = (): number => Math.round(performance.now() - sent);
    const ending = await this.shell.run(command, sink, signal);
    const failed = ending.kind === "exited" && ending.exitCode !== 0;
    if (ending.kind === "timeout" || ending.kind === "cancelled") return ending;
    if (failed && ending.exitCode <= SIGNALLED) return ending;

    const timeLeft = command.timeoutMs === undefined ? undefined : Math.max(0, command.timeoutMs - elapsed());
    return withSignal([signal], timeLeft, async (stop): Promise<Ending> => {
      // A board that is slow to shut down can still be reached in its old boot.
      for (;;) {
        try {
          await unlessAborted(this.shell.closed, stop);
          await sleep(RETRY_MS, undefined, { signal: stop });
          this.use(await this.connect(stop, greetingMsAfter(elapsed())));
          const after = await this.readBoot(stop);
          const restarted = before.id && after.id ? before.id !== after.id : after.uptimeMs < elapsed();
          if (restarted) return { kind: "rebooted", backAfterMs: elapsed() };
        } catch (error) {
          if (signal.aborted) return { kind: "cancelled" };
          if (stop.aborted) return failed ? ending : { kind: "timeout", afterMs: command.timeoutMs ?? 0 };
          if (!(error instanceof BoardsayError)) throw error;
          if (error.code !== "connect") return { kind: "link-lost", cause: error.message };
          await this.shell.close();
        }
      }
    });
  }

  private async readBoot(signal: AbortSignal): Promise<{ id: string | undefined; uptimeMs: number }> {
    const text = await this.shell.ask("cat /proc/sys/kernel/random/boot_id /proc/uptime", signal);
    return { id: /^[\da-f-]{36}$/m.exec(text)?.[0], uptimeMs: Number(/^(\d+\.\d+) /m.exec(text)?.[1]) * 1000 };
  }
}
