import * as vscode from "vscode";
import { isAnswered } from "../../agent-core/assistant/message";
import { BoardsayError, messageOf } from "../../agent-core/errors/error";
import type { Entry as JournalEntry } from "../../agent-core/journal/entry";
import { bareStep, type Step } from "../../agent-core/model/step";
import { t } from "../../agent-core/locale";
import { addSample } from "../../agent-core/results/series";
import { comparisonsOf } from "../../agent-core/request/comparisons";
import type { HelpTopic } from "../../agent-core/request/help";
import type { Proposal, Wish } from "../../agent-core/request/proposal";
import type { Run, RunOptions } from "../../agent-core/request/run";
import type { Session } from "../../agent-core/request/session";
import { uriOf } from "../files/board-files";
import type { Entry, Speech } from "./messages";
import { StepRecord } from "./step-record";
import { showAsTask, type TaskTerminal } from "./task-terminal";

/** Two hours of a plot. */
const MOST_SAMPLES = 3600;

export interface TurnListener {
  changed(turn: Turn): void;
  printed(turn: Turn): void;
  /** Some steps ran, and the rest have to be confirmed anew. */
  split(rest: Proposal): void;
}

/** The life of one card, from its request to its last outcome. */
export class Turn {
  phase: Entry["phase"] = "checking";
  proposal: Proposal | undefined;
  /** The proposal that came of reading the request, which alone has the scores. */
  reading: Proposal | undefined;
  /** By step, with gaps for those that have not started. */
  records: StepRecord[] = [];
  comparisons: Entry["comparisons"] = {};
  series: Entry["series"];
  error: Entry["error"];
  help: HelpTopic[] | undefined;
  edited: Entry["edited"];
  changed = false;
  watch: string | undefined;
  speech: Speech | undefined;
  /** Whoever made this card for a program. */
  listeners: { stop?: () => void; decide?: (approved: boolean) => void; changed?: () => void } = {};
  readonly outcome: Run = { results: [], failures: [] };
  origin: Pick<Wish, "entry" | "resumes" | "by" | "call" | "board"> = {};
  private overtaken = false;
  private checks = 0;
  private readonly work = new AbortController();

  constructor(
    readonly id: number,
    readonly request: string,
    private readonly session: Session,
    private readonly listener: TurnListener,
  ) {}

  get open(): boolean {
    return this.phase === "checking" || this.phase === "waiting";
  }

  get resumable(): boolean {
    const steps = this.proposal?.steps ?? [];
    const over = !this.open && this.phase !== "running" && this.records.length > 0;
    return (
      over &&
      (steps.length > 1 || this.origin.resumes !== undefined) &&
      !steps.every((_, at) => this.records[at]?.wentWell)
    );
  }

  /** Absent where the request gave none, so that it is read again. */
  get steps(): Step[] | undefined {
    const steps = this.proposal?.steps.map(bareStep);
    return steps?.length ? steps : undefined;
  }

  /** Checks the request, or the given steps, and runs them at once if the policy asks for no confirmation. */
  async propose(chosen: Omit<Wish, "request"> = {}, edited?: Entry["edited"]): Promise<void> {
    const { resumes, by, call, board } = chosen;
    this.origin = { resumes, by, call, board, ...this.origin };
    const wish = { request: this.request, ...chosen, ...this.origin };
    // An earlier check is left to finish: stopping it would interrupt the board's console, or a login under way.
    const { signal } = this.work;
    const check = ++this.checks;
    const wanted = (): boolean => check === this.checks && !signal.aborted;
    if (this.proposal) this.session.dismiss(this.proposal.id);
    try {
      // Connecting can take seconds or fail, so the card shows what is known without the board meanwhile.
      this.show(this.session.plan(wish), "checking");
      const proposal = await this.session.prepare(wish, signal);
      this.origin.entry ??= proposal.entry;
      if (!wanted()) return this.session.dismiss(proposal.id);
      // Half of a path is also a path, so an edit never runs by itself.
      const auto = !edited && proposal.status === "ready" && proposal.steps.every((step) => step.auto);
      this.edited = edited ?? this.edited;
      if (proposal.because === "help") this.help = this.session.help(this.request);
      this.show(proposal, proposal.status === "no-match" ? "done" : "waiting");
      if (auto) await this.run(proposal.id, "policy");
      else if (this.overtaken) this.overtake();
    } catch (error) {
      if (wanted()) this.fail(error);
    }
  }

  edit(values: Record<string, string>[]): Promise<void> {
    // A routine that now has its arguments has become its steps, which have other ones.
    const steps = this.proposal?.steps.map((step, index) => {
      const own = Object.entries(values[index] ?? {}).filter(([name]) =>
        step.fields.some((field) => field.name === name),
      );
      return { ...bareStep(step), args: { ...step.args, ...Object.fromEntries(own) } };
    });
    return this.propose({ steps }, values);
  }

  /** Shows steps that were confirmed once, but no longer held when their time came. */
  showAnew(proposal: Proposal): void {
    this.changed = true;
    this.origin.entry = proposal.entry;
    this.show(proposal, "waiting");
    if (this.overtaken) this.overtake();
  }

