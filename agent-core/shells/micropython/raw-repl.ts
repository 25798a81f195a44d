import { setTimeout as sleep } from "node:timers/promises";
import { boardsayError } from "../../errors/error";
import type { Person } from "../../links/environment";
import { questionIn } from "../posix/prompts";
import { isGarbage } from "../posix/screen";
import type { Terminal } from "../terminal";

const [ENTER_RAW, LEAVE_RAW, INTERRUPT, END] = ["\x01", "\x02", "\x03", "\x04"];
const RAW_BANNER = /raw REPL; CTRL-B to exit\r*\n>$/;
const PROMPT = /(^|\n)>>> $/;
const ECHO_MS = 500;
const ANSWER_MS = 3000;
const TRIES = 3;
/** There is no flow control, and this is what the smallest input buffer takes. */
const [PACE_BYTES, PACE_MS] = [256, 10];

/** The keys that take a MicroPython console between its normal prompt and its raw REPL. */
export class RawRepl {
  constructor(
    private readonly terminal: Terminal,
    private readonly person: Person,
  ) {}

  /** Gets an empty line at the normal prompt. A running program is interrupted only if the person agrees. */
  async reachPrompt(): Promise<void> {
    const { terminal } = this;
    const { address } = terminal.link;
    if (PROMPT.test(terminal.heard)) return;
    const seen = terminal.take();
    const question = seen.includes(">>> ", seen.lastIndexOf("\n")) ? undefined : questionIn(seen);
    if (question !== undefined) throw boardsayError("console.question", address, question);
    if (!(await terminal.unseen("keys", () => this.isAtPrompt()))) {
      if (isGarbage(seen + terminal.heard)) throw boardsayError("console.garbage", address);
      if (!(await this.person.mayInterrupt({ address, seen }))) throw boardsayError("python.held", address);
    }
    for (let tries = 0; tries < TRIES; tries++) {
      await terminal.send(INTERRUPT);
      if (await this.awaitPrompt(2 * ECHO_MS)) return;
      // Another tool may have left the raw REPL open, which echoes nothing.
      await terminal.send(LEAVE_RAW);
      if (await this.awaitPrompt(ECHO_MS)) return;
    }
    throw boardsayError(terminal.heard === "" ? "console.silent" : "console.no-prompt", address, ">>>");
  }

  /** From the normal prompt, hands the board a program. What follows on the terminal is its output. */
  async start(code: string, onStart: () => void): Promise<void> {
    const { terminal } = this;
    terminal.take();
    await terminal.send(ENTER_RAW);
    await this.expect(RAW_BANNER);
    for (let at = 0; at < code.length; at += PACE_BYTES) {
      await terminal.send(code.slice(at, at + PACE_BYTES));
      await sleep(PACE_MS);
    }
    onStart();
    await terminal.send(END);
    await this.expect(/OK/, code.length);
  }

  /** Drops a program that was only partly sent. */
  async abandon(): Promise<void> {
    await this.terminal.send(INTERRUPT);
    await this.terminal.settle(ECHO_MS, 50);
  }

  interrupt(): Promise<void> {
    return this.terminal.send(INTERRUPT);
  }

  async leave(): Promise<void> {
    this.terminal.take();
    await this.terminal.send(LEAVE_RAW);
    await this.awaitPrompt(ANSWER_MS);
  }

  /** Types one line at the normal prompt, and presses Enter only if its echo is right. */
  async enter(line: string): Promise<void> {
    const { terminal } = this;
    terminal.take();
    await terminal.send(line, true);
    if (!(await terminal.until((heard) => heard === line, ANSWER_MS, ECHO_MS))) {
      await terminal.send(INTERRUPT);
      throw boardsayError("console.no-echo", terminal.link.address);
    }
    terminal.take();
    await terminal.send("\r");
  }

  /**
   * Ctrl-A or Enter would answer a program's `input()`, which has the same line editor as the prompt. Tab submits
   * nothing, and after listing the names that start with __ it draws the line again: with the prompt, if it has one.
   */
  private async isAtPrompt(): Promise<boolean> {
    const { terminal } = this;
    const shows = (text: RegExp): Promise<true | undefined> =>
      terminal.until((heard) => text.test(heard), ECHO_MS + terminal.wireMs(160));
    await terminal.send(" ");
    const typed = (await shows(/^[ \b]/)) ? "__\t" : "";
    await terminal.send(typed, true);
    if (typed && (await shows(/\n(>>>|\.\.\.) .* __/))) return true;
    // A terminal in line mode has taken the Tab as a character.
    await terminal.send("\x7f".repeat(typed === "" ? 1 : terminal.heard.includes("\t") ? 4 : 3), true);
    return false;
  }

  private async awaitPrompt(ms: number): Promise<boolean> {
    return (await this.terminal.until((heard) => PROMPT.test(heard), ms + this.terminal.wireMs(256))) === true;
  }

  /** Takes what was heard, up to the end of the answer. */
  private async expect(answer: RegExp, afterBytes = 0): Promise<void> {
    const { terminal } = this;
    const found = await terminal.until((heard) => answer.exec(heard) ?? false, ANSWER_MS + terminal.wireMs(afterBytes));
    if (!found) throw boardsayError("console.noisy", terminal.link.address);
    terminal.take(found.index + found[0].length);
  }
}
