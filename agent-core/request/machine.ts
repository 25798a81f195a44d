import { BoardsayError, boardsayError, isAbort } from "../errors/error";
import { mountOf } from "../files/mounts";
import type { Event } from "../journal/entry";
import { newEntryId, type Journal } from "../journal/journal";
import { inspecting } from "../project/computer";
import { approvalOf, confirmationOf, type Approval, type Consent } from "./approval";
import type { Connections } from "./connections";
import { riskOf, type Draft } from "./draft";
import { learnsMore, probeDraft } from "./probe";
import type { Proposal } from "./proposal";
import { proposalOf } from "./propose";
import { amend, statusOf } from "./questions";
import { recordOf } from "./record";
import type { Amendment, Answer, Request } from "./request";
import { hasMovedOn } from "./resume";
import type { RunListener, StepFailure, StepResult } from "./run";
import type { Keeper } from "./run-reads";
import { Runner } from "./runner";
import { hasEnded, type State } from "./state";
import { subjectOf, type Subject } from "./subject";
import { draftOf, type Situation } from "./understand";

export interface MachineParts {
  /** As the files and the selection are now. */
  situation: () => Situation;
  /** Reads the files of a remote workspace again. */
  refresh: () => Promise<void>;
  connections: Connections;
  journal: Journal;
  env: NodeJS.ProcessEnv;
  keep: Keeper;
  /** Later requests may point back to this one. */
  remember: (draft: Draft) => void;
  /** How long a plan must have been shown before an approval counts. */
  readingMs: number;
}

export interface MachineOptions extends Consent, RunListener {
  /** Stops the request, wherever it is. */
  signal?: AbortSignal;
  onState?: (state: State) => void;
}

/** A plan that nobody confirms, and that differs at every look, is not checked for ever. */
const MOST_CHECKS = 20;

let proposals = 0;

/** One request, from its text to its last outcome. Every host shows its state and sends it answers. */
export class RequestMachine {
  state: State = { kind: "checking" };
  /** One for each step that has ended, in the plan's order. */
  results: readonly StepResult[] = [];
  failures: readonly StepFailure[] = [];
  private readonly entry = newEntryId();
  private readonly work = new AbortController();
  private readonly stop = (): void => void this.answer({ kind: "stop" });
  private draft: Draft | undefined;
  private recorded: string | undefined;
  private checks = 0;
  private reading: NodeJS.Timeout | undefined;
  private end!: () => void;
  readonly ended = new Promise<void>((resolve) => (this.end = resolve));
  private waiters: ((state: State) => void)[] = [];

  constructor(
    request: Request,
    private readonly parts: MachineParts,
    private readonly options: MachineOptions,
  ) {
    options.signal?.addEventListener("abort", this.stop);
    void this.ended.then(() => options.signal?.removeEventListener("abort", this.stop));
    // The host gets the machine before it hears from it.
    void parts.refresh().then(() => {
      if (options.signal?.aborted) this.stop();
      if (hasEnded(this.state)) return;
      void this.check(({ project, usual }) => subjectOf(request, project, parts.journal, usual));
    });
  }

  /** The state, once the machine waits for an answer or has ended. */
  get atRest(): Promise<State> {
    const { kind } = this.state;
    if (kind !== "checking" && kind !== "running" && !this.reading) return Promise.resolve(this.state);
    return new Promise((resolve) => this.waiters.push(resolve));
  }

  answer(answer: Answer): Promise<State> {
    const { state, draft } = this;
    const awaited = state.kind === "awaiting";
    if ("proposal" in answer && answer.proposal !== state.proposal?.id) return this.atRest;
    if (answer.kind === "stop") {
      this.work.abort();
      // A run ends by itself, once the command has stopped.
      if (state.kind !== "running" && !hasEnded(state)) this.interrupt("stopped");
    } else if (answer.kind === "shown") {
      if (awaited && !state.readable)
        this.reading ??= setTimeout(() => this.enter({ ...state, readable: true }), this.parts.readingMs);
    } else if (answer.kind === "approve") {
      if (awaited && state.readable) void this.run(draft!, state.proposal, "person");
    } else if (draft && !this.options.fixed && state.kind !== "running" && !hasEnded(state)) {
      const subject = amend(draft, state.proposal!, answer as Amendment);
      // Half of a path is also a path, so an edit never runs by itself.
      if (subject) void this.check(() => subject, { byHand: answer.kind === "edit" });
    }
    return this.atRest;
  }

  /** A board knows a watch's work from a person's by its signal, so that one is passed on as it is. */
  private get signal(): AbortSignal {
    return (this.options.grant && this.options.signal) ?? this.work.signal;
  }

