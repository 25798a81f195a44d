import { boardsayError } from "../../errors/error";
import type { ConsoleSettings } from "../console-settings";
import type { LinkEnvironment } from "../../links/environment";
import { findTools, type Tools } from "./chunks";
import { Exchange, LoopGone } from "./exchange";
import { COUNTDOWN_MS } from "./find-state";
import { afterLastReply, repliesIn } from "./frames";
import type { Loop } from "./job";
import { withoutStampedLines } from "./kernel-lines";
import { Login } from "./login";
import { awaitPrompt, reachShell } from "./reach-shell";
import { showsRestart, waitingFor } from "./screen";
import { startLoop, storeLoop } from "./start-loop";
import { isLinkLost, type Terminal } from "../terminal";

const MOST_STARTS = 4;
const GOING_DOWN = /The system is going down|Sent SIGTERM to all/;

/** Knows where the console stands, and moves it between the login's prompt and the loop. */
export class LoopLifecycle {
  readonly exchange: Exchange;
  private readonly login: Login;
  private place: "unknown" | "prompt" | "loop" = "unknown";
  private hasLoop = false;
  private canPoll?: boolean;
  private tools?: { found: Tools | undefined };

  constructor(
    private readonly terminal: Terminal,
    settings: ConsoleSettings,
    private readonly environment: LinkEnvironment,
  ) {
    this.exchange = new Exchange(terminal);
    this.login = new Login(terminal, settings, environment);
  }

  /** The link has been listened to all along, so by default a countdown would already show. */
  async reachPrompt(listenMs = 100): Promise<void> {
    this.lost();
    this.hasLoop = (await reachShell(this.terminal, this.login, this.environment.person, listenMs)).hasLoop;
    this.terminal.take();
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
    this.canPoll = this.tools = undefined;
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
      this.hasLoop ||= await storeLoop(terminal);
      if (this.hasLoop && (await this.start())) this.place = "loop";
    }
    // What the board said before the command is none of its business.
    terminal.take();
    const tools = async (): Promise<Tools | undefined> => (this.tools ??= { found: await findTools(exchange) }).found;
    return { exchange, canPoll: this.canPoll ?? false, tools };
  }

  /** Gives the console back to the login's prompt. Never rejects. */
  async leave(): Promise<void> {
    if (this.place !== "loop") return;
    if (!this.loopLives()) return this.lost();
    const { terminal } = this;
    this.place = "unknown";
    try {
      await this.exchange.ask("_s=s _w=0").catch((error: unknown) => {
        if (!(error instanceof LoopGone && error.why === "left")) throw error;
      });
      await awaitPrompt(terminal);
      if (waitingFor(afterLastReply(terminal.heard)) !== "prompt") return;
      terminal.take();
      this.place = "prompt";
    } catch (error) {
      if (!(error instanceof LoopGone || isLinkLost(error))) throw error;
    } finally {
      terminal.link.hideFraming?.(false);
    }
  }

  private async start(): Promise<boolean> {
    const greeting = await startLoop(this.terminal);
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
    return !(left || showsRestart(tail) || GOING_DOWN.test(tail) || waitingFor(tail));
  }
}
