import { setTimeout as sleep } from "node:timers/promises";
import { t } from "../locale";
import { showsLineEditor, waitingFor, type Waiting } from "../shells/posix/prompts";
import { lastLine, showsRestart } from "../shells/posix/screen";
import { endsLine, isReport, keysIn, TypedLine } from "./typed-line";

const POLL_MS = 25;
/** An echo has come by then, if it comes at all. */
const ECHO_MS = 1000;
const QUIET_MS = 100;
/** The next command of the same request comes sooner than this. */
const PUT_BACK_MS = 400;
const NOTICE_MS = 700;
/** An Enter that takes effect later than this comes as a surprise. */
const LONGEST_HOLD_MS = 30_000;
const MOST_HELD_KEYS = 65_536;
/** Ctrl-E and Ctrl-U. */
const CLEAR_LINE = "\x05\x15";
/** Up, Ctrl-P and Ctrl-R. After a request they recall one of Boardsay's lines. */
const RECALLS = /^(\x1b[[O]A|\x10|\x12)$/;
const CONTINUATION = /^(\w*quote|heredoc|cmdsubst|for|while|if|then)?> $/;

export interface KeyboardParts {
  /** The last that the board has sent, one character for each byte. */
  heard(): string;
  /** Leaves the console at its prompt, and shows it. Never rejects. */
  giveBack(): Promise<void>;
  /** The shell is one whose `> ` means that a command is unfinished. */
  isPosix(): boolean;
  /** `awaitsLine` has changed. */
  onWait(): void;
}

/** Where a person's keys go, and where they are told of them. */
export interface Seat {
  /** Absent while the port is not open. */
  send: ((keys: string) => Promise<void>) | undefined;
  notice(text: string): void;
}

/**
 * Shares a console's one input line between a person and Boardsay, so that a person's line reaches the board whole or
 * not at all. Keys pass straight through while Boardsay does not type. Before it does, a half-typed line is set aside,
 * and later keys are held behind it. All of that is sent once the console is back where the person left it.
 */
export class Keyboard {
  private seat: Seat | undefined;
  private line: TypedLine | undefined;
  private held: string[] = [];
  private enteredAt: number | undefined;
  /** How the console stood when Boardsay took it, and what has happened since. Absent while the person has it. */
  private loan: { at: Waiting | "blank" | undefined; aside: string; written: boolean; restarted: boolean } | undefined;
  private borrowers = 0;
  private waiting = 0;
  /** The start of a line was lost, so the rest of it must not be sent. */
  private skipping = false;
  /** The start of that line may still stand on the board. */
  private leftOver = false;
  private discarded = false;
  private sending: Promise<void> | undefined;
  private sentAt = -Infinity;
  private heardAt = -Infinity;
  private noticeTimer: NodeJS.Timeout | undefined;
  private putBackTimer: NodeJS.Timeout | undefined;

  constructor(private readonly parts: KeyboardParts) {}

  /** Boardsay waits for the person to end a line that it could not type again. */
  get awaitsLine(): boolean {
    return this.waiting > 0;
  }

  get isMidLine(): boolean {
    return this.held.length > 0 || Boolean(this.loan?.aside) || this.lineToKeep() !== "";
  }

  /** Returns the way to leave. */
  sit(seat: Seat): () => void {
    this.seat = seat;
    return () => {
      if (this.seat !== seat) return;
      this.forgetKeys();
      [this.seat, this.line, this.skipping] = [undefined, undefined, false];
    };
  }

  type(text: string): void {
    for (const key of keysIn(text)) {
      if (isReport(key) && this.loan) continue;
      if (this.skipping) this.skip(key);
      else if (key === "\x03" && this.borrowers > 0) this.cancelHeld();
      else this.held.push(key);
      if (endsLine(key) && this.held.length > 0) this.enteredAt ??= performance.now();
    }
    if (this.borrowers === 0) return this.flush();
    if (this.held.length > MOST_HELD_KEYS) return this.drop(t("Too much was typed while the chat had the console."));
    this.noticeTimer ??= setTimeout(() => {
      if (this.borrowers > 0 && this.held.length > 0)
        this.seat?.notice(t("The chat is using the console. What you type is sent afterwards. Ctrl-C discards it."));
    }, NOTICE_MS).unref();
  }

  /** The port is open again, or will not be soon. */
  portChanged(): void {
    if (this.seat?.send) return this.flush();
    this.drop(t("The port is not open."));
  }

  /** Lets a waiting request go ahead. What is left of the line is not sent. */
  discardLine(): void {
    if (!this.awaitsLine) return;
    this.discarded = true;
    this.drop(t("The chat has taken the console."));
  }

  hear(bytes: string): void {
    this.heardAt = performance.now();
    this.line?.hear(bytes);
  }

  /** What the console shows of a restart. The same words in a command's output are none. */
  noteRestart(): void {
    if (this.loan && this.borrowers + this.loan.aside.length > 0) this.loan.restarted = true;
  }

  /** Boardsay has typed, and so has cleared the line. */
  noteWrite(): void {
    if (this.loan) this.loan.written = true;
    [this.line, this.leftOver] = [undefined, false];
  }

  /** No key of the person's is sent during the work. Calls may nest and overlap. */
  async borrow<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    if (!this.take()) await this.takeWhenFree(signal);
    try {
      return await work();
    } finally {
      if (--this.borrowers === 0) {
        if (this.held.length > 0) this.flush();
        else if (this.loan?.aside) this.putBackTimer = setTimeout(() => this.flush(), PUT_BACK_MS).unref();
      }
    }
  }

  private async takeWhenFree(signal: AbortSignal): Promise<void> {
    let announced = false;
    try {
      for (const since = performance.now(); !this.take(); await sleep(POLL_MS, undefined, { signal })) {
        if (announced || this.lineToKeep() !== undefined || performance.now() - since < NOTICE_MS) continue;
        announced = true;
        this.waiting++;
        this.parts.onWait();
      }
    } finally {
      this.discarded = false;
      if (announced) this.waiting--;
      if (announced) this.parts.onWait();
    }
  }

  private take(): boolean {
    if (this.sending) return false;
    if (this.borrowers === 0 && !this.loan?.aside) {
      const aside = this.discarded ? "" : this.lineToKeep();
      if (aside === undefined || !this.hasEchoed()) return false;
      const heard = this.seat ? this.parts.heard() : "";
      // After an earlier request, the console may still be in Boardsay's framing, which shows nothing.
      const idle = waitingFor(heard) ?? (this.loan?.written || lastLine(heard).trim() === "" ? "blank" : undefined);
      const at = aside ? (waitingFor(`\n${this.line!.prompt}`) ?? "prompt") : idle;
      this.loan = { at, aside, written: this.loan?.written ?? false, restarted: false };
    }
    clearTimeout(this.putBackTimer);
    this.borrowers++;
    return true;
  }

  /** A shell that has not heard the echo of the last key yet would take the console to be as it left it. */
  private hasEchoed(): boolean {
    const now = performance.now();
    return now - this.sentAt > ECHO_MS || (this.heardAt > this.sentAt && now - this.heardAt > QUIET_MS);
  }

  /** The half-typed line, "" if there is none, and nothing if it could not be typed again. */
  private lineToKeep(): string | undefined {
    const { line, parts } = this;
    if (!this.seat || this.sentAt < 0 || this.loan?.written) return "";
    const heard = parts.heard();
    if (parts.isPosix() && CONTINUATION.test(line?.prompt ?? lastLine(heard))) return undefined;
    if (!line || line.isEmpty || showsRestart(line.sinceKey)) return "";
    // An editor shows what was typed ahead. A plain tty keeps it out of sight, behind a prompt that looks clean.
    if (line.prompt === undefined)
      return line.echoed && !(showsLineEditor(heard) && waitingFor(heard)) ? undefined : "";
    // A shell that logged out by itself has taken the line with it.
    return line.sinceKey.includes("\n") && waitingFor(heard) === "login" ? "" : line.text(heard);
  }

  private flush(): void {
    if (this.sending || this.borrowers > 0 || !this.seat?.send) return;
    if (this.held.length === 0 && !this.loan?.aside) return;
    this.sending = this.send().finally(() => {
      this.sending = undefined;
      this.flush();
    });
  }

  private async send(): Promise<void> {
    // Keys that come once Boardsay has finished are typed at what the person sees.
    const wasBlind = this.noticeTimer !== undefined || Boolean(this.loan?.aside);
    if (this.loan) {
      await this.parts.giveBack();
      const { written } = this.loan;
      const fault = wasBlind && written ? await this.whyNotToSend() : undefined;
      if (fault) this.drop(fault);
      else if (written) this.held.unshift(...keysIn(this.loan.aside));
      this.loan = undefined;
    }
    const keys = this.held;
    this.forgetKeys();
    const send = this.seat?.send;
    if (keys.length === 0 || !send) return;
    const start = this.leftOver ? CLEAR_LINE : "";
    this.leftOver = false;
    this.follow(keys);
    this.sentAt = performance.now();
    await send(start + keys.join(""));
  }

  private async whyNotToSend(): Promise<string | undefined> {
    const { held, enteredAt, parts } = this;
    const { at, restarted } = this.loan!;
    const isBack = (): boolean => waitingFor(parts.heard()) === at || at === "blank";
    for (const since = performance.now(); !isBack() && performance.now() - since < ECHO_MS;) await sleep(POLL_MS);
    if (restarted || !isBack() || (at === "blank" && waitingFor(parts.heard()) !== "prompt"))
      return t("The console is no longer where you were typing.");
    if (enteredAt === undefined) return undefined;
    if (performance.now() - enteredAt > LONGEST_HOLD_MS) return t("The chat had the console for too long.");
    return held.some((key) => RECALLS.test(key)) ? t("The chat has changed the shell's history.") : undefined;
  }

  private follow(keys: string[]): void {
    let heard: string | undefined = this.parts.heard();
    for (const key of keys) {
      if (isReport(key)) continue;
      if (endsLine(key)) {
        [this.line, heard] = [undefined, undefined];
        continue;
      }
      // The keys of a program that has ended since were no line.
      if (!this.line || (this.line.sinceKey.includes("\n") && this.lineToKeep() === "")) {
        const isFresh = heard !== undefined && this.heardAt > this.sentAt && waitingFor(heard);
        this.line = new TypedLine(isFresh ? lastLine(heard!) : undefined);
      }
      this.line.press(key);
    }
  }

  private skip(key: string): void {
    if (!endsLine(key)) return;
    this.skipping = false;
    // Ctrl-C is for the board too. Enter would answer whatever the console has moved on to.
    if (key === "\x03" && this.borrowers === 0) this.held.push(key);
    else if (this.borrowers === 0) this.seat?.notice(t("You can type again."));
  }

  private cancelHeld(): void {
    const typed = this.held.length > 0 || Boolean(this.loan?.aside);
    this.leftOver ||= Boolean(this.loan?.aside) && !this.loan!.written;
    this.forgetKeys();
    this.line = undefined;
    this.seat?.notice(typed ? t("Discarded.") : t("The chat is using the console. Stop its command on its card."));
  }

  /** Drops all that has not been sent, with the rest of the line that it ends in. */
  private drop(cause: string): void {
    const onBoard = this.lineToKeep() !== "";
    const keys = [...keysIn(this.loan?.aside ?? ""), ...this.held];
    const isText = (some: string[]): boolean => some.some((key) => /^[^\p{Cc}\s]/u.test(key));
    const lastEnd = keys.findLastIndex(endsLine);
    this.skipping ||= isText(keys.slice(lastEnd + 1)) || (onBoard && lastEnd < 0);
    this.leftOver ||= onBoard;
    this.forgetKeys();
    this.line = undefined;
    if (!onBoard && !isText(keys)) return;
    const lost = this.skipping
      ? t("Your line was not sent. Press Enter to start a new one.")
      : t("What you typed was not sent.");
    this.seat?.notice(`${cause} ${lost}`);
  }

  private forgetKeys(): void {
    clearTimeout(this.noticeTimer);
    [this.held, this.enteredAt, this.noticeTimer] = [[], undefined, undefined];
    if (this.loan) this.loan.aside = "";
  }
}
