import { stripVTControlCharacters } from "node:util";
import { type BoardsayError, boardsayError } from "../../errors/error";
import { fitsWildcard } from "../../wildcard";
import { questionIn } from "../posix/prompts";
import { isGarbage } from "../posix/screen";
import type { Terminal } from "../terminal";
import type { Dialect } from "./dialect-schema";

const TRIES = 6;
const ANSWER_MS = 1500;
const QUIET_MS = 30;

/** A line as the screen would show it. To print a log, a shell may wipe the prompt and draw it again below. */
export function shown(line: string): string {
  let text = "";
  const wiped = line.replace(/\r+(\x1b\[\d+C)?$/, "").replace(/^[^]*(\x1b\[\d*D\x1b\[J|\x1b\[2K|\r)/, "");
  for (const key of stripVTControlCharacters(wiped.replace(/\x1b\[1?D/g, "\b")))
    text = key === "\b" ? text.slice(0, -1) : key >= " " || key === "\t" ? text + key : text;
  return text;
}

/** The line at a prompt. Such a shell has no checksum, so the echo is the only witness of what it will run. */
export class LineEditor {
  /** Whether an echo has come back damaged, since this was last cleared. */
  sawNoise = false;
  private clean = false;

  constructor(
    readonly terminal: Terminal,
    readonly dialect: Dialect,
  ) {}

  /** What the cursor's line shows. */
  get line(): string {
    return shown(this.terminal.heard.slice(this.terminal.heard.lastIndexOf("\n") + 1).slice(-8192));
  }

  isPrompt(line: string): boolean {
    return fitsWildcard(line.trim(), this.dialect.prompt.trim());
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

  /** Whether the board has kept silent since its prompt. */
  get undisturbed(): boolean {
    return this.clean && shown(this.terminal.heard.replaceAll("\n", "x")).trim() === "";
  }

  /** Gets an empty line at the prompt. Whatever was half typed there is dropped, never entered. */
  async clear(stopsOwnCommand = false): Promise<void> {
    const { terminal, dialect } = this;
    let heard = "";
    for (let tries = 0; !this.undisturbed; tries++) {
      if (!stopsOwnCommand || tries > 0) this.refuseQuestion();
      if (tries === 3) throw this.noPrompt(heard);
      terminal.take();
      if (dialect.interrupts) await terminal.send("\x03");
      if (!dialect.interrupts || (tries > 0 && dialect.name !== "uboot")) await this.eraseAndEnter();
      const found = await terminal.until(() => this.isPrompt(this.line), (tries + 1) * ANSWER_MS);
      await terminal.settle(10 * QUIET_MS, QUIET_MS);
      heard += terminal.heard;
      if (found && this.isPrompt(this.line) && this.question === undefined) this.settled();
    }
  }

  /** Types a line, and presses Enter only once the echo is right to the last space. */
  async enter(line: string): Promise<void> {
    const { terminal } = this;
    for (let tries = 0; tries < TRIES; tries++) {
      await this.clear();
      this.clean = false;
      terminal.take();
      await terminal.send(line, true);
      if (
        await terminal.until(() => this.echoes(line), (tries + 1) * ANSWER_MS, (tries + 1) * 300 + terminal.wireMs(64))
      ) {
        terminal.take();
        // CRLF would be two Enters, and U-Boot repeats its last command on an empty line.
        return terminal.send(terminal.link.enter.slice(0, this.dialect.name === "uboot" ? 1 : 2));
      }
      this.sawNoise = true;
      terminal.noteEcho(line, terminal.heard);
    }
    await this.clear();
    throw boardsayError("console.no-echo", terminal.link.address);
  }

  /** An echo may wrap, and may be drawn anew after a log line and a prompt. */
  private echoes(line: string): boolean {
    const rows = this.terminal.heard.split("\n").map(shown);
    for (let from = rows.length - 1; from >= 0; from--) {
      const text = rows.slice(from).join("");
      const before = text.slice(0, -line.length);
      if (text.endsWith(line) && (before === "" ? from === 0 : this.isPrompt(before))) return true;
    }
    return false;
  }

  /** With the cursor in mid-line, backspaces leave the tail. A key would then redraw that tail with its echo. */
  private async eraseAndEnter(): Promise<void> {
    const { terminal, dialect } = this;
    await terminal.send("\b".repeat(dialect.longestLine + 2), true);
    await terminal.settle(10 * QUIET_MS, QUIET_MS);
    this.refuseQuestion();
    const erased = terminal.take();
    await terminal.send(",");
    await terminal.until((heard) => heard.includes(","), ANSWER_MS);
    await terminal.settle(10 * QUIET_MS, QUIET_MS);
    const alone = this.line.endsWith(",") && !terminal.heard.includes("\b");
    await terminal.send("\b");
    const wiped = await terminal.until((heard) => /,[^]*[\b\x1b]/.test(heard), alone ? ANSWER_MS : 0);
    this.refuseQuestion();
    if (alone && wiped) await terminal.send(terminal.link.enter);
    else terminal.heard = erased + terminal.heard;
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
