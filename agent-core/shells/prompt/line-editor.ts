import { type BoardsayError, boardsayError } from "../../errors/error";
import { fitsWildcard } from "../../wildcard";
import { questionIn } from "../posix/prompts";
import { isGarbage } from "../posix/screen";
import type { Terminal } from "../terminal";
import type { Dialect } from "./dialect-schema";
import { fitsAny } from "./dialects";
import { Screen, shown } from "./screen";

const TRIES = 6;
const ANSWER_MS = 1500;
const ECHO_MS = 400;
const QUIET_MS = 30;
/** linenoise takes a key that comes within 30 ms of the last for pasted text, even Backspace. */
const PASTE_MS = 50;
const LONGEST_PROMPT = 64;

/** The line at a prompt. Such a shell has no checksum, so the echo is the only witness of what it will run. */
export class LineEditor {
  /** Whether an echo has come back damaged, since this was last cleared. */
  sawNoise = false;
  /** While set, the firmware is told where the cursor is. At other times that is for a person's terminal to do. */
  answersQueries = false;
  private clean = false;
  private readonly screen = new Screen();
  private readonly unlisten: () => void;

  constructor(
    readonly terminal: Terminal,
    readonly dialect: Dialect,
  ) {
    this.screen.write(terminal.heard.slice(-8192));
    this.unlisten = terminal.link.listen((bytes) => this.screen.write(bytes.toString("latin1")));
    this.screen.onCursorQuery((report) => {
      if (this.answersQueries) void terminal.link.write(Buffer.from(report));
    });
  }

  detach(): void {
    this.unlisten();
  }

  /** What stands left of the cursor. */
  get line(): string {
    return this.screen.lines.at(-1)!;
  }

  isPrompt(line: string): boolean {
    return fitsWildcard(line.trim(), this.dialect.prompt.trim());
  }

  /** What follows the prompt, in a line that starts with one. A prompt that starts with * has no sure start. */
  afterPrompt(line: string): string | undefined {
    if (this.dialect.prompt.startsWith("*")) return undefined;
    for (let end = 1; end <= Math.min(line.length, LONGEST_PROMPT); end++)
      if (this.isPrompt(line.slice(0, end))) return line.slice(end).trimStart();
    return undefined;
  }

  /** What the firmware is asking, if anything. A prompt that starts with * fits many a question too. */
  get question(): string | undefined {
    const { prompt } = this.dialect;
    const surelyPrompt = !prompt.startsWith("*") && fitsWildcard(this.line.trim(), `*${prompt.trim()}*`);
    return surelyPrompt ? undefined : questionIn(this.terminal.heard);
  }

  /** Notes that the prompt stands, with nothing typed. */
  settled(): void {
    this.terminal.take();
    this.clean = true;
  }

  /** Whether the board has said nothing since its prompt, other than logs. */
  get undisturbed(): boolean {
    const { heard } = this.terminal;
    if (!this.clean || heard.length > 16_384) return false;
    const lines = heard.split("\n").map(shown);
    const last = lines.pop()!;
    return lines.every((line) => fitsAny(line, this.dialect.logs)) && (last.trim() === "" || this.isPrompt(last));
  }

  /** Gets an empty line at the prompt. Whatever was half typed there is dropped, never entered. */
  async clear(stopsOwnCommand = false): Promise<void> {
    const { terminal, dialect } = this;
    const showsPrompt = (): boolean => terminal.heard !== "" && this.standsAtPrompt();
    let heard = "";
    for (let tries = 0; !this.undisturbed; tries++) {
      if (!stopsOwnCommand || tries > 0) this.refuseQuestion();
      if (tries === 3) throw this.noPrompt(heard);
      terminal.take();
      if (dialect.interrupts) await terminal.send("\x03");
      const redrawn = dialect.linenoise === true && (await this.killLine());
      const wasDropped = dialect.interrupts ? tries === 0 || dialect.name === "uboot" : redrawn;
      const isEmpty = wasDropped || (await this.eraseAndEnter()) || dialect.interrupts;
      const found = isEmpty && (await terminal.until(showsPrompt, (tries + 1) * ANSWER_MS));
      await terminal.settle(10 * QUIET_MS, QUIET_MS);
      heard += terminal.heard;
      if (found && this.standsAtPrompt() && this.question === undefined) this.settled();
    }
  }

  /** Types a line, and presses Enter only once the echo is right to the last space. */
  async enter(line: string): Promise<void> {
    const { terminal } = this;
    // NuttX's editor draws the whole line again at each key.
    const redrawMs = terminal.wireMs(line.length * (line.length / 2 + 24));
    for (let tries = 0; tries < TRIES; tries++) {
      await this.clear();
      this.clean = false;
      terminal.take();
      const start = this.line;
      await terminal.send(line, true);
      const [maxMs, quietMs] = [(tries + 1) * ANSWER_MS + redrawMs, (tries + 1) * 300 + terminal.wireMs(64)];
      if (await terminal.until(() => this.echoes(start, line), maxMs, quietMs)) {
        // Zephyr starts a new row once the line fills one, and then no other at Enter.
        terminal.heard = this.line === "" ? "\n" : "";
        // CRLF would be two Enters, and U-Boot repeats its last command on an empty line.
        return terminal.send(terminal.link.enter.slice(0, this.dialect.name === "uboot" ? 1 : 2));
      }
      this.sawNoise = true;
      terminal.noteEcho(line, terminal.heard);
    }
    await this.clear();
    throw boardsayError("console.no-echo", terminal.link.address);
  }

