import { randomBytes } from "node:crypto";
import { boardsayError } from "../../errors/error";
import { withSignal } from "../../links/abort";
import type { Person } from "../../links/environment";
import { t } from "../../locale";
import type { Command, Ending, Shell, Sink } from "../shell";
import { isLinkLost, type Terminal } from "../terminal";
import { DAMAGED, envelopeOf, tracebackOf } from "./envelope";
import { RawRepl } from "./raw-repl";

type Result = Ending & { exact: boolean };

const LISTEN_MS = 200;
const STOP_MS = 2000;
const BOOT_MS = 10_000;
/** Output may look like the end of a reply, so one without its mark counts only after this much silence. */
const QUIET_MS = 700;
const TRIES = 3;
const BANNER = /MicroPython [^\n]{1,200}\n(Type "help\(\)"[^\n]*\n)?>>> $/;
const RESTART = /soft reboot\r*\n|rst:0x\w+ \(|MicroPython [^\n]{1,200}\n/;
const UNMARKED_END = /\x04[^\x04]*\x04>$/;

/** MicroPython, through its raw REPL. Between commands the console stands at the normal prompt. */
export class PythonShell implements Shell {
  readonly name = "micropython";
  readonly closed: Promise<void>;
  private readonly repl: RawRepl;

  constructor(
    private readonly terminal: Terminal,
    person: Person,
  ) {
    this.closed = terminal.link.closed.then(() => undefined);
    this.repl = new RawRepl(terminal, person);
  }

  reachPrompt(signal: AbortSignal): Promise<void> {
    return this.terminal.abortably(signal, async () => {
      await this.terminal.settle(LISTEN_MS);
      await this.repl.reachPrompt();
    });
  }

  close(): Promise<void> {
    return this.terminal.link.close();
  }

  async run(command: Command, sink: Sink, signal: AbortSignal): Promise<Result> {
    const { terminal, repl } = this;
    await terminal.abortably(signal, () => repl.reachPrompt());
    // A reset from the raw REPL would stay there, and never start main.py.
    if (command.reboots && !command.text.includes("\n")) return this.restart(command.text, sink, signal);
    for (let tries = 0; tries < TRIES; tries++) {
      const result = await withSignal([signal], command.timeoutMs, (stop) => this.attempt(command, sink, stop, signal));
      if (result) return result;
    }
    throw boardsayError("console.noisy", terminal.link.address);
  }

  /** Gives nothing where the code arrived damaged, and surely did not run. */
  private async attempt(
    { text, name = "<command>", timeoutMs }: Command,
    sink: Sink,
    stop: AbortSignal,
    signal: AbortSignal,
  ): Promise<Result | undefined> {
    const { terminal, repl } = this;
    const mark = `<${randomBytes(4).toString("hex")}>`;
    let started = false;
    try {
      const result = await terminal.abortably(stop, async () => {
        await repl.start(envelopeOf(Buffer.from(text), mark), () => (started = true));
        return this.collect(mark, name, sink);
      });
      if (result?.kind !== "rebooted") await repl.leave();
      return result;
    } catch (error) {
      if (isLinkLost(error) && !started) throw error;
      if (isLinkLost(error)) return { kind: "link-lost", cause: (error as Error).message, exact: true };
      const ended = await this.halt(started).catch(() => false);
      if (!stop.aborted && !started) throw error;
      if (!stop.aborted) return { kind: "link-lost", cause: (error as Error).message, exact: false };
      const rest = { exact: true, ...(!ended && { stillRunning: true as const }) };
      return signal.aborted ? { kind: "cancelled", ...rest } : { kind: "timeout", afterMs: timeoutMs!, ...rest };
    }
  }

  private async collect(mark: string, name: string, sink: Sink): Promise<Result | undefined> {
    const { terminal } = this;
    const ending = new RegExp(`${mark}([^\\x04]*)\\x04([^]*)\\x04>$`);
    const pass = (text: string): void | Promise<void> =>
      text === "" ? undefined : sink.stdout(Buffer.from(text.replaceAll("\r\n", "\n"), "latin1"));
    await terminal.until((heard) => heard.length >= mark.length || UNMARKED_END.test(heard), BOOT_MS);
    // With no output at all before the traceback, the envelope itself was damaged, or did not fit the memory.
    if (terminal.heard.startsWith("\x04")) {
      await terminal.until((heard) => UNMARKED_END.test(heard), STOP_MS);
      if (!terminal.heard.includes("MemoryError")) return undefined;
      await sink.stderr(Buffer.from(`${t("MemoryError: it does not fit the board's free memory.")}\n`));
      return { kind: "exited", exitCode: 1, exact: true };
    }
    const exact = terminal.take(mark.length) === mark;
    for (;;) {
      const { heard } = terminal;
      const end = ending.exec(heard);
      if (end) {
        const [, status = "", traceback = ""] = end;
        if (status === DAMAGED && end.index === 0) return undefined;
        await pass(terminal.take(end.index));
        const message = /^-?\d*$/.test(status) ? tracebackOf(traceback, name) : `${status}\n`;
        if (message !== "") await sink.stderr(Buffer.from(message, "latin1"));
        return { kind: "exited", exitCode: message === "" ? Number(status) & 255 : 1, exact };
      }
      await pass(terminal.take(sureLength(heard, mark)));
      const held = terminal.heard;
      const looksOver = UNMARKED_END.test(held) || BANNER.test(held);
      if (await terminal.until((now) => now !== held, QUIET_MS)) continue;
      if (looksOver && BANNER.test(held)) return { kind: "rebooted", exact };
      if (looksOver) return { kind: "link-lost", cause: t("Noise damaged the answer."), exact: false };
      if (!/[<\x04\r]$/.test(held) && !held.includes(mark.slice(0, 3))) await pass(terminal.take());
    }
  }

  /** Tells whether the code was seen to end. A program may catch the first KeyboardInterrupt. */
  private async halt(started: boolean): Promise<boolean> {
    const { terminal, repl } = this;
    let ended = !started;
    if (ended) await repl.abandon();
    for (let tries = 0; !ended && tries < 2; tries++) {
      await repl.interrupt();
      ended = (await terminal.until((heard) => UNMARKED_END.test(heard), STOP_MS)) === true;
    }
    if (ended) await repl.leave();
    return ended;
  }

  private async restart(line: string, sink: Sink, signal: AbortSignal): Promise<Result> {
    const { terminal } = this;
    await terminal.abortably(signal, () => this.repl.enter(line));
    const began = performance.now();
    const isOver = (heard: string): boolean => RESTART.test(heard) || heard.endsWith(">>> ");
    // A board with USB of its own takes its port away.
    await terminal.abortably(signal, () => terminal.until(isOver, BOOT_MS)).catch(() => undefined);
    if (RESTART.test(terminal.heard)) {
      await terminal.until((heard) => heard.endsWith(">>> "), QUIET_MS).catch(() => undefined);
      return { kind: "rebooted", backAfterMs: Math.round(performance.now() - began), exact: true };
    }
    if (!terminal.heard.endsWith(">>> ")) return { kind: signal.aborted ? "cancelled" : "rebooted", exact: true };
    const said = terminal.heard.slice(0, -4).replace(/\r/g, "").trimStart();
    const failed = said.includes("Traceback (most recent call last):");
    await sink[failed ? "stderr" : "stdout"](Buffer.from(said, "latin1"));
    return { kind: "exited", exitCode: Number(failed), exact: true };
  }
}

/** How much of the text is surely output: not the start of the mark, of the reply's end, of a banner or of a CRLF. */
function sureLength(heard: string, mark: string): number {
  const starts = [heard.indexOf(mark), heard.indexOf("\x04"), heard.lastIndexOf("MicroPython ")];
  const partial = /(<[\da-f]{0,8}|\r)$/.exec(heard)?.index ?? heard.length;
  return Math.min(partial, ...starts.filter((at) => at >= 0 && heard.length - at < 4096));
}
