import { BoardsayError, messageOf } from "../errors/error";
import { journalOutcome } from "../journal/outcome";
import { t } from "../locale";
import type { Consent } from "../request/approval";
import { confirmWith, type Confirm } from "../request/attempt";
import type { RequestMachine } from "../request/machine";
import { commandOf, refusalOf, type Proposal, type ProposedStep } from "../request/proposal";
import type { Request } from "../request/request";
import type { StepResult } from "../request/run";
import { succeeded } from "../request/run-command";
import type { Session } from "../request/session";
import type { TestCase } from "./cases";
import type { KernelReport, KernelWatch } from "./kernel-watch";
import type { Failure, TestResult } from "./result";

type Cause = Omit<Failure, "kernel"> & { status: "failed" | "error" };

export interface TestRunParts {
  session: Session;
  consent: () => Consent;
  confirm: Confirm;
  signal: AbortSignal;
  kernelOf: (board: string) => KernelWatch;
  onStep?: (step: ProposedStep) => void;
}

export function requestOf({ rule, board }: TestCase): Request {
  return { kind: "rules", text: rule, board, calls: [{ rule, args: {} }] };
}

/** One test, once. It is a request like any other, whose steps the machine holds to their expectations. */
export class TestRun {
  /** No step has started, so another round would end the same way. */
  neverStarted = true;
  private machine: RequestMachine | undefined;
  private readonly watched = new Set<KernelWatch>();
  private readonly bootMs: number[] = [];

  constructor(
    readonly test: TestCase,
    private readonly parts: TestRunParts,
  ) {}

  /** Checks the test ahead of its turn, for a person to confirm it together with others. */
  prepare(): RequestMachine {
    return (this.machine = this.open(requestOf(this.test)));
  }

  async run(round: number): Promise<TestResult> {
    const [startedAt, started] = [Date.now(), performance.now()];
    const cause = await this.runSteps().catch((error: unknown): Cause => {
      if (!(error instanceof BoardsayError)) throw error;
      return { status: "error", message: error.message };
    });
    const reports: KernelReport[] = [];
    for (const watch of this.watched) reports.push(await watch.end(cause !== undefined));
    const ran = {
      ...{ ...this.test, round, startedAt, bootMs: this.bootMs, durationMs: Math.round(performance.now() - started) },
      warnings: reports.flatMap(({ warnings }) => warnings),
    };
    const fault = reports.find((report) => report.fault)?.fault;
    // A test that was stopped while its kernel's log was being read has not been seen to pass.
    if (!fault && (cause === "stopped" || (!cause && this.parts.signal.aborted))) return { ...ran, status: "stopped" };
    if (!fault && !cause) return { ...ran, status: "passed" };
    const { status = "failed", ...failure } = typeof cause === "object" ? cause : { message: "" };
    const consoles = reports.flatMap(({ console }) => console ?? []);
    return {
      ...ran,
      status: fault ? "failed" : status,
      failure: {
        ...failure,
        message: [fault, failure.message].filter(Boolean).join("\n"),
        kernel: reports.flatMap(({ messages }) => messages),
        console: consoles.length > 0 ? consoles.join("\n") : undefined,
      },
    };
  }

  private async runSteps(): Promise<Cause | "stopped" | undefined> {
    const { session, confirm } = this.parts;
    const plan = session.plan(requestOf(this.test));
    if (plan.status !== "ready") return { status: "error", ...obstacleIn(plan) };
    for (const board of new Set(plan.steps.map((step) => step.board!))) await this.watch(board);
    // A board that was down when the test was prepared may be up by now.
    const prepared = this.machine?.state.kind === "awaiting" ? this.machine : undefined;
    for (let machine = prepared ?? this.open(requestOf(this.test)), done = 0; ;) {
      const state = await confirmWith(machine, confirm);
      const { proposal } = state;
      if (state.kind === "done") return undefined;
      const failed = machine.results.find((result) => !succeeded(result, proposal!.steps[result.step]!.reboots));
      if (state.kind === "interrupted" && state.cause === "stopped") return "stopped";
      if (failed) return { status: "failed", ...failureOf(failed), step: done + failed.step };
      done += machine.results.length;
      if (state.kind === "interrupted" && state.cause === "changed") {
        // After a restart, a step's command is known only once the board is back.
        machine = this.open({ kind: "resume", entry: proposal!.entry });
      } else if (state.kind === "failed" || machine.failures[0]) {
        const error = state.kind === "failed" ? state.error : machine.failures[0]!.error;
        const next = done > 0 ? proposal?.steps[machine.results.length] : undefined;
        const at = next && { step: done, rule: next.rule, command: commandOf(next) };
        return { status: "error", message: messageOf(error), ...at };
      } else return { status: "error", ...obstacleIn(proposal!, done) };
    }
  }

  private async watch(board: string): Promise<KernelWatch> {
    const watch = this.parts.kernelOf(board);
    if (!this.watched.has(watch)) await watch.begin();
    this.watched.add(watch);
    return watch;
  }

  private open(request: Request): RequestMachine {
    const { session, consent, signal, kernelOf, onStep } = this.parts;
    const stepAt = (index: number): ProposedStep => machine.state.proposal!.steps[index]!;
    const machine: RequestMachine = session.open(request, {
      ...{ ...consent(), signal, fixed: true },
      beforeStep: async (index) => (await this.watch(stepAt(index).board!)).beforeStep(stepAt(index)),
      onStep: (index) => void onStep?.(stepAt(index)),
      onResult: (result) => {
        const { outcome } = result;
        this.neverStarted = false;
        kernelOf(result.board).afterStep(result);
        if (outcome.kind === "rebooted" && outcome.backAfterMs !== undefined) this.bootMs.push(outcome.backAfterMs);
      },
    });
    return machine;
  }
}

function failureOf({ rule, command, outcome, mismatch, look, text }: StepResult): Omit<Cause, "status"> {
  const { stdout, stderr } = journalOutcome(
    text === undefined ? outcome : { ...outcome, output: { ...outcome.output, stdout: Buffer.from(text) } },
  );
  return { rule, command, ...mismatch, message: look?.message ?? t("Stopped"), output: stdout + stderr };
}

function obstacleIn({ steps }: Proposal, done = 0): Omit<Cause, "status"> {
  const at = steps.findIndex(({ status }) => status !== "ready");
  const step = steps[at];
  if (!step) return { message: t("No step is left to run.") };
  const missing = step.status === "needs-input" ? step.missing : [];
  const message =
    refusalOf(step)?.message ??
    (missing.length > 0
      ? t("A test cannot ask for a value. Give {0} in the step, or give it a default.", missing.join(", "))
      : t('A step names a board that is not in the settings. Check its "board".'));
  return { message, step: done + at, rule: step.rule };
}
