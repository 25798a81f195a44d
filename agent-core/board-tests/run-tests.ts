import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { BoardsayError, boardsayError } from "../errors/error";
import { withSignal } from "../links/abort";
import type { Project } from "../project/project";
import type { Confirmation, Consent } from "../request/approval";
import type { Confirm } from "../request/attempt";
import { entryFor } from "../project/choose-board";
import type { RequestMachine } from "../request/machine";
import type { Proposal, ProposedStep } from "../request/proposal";
import type { Session } from "../request/session";
import type { Awaiting, State } from "../request/state";
import { type Risk } from "../rules/schema";
import type { TestCase } from "./cases";
import { KernelWatch } from "./kernel-watch";
import type { RunFolder } from "./run-folder";
import { hasFailed, type TestResult } from "./result";
import { requestOf, TestRun } from "./test-run";
import { highestRisk } from "../rules/rule";

export const MOST_ROUNDS = 100_000;
/** How long a board has to come back by itself after a failure, as by its watchdog, before the next test. */
const RECOVERY_MS = 120_000;
const RETRY_MS = 500;

/** Shows the plans of one or more tests. `state` has what it takes to confirm them all, for every round. */
export type ConfirmTests = (proposals: Proposal[], state: Awaiting, readable: Promise<State>) => Promise<boolean>;

export interface TestOptions {
  rounds: number;
  /** Ends the run at the first failure. */
  bail?: boolean;
  consent: Consent;
  confirm: ConfirmTests;
  folder: RunFolder;
  signal: AbortSignal;
  onStart?: (test: TestCase, round: number) => void;
  onStep?: (step: ProposedStep) => void;
  onResult?: (result: TestResult) => void;
}

/** Runs each test once a round. It rejects before any has run where one cannot be confirmed. */
export function runTests(session: Session, tests: readonly TestCase[], options: TestOptions): Promise<TestResult[]> {
  return withSignal([options.signal], undefined, async (signal, stop) => {
    // Every prepared test listens.
    setMaxListeners(0, signal);
    const rounds = new Rounds(session, { ...options, signal });
    try {
      return await rounds.run(tests);
    } finally {
      stop();
      await rounds.close();
    }
  });
}

class Rounds {
  private readonly kernels = new Map<string, KernelWatch>();
  /** What a person has confirmed of a test holds for its later rounds, as long as the settings and rules stay. */
  private readonly confirmed = new Map<TestCase, { project: Project; upTo: Risk }>();
  private readonly approved = new Set<string>();

  constructor(
    private readonly session: Session,
    private readonly options: TestOptions,
  ) {}

  async run(tests: readonly TestCase[]): Promise<TestResult[]> {
    const { rounds, bail, signal, folder, onStart, onResult } = this.options;
    const first = new Map(tests.map((test) => [test, this.runOf(test)]));
    await this.confirmTogether([...first.values()]);
    const [results, left, failedOn]: [TestResult[], Set<TestCase>, Set<string>] = [[], new Set(tests), new Set()];
    for (let round = 1; round <= rounds && left.size > 0; round++) {
      for (const test of left) {
        const followsFailure = failedOn.has(test.board);
        if (followsFailure && (await this.awaitRecovery(test))) failedOn.delete(test.board);
        if (signal.aborted) return results;
        onStart?.(test, round);
        const run = round === 1 ? first.get(test)! : this.runOf(test);
        const result = folder.keep(await run.run(round));
        results.push(result);
        onResult?.(result);
        if (result.status === "stopped" || (bail && hasFailed(result))) return results;
        // One lost connection in a long soak is a failure to count. A board that stays away ends it.
        if (run.neverStarted && (round === 1 || followsFailure)) left.delete(test);
        else if (hasFailed(result)) failedOn.add(test.board);
      }
    }
    return results;
  }

  async close(): Promise<void> {
    await Promise.all([...this.kernels.values()].map((kernel) => kernel.close()));
  }

  private runOf(test: TestCase): TestRun {
    const { session, kernels, confirmed } = this;
    const { consent, signal, onStep } = this.options;
    const [{ project }, before] = [session, confirmed.get(test)];
    const confirm: Confirm = async (state, readable) => {
      if (!this.approved.has(state.proposal.id) && !(await this.options.confirm([state.proposal], state, readable)))
        return false;
      const kept = confirmed.get(test);
      const risks = [state.confirmation.risk, ...(kept?.project === project ? [kept.upTo] : [])];
      confirmed.set(test, { project, upTo: highestRisk(risks) });
      return true;
    };
    return new TestRun(test, {
      ...{ session, signal, confirm, onStep },
      consent: () => (before?.project === session.project ? { ...consent, upTo: before.upTo } : consent),
      kernelOf: (board) =>
        kernels.get(board) ?? kernels.set(board, new KernelWatch(session, board, signal)).get(board)!,
    });
  }

  /** One question for the whole run, so that the person can then walk away. */
  private async confirmTogether(runs: TestRun[]): Promise<void> {
    const { consent, confirm } = this.options;
    const waiting: [RequestMachine, Awaiting][] = [];
    for (const run of runs) {
      const needed = this.confirmationFor(run.test);
      if (!needed) continue;
      if (consent.unattended)
        throw consent.unattended(merged(runs.flatMap(({ test }) => this.confirmationFor(test) ?? [])));
      const machine = run.prepare();
      const state = await machine.atRest;
      if (state.kind === "awaiting") waiting.push([machine, state]);
    }
    if (!waiting[0]) return;
    const proposals = waiting.map(([, { proposal }]) => proposal);
    const readable = waiting.map(([machine, { proposal }]) => machine.answer({ kind: "shown", proposal: proposal.id }));
    const all = { ...waiting[0][1], confirmation: merged(waiting.map(([, state]) => state.confirmation)) };
    if (!(await confirm(proposals, all, readable.at(-1)!))) throw boardsayError("request.declined");
    for (const { id } of proposals) this.approved.add(id);
  }

  /** A test that cannot run needs none. Its turn says why. */
  private confirmationFor(test: TestCase): Confirmation | undefined {
    try {
      const request = requestOf(test);
      const isReady = this.session.plan(request).status === "ready";
      return isReady ? this.session.confirmationFor(request, this.options.consent) : undefined;
    } catch (error) {
      if (error instanceof BoardsayError) return undefined;
      throw error;
    }
  }

  /** Without this, one panic would count as a failure of every test that fell into the boot after it. */
  private async awaitRecovery({ rule, board }: TestCase): Promise<boolean> {
    const { project, connections } = this.session;
    const first = project.rules.get(project.rules.get(rule)?.steps?.[0]?.rule ?? "");
    if (first?.power ?? first?.task) return false;
    await withSignal([this.options.signal], RECOVERY_MS, async (stop) => {
      while (!stop.aborted) {
        try {
          return await connections.connect(entryFor(project, board), stop);
        } catch (error) {
          if (!(error instanceof BoardsayError && error.code === "connect")) return;
        }
        await sleep(RETRY_MS, undefined, { signal: stop }).catch(() => undefined);
      }
    });
    return true;
  }
}

function merged(all: Confirmation[]): Confirmation {
  return {
    rules: [...new Set(all.flatMap(({ rules }) => rules))],
    risk: highestRisk(all.map(({ risk }) => risk)),
    atRisk: [...new Set(all.flatMap(({ atRisk }) => atRisk))],
    byEnter: all.every(({ byEnter }) => byEnter),
  };
}
