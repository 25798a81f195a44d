import { randomBytes } from "node:crypto";
import { fitsWildcard } from "../../wildcard";
import { withSignal } from "../../links/abort";
import { t } from "../../locale";
import { showsRestart } from "../posix/screen";
import type { Command, Ending, Shell, Sink } from "../shell";
import { isLinkLost, type Terminal } from "../terminal";
import type { Dialect } from "./dialect-schema";
import { LineEditor, shown } from "./line-editor";

type Result = Ending & { exact: boolean };

const ECHO_MS = 400;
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
    return this.terminal.abortably(signal, async () => {
      await this.terminal.settle(LISTEN_MS);
      await this.editor.clear();
    });
  }

  run(command: Command, sink: Sink, signal: AbortSignal): Promise<Result> {
    return withSignal([signal], undefined, (stop, timeUp) => {
      let timer: NodeJS.Timeout | undefined;
      // The time that typing takes is the line's, not the command's.
      const onStart = (): void =>
        void (command.timeoutMs !== undefined && (timer ??= setTimeout(timeUp, command.timeoutMs)));
      return this.runLines(command, sink, stop, signal, onStart).finally(() => clearTimeout(timer));
    });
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
          return this.collect(mark, sink, command.reboots === true);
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

  private async collect(mark: string, sink: Sink, reboots: boolean): Promise<Ending> {
    const { terminal, dialect, editor } = this;
    const started = performance.now();
    if (!(await terminal.until((heard) => heard.includes("\n"), BOOT_MS)))
      return { kind: "link-lost", cause: t("The board did not answer the Enter key.") };
    terminal.take(terminal.heard.indexOf("\n") + 1);
    const trailer = new RegExp(`:(\\d*|\\$\\?):${mark}$`);
    let ending: Ending = { kind: "finished" };
    for (let raw; (raw = await this.nextLine(ending.kind === "exited", reboots)) !== undefined;) {
      const line = shown(raw);
      const fits = (pattern: string): boolean => fitsWildcard(line.trim(), pattern);
      if (
        (dialect.banner && fits(dialect.banner) && (reboots || this.name !== "uboot")) ||
        this.leavesUBoot(line, reboots)
      ) {
        terminal.heard = `${raw}\n${terminal.heard}`;
        return this.name === "uboot" || !reboots ? { kind: "rebooted" } : this.awaitReturn(started);
      }
      const status = trailer.exec(line);
      if (/^\d+$/.test(status?.[1] ?? "")) ending = { kind: "exited", exitCode: Number(status![1]) };
      if (ending.kind === "finished" && dialect.failures.some(fits)) ending.complaint ??= line.trim().slice(0, 200);
      if (dialect.logs.some(fits)) sink.console(Buffer.from(line, "latin1").toString());
      else await sink.stdout(Buffer.from(status ? line.slice(0, status.index) : `${line}\n`, "latin1"));
    }
    // Output with no final newline stands before the prompt.
    const rest = editor.line.trimEnd();
    const start = dialect.prompt.startsWith("*") ? 0 : rest.lastIndexOf(dialect.prompt.trim().split("*")[0]!);
    if (start > 0) await sink.stdout(Buffer.from(rest.slice(0, start), "latin1"));
    if (this.name !== "uboot") return (await this.status()) ?? ending;
    // Ctrl-C also makes U-Boot forget the line, which a person's bare Enter would run again.
    await editor.clear();
    return ending;
  }

  /** `version` prints U-Boot's banner too, so unless a restart is expected it takes more than that. */
  private leavesUBoot(line: string, reboots: boolean): boolean {
    return (
      this.name === "uboot" &&
      (reboots ? showsRestart(line) : /^(resetting|Starting kernel) \.\.\.|to stop autoboot: +\d/.test(line))
    );
  }

  /**
   * The next whole line, or nothing once the shell is back. A prompt does not prove that: output may look like one,
   * and logs redraw it. But only a shell that waits for a line echoes a key.
   */
  private async nextLine(sure: boolean, reboots: boolean): Promise<string | undefined> {
    const { terminal, editor, dialect } = this;
    const hasLine = (): boolean => terminal.heard.includes("\n") || terminal.heard.length > 65_536;
    const atPrompt = (): boolean =>
      fitsWildcard(editor.line.trim(), `*${dialect.prompt.trim()}`) && editor.question === undefined;
    for (;;) {
      await terminal.until(() => hasLine() || atPrompt(), 60_000);
      if (hasLine()) return terminal.take(terminal.heard.indexOf("\n") + 1 || undefined).replace(/\n$/, "");
      if (!atPrompt()) continue;
      if (sure) return undefined;
      const seen = terminal.heard;
      // A key would stop a countdown, or be lost in a restart that is about to begin.
      if (await terminal.until(() => terminal.heard !== seen, reboots ? 1500 : 20 + terminal.wireMs(8))) continue;
      await terminal.send(" ");
      const before = editor.line;
      await terminal.until(() => hasLine() || editor.line !== before, ECHO_MS);
      if (hasLine() || editor.line === before || !atPrompt()) continue;
      const last = terminal.heard;
      await terminal.send("\b".repeat(Math.max(1, editor.line.length - editor.line.trimEnd().length)), true);
      await terminal.settle(ECHO_MS, 20 + terminal.wireMs(8));
      terminal.heard = last;
      return undefined;
    }
  }

  /** A build may leave the status command out. It is then not tried again. */
  private async status(): Promise<Ending | undefined> {
    this.editor.settled();
    const { statusCommand } = this;
    if (!statusCommand) return undefined;
    await this.editor.enter(statusCommand);
    const lines: string[] = [];
    for (let raw; (raw = await this.nextLine(false, false)) !== undefined;) lines.push(shown(raw).trim());
    this.editor.settled();
    const status = lines.find((line) => /^-?\d+$/.test(line));
    if (status === undefined) this.statusCommand = undefined;
    // A line that had to be typed again was preceded by Ctrl-C, after which the status is not sure.
    return status === undefined || this.editor.sawNoise ? undefined : { kind: "exited", exitCode: Number(status) };
  }

  private async awaitReturn(started: number): Promise<Ending> {
    if (!(await this.terminal.until(() => this.editor.isPrompt(this.editor.line), BOOT_MS)))
      return { kind: "rebooted" };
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
