import { stripVTControlCharacters } from "node:util";
import type { JournalOutcome } from "../../agent-core/journal/entry";
import { resultIn } from "../../agent-core/journal/outcome";
import { t } from "../../agent-core/locale";
import type { Difference } from "../../agent-core/model/finding";
import type { Judged, Output } from "../../agent-core/model/outcome";
import { durationText, outcomeText, wentWell } from "../../agent-core/model/outcome-text";
import type { StepResult } from "../../agent-core/request/run";
import type { ReadResult, ReadsResult } from "../../agent-core/request/run-reads";
import type { Ending as ShellEnding, Sink } from "../../agent-core/shells/shell";
import { excerptOf, LiveEnd } from "./excerpt";
import { LineFilter } from "./line-filter";
import type { Ending, StepRun } from "./messages";

const MOST_ROWS = 500;

type Finished = ReadsResult & Pick<StepResult, "offer">;

function transcriptOf({ command, outcome: { output } }: ReadResult): Buffer[] {
  return [Buffer.from(`\n$ ${command}\n`), output.stdout, output.stderr];
}

/** Only what was seen to succeed is green, and only what was seen to fail is red. */
function toneOf(outcome: ShellEnding & Judged, declaredReboot: boolean): Ending["tone"] {
  if (outcome.failedCheck) return "bad";
  switch (outcome.kind) {
    case "exited":
      return wentWell(outcome, declaredReboot) ? "good" : "bad";
    case "finished":
      return outcome.complaint ? "bad" : "neutral";
    case "cancelled":
      return outcome.stillRunning ? "unsure" : "neutral";
    case "timeout":
      return outcome.stillRunning ? "unsure" : "bad";
    case "link-lost":
      return "unsure";
    case "rebooted":
      return wentWell(outcome, declaredReboot) && outcome.backAfterMs !== undefined ? "good" : "unsure";
  }
}

/** One step's output: its latest part while it runs, then what the board's connection kept of it. */
export class StepRecord implements Sink {
  private readonly live = { stdout: new LiveEnd(), stderr: new LiveEnd(), console: new LiveEnd() };
  readonly filter = new LineFilter();
  differences: Difference[] = [];
  private finished: StepRun | undefined;
  private carried: StepRun["progress"];
  private kept: Output | undefined;

  constructor(private readonly onOutput: () => void) {}

  stdout(chunk: Buffer): void {
    this.live.stdout.add(chunk);
    this.filter.add(chunk);
    this.onOutput();
  }

  stderr(chunk: Buffer): void {
    this.live.stderr.add(chunk);
    this.onOutput();
  }

  console(line: string): void {
    this.live.console.add(Buffer.from(`${line}\n`));
    this.onOutput();
  }

  progress(done: number, total: number): void {
    this.carried = { done, total };
    this.onOutput();
  }

  /** As the journal has it. With no outcome, the step was running when Boardsay ended. */
  restore(kept: JournalOutcome | undefined, declaredReboot: boolean): void {
    if (kept) this.finish(resultIn(kept), declaredReboot);
    else this.fail("unsure", t("Outcome unknown: Boardsay did not see this step end."));
  }

  fail(tone: Ending["tone"], text: string): void {
    this.finished = { ...this.view(), ending: { tone, text, exact: true, truncated: false } };
  }

  finish({ outcome, table, summary, text, look, made, ...result }: Finished, declaredReboot: boolean): void {
    const { findings, offer, saved, differences = [], reads = [] } = result;
    this.differences = differences.filter(({ changes }) => changes.length > 0);
    const { stdout, stderr, console, exact, truncated } = outcome.output;
    this.kept =
      reads.length > 0
        ? { ...outcome.output, stdout: Buffer.concat([stdout, ...reads.flatMap(transcriptOf)]) }
        : outcome.output;
    this.finished = {
      table: table && table.rows.length <= MOST_ROWS ? table : undefined,
      ...{ summary, look, made, text: text === undefined ? undefined : excerptOf(Buffer.from(text)) },
      ...{ findings, offer, saved, differences: this.differences.map(({ from, to }) => ({ from, to })) },
      stdout: excerptOf(this.kept.stdout),
      stderr: excerptOf(stderr),
      console: excerptOf(Buffer.from(console.join("\n"))),
      ending: {
        ...{ tone: toneOf(outcome, declaredReboot), text: outcomeText(outcome, declaredReboot), exact, truncated },
        // A green mark below a problem would say that all is well.
        ...(findings &&
          outcome.kind === "exited" && {
            tone: "neutral",
            text: t("Checked in {0}", durationText(outcome.durationMs)),
          }),
      },
    };
  }

  view(): StepRun {
    const { stdout, stderr, console } = this.live;
    const run = this.finished ?? {
      stdout: stdout.excerpt(),
      stderr: stderr.excerpt(),
      console: console.excerpt(),
      progress: this.carried,
    };
    return { ...run, matches: this.filter.matches };
  }

  get ended(): boolean {
    return this.finished !== undefined;
  }

  get keptBytes(): number {
    return this.filter.keptBytes + (this.kept ? this.kept.stdout.length + this.kept.stderr.length : 0);
  }

  /** Lets go of the part that the card does not show. */
  shrink(): void {
    if (this.finished) this.filter.forget();
    if (this.finished?.stdout.leftOut || this.finished?.stderr.leftOut) this.kept = undefined;
  }

  /** All that was kept, without colours. Absent once it has been let go. */
  text(): string | undefined {
    if (!this.kept) return undefined;
    const stdout = this.kept.stdout.toString();
    const others = [
      [t("Error output"), this.kept.stderr.toString()],
      [t("Console messages"), this.kept.console.join("\n")],
    ].filter(([, text]) => text);
    if (stdout === "" && others.length === 1) return stripVTControlCharacters(others[0]![1]!);
    return stripVTControlCharacters(stdout + others.map(([title, text]) => `\n--- ${title} ---\n${text}`).join(""));
  }
}
