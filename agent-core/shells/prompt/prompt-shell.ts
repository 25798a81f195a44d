import { randomBytes } from "node:crypto";
import { fitsWildcard } from "../../wildcard";
import { withSignal } from "../../links/abort";
import { t } from "../../locale";
import { showsRestart } from "../posix/screen";
import type { Command, Ending, Shell, Sink } from "../shell";
import { isLinkLost, type Terminal } from "../terminal";
import type { Dialect } from "./dialect-schema";
import { fitsAny } from "./dialects";
import { LineEditor } from "./line-editor";
import { Output } from "./output";
import { shown } from "./screen";

type Result = Ending & { exact: boolean };
type Line = { raw: string; ended: boolean };

const LISTEN_MS = 200;
const BOOT_MS = 30_000;

/** U-Boot, or a microcontroller's shell: a line goes in, and text comes out up to the next prompt. */
export class PromptShell implements Shell {
  readonly name: string;
  readonly closed: Promise<void>;
  private readonly editor: LineEditor;
  private statusCommand: string | undefined;

  constructor(
    private readonly terminal: Terminal,
    private readonly dialect: Dialect,
  ) {
    this.name = dialect.name;
    this.closed = terminal.link.closed.then(() => undefined);
    this.editor = new LineEditor(terminal, dialect);
    this.statusCommand = dialect.statusCommand;
  }

  /** Whether the console has said anything since it stood at this shell's prompt. */
  get mayHaveMoved(): boolean {
    return !this.editor.undisturbed;
  }

  reachPrompt(signal: AbortSignal): Promise<void> {
    return this.asTerminal(() =>
      this.terminal.abortably(signal, async () => {
        await this.terminal.settle(LISTEN_MS);
        await this.editor.clear();
      }),
    );
  }

  /** Leaves the console to another shell. */
  detach(): void {
    this.editor.detach();
  }

  run(command: Command, sink: Sink, signal: AbortSignal): Promise<Result> {
    return withSignal([signal], undefined, (stop, timeUp) => {
      let timer: NodeJS.Timeout | undefined;
      // The time that typing takes is the line's, not the command's.
      const onStart = (): void =>
        void (command.timeoutMs !== undefined && (timer ??= setTimeout(timeUp, command.timeoutMs)));
      return this.asTerminal(() => this.runLines(command, sink, stop, signal, onStart)).finally(() =>
        clearTimeout(timer),
      );
    });
  }

  /** U-Boot gets no answers: what it boots would take them for typing. */
  private asTerminal<T>(work: () => Promise<T>): Promise<T> {
    this.editor.answersQueries = this.name !== "uboot";
    return work().finally(() => (this.editor.answersQueries = false));
  }

  /** The lines of a command run in turn, up to the first that fails. `stop` also aborts when the time is up. */
  private async runLines(
    command: Command,
    sink: Sink,
    stop: AbortSignal,
    signal: AbortSignal,
    onStart: () => void,
  ): Promise<Result> {
    let started = false;
    let ending: Ending = { kind: "finished" };
    this.editor.sawNoise = false;
    try {
      for (const line of command.text.split("\n").filter((one) => one.trim() !== "")) {
        const mark = randomBytes(3).toString("hex");
        ending = await this.terminal.abortably(stop, async () => {
          await this.editor.enter(this.name === "uboot" ? `${line.replace(/[; ]+$/, "")};echo :$?:${mark}` : line);
          started = true;
          onStart();
          return this.collect(line, mark, sink, command.reboots === true);
        });
        if (ending.kind === "exited" ? ending.exitCode !== 0 : ending.kind !== "finished" || ending.complaint) break;
      }
    } catch (error) {
      if (stop.aborted && !isLinkLost(error))
        ending = await this.interrupt(started, signal.aborted ? undefined : command.timeoutMs);
      else if (!started) throw error;
      else if (isLinkLost(error) && command.reboots) ending = { kind: "rebooted" };
      else ending = { kind: "link-lost", cause: (error as Error).message };
    }
    return { ...ending, exact: !this.editor.sawNoise };
  }

  close(): Promise<void> {
    return this.terminal.link.close();
  }

