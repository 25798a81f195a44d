import { setMaxListeners } from "node:events";
import { boardsayError } from "../errors/error";
import { unlessAborted, withSignal } from "../links/abort";
import { abilitiesOf, isConsole, kindOf } from "../links/kinds";
import type { RemoteTerminal, Tunnel } from "../links/pipes";
import type { LinkEnvironment } from "../links/environment";
import { limits } from "../limits";
import type { BoardSettings } from "../model/settings";
import type { Cleared, ClearedTransfer } from "../safety/cleared";
import { shellNameOf } from "../shells/prompt/dialects";
import type { Shell, Sink } from "../shells/shell";
import { Sudo } from "../shells/sudo";
import { foreignEncodingOf, isAscii, speaking } from "./encoding";
import { openShell } from "./open-shell";
import type { Outcome } from "../model/outcome";
import { Priority } from "./priority";
import { Queue } from "./queue";
import { Recording } from "./recording";
import { SharedPort } from "./shared-port";
import { runTransfer } from "./transfer/transfer";

export type BoardState = "disconnected" | "connecting" | "connected" | "busy";

export interface RunOptions {
  signal?: AbortSignal;
  /** Gets all output, uncut. If it throws or rejects, the command is cancelled. */
  sink?: Partial<Sink>;
}

interface Attempt {
  shell: Promise<Shell>;
  giveUp: AbortController;
  waiters: number;
}

/** The one connection to a board, and the queue of commands for it. */
export class Board {
  /** Absent where the link is not a console. */
  readonly port: SharedPort | undefined;
  /** Absent for UTF-8. */
  readonly encoding: string | undefined;
  private readonly priority = new Priority();
  private shell: Shell | undefined;
  private readonly sudos = new WeakMap<Shell, Sudo>();
  private attempt: Attempt | undefined;
  private running = false;
  private streams = 0;
  private lastShellName: string | undefined;
  private generations = 0;
  private readonly queue = new Queue();
  /** Settles once earlier shells and attempts have let go of the link: a serial port has only one owner. */
  private released: Promise<unknown> = Promise.resolve();
  private untilDisconnect = sharedController();
  private reservation: Promise<(() => Promise<void>) | undefined> | undefined;
  private connection = new AbortController();
  private announced: BoardState = "disconnected";
  private readonly listeners = new Set<(state: BoardState) => void>();

  constructor(
    readonly settings: BoardSettings,
    private readonly environment: LinkEnvironment,
  ) {
    this.encoding = foreignEncodingOf(settings);
    if (!isConsole(settings)) return;
    this.port = new SharedPort(settings, environment, {
      giveBack: async () => this.shell?.giveBack?.(),
      isPosix: () => (this.shellName ?? shellNameOf(settings.shell) ?? "posix") === "posix",
      onWait: () => this.tellListeners(),
    });
  }

  get state(): BoardState {
    if (this.shell) return this.running ? "busy" : "connected";
    return this.attempt ? "connecting" : "disconnected";
  }

  /** The present shell's name, or the last known. */
  get shellName(): string | undefined {
    return this.shell?.name ?? this.lastShellName;
  }

  /** Rises with each new connection and each reboot. Facts from an earlier generation may be stale. */
  get generation(): number {
    return this.generations;
  }

  /** A person has disconnected the board, and not asked for it since. */
  get isPausedByPerson(): boolean {
    return this.priority.pausedByPerson;
  }