  /** Does nothing unless `shown` is the proposal that the card still waits on. */
  async run(shown: string, approval: RunOptions["approval"] = "person"): Promise<void> {
    const { proposal } = this;
    if (this.phase !== "waiting" || proposal?.id !== shown || proposal.status !== "ready") return;
    this.enter("running");
    try {
      const { results, again, watch } = await this.session.run(shown, { ...this.following(proposal), approval });
      this.watch = watch;
      if (again && results.length === 0) return this.showAnew(again);
      this.enter("done");
      if (again) this.listener.split(again);
    } catch (error) {
      // A run rejects only where its step did not start.
      this.records = this.records.slice(0, this.records.findLastIndex((record) => record?.ended) + 1);
      this.fail(error);
    }
  }

  /** Shows an entry of the journal. It can be asked again, or gone on with, and never confirmed. */
  restore({ id, request, status, because, steps, error, resumes, messages }: JournalEntry): void {
    if (messages) {
      const unfinished = !isAnswered(messages);
      this.speech = {
        conversation: id,
        continued: false,
        text: unfinished ? "" : messages.at(-1)!.text,
        calls: [],
        unfinished,
      };
      return void (this.phase = "done");
    }
    const shown = steps.map((step) => ({
      ...step,
      ...{
        fields: [],
        missing: [],
        verdicts: [],
        notes: [],
        auto: false,
        streams: false,
        reboots: step.reboots === true,
      },
      refusal: step.refusal === undefined ? undefined : { gate: "policy", message: step.refusal },
    }));
    this.proposal = { id: "", entry: id, request, status, because, steps: shown, candidates: [] } as Proposal;
    this.origin = { entry: id, resumes };
    for (const [at, { started, outcome, reboots }] of steps.entries())
      if (started) this.record(at).restore(outcome, reboots === true);
    if (because === "help") this.help = this.session.help(request);
    this.error = error === undefined ? undefined : { message: error };
    this.phase = error ? "failed" : this.records.length > 0 || status === "no-match" ? "done" : "cancelled";
  }

  say(change: Partial<Speech>, phase: Entry["phase"]): void {
    this.speech = { ...this.speech!, ...change };
    if (phase === this.phase) this.listener.printed(this);
    else this.enter(phase);
  }

  /** Stops a run, or drops what has not run. */
  cancel(): void {
    this.listeners.stop?.();
    this.work.abort();
    if (this.proposal) this.session.dismiss(this.proposal.id);
    if (this.open) this.enter("cancelled");
  }

  /** A later card has the keyboard now. This one may still run by policy, but it may not wait for Enter. */
  overtake(): void {
    this.overtaken = true;
    if (this.phase === "waiting") this.cancel();
  }

  private record(index: number): StepRecord {
    return (this.records[index] ??= new StepRecord(() => this.listener.printed(this)));
  }

  private following(proposal: Proposal): RunOptions {
    const run = this.outcome;
    let task: TaskTerminal | undefined;
    const ended = (): void => {
      this.comparisons = Object.fromEntries(comparisonsOf(proposal, run));
      this.listener.printed(this);
    };
    return {
      signal: this.work.signal,
      onStep: (index) => {
        const [record, { kind, command }] = [this.record(index), proposal.steps[index]!];
        this.listener.printed(this);
        if (kind !== "task") return record;
        const terminal = (task = showAsTask(command!, () => this.cancel()));
        const both = (name: "stdout" | "stderr") => (chunk: Buffer) => (terminal.write(chunk), record[name](chunk));
        return { stdout: both("stdout"), stderr: both("stderr") };
      },
      onResult: (result) => {
        const { step, outcome, table, opened } = result;
        run.results.push(result);
        this.record(step).finish(
          opened
            ? {
                ...outcome,
                output: {
                  ...outcome.output,
                  stdout: Buffer.from(t("Opened in the editor. Saving asks before it changes the board.")),
                },
              }
            : outcome,
          proposal.steps[step]!.reboots,
          table,
        );
        task = void task?.end(outcome.kind === "exited" ? outcome.exitCode : 1);
        if (opened) void vscode.commands.executeCommand("vscode.open", uriOf(opened));
        ended();
      },
      onFailure: (failure) => {
        run.failures.push(failure);
        this.record(failure.step).fail("bad", failure.error.message);
        ended();
      },
      onSample: (numbers) => {
        addSample((this.series ??= { times: [], lines: [] }), Date.now(), numbers, MOST_SAMPLES);
        this.listener.printed(this);
      },
    };
  }

  private show(proposal: Proposal, phase: Entry["phase"]): void {
    this.proposal = proposal;
    if (proposal.trace) this.reading = proposal;
    this.enter(phase);
  }

  private fail(error: unknown): void {
    if (error instanceof Error && error.name === "AbortError") return this.enter("cancelled");
    const { code, fallback } = error instanceof BoardsayError ? error : {};
    this.error = { code, fallback, message: messageOf(error) };
    this.enter("failed");
  }

  private enter(phase: Entry["phase"]): void {
    this.phase = phase;
    this.listener.changed(this);
    this.listeners.changed?.();
    // The records keep what is shown of the output, within a bound.
    if (!this.open && phase !== "running") this.outcome.results = [];
  }
}
