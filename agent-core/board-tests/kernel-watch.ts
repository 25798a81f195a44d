import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { CRASH } from "../board/console-log";
import { BoardsayError, boardsayError, isAbort, messageOf } from "../errors/error";
import { withSignal } from "../links/abort";
import type { Link } from "../links/link";
import { t } from "../locale";
import { consoleFor, type BoardEntry } from "../project/boards";
import { entryFor } from "../project/choose-board";
import type { ProposedStep } from "../request/proposal";
import type { StepResult } from "../request/run";
import type { Session } from "../request/session";
import { kernelLogProbe, kernelMarkProbe } from "../safety/kernel-probes";
import type { Probe } from "../safety/probes";

const KEPT_CHARACTERS = 1024 * 1024;
const PROBE_MS = 60_000;
/** A board that is about to lose its power, or has just failed a test, may be hung. */
const DOUBTFUL_MS = 10_000;
const QUIET_MS = 300;
const LONGEST_TRACE_MS = 3000;
const STAMPED = /(?:<\d>)?\[ *\d+\.\d{3,6}\].*/;

/** A line is known by its time, since framing may have cut or marked its text. */
const identityOf = (line: string): string => /\[ *\d+\.\d{3,6}\]/.exec(line)?.[0] ?? line.trim();

/** What a board's kernel said during one test. */
export interface KernelReport {
  messages: string[];
  /** All that the console showed. Absent where the board has none, or it could not be opened. */
  console?: string;
  /** What fails the test, whatever its steps gave. */
  fault?: string;
  /** What could not be watched, and so may have been missed. */
  warnings: string[];
}

/** Where the kernel's log ended. Without `line`, this login may not read it. */
interface Mark {
  boot: string;
  count: number;
  line: string | undefined;
}

/**
 * Follows one board's kernel through a run of tests. The console has the last words of a kernel that dies, and the log
 * has what a quiet console leaves out, so both are read.
 */
export class KernelWatch {
  private link: Link | undefined;
  private unwatch: (() => void) | undefined;
  private consoleFault: string | undefined;
  private heard = "";
  private heardAt = 0;
  private lines: string[] = [];
  /** What commands printed. A console shows that too, and an old oops in the output of dmesg is no new one. */
  private readonly printed = new Set<string>();
  private mark: Mark | undefined;
  /** A step has restarted the board since the mark, or may have. */
  private restart: "seen" | "possible" | undefined;
  private isLost = false;
  private fault: string | undefined;
  private warnings = new Set<string>();

  constructor(
    private readonly session: Session,
    private readonly board: string,
    private readonly signal: AbortSignal,
  ) {}

  async begin(): Promise<void> {
    await this.listen();
    [this.heard, this.lines, this.warnings, this.isLost] = ["", [], new Set(), false];
    this.mark = this.restart = this.fault = undefined;
    this.printed.clear();
  }

  async beforeStep({ kind, reboots }: ProposedStep): Promise<void> {
    // A flashing tool closes the port under all who listen.
    await this.listen();
    const needsNoBoard = kind === "task" || kind === "power";
    const isFollowed = this.mark !== undefined || this.restart === "seen";
    // A restart empties the log, and the new boot needs a mark of its own for a further restart to show.
    if (isFollowed && (reboots || kind === "task" || this.restart))
      await this.read(needsNoBoard ? DOUBTFUL_MS : PROBE_MS, true);
    else if (!isFollowed && !needsNoBoard) await this.tryTo(PROBE_MS, (stop) => this.setMark(stop));
    if (reboots || kind === "task") this.restart = "possible";
  }

  afterStep({ outcome }: StepResult): void {
    this.lines.push(...outcome.output.console);
    this.notePrinted(outcome.output.stdout.toString());
    const isBack = outcome.kind === "rebooted" && outcome.backAfterMs !== undefined;
    if (isBack) this.restart = "seen";
    this.isLost = !isBack && (outcome.kind === "rebooted" || outcome.kind === "link-lost");
  }

  async end(hasFailed: boolean): Promise<KernelReport> {
    if ((this.mark !== undefined || this.restart === "seen") && !this.isLost) {
      const error = await this.read(hasFailed ? DOUBTFUL_MS : PROBE_MS, false);
      if (error?.code === "connect" && !hasFailed)
        this.fault ??= t("The board stopped answering after the last step. {0}", error.message);
    }
    if (hasFailed || this.fault || CRASH.test(this.heard)) await this.awaitQuiet();
    const console = stripVTControlCharacters(this.heard).replace(/\r+\n/g, "\n").replaceAll("\r", "\n");
    const shown = console.split("\n");
    const stamped = shown
      .flatMap((line) => STAMPED.exec(line)?.[0] ?? (CRASH.test(line) ? line : []))
      .filter((line) => !this.printed.has(identityOf(line)));
    const messages = [...new Set([...stamped, ...this.lines].map((line) => line.trimEnd()))];
    const crash = messages.find((line) => CRASH.test(line));
    return {
      messages,
      console: this.unwatch && !this.consoleFault ? console : undefined,
      fault: crash === undefined ? this.fault : t("The kernel crashed: {0}", crash),
      warnings: [...this.warnings, ...(this.consoleFault ? [this.consoleFault] : [])],
    };
  }

