import { boardsayError } from "../../errors/error";
import { PATIENCE_SECONDS } from "./board-loop";
import { findTools, type Tools } from "./chunks";
import { Exchange, LoopGone } from "./exchange";
import { COUNTDOWN_MS } from "./find-state";
import { afterLastReply, repliesIn } from "./frames";
import type { Loop } from "./job";
import { withoutStampedLines } from "./kernel-lines";
import { leaveMark } from "./line-reader";
import { findPacking, type Packing } from "./packing";
import { awaitPrompt, type FoundShell } from "./reach-shell";
import { lastLine, showsRestart } from "./screen";
import { questionIn, waitingFor } from "./prompts";
import { startLoop, startSh, storeLoop } from "./start-loop";
import { isLinkLost, type Terminal } from "../terminal";

const MOST_STARTS = 4;
const GOING_DOWN = /The system is going down|Sent SIGTERM to all/;

/** Knows where the console stands, and moves it between the login's prompt and the loop. */
export class LoopLifecycle {
  readonly exchange: Exchange;
  private place: "unknown" | "prompt" | "loop" = "unknown";
  private shell: FoundShell = { kind: "posix", hasLoop: false };
  private prompt = "";
  private marked = false;
  private canPoll?: boolean;
  private tools?: { found: Tools | undefined };
  private packing?: Packing;

  constructor(
    private readonly terminal: Terminal,
    private readonly reachShell: (listenMs: number) => Promise<FoundShell>,
  ) {
    this.exchange = new Exchange(terminal);
  }

  /** The link has been listened to all along, so by default a countdown would already show. */
  async reachPrompt(listenMs = 100): Promise<void> {
    // Without the prompt before it, a half-typed line would read like a question.
    if (this.place === "prompt") this.terminal.heard = this.prompt + this.terminal.heard;
    this.lost();
    this.shell = await this.reachShell(listenMs);
    this.prompt = lastLine(this.terminal.take());
    this.place = "prompt";
  }

  /** Anything but a kernel line since the prompt means that somebody or something else has had the console. */
  atPrompt(): boolean {
    const { heard } = this.terminal;
    return this.place === "prompt" && !showsRestart(heard) && /^(\x1b\[6n|\s)*$/.test(withoutStampedLines(heard));
  }

  lost(): void {
    this.terminal.link.hideFraming?.(false);
    this.place = "unknown";
    this.marked = false;
    this.canPoll = this.tools = this.packing = undefined;
  }

  async enter(): Promise<Loop> {
    const { terminal, exchange } = this;
    if (this.place === "loop" && !this.loopLives()) this.lost();
    for (let starts = 0; this.place !== "loop"; starts++) {
      if (starts === MOST_STARTS) {
        throw boardsayError("console.noisy", terminal.link.address);
      }
      if (GOING_DOWN.test(terminal.heard)) await terminal.until(showsRestart, 10 * COUNTDOWN_MS);
      if (!this.atPrompt()) await this.reachPrompt();
      this.place = "unknown";
      terminal.link.hideFraming?.(true);
      this.marked = false;
      if (await this.start()) this.place = "loop";
    }
    terminal.link.hideFraming?.(true);
    // What the board said before the command is none of its business.
    terminal.take();
    const tools = async (): Promise<Tools | undefined> => (this.tools ??= { found: await findTools(exchange) }).found;
    const packing = async (): Promise<Packing> => (this.packing ??= await findPacking(exchange));
    return { exchange, canPoll: this.canPoll ?? false, tools, packing };
  }

  /** Gives the console back to the login's prompt. Never rejects. */
  async leave(): Promise<void> {
    if (this.place !== "loop") return;
    if (!this.loopLives()) return this.lost();
    const { terminal } = this;
    this.place = "unknown";
    terminal.link.hideFraming?.(true);
    try {
      await this.exchange.ask("_s=s _w=0").catch((error: unknown) => {
        if (!(error instanceof LoopGone && error.why === "left")) throw error;
      });
      await awaitPrompt(terminal);
      if (waitingFor(afterLastReply(terminal.heard)) !== "prompt") return;
      this.prompt = lastLine(afterLastReply(terminal.take()));
      this.place = "prompt";
    } catch (error) {
      if (!(error instanceof LoopGone || isLinkLost(error))) throw error;
    } finally {
      terminal.link.hideFraming?.(false);
    }
  }

  /**
   * Has the loop wait in silence for `seconds`, since starting it again costs more than a short command. The mark lets
   * the next connection end it, should this one break. Returns false where it cannot wait. Never rejects.
   */
  async standBy(seconds: number): Promise<boolean> {
    // Dash would start a program each second to count the time.
    if (this.place !== "loop" || !this.canPoll || !this.loopLives()) return false;
    try {
      await this.exchange.ask(`_D;_j= _w=${seconds + PATIENCE_SECONDS}`);
      if (!this.loopLives() || !(await leaveMark(this.terminal, "loop"))) return false;
      this.terminal.link.hideFraming?.(false);
      return true;
    } catch (error) {
      if (!(error instanceof LoopGone || isLinkLost(error))) throw error;
      this.lost();
      return false;
    }
  }

  /** As `leave`, for a console that nobody is about to use. Never rejects. */
  async rest(): Promise<void> {
    await this.leave();
    if (this.marked || this.terminal.hasLineEditor || this.shell.kind === "other" || !this.atPrompt()) return;
    this.marked = true;
    await leaveMark(this.terminal, "prompt").catch((error: unknown) => {
      if (!isLinkLost(error)) throw error;
    });
  }

  private async start(): Promise<boolean> {
    const { terminal } = this;
    const shell = this.shell.kind === "other" ? await startSh(terminal) : this.shell;
    if (!shell || !(shell.hasLoop ||= await storeLoop(terminal))) return false;
    // The loop takes the place of a nested shell, so the login's own is back as soon as the loop leaves.
    if (shell.kind === "nested") this.shell = { kind: "other", hasLoop: false };
    const greeting = await startLoop(terminal, shell.kind === "nested");
    if (greeting === undefined) return false;
    try {
      this.canPoll = (greeting || (await this.exchange.ask("_r=$_m"))) === "1";
      // Short output would come back as it is, which seven bits or XON/XOFF cannot carry.
      if (!this.terminal.link.carriesBinary) await this.exchange.ask("_m=");
      return true;
    } catch (error) {
      if (error instanceof LoopGone) return false;
      throw error;
    }
  }

  private loopLives(): boolean {
    const { heard } = this.terminal;
    const left = repliesIn(heard).some(({ id }) => id === "bye");
    const tail = afterLastReply(heard);
    return !(left || showsRestart(tail) || GOING_DOWN.test(tail) || waitingFor(tail) || questionIn(tail));
  }
}