  /** Whether the shell waits for a line, which shows in its echoing a space. The space is taken back. */
  async takesKeys(): Promise<boolean> {
    const { terminal } = this;
    const before = this.line;
    const hasLine = (): boolean => terminal.heard.includes("\n");
    const spaces = (): number => (this.line.trimEnd() === before.trimEnd() ? this.line.length - before.length : 0);
    await terminal.send(" ");
    await terminal.until(() => hasLine() || spaces() > 0, ECHO_MS);
    if (hasLine() || spaces() <= 0) return false;
    // Spaces that were sent while the command ran have been echoed too.
    for (let left = this.line.length - this.line.trimEnd().length; left > 0; left--) await this.backspace();
    const erased = await terminal.until(() => spaces() <= 0, ECHO_MS);
    await terminal.settle(ECHO_MS, 20 + terminal.wireMs(8));
    // With no prompt in sight, the space may have been output.
    return erased === true || before.trim() !== "";
  }

  /** A log that follows the prompt leaves the cursor on a line of its own. */
  private standsAtPrompt(): boolean {
    const { logs } = this.dialect;
    if (this.line !== "") return this.isPrompt(this.line);
    const last = this.screen.lines.findLast((line) => line !== "" && !fitsAny(line, logs));
    return fitsAny(this.afterPrompt(last ?? "") ?? "", logs);
  }

  /** An echo may be broken into rows, and may be drawn anew after a log line and a prompt. */
  private echoes(start: string, line: string): boolean {
    let text = "";
    for (const row of this.terminal.heard === "" ? [] : this.screen.lines.toReversed()) {
      text = row + text;
      const before = text.slice(0, -line.length);
      if (text.length >= line.length) {
        if (text.endsWith(line) && (before === start || this.isPrompt(before))) return true;
        if (before !== "") return false;
      }
    }
    return false;
  }

  private async outwaitPaste(): Promise<void> {
    if (this.dialect.linenoise) await this.terminal.settle(PASTE_MS + this.terminal.wireMs(64));
  }

  private async backspace(): Promise<void> {
    await this.outwaitPaste();
    await this.terminal.send("\b");
  }

  /** linenoise may be waiting to hear where the cursor is, and reads up to an R. After Ctrl-U it draws its prompt. */
  private async killLine(): Promise<boolean> {
    const { terminal } = this;
    await terminal.send("R");
    await terminal.until((heard) => heard !== "", ECHO_MS);
    await terminal.settle(10 * QUIET_MS, QUIET_MS);
    this.refuseQuestion();
    await this.outwaitPaste();
    const { length } = terminal.heard;
    await terminal.send("\x15");
    return (await terminal.until((heard) => heard.includes("\x1b[0K", length), ECHO_MS)) === true;
  }

  /**
   * Tells whether Enter was pressed. With the cursor in mid-line, backspaces leave the tail, which a key then shows
   * with its echo. The cursor is moved to its end, for the next try.
   */
  private async eraseAndEnter(): Promise<boolean> {
    const { terminal, dialect, screen } = this;
    await terminal.send("\b".repeat(dialect.longestLine + 2), true);
    await terminal.settle(10 * QUIET_MS + terminal.wireMs(64 * dialect.longestLine), QUIET_MS);
    this.refuseQuestion();
    const erased = terminal.take();
    await terminal.send(",");
    await terminal.until((heard) => heard.includes(","), ANSWER_MS);
    await terminal.settle(10 * QUIET_MS, QUIET_MS);
    const echoed = terminal.heard.includes(",") && this.line.endsWith(",");
    const tail = echoed ? screen.afterCursor.trimEnd() : "";
    await this.backspace();
    const wiped = await terminal.until(() => !this.line.endsWith(","), echoed ? ANSWER_MS : 0);
    this.refuseQuestion();
    if (!echoed || !wiped || tail !== "") {
      await terminal.send("\x1b[C".repeat(tail.length), true);
      terminal.heard = erased + terminal.heard;
      return false;
    }
    const { length } = terminal.heard;
    await terminal.send(terminal.link.enter);
    return (await terminal.until((heard) => heard.includes("\n", length), ANSWER_MS)) === true;
  }

  private refuseQuestion(): void {
    const { question } = this;
    if (question !== undefined) throw boardsayError("console.question", this.terminal.link.address, question);
  }

  private noPrompt(heard: string): BoardsayError {
    const { address } = this.terminal.link;
    if (heard === "") return boardsayError("console.silent", address);
    return boardsayError(isGarbage(heard) ? "console.garbage" : "console.no-prompt", address, this.dialect.prompt);
  }
}
