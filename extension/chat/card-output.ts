import * as vscode from "vscode";
import type { Entry as JournalEntry } from "../../agent-core/journal/entry";
import { resultIn } from "../../agent-core/journal/outcome";
import { t } from "../../agent-core/locale";
import { comparisonsOf } from "../../agent-core/request/comparisons";
import type { RequestMachine } from "../../agent-core/request/machine";
import { commandOf, type Proposal, type ProposedStep } from "../../agent-core/request/proposal";
import type { RunListener, StepResult } from "../../agent-core/request/run";
import { addSample, type Sample } from "../../agent-core/results/series";
import type { Entry } from "./messages";
import { StepRecord } from "./step-record";
import { showAsTask, type TaskTerminal } from "./task-terminal";

/** Two hours of a plot. */
const MOST_SAMPLES = 3600;

/** What a card keeps of its run, within bounds. */
export class CardOutput {
  /** By step, with gaps for those that have not started. */
  records: StepRecord[] = [];
  comparisons: Entry["comparisons"] = {};
  series: Entry["series"];

  constructor(private readonly onChange: () => void) {}

  follow(machine: () => RequestMachine, stop: () => void): RunListener {
    let task: TaskTerminal | undefined;
    const stepAt = (index: number): ProposedStep => machine().state.proposal!.steps[index]!;
    const compare = (): void => {
      this.comparisons = Object.fromEntries(comparisonsOf(machine().state.proposal!, machine()));
      this.onChange();
    };
    const show = (result: StepResult): void => {
      const { step, outcome, opened } = result;
      const summary = opened ? t("Opened in the editor. Saving asks before it changes the board.") : result.summary;
      this.record(step).finish({ ...result, summary, text: opened ? "" : result.text }, stepAt(step).reboots);
      task = void task?.end(outcome.kind === "exited" ? outcome.exitCode : 1);
      if (opened) void vscode.commands.executeCommand("boardsay.openBoardFile", opened);
      compare();
    };
    return {
      onStep: (index) => {
        const [record, step] = [this.record(index), stepAt(index)];
        this.onChange();
        if (step.kind !== "task") return record;
        const terminal = (task = showAsTask(commandOf(step)!, stop));
        const both = (name: "stdout" | "stderr") => (chunk: Buffer) => (terminal.write(chunk), record[name](chunk));
        return { stdout: both("stdout"), stderr: both("stderr") };
      },
      onLook: show,
      onResult: show,
      onFailure: ({ step, error }) => {
        this.record(step).fail("bad", error.message);
        compare();
      },
      onSample: (sample) => {
        this.plot(Date.now(), sample);
        this.onChange();
      },
    };
  }

  restore({ steps, samples = [] }: JournalEntry, proposal: Proposal): void {
    for (const [at, { started, outcome, reboots, error }] of steps.entries()) {
      if (started && !outcome && samples.length > 0) this.record(at).fail("neutral", t("Stopped"));
      else if (started) this.record(at).restore(outcome, reboots === true);
      else if (error !== undefined && steps[at]!.group !== undefined) this.record(at).fail("bad", error);
    }
    for (const { at, sample } of samples) this.plot(at, sample);
    const results = steps.flatMap(({ outcome }, step) => (outcome ? { step, ...resultIn(outcome) } : []));
    const failures = steps.flatMap(({ error: message }, step) => (message ? { step, error: { message } } : []));
    this.comparisons = Object.fromEntries(comparisonsOf(proposal, { results, failures }));
  }

  filter(step: number, text: string): void {
    this.records[step]?.filter.lookFor(text);
    this.onChange();
  }

  /** A step that has no result when its request ends surely did not start. */
  dropUnstarted(): void {
    this.records = this.records.slice(0, this.records.findLastIndex((record) => record?.ended) + 1);
  }

  private plot(at: number, sample: Sample): void {
    addSample((this.series ??= { times: [], lines: [] }), at, sample, MOST_SAMPLES);
  }

  private record(index: number): StepRecord {
    return (this.records[index] ??= new StepRecord(this.onChange));
  }
}
