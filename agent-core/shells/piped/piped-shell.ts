import { boardsayError, messageOf } from "../../errors/error";
import { unlessAborted, withSignal } from "../../links/abort";
import type { Account } from "../../links/environment";
import type { PipeLink, RemoteFiles, RemoteTerminal, Tunnel } from "../../links/pipes";
import { t } from "../../locale";
import type { Command, Ending, Shell, Sink, SudoFunction } from "../shell";
import { WITHOUT_PASSWORD } from "../sudo";
import { Runner, type Takers } from "./runner";
import { stopProcesses } from "./stop";

export interface PipedOptions {
  /** Steps may run through sudo, so stopping them may need it too. */
  sudo?: boolean;
}

/** A dead link is noticed by its silence, so these only bound the wait for a board that is alive and very busy. */
const [START_MS, STOP_MS] = [60_000, 60_000];
const TIDY_MS = 3000;
/** A link that is closing ends its shells a moment before it says why. */
const CAUSE_MS = 500;

/** A POSIX shell on a link with clean, separate streams. One `sh` serves step after step until one leaves a process. */
export class PipedShell implements Shell {
  readonly name = "posix";
  readonly closed: Promise<void>;
  private runner: Runner | undefined;
  /** The work between steps, done while nobody waits for it. Never rejects. */
  private tidying: Promise<unknown> = Promise.resolve();
  private stopping = Promise.resolve(true);
  private readonly closing = new AbortController();

  private constructor(
    private readonly link: PipeLink,
    private readonly options: PipedOptions,
  ) {
    this.closed = link.closed.then(() => undefined);
  }

  get account(): Account | undefined {
    return this.link.account;
  }

  static async open(link: PipeLink, options: PipedOptions, signal: AbortSignal): Promise<PipedShell> {
    const shell = new PipedShell(link, options);
    try {
      await shell.ready(signal);
      return shell;
    } catch (error) {
      await link.close();
      throw error;
    }
  }

  async run(command: Command, sink: Sink, signal: AbortSignal): Promise<Ending & { exact: boolean }> {
    let runner: Runner;
    try {
      runner = await this.ready(signal);
      signal.throwIfAborted();
    } catch (error) {
      if (signal.aborted) return { kind: "cancelled", exact: true };
      throw error;
    }
    let listening = true;
    const takers: Takers = {
      stdout: (chunk) => (listening ? sink.stdout(chunk) : undefined),
      stderr: (chunk) => (listening ? sink.stderr(chunk) : undefined),
    };
    if (command.onAside) {
      this.runner = undefined;
      this.tidying = this.start(this.closing.signal).catch(() => undefined);
      command.onAside();
    }
    const ending = await this.runOn(runner, command, takers, signal);
    listening = false;
    if (command.onAside) {
      await withSignal([], TIDY_MS, async (stop) =>
        ending.kind === "exited" ? runner.closeUnlessAlone(stop) : undefined,
      );
      runner.close();
      return { ...ending, exact: true };
    }
    if (ending.kind !== "exited" || command.input) runner.close();
    this.tidying = this.tidy(runner);
    return { ...ending, exact: true };
  }

  /** Runs fixed shell code and resolves to its stdout. */
  async ask(text: string, signal: AbortSignal): Promise<string> {
    return ask(await this.ready(signal), text, signal);
  }

  forward(port: number): Promise<Tunnel> | undefined {
    return this.link.forward?.(port);
  }

  openTerminal(): Promise<RemoteTerminal> | undefined {
    return this.link.terminal?.();
  }

  async files(): Promise<RemoteFiles | undefined> {
    return this.link.files?.();
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.tidying;
    this.runner?.close();
    await this.link.close();
  }

  /** Has a clean shell waiting for the next step. If none starts now, that step tries again and reports why. */
  private async tidy(runner: Runner): Promise<void> {
    if (runner.open) await withSignal([], TIDY_MS, (signal) => runner.closeUnlessAlone(signal));
    if (!runner.open && !this.closing.signal.aborted) await this.start(this.closing.signal).catch(() => undefined);
  }

  private async runOn(runner: Runner, command: Command, takers: Takers, signal: AbortSignal): Promise<Ending> {
    const text = command.sudo ? `${command.sudo.code}\n${command.text}` : command.text;
    const status = await withSignal([signal], command.timeoutMs, (stop) =>
      unlessAborted(runner.run(text, takers, command.input), stop).catch(() => "stopped" as const),
    );
    if (status === undefined) return { kind: "link-lost", cause: await this.causeOfLoss() };
    if (status !== "stopped") return { kind: "exited", exitCode: status };
    const ending = signal.aborted
      ? ({ kind: "cancelled" } as const)
      : ({ kind: "timeout", afterMs: command.timeoutMs ?? 0 } as const);
    return (await this.stop(runner, command.sudo ?? (this.options.sudo ? WITHOUT_PASSWORD : undefined)))
      ? ending
      : { ...ending, stillRunning: true };
  }

  /** Closing a channel kills nothing and a signal reaches only the top shell, so another shell does the stopping. */
  private stop(runner: Runner, sudo: SudoFunction | undefined): Promise<boolean> {
    // One at a time, since a server allows only so many channels.
    return (this.stopping = this.stopping.then(() => this.stopNow(runner, sudo)));
  }

  private async stopNow(runner: Runner, sudo: SudoFunction | undefined): Promise<boolean> {
    let stopper: Runner | undefined;
    try {
      return await withSignal([], STOP_MS, async (signal) => {
        const started = (stopper = await Runner.start(this.link, signal));
        return stopProcesses(runner.pid, (text) => ask(started, text, signal), sudo?.code);
      });
    } catch {
      return false;
    } finally {
      stopper?.close();
    }
  }

  private causeOfLoss(): Promise<string> {
    return withSignal([], CAUSE_MS, (signal) => unlessAborted(this.link.closed, signal)).catch(() =>
      t("The board's shell was ended before it gave an exit status."),
    );
  }

  private async ready(signal: AbortSignal): Promise<Runner> {
    await unlessAborted(this.tidying, signal);
    return this.runner?.open ? this.runner : this.start(signal);
  }

  private start(signal: AbortSignal): Promise<Runner> {
    this.runner?.close();
    return withSignal([signal], START_MS, async (patience) => {
      try {
        return (this.runner = await Runner.start(this.link, patience));
      } catch (error) {
        signal.throwIfAborted();
        const cause = patience.aborted ? t("it did not answer") : messageOf(error);
        throw boardsayError("shell.no-start", cause);
      }
    });
  }
}

async function ask(runner: Runner, text: string, signal: AbortSignal): Promise<string> {
  const chunks: Buffer[] = [];
  const answer = runner.run(text, { stdout: (chunk) => void chunks.push(chunk), stderr: () => undefined });
  try {
    if ((await unlessAborted(answer, signal)) !== undefined) return Buffer.concat(chunks).toString();
    throw boardsayError("shell.lost");
  } catch (error) {
    runner.close();
    throw error;
  }
}
