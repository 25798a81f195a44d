import { setTimeout as sleep } from "node:timers/promises";
import { BoardsayError, boardsayError } from "../errors/error";
import type { Link } from "../links/link";
import { Backoff } from "./backoff";

const KEPT_BYTES = 262_144;
/** Each step down is for a UART that lost input at the one before. A 16-byte FIFO copes with the second. */
const PACES = [
  { bytes: Infinity, ms: 0 },
  { bytes: 8, ms: 12 },
  { bytes: 1, ms: 5 },
] as const;
/** After this many bytes with no loss, a quicker pace is tried again. */
const CLEAN_BYTES = 400;

export function isLinkLost(error: unknown): boolean {
  return error instanceof BoardsayError && error.id === "console.lost";
}

/** Types on a link and waits for what comes back. Text here is bytes: one character for each, as in Latin-1. */
export class Terminal {
  /** What the board has sent and nobody has taken yet. */
  heard = "";
  /** False once the console is known not to echo what is typed. */
  echoes = true;
  /** False where the kernel echoed the last line, and not the shell. */
  hasLineEditor = true;
  private readonly pace = new Backoff(PACES.length - 1, CLEAN_BYTES);
  private gentlePace = 1;
  private ended?: string;
  private signal?: AbortSignal;
  private wake?: () => void;

  constructor(readonly link: Link) {
    link.listen((bytes) => {
      this.heard = (this.heard + bytes.toString("latin1")).slice(-KEPT_BYTES);
      this.wake?.();
    });
    void link.closed.then((cause) => {
      this.ended = cause;
      this.wake?.();
    });
  }

  take(count = this.heard.length): string {
    const taken = this.heard.slice(0, count);
    this.heard = this.heard.slice(count);
    return taken;
  }

  /** `gently` is for the few keys that cannot be checked, such as a password. */
  async send(text: string, gently = false): Promise<void> {
    const { bytes, ms } = PACES[gently ? this.gentlePace : this.pace.level] ?? PACES[2];
    for (let at = 0; at < text.length; at += bytes) {
      this.throwIfOver();
      await this.link.write(Buffer.from(text.slice(at, at + bytes), "latin1"));
      if (ms > 0) await sleep(ms);
    }
  }

  /** Slows the typing if `echo` shows that much of `sent` was lost. Noise takes single bytes; an overrun takes many. */
  noteEcho(sent: string, echo: string): void {
    if (echo.length >= sent.length) this.noteArrival(sent);
    else if (echo.length > 0 && echo.length < sent.length * 0.85 - 2) this.slowDown();
  }

  noteArrival(sent: string): void {
    this.pace.passed(sent.length);
  }

  slowDown(): void {
    this.pace.failed();
    this.gentlePace = Math.max(this.gentlePace, this.pace.level);
  }

  wireMs(bytes: number): number {
    return (bytes * 1000) / this.link.bytesPerSecond;
  }

  /** Waits until `look` finds something, the board has been silent for `quietMs`, or `maxMs` have passed. */
  async until<T>(
    look: (heard: string) => T | undefined | false,
    maxMs: number,
    quietMs = maxMs,
  ): Promise<T | undefined> {
    const deadline = performance.now() + maxMs;
    for (;;) {
      const found = look(this.heard);
      if (found) return found;
      this.throwIfOver();
      const left = deadline - performance.now();
      if (left <= 0 || !(await this.awaitInput(Math.min(left, quietMs)))) return undefined;
    }
  }

  async settle(maxMs: number, quietMs = maxMs): Promise<void> {
    await this.until(() => false, maxMs, quietMs);
  }

  /** Keeps a probe from a person who watches the console. */
  unseen<T>(probe: "keys" | "line", work: () => Promise<T>): Promise<T> {
    return this.link.hideProbe?.(probe, work) ?? work();
  }

  /** Within `work`, typing and waiting throw once `signal` has aborted. */
  async abortably<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const wake = (): void => this.wake?.();
    this.signal = signal;
    signal.addEventListener("abort", wake);
    try {
      return await work();
    } finally {
      signal.removeEventListener("abort", wake);
      this.signal = undefined;
    }
  }

  private throwIfOver(): void {
    if (this.ended !== undefined) throw this.link.refusal?.() ?? boardsayError("console.lost", this.ended);
    this.signal?.throwIfAborted();
  }

  private awaitInput(ms: number): Promise<boolean> {
    return new Promise((resolve) => {
      // After a stall of this process, timers come due before waiting input is read, so input gets one more turn.
      const timer = setTimeout(() => setImmediate(resolve, false), ms);
      this.wake = () => {
        clearTimeout(timer);
        resolve(true);
      };
    });
  }
}
