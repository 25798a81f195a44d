import { BoardsayError } from "../../errors/error";
import type { ConsoleSettings } from "../console-settings";
import type { LinkEnvironment } from "../../links/environment";
import { t } from "../../locale";
import type { Command, Ending, Shell, Sink } from "../shell";
import { LoopGone } from "./exchange";
import { afterLastReply } from "./frames";
import { Job } from "./job";
import { LoopLifecycle } from "./loop-lifecycle";
import type { Login } from "./login";
import { reachShell, UBootFound } from "./reach-shell";
import { listenMsFor, noteLeftAtPrompt } from "./recent-prompt";
import { showsRestart } from "./screen";
import { waitingFor } from "./prompts";
import { isLinkLost, type Terminal } from "../terminal";

type Result = Ending & { exact: boolean };

const IDLE_MS = 2000;
const STAND_BY_SECONDS = 300;
const SHUTDOWN_MS = 90_000;

/**
 * Finds the Linux shell on a console, logs in if need be, and starts the loop. Throws `UBootFound` at U-Boot's prompt.
 * If it throws, the link is left open and is the caller's to close.
 */
export async function attachLinuxShell(
  terminal: Terminal,
  login: Login,
  settings: ConsoleSettings,
  { person, userFolder }: LinkEnvironment,
  signal: AbortSignal,
): Promise<LinuxShell> {
  const lifecycle = new LoopLifecycle(terminal, (listenMs) => reachShell(terminal, settings, login, person, listenMs));
  const listenMs = await listenMsFor(terminal.link.address, userFolder);
  await terminal.abortably(signal, async () => {
    await lifecycle.reachPrompt(listenMs);
    await lifecycle.enter();
  });
  return new LinuxShell(terminal, lifecycle, userFolder);
}

/** A Linux console. Others may `listen` on its link at any time, to see a reboot pass for example. */
export class LinuxShell implements Shell {
  readonly name = "posix";
  readonly closed: Promise<void>;
  sawUBoot = false;
  private readonly leaving = new AbortController();
  private turn: Promise<unknown> = Promise.resolve();
  private idle?: NodeJS.Timeout;

  constructor(
    private readonly terminal: Terminal,
    private readonly lifecycle: LoopLifecycle,
    private readonly userFolder: string,
  ) {
    this.closed = terminal.link.closed.then(() => undefined);
    this.whenIdle(IDLE_MS, () => this.standBy());
  }

  /** Whether the board may have left this Linux since the last command. */
  get mayHaveMoved(): boolean {
    const heard = afterLastReply(this.terminal.heard);
    return this.sawUBoot || showsRestart(heard) || waitingFor(heard) === "uboot";
  }

  /** Rejects with `UBootFound` if the board has gone to U-Boot meanwhile. */
  run(command: Command, sink: Sink, signal: AbortSignal): Promise<Result> {
    return this.inTurn(async () => {
      clearTimeout(this.idle);
      const cancel = AbortSignal.any([signal, this.leaving.signal]);
      try {
        return await this.runOnce(command, sink, cancel);
      } catch (error) {
        this.sawUBoot = error instanceof UBootFound;
        if (cancel.aborted && error === cancel.reason) return { kind: "cancelled", exact: true };
        throw error;
      } finally {
        this.lifecycle.exchange.onConsole = () => undefined;
        this.whenIdle(IDLE_MS, () => this.standBy());
      }
    });
  }

  giveBack(): Promise<void> {
    // The idle work would clear the line that the person is about to type.
    clearTimeout(this.idle);
    return this.inTurn(() => (clearTimeout(this.idle), this.lifecycle.leave()));
  }

  /** Leaves the link open for another shell, with what has been heard since the last command. */
  async detach(): Promise<void> {
    await this.withdraw();
    this.terminal.heard = afterLastReply(this.terminal.heard);
  }

  async close(): Promise<void> {
    await this.withdraw();
    await this.terminal.link.close();
  }

  private withdraw(): Promise<void> {
    if (this.leaving.signal.aborted) return this.inTurn(() => Promise.resolve());
    this.leaving.abort();
    return this.inTurn(async () => {
      clearTimeout(this.idle);
      await this.lifecycle.rest();
      if (this.lifecycle.atPrompt()) await noteLeftAtPrompt(this.terminal.link.address, this.userFolder);
    });
  }

