import { type ConsoleLinkSettings, kindOf } from "../links/kinds";
import type { Link } from "../links/link";
import type { LinkEnvironment } from "../links/environment";
import { t } from "../locale";
import { ConsoleLog } from "./console-log";
import { foreignEncodingOf } from "./encoding";
import { Keyboard, type KeyboardParts } from "./keyboard";

const IN_USE_MS = 60_000;
const RECENT_BYTES = 2048;

/** A board's console, open for as long as its shell or a person's terminal needs it. */
export class SharedPort {
  readonly log: ConsoleLog;
  readonly keyboard: Keyboard;
  private link: Promise<Link> | undefined;
  private released: Promise<unknown> = Promise.resolve();
  private shares = 0;
  /** The last that the board has said since the port was opened. */
  private recent = Buffer.alloc(0);
  private typedAt: number | undefined;

  constructor(
    private readonly settings: ConsoleLinkSettings,
    private readonly environment: LinkEnvironment,
    board: Omit<KeyboardParts, "heard">,
  ) {
    this.log = new ConsoleLog(() => this.keyboard.noteRestart(), foreignEncodingOf(settings));
    const heard = (): string => this.recent.toString("latin1");
    const giveBack = async (): Promise<void> => {
      await board.giveBack();
      // A request that was stopped half way leaves its hiding on.
      this.log.hideFraming(false);
    };
    this.keyboard = new Keyboard({ ...board, heard, giveBack });
  }

  get isOpen(): boolean {
    return this.shares > 0;
  }

  /** A person has typed a moment ago, or has left a program running or a line half typed. */
  get inUse(): boolean {
    if (!this.isOpen || this.typedAt === undefined) return false;
    return performance.now() - this.typedAt < IN_USE_MS || !this.log.atRest || this.keyboard.isMidLine;
  }

  noteTyping(): void {
    this.typedAt = performance.now();
  }

  /** As `share`, for Boardsay's own shell. */
  async shareWithShell(signal: AbortSignal): Promise<Link> {
    const link = await this.share(signal);
    return { ...link, write: (bytes) => (this.keyboard.noteWrite(), link.write(bytes)) };
  }

  /** A link of the caller's own. Closing the last one frees the port. */
  async share(signal: AbortSignal): Promise<Link> {
    this.shares++;
    const opening = (this.link ??= this.open(signal));
    const link = await opening.catch((error: unknown) => {
      this.shares--;
      this.forget(opening);
      throw error;
    });
    const stops = new Set<() => void>();
    let end!: (cause: string) => void;
    let closing: Promise<void> | undefined;
    const closed = new Promise<string>((resolve) => (end = resolve));
    const close = (cause = t("The link to {0} was closed.", link.address)): Promise<void> =>
      (closing ??= (async (): Promise<void> => {
        for (const stop of stops) stop();
        if (--this.shares === 0) await this.free(opening, link);
        end(cause);
      })());
    void link.closed.then(close);
    const { address, bytesPerSecond, carriesBinary, enter } = link;
    // The first listener learns what the console shows, so that it need not press keys to find out.
    let missed: (() => Buffer) | undefined = () => this.recent;
    return {
      ...{ address, bytesPerSecond, carriesBinary, enter, closed },
      listen(listener) {
        if (missed) listener(missed());
        missed = undefined;
        const stop = link.listen(listener);
        stops.add(stop);
        return () => void (stops.delete(stop), stop());
      },
      write: (bytes) => (closing ? Promise.resolve() : link.write(bytes)),
      refusal: () => link.refusal?.(),
      hideFraming: (hidden) => this.log.hideFraming(hidden),
      hideProbe: (probe, work) => this.log.hideProbe(probe, work),
      close: () => close(),
    };
  }

  /** Closes the port under all who share it. Whoever opens it meanwhile waits until the work is done. */
  lend<T>(work: () => Promise<T>): Promise<T> {
    const { link, released } = this;
    this.link = undefined;
    const done = Promise.allSettled([released, link?.then((open) => open.close())]).then(work);
    this.released = Promise.allSettled([done]);
    return done;
  }

  private async open(signal: AbortSignal): Promise<Link> {
    await this.released;
    const link = await kindOf(this.settings).open(this.settings, this.environment, signal);
    const opening = this.link;
    this.recent = Buffer.alloc(0);
    link.listen((bytes) => {
      this.recent = Buffer.concat([this.recent, bytes]).subarray(-RECENT_BYTES);
      this.log.add(bytes);
      this.keyboard.hear(bytes.toString("latin1"));
    });
    void link.closed.then(() => {
      this.log.hideFraming(false);
      this.forget(opening);
    });
    return link;
  }

  private forget(opening: Promise<Link> | undefined): void {
    if (this.link === opening) this.link = undefined;
  }

  private free(opening: Promise<Link>, link: Link): Promise<unknown> {
    this.forget(opening);
    const closed = link.close();
    this.released = Promise.allSettled([this.released, closed]);
    return closed;
  }
}