  onStateChange(listener: (state: BoardState) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** Resolves to the shell's name. Rejects with an `AbortError` when aborted, or disconnected meanwhile. */
  connect(signal?: AbortSignal): Promise<string> {
    this.priority.claim(signal);
    return withSignal([signal, this.untilDisconnect.signal], undefined, async (stop) => {
      const shell = await this.open(stop);
      if (shell.follow && !this.running)
        await this.queue.inTurn(stop, () => this.typing(stop, () => this.follow(shell, stop)));
      return shell.name;
    });
  }

  /**
   * Runs the command or transfer at most once, after those before it. It rejects only where the command did not start.
   * A stream holds up later ones only on a console.
   */
  run(command: Cleared | ClearedTransfer, options: RunOptions = {}): Promise<Outcome> {
    this.priority.claim(options.signal);
    return withSignal([options.signal, this.untilDisconnect.signal], undefined, async (stop, cancel) => {
      const recording = new Recording(options.sink ?? {}, cancel, "text" in command ? this.encoding : undefined);
      try {
        const work = async (stepAside: () => void): Promise<Outcome> => {
          const shell = await this.open(stop);
          await this.follow(shell, stop);
          stop.throwIfAborted();
          return this.runOn(shell, command, recording, stop, stepAside);
        };
        return await this.queue.inTurn(stop, (stepAside) => this.typing(stop, () => work(stepAside)));
      } catch (error) {
        if (!stop.aborted) throw error;
        return { kind: "cancelled", output: recording.output(true), durationMs: 0 } satisfies Outcome;
      }
    });
  }

  /** Does a watch's work, which is stopped as soon as a person wants the board. Gives nothing if one has it now. */
  whenIdle<T>(work: (signal: AbortSignal) => Promise<T>, stop: AbortSignal): Promise<T> | undefined {
    const taken =
      this.queue.length > 0 || this.attempt !== undefined || this.priority.pausedByPerson || this.port?.inUse;
    return taken ? undefined : this.priority.inBackground(work, stop);
  }

  /** A person wants the board, so a watch's work is stopped. */
  notePerson(): void {
    this.priority.claim();
  }

  async openTerminal(signal: AbortSignal): Promise<RemoteTerminal> {
    const terminal = (await this.open(signal)).openTerminal?.();
    if (!terminal) throw boardsayError("local.no-console");
    return terminal;
  }

  /** Only for a board on SSH. */
  async forward(port: number, signal: AbortSignal): Promise<Tunnel> {
    return (await this.open(signal)).forward!(port)!;
  }

  /** Aborts when the board is next disconnected. */
  get disconnection(): AbortSignal {
    return this.connection.signal;
  }

  /** Frees the console's port for a flashing tool, and afterwards takes it back if it was open. */
  lend<T>(work: () => Promise<T>, signal = new AbortController().signal): Promise<T> {
    this.priority.claim();
    return this.queue.inTurn(signal, async () => {
      const { shell, untilDisconnect } = this;
      this.abandonAttempt();
      if (shell) this.release(shell);
      await this.released;
      try {
        return await this.port!.lend(work);
      } finally {
        // The board may be blank now. The next request tries again, and says why it fails.
        if (shell) this.open(untilDisconnect.signal).catch(() => undefined);
      }
    });
  }

  /** Takes the lock of a board in a shared farm. It is kept until `disconnect`. */
  async reserve(signal: AbortSignal): Promise<void> {
    const { settings, environment } = this;
    const reservation = (this.reservation ??= kindOf(settings).reserve?.(settings, environment, signal));
    await reservation?.catch((error: unknown) => {
      if (this.reservation === reservation) this.reservation = undefined;
      throw error;
    });
  }

  /** Stops the running command, cancels those that wait, and frees the link and the board. */
  async disconnect(): Promise<void> {
    const { reservation } = this;
    this.reservation = undefined;
    this.connection.abort();
    this.connection = new AbortController();
    const hungUp = this.hangUp();
    this.priority.pausedByPerson = true;
    await hungUp;
    await reservation?.then(
      (release) => release?.(),
      () => undefined,
    );
  }

  /** As `disconnect`, for a board that is about to be used again. It stays reserved, and a person's console stays open. */
  async hangUp(): Promise<void> {
    const { shell } = this;
    const queue = this.queue.drained;
    this.priority.claim();
    this.untilDisconnect.abort();
    this.untilDisconnect = sharedController();
    this.abandonAttempt();
    if (shell) this.release(shell, queue);
    await Promise.all([queue, this.released]);
  }

  /** All that may type on a console goes through here, so that it never meets a person's keys. */
  private typing<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    return this.port ? this.port.keyboard.borrow(signal, work) : work();
  }

  private async follow(shell: Shell, signal: AbortSignal): Promise<void> {
    if (await shell.follow?.(signal)) this.generations++;
  }