  async close(): Promise<void> {
    this.unwatch?.();
    await this.link?.close();
  }

  private get entry(): BoardEntry {
    return entryFor(this.session.project, this.board);
  }

  /** Only listens. The port then stays open between tests, since opening one resets some boards. */
  private async listen(): Promise<void> {
    const console = consoleFor(this.entry, this.session.project.boards);
    if (!console || this.link) return;
    const port = this.session.connections.board(console).port!;
    this.unwatch?.();
    let isLive = false;
    this.unwatch = port.log.watch({
      crash: () => undefined,
      text: (text) => {
        if (!isLive) return;
        this.heard += text;
        if (this.heard.length > 2 * KEPT_CHARACTERS) this.forgetOldest();
        this.heardAt = performance.now();
      },
    });
    isLive = true;
    try {
      const link = (this.link = await port.share(this.signal));
      void link.closed.then(() => (this.link = undefined));
      this.consoleFault = undefined;
    } catch (error) {
      if (!(error instanceof BoardsayError || isAbort(error))) throw error;
      this.consoleFault = t("The console was not recorded. {0}", messageOf(error));
    }
  }

  private notePrinted(text: string): void {
    for (const line of text.split("\n")) if (STAMPED.test(line) || CRASH.test(line)) this.printed.add(identityOf(line));
  }

  private forgetOldest(): void {
    const crash = CRASH.exec(this.heard)?.[0];
    if (crash) this.lines.push(crash);
    this.heard = this.heard.slice(-KEPT_CHARACTERS);
  }

  /** A crash's first line comes well before the end of its trace. */
  private async awaitQuiet(): Promise<void> {
    const deadline = performance.now() + LONGEST_TRACE_MS;
    while (performance.now() < Math.min(this.heardAt + QUIET_MS, deadline) && !this.signal.aborted) await sleep(50);
  }

  /** The first line of the answer is the boot's id. */
  private async ask(probe: (asRoot: boolean) => Probe, stop: AbortSignal): Promise<[string, ...string[]]> {
    const { entry } = this;
    const answer = await this.session.connections.ask(entry, probe(entry.target.become === "sudo"), stop);
    this.notePrinted(answer);
    return answer.replace(/\n$/, "").split("\n") as [string, ...string[]];
  }

  private async setMark(stop: AbortSignal): Promise<void> {
    const [boot, ...rest] = await this.ask(kernelMarkProbe, stop);
    const isReadable = rest.pop() === ".";
    this.mark = { boot, count: Number(rest[0] ?? 0), line: isReadable ? (rest[1] ?? "") : undefined };
    if (!isReadable) this.warnings.add(t('This login may not read the kernel\'s log. Set "become": "sudo".'));
  }

  private read(patienceMs: number, goesOn: boolean): Promise<BoardsayError | undefined> {
    return this.tryTo(patienceMs, async (stop) => {
      const { mark, restart } = this;
      const from = mark && restart !== "seen" ? Math.max(mark.count, 1) : 1;
      const [boot, ...tail] = await this.ask((asRoot) => kernelLogProbe(from, asRoot), stop);
      const last = mark?.boot === boot && restart !== "seen" ? mark.line : undefined;
      if (mark && mark.boot !== boot && !restart) this.fault ??= t("The board restarted, and no step asked for that.");
      // The log is a ring, which may have turned, or been cleared.
      const isInPlace = from === 1 || (last !== undefined && tail[0] === last);
      const [, ...lines] = isInPlace ? [boot, ...tail] : await this.ask((asRoot) => kernelLogProbe(1, asRoot), stop);
      const known = last ? lines.indexOf(last) + 1 : 0;
      this.lines = this.lines.concat(lines.slice(known));
      this.restart = undefined;
      if (goesOn || lines.length === 0) await this.setMark(stop);
    });
  }

  /** Gives the error that kept the work from the board. */
  private async tryTo(ms: number, work: (stop: AbortSignal) => Promise<void>): Promise<BoardsayError | undefined> {
    const { entry } = this;
    if (entry.target.local || this.session.connections.shellOf(entry) !== "posix") return undefined;
    try {
      return void (await withSignal([this.signal], ms, work));
    } catch (error) {
      if (!(error instanceof BoardsayError || isAbort(error))) throw error;
      if (this.signal.aborted) return undefined;
      const cause = error instanceof BoardsayError ? error : boardsayError("probe.failed", this.board, t("no answer"));
      this.warnings.add(t("The kernel's log was not read. {0}", cause.message));
      return cause;
    }
  }
}