  private async check(
    subjectIn: (situation: Situation) => Subject,
    { byHand = false, changed = false } = {},
  ): Promise<void> {
    const { parts, options } = this;
    const { signal } = this;
    // An earlier check is left to finish: stopping it would interrupt the board's console, or a login under way.
    const check = ++this.checks;
    const isLatest = (): boolean => check === this.checks && !signal.aborted;
    try {
      const situation = parts.situation();
      const subject = subjectIn(situation);
      const redraft = (): Draft => draftOf(subject, situation);
      let draft = redraft();
      // Connecting can take seconds or fail, so what is known without the board is shown meanwhile.
      this.enter({ kind: "checking", proposal: this.propose(draft) });
      if (mountOf(situation.project.root)) draft = await inspecting(situation.project, redraft);
      // What nobody can confirm is not worth a connection.
      const isHopeless =
        options.unattended && statusOf(draft) === "ready" && typeof approvalOf(draft, options) === "object";
      if (!isHopeless && (await learnsMore(draft, parts.connections, signal)))
        draft = await inspecting(situation.project, redraft);
      parts.remember(draft);
      if (!isHopeless) draft = await probeDraft(draft, parts.connections, signal);
      if (isLatest()) this.decide(draft, byHand, changed);
    } catch (error) {
      if (isLatest()) this.fail(error);
    }
  }

  private decide(draft: Draft, byHand: boolean, changed: boolean): void {
    const { unattended, fixed } = this.options;
    const proposal = this.propose(draft);
    if (proposal.status === "no-match") return this.enter({ kind: "done", proposal });
    if (proposal.status !== "ready")
      return fixed ? this.interrupt("unanswered", proposal) : this.enter({ kind: "asking", proposal, changed });
    const approval = byHand ? confirmationOf(draft.steps) : approvalOf(draft, this.options);
    if (typeof approval === "string") return void this.run(draft, proposal, approval);
    if (unattended) return this.enter({ kind: "failed", proposal, error: unattended(approval) });
    this.enter({ kind: "awaiting", proposal, confirmation: approval, readable: false, changed });
  }

  private async run(draft: Draft, proposal: Proposal, approval: Approval): Promise<void> {
    const { parts, options } = this;
    const { project, subject, repetition, steps } = draft;
    const { signal } = this;
    const current = (): Draft["project"] => parts.situation().project;
    const record = (event: Event): void => this.record(draft, event);
    this.enter({ kind: "running", proposal, approval });
    try {
      // Another window or terminal may be at the same plan: one that it goes on from, or one that goes on from it.
      const mustBeOwn = (entry: string | undefined, progress?: string): void => {
        if (entry && hasMovedOn(parts.journal, project.root, entry, progress))
          throw boardsayError("journal.resumed-elsewhere");
      };
      mustBeOwn(subject.resumes, subject.recalled?.progress);
      record({ type: "approval", by: approval });
      const ending = await new Runner(
        draft,
        {
          ...parts,
          project,
          plan: steps,
          record,
          approval,
          signal,
          holds: () => current() === project,
          beforeNext: () => mustBeOwn(this.entry),
        },
        {
          ...options,
          onResult: (result) => {
            const others = this.results.filter(({ step }) => step !== result.step);
            this.results = [...others, result].sort((a, b) => a.step - b.step);
            options.onResult?.(result);
          },
          onFailure: (failure) => {
            this.failures = [...this.failures, failure];
            options.onFailure?.(failure);
          },
        },
      ).run();
      const ran = this.results.length + this.failures.length > 0;
      if (ending === "changed" && !ran) {
        if (approval !== "person" && this.checks > MOST_CHECKS) throw boardsayError("request.changed");
        const again = amend(draft, proposal, { kind: "check-again" })!;
        return signal.aborted ? this.interrupt("stopped") : await this.check(() => again, { changed: true });
      }
      if (repetition.kind === "watch" && this.results.length > 0 && current() === project && !signal.aborted)
        return this.enter({ kind: "done", proposal, watch: await repetition.watch.make(steps, this.results, current) });
      if (ending === "done") this.enter({ kind: "done", proposal });
      else this.interrupt(signal.aborted ? "stopped" : ending);
    } catch (error) {
      this.fail(error);
    }
  }

  private propose(draft: Draft): Proposal {
    this.draft = draft;
    const proposal = proposalOf(draft, `plan-${++proposals}`, this.entry);
    const request = recordOf(draft, proposal);
    const text = JSON.stringify(request);
    if (text !== this.recorded) this.record(draft, { type: "request", first: !this.recorded, ...request });
    this.recorded = text;
    return proposal;
  }

  /** A watch's checks would crowd out all else, and it keeps its own readings. Its repairs are journalled. */
  private record({ steps }: Draft, event: Event): void {
    if (!this.options.grant || steps.some((step) => riskOf(step) !== "read"))
      this.parts.journal.write(this.entry, event);
  }

  private interrupt(cause: Extract<State, { kind: "interrupted" }>["cause"], proposal = this.state.proposal): void {
    this.enter({ kind: "interrupted", proposal, cause });
  }

  private fail(error: unknown): void {
    if (isAbort(error) || this.signal.aborted) return this.interrupt("stopped");
    if (this.draft && error instanceof BoardsayError)
      this.record(this.draft, { type: "error", message: error.message });
    this.enter({ kind: "failed", proposal: this.state.proposal, error });
  }

  private enter(state: State): void {
    this.reading = void clearTimeout(this.reading);
    this.state = state;
    if (hasEnded(state)) this.end();
    this.options.onState?.(state);
    if (this.state !== state || state.kind === "checking" || state.kind === "running") return;
    for (const resolve of this.waiters.splice(0)) resolve(state);
  }
}