  private async runOn(
    shell: Shell,
    command: Cleared | ClearedTransfer,
    recording: Recording,
    signal: AbortSignal,
    stepAside: () => void,
  ): Promise<Outcome> {
    if (command.shell !== shell.name) {
      throw boardsayError("shell.changed", command.shell, shell.name);
    }
    const sudo = this.sudos.get(shell)!;
    // Beside the shell, a name goes as UTF-8.
    const needsShell = this.encoding !== undefined && "remote" in command && !isAscii(command.remote);
    const files = abilitiesOf(this.settings).fileTransfer && !needsShell ? shell.files?.bind(shell) : undefined;
    const besideOthers = !this.port && "text" in command && command.streams === true && !command.reboots;
    if (besideOthers && this.streams >= limits.streams) throw boardsayError("board.streams", limits.streams);
    let isAside = false;
    const onAside = (): void => {
      [isAside, this.running] = [true, false];
      this.streams++;
      this.announce();
      stepAside();
    };
    const started = performance.now();
    this.running = true;
    this.announce();
    try {
      const { exact, ...ending } = await ("direction" in command
        ? runTransfer(
            { run: sudo.run.bind(sudo), files, bytesPerSecond: shell.bytesPerSecond },
            command,
            recording,
            signal,
          )
        : sudo.run(besideOthers ? { ...command, onAside } : command, recording, signal));
      // A restart that was stopped or timed out may still have happened.
      if (ending.kind === "rebooted" || ("text" in command && command.reboots && ending.kind !== "exited"))
        this.generations++;
      return { ...ending, output: recording.output(exact), durationMs: Math.round(performance.now() - started) };
    } finally {
      if (isAside) this.streams--;
      else this.running = false;
      this.announce();
    }
  }

  /** Callers share one attempt, which is given up when the last of them has left. */
  private async open(signal: AbortSignal): Promise<Shell> {
    signal.throwIfAborted();
    if (this.shell) return this.shell;
    const attempt = (this.attempt ??= this.startAttempt());
    attempt.waiters++;
    this.announce();
    try {
      return await unlessAborted(attempt.shell, signal);
    } finally {
      if (--attempt.waiters === 0 && this.attempt === attempt) this.abandonAttempt();
    }
  }

  private startAttempt(): Attempt {
    const giveUp = new AbortController();
    const shell = this.released.then(async () => {
      giveUp.signal.throwIfAborted();
      await this.reserve(giveUp.signal);
      const person = this.priority.asking(this.environment.person);
      const opened = await this.typing(giveUp.signal, () =>
        openShell(this.settings, { ...this.environment, person }, this.port, giveUp.signal),
      );
      if (giveUp.signal.aborted) await opened.close();
      giveUp.signal.throwIfAborted();
      const passwordEnv = "passwordEnv" in this.settings ? this.settings.passwordEnv : undefined;
      this.sudos.set(
        opened,
        new Sudo(speaking(opened, this.encoding), person, passwordEnv && this.environment.env[passwordEnv]),
      );
      this.adopt(opened);
      return opened;
    });
    this.released = Promise.allSettled([shell]);
    return { shell, giveUp, waiters: 0 };
  }

  private abandonAttempt(): void {
    this.attempt?.giveUp.abort();
    this.attempt = undefined;
    this.announce();
  }

  private adopt(shell: Shell): void {
    this.shell = shell;
    this.attempt = undefined;
    this.generations++;
    void shell.closed.then(() => this.release(shell));
    this.announce();
  }

  private release(shell: Shell, after: Promise<unknown> = Promise.resolve()): void {
    if (this.shell !== shell) return;
    this.lastShellName = shell.name;
    this.shell = undefined;
    this.released = Promise.allSettled([after.then(() => shell.close())]);
    this.announce();
  }

  private announce(): void {
    const { state } = this;
    if (state === this.announced) return;
    this.announced = state;
    this.tellListeners();
  }

  private tellListeners(): void {
    for (const listener of [...this.listeners]) listener(this.state);
  }
}

function sharedController(): AbortController {
  const controller = new AbortController();
  // Every queued command listens, and Node warns of a leak past ten.
  setMaxListeners(0, controller.signal);
  return controller;
}