  private async collect(typed: string, mark: string, sink: Sink, reboots: boolean): Promise<Ending> {
    const { terminal, dialect, editor } = this;
    const started = performance.now();
    if (!(await terminal.until((heard) => heard.includes("\n"), BOOT_MS)))
      return { kind: "link-lost", cause: t("The board did not answer the Enter key.") };
    terminal.take(terminal.heard.indexOf("\n") + 1);
    const printsBanner = this.name === "uboot" ? !reboots : typed.trim().split(" ")[0] === dialect.bannerCommand;
    const isBanner = (line: string): boolean => !printsBanner && fitsAny(line, [dialect.banner]);
    const output = new Output(editor, sink, mark);
    const isRestart = (line: string): boolean => isBanner(line) || this.leavesUBoot(line, reboots);
    const restarted = (): Ending | Promise<Ending> =>
      this.name === "uboot" || !reboots ? { kind: "rebooted" } : this.awaitReturn(started);
    let last: Line;
    try {
      while ((last = await this.nextLine(output, reboots)).ended) {
        if (isRestart(shown(last.raw))) {
          terminal.heard = `${last.raw}\n${terminal.heard}`;
          return await restarted();
        }
        await output.addLine(shown(last.raw));
      }
      await output.end(last.raw);
    } finally {
      await output.flush();
    }
    if (this.name === "uboot") {
      // Ctrl-C also makes U-Boot forget the line, which a person's bare Enter would run again.
      await editor.clear();
      return output.ending(output.status);
    }
    // Zephyr may print its banner after its first prompt, and then tell of a status of 0.
    let later = terminal.heard;
    const unlisten = terminal.link.listen((bytes) => (later += bytes.toString("latin1")));
    const status = await this.status().finally(unlisten);
    return later.split("\n").map(shown).some(isBanner) ? restarted() : output.ending(status);
  }

  /** `version` prints U-Boot's banner too, so unless a restart is expected it takes more than that. */
  private leavesUBoot(line: string, reboots: boolean): boolean {
    return (
      this.name === "uboot" &&
      (reboots ? showsRestart(line) : /^(resetting|Starting kernel) \.\.\.|to stop autoboot: +\d/.test(line))
    );
  }

  /**
   * The next whole line, or the prompt's once the shell is back. A prompt does not prove that: output may look like
   * one, and logs redraw it. But only a shell that waits for a line echoes a key.
   */
  private async nextLine(output: Pick<Output, "status" | "sawPrompt">, reboots: boolean): Promise<Line> {
    const { terminal, editor, dialect } = this;
    const hasLine = (): boolean => terminal.heard.includes("\n") || terminal.heard.length > 65_536;
    const atPrompt = (): boolean => {
      const line = editor.line.trim();
      if (line === "") return output.sawPrompt;
      return fitsWildcard(line, `*${dialect.prompt.trim()}`) && editor.question === undefined;
    };
    for (;;) {
      await terminal.until(() => hasLine() || atPrompt(), 60_000);
      if (hasLine())
        return { raw: terminal.take(terminal.heard.indexOf("\n") + 1 || undefined).replace(/\n$/, ""), ended: true };
      if (!atPrompt()) continue;
      const raw = terminal.heard;
      if (output.status !== undefined) return { raw, ended: false };
      // A key would stop a countdown, or be lost in a restart that is about to begin.
      if (await terminal.until(() => terminal.heard !== raw, reboots ? 1500 : 20 + terminal.wireMs(8))) continue;
      if (await editor.takesKeys()) return { raw, ended: false };
    }
  }

  /** A build may leave the status command out. It is then not tried again. */
  private async status(): Promise<number | undefined> {
    this.editor.settled();
    const { statusCommand } = this;
    if (!statusCommand) return undefined;
    await this.editor.enter(statusCommand);
    const lines: string[] = [];
    for (let line; (line = await this.nextLine({ status: undefined, sawPrompt: false }, false)).ended;)
      lines.push(shown(line.raw).trim());
    this.editor.settled();
    const status = lines.find((line) => /^-?\d+$/.test(line));
    if (status === undefined) this.statusCommand = undefined;
    // A line that had to be typed again was preceded by Ctrl-C, after which the status is not sure.
    return status === undefined || this.editor.sawNoise ? undefined : Number(status);
  }

  private async awaitReturn(started: number): Promise<Ending> {
    const { terminal, editor } = this;
    const isBack = (): boolean =>
      editor.isPrompt(editor.line) || terminal.heard.split("\n").some((raw) => editor.afterPrompt(shown(raw)));
    if (!(await terminal.until(isBack, BOOT_MS))) return { kind: "rebooted" };
    return { kind: "rebooted", backAfterMs: Math.round(performance.now() - started) };
  }

  private async interrupt(started: boolean, afterMs: number | undefined): Promise<Ending> {
    const mayClear = !started || this.dialect.interrupts;
    const stopped =
      mayClear &&
      (await this.editor.clear(started).then(
        () => true,
        () => false,
      ));
    const admission = started && !stopped ? { stillRunning: true as const } : {};
    return afterMs === undefined ? { kind: "cancelled", ...admission } : { kind: "timeout", afterMs, ...admission };
  }
}