  private whenIdle(ms: number, work: () => Promise<void>): void {
    clearTimeout(this.idle);
    this.idle = setTimeout(() => void this.inTurn(work), ms).unref();
  }

  private async standBy(): Promise<void> {
    if (await this.lifecycle.standBy(STAND_BY_SECONDS))
      this.whenIdle(STAND_BY_SECONDS * 1000, () => this.lifecycle.rest());
    else await this.lifecycle.rest();
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => undefined);
    return result;
  }

  private async runOnce(command: Command, sink: Sink, cancel: AbortSignal, mayRetry = true): Promise<Result> {
    cancel.throwIfAborted();
    const loop = await this.terminal.abortably(cancel, () => this.lifecycle.enter());
    loop.exchange.onConsole = (line) => sink.console(line);
    const started = performance.now();
    const timeUp = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    const job = new Job(loop, sink, AbortSignal.any([cancel, timeUp.signal]));
    let ending: Ending;
    try {
      ending = await job.run(command, () => {
        if (command.timeoutMs !== undefined) timer = setTimeout(() => timeUp.abort(), command.timeoutMs);
      });
    } catch (error) {
      if (!(error instanceof LoopGone || error instanceof BoardsayError)) throw error;
      if (error instanceof LoopGone) this.lifecycle.lost();
      if (!job.mayHaveStarted) {
        if (error instanceof BoardsayError) throw error;
        if (mayRetry) return await this.runOnce(command, sink, cancel, false);
      }
      ending = this.endingOf(error, command);
      // Output that was still on the board is gone, though a declared reboot is not expected to have any.
      job.exact &&= ending.kind === "rebooted" && command.reboots === true;
    } finally {
      clearTimeout(timer);
    }
    if (ending.kind === "cancelled" && !cancel.aborted) {
      ending = { ...ending, kind: "timeout", afterMs: command.timeoutMs ?? 0 };
    }
    const goingDown = ending.kind === "rebooted" || (ending.kind === "exited" && ending.exitCode === 0);
    if (command.reboots && goingDown) ending = await this.awaitReturn(ending, command, started, cancel);
    return { ...ending, exact: job.exact };
  }

  private endingOf(error: LoopGone | BoardsayError, command: Command): Ending {
    // A console on the board's own USB port vanishes when the board restarts.
    if (isLinkLost(error) && command.reboots) return { kind: "rebooted" };
    if (error instanceof BoardsayError) return { kind: "link-lost", cause: error.message };
    if (error.why === "restart" || command.reboots) return { kind: "rebooted" };
    const causes = {
      logout: t("The console was logged out while the command ran."),
      left: t("The board stopped waiting for this computer while the command ran."),
      question: t("The console asked a question while the command ran."),
      silence: t("The board stopped answering. Check its power and the cable."),
    };
    return { kind: "link-lost", cause: causes[error.why] };
  }

  /** Sends nothing until the board has gone down, then logs in again. */
  private async awaitReturn(ending: Ending, command: Command, started: number, cancel: AbortSignal): Promise<Ending> {
    const { terminal, lifecycle } = this;
    lifecycle.lost();
    const wentDown = (heard: string): boolean =>
      showsRestart(heard) || ["login", "enter"].includes(waitingFor(heard) ?? "");
    const back = (): Ending => ({ kind: "rebooted", backAfterMs: Math.round(performance.now() - started) });
    try {
      return await terminal.abortably(cancel, async () => {
        const seen = await terminal.until(wentDown, Math.min(command.timeoutMs ?? SHUTDOWN_MS, SHUTDOWN_MS));
        if (!seen) return ending.kind === "exited" ? ending : this.endingOf(new LoopGone("silence"), { text: "" });
        const restarts = /reboot: Restarting|Requesting system reboot/.test(terminal.heard);
        for (const deadline = started + (command.timeoutMs ?? SHUTDOWN_MS); ;) {
          try {
            await lifecycle.reachPrompt();
            return back();
          } catch (error) {
            // A slow board may be silent for long between two stages of its boot.
            const quiet = error instanceof BoardsayError && error.id === "console.silent";
            if (!(restarts && quiet && performance.now() < deadline)) throw error;
          }
        }
      });
    } catch (error) {
      if (error instanceof BoardsayError) lifecycle.exchange.onConsole(error.message);
      if (!(error instanceof UBootFound)) return { kind: "rebooted" };
      this.sawUBoot = true;
      return back();
    }
  }
}
