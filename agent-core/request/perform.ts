import { setTimeout as sleep } from "node:timers/promises";
import { cyclePower } from "../board/power-cycle";
import { runTask } from "../board/task";
import { withSignal } from "../links/abort";
import type { Outcome } from "../model/outcome";
import { wentWell } from "../model/outcome-text";
import { consoleFor, otherLinksTo } from "../project/boards";
import { computerOf } from "../project/computer";
import type { Project } from "../project/project";
import { sampleOf } from "../results/numbers";
import type { Sample } from "../results/series";
import type { Checked, PlannedReads } from "../safety/checked";
import type { Sink } from "../shells/shell";
import type { Connections } from "./connections";
import type { DraftStep } from "./draft";
import { probeStep } from "./probe";
import { judged } from "./expectation";
import type { StepResult } from "./run";
import { runCommand, type CommandResult } from "./run-command";
import { ReadsRun, type Keeper, type ReadsDone, type ReadsResult } from "./run-reads";
import { serveDebugger, withProgramEnding } from "./run-program";
import { runWait } from "./wait";

const PLOT_MS = 2000;
/** How long a step with an expectation may run, where its rule sets no time-out. */
const STREAM_SECONDS = 600;

/** A step that its last check has cleared. */
export interface ClearedStep extends DraftStep {
  readonly index: number;
  readonly checked: Extract<Checked, { kind: "cleared" }>;
  /** For a wait: where its log ended before the step ahead of it. */
  readonly mark?: string;
}

export interface RunContext {
  project: Project;
  connections: Connections;
  env: NodeJS.ProcessEnv;
  keep: Keeper;
  plan: readonly DraftStep[];
  signal: AbortSignal;
}

/** Runs a step once. It rejects only where the step surely did not start. */
export async function perform(
  step: ClearedStep,
  context: RunContext,
  sink: Partial<Sink> = {},
  onLook?: (result: StepResult) => void,
): Promise<StepResult> {
  const { connections, signal } = context;
  const { command } = step.checked;
  if ("parts" in command) return resultOf(step, asExpected(step, await performReads(step, command, context, sink)));
  const { first = [], unmet, program } = step.checked;
  for (const transfer of unmet ? [] : first) {
    // A transfer's own summary is no part of the program's output.
    const outcome = await connections.board(step.entry!).run(transfer, {
      signal,
      sink: { stderr: (chunk) => sink.stderr?.(chunk), progress: (done, total) => sink.progress?.(done, total) },
    });
    if (!wentWell(outcome, false)) return resultOf(step, { outcome });
  }
  const result = await runCommand(step.checked, {
    ...{ sink, signal, run: () => carryInTime(step, context, step.checked.secrets?.length ? {} : sink) },
    ask: (probe) => connections.ask(step.entry!, probe, signal),
    onLook: (early) => onLook?.(resultOf(step, early)),
  });
  return resultOf(step, asExpected(step, program && !unmet ? withProgramEnding(result, program) : result));
}

function asExpected({ step: { expect }, rule }: ClearedStep, result: CommandResult): CommandResult {
  return expect ? judged(result, expect, rule.reboots === true) : result;
}

/** Nobody is there to stop a test's step that would run for ever. */
async function carryInTime(step: ClearedStep, context: RunContext, sink: Partial<Sink>): Promise<Outcome> {
  const { expect } = step.step;
  if (!expect || !step.rule.streams || step.checked.stopsAfterSeconds) return carry(step, context, sink);
  const afterMs = (expect.withinSeconds ?? STREAM_SECONDS) * 1000;
  return withSignal([context.signal], afterMs, async (signal) => {
    const outcome = await carry(step, { ...context, signal }, sink);
    const isLate = outcome.kind === "cancelled" && signal.aborted && !context.signal.aborted;
    return isLate ? { ...outcome, kind: "timeout", afterMs } : outcome;
  });
}

async function performReads(
  step: ClearedStep,
  { parts, saveAs }: PlannedReads,
  context: RunContext,
  sink: Partial<Sink>,
): Promise<ReadsResult> {
  const { project, connections, signal, env, keep, plan } = context;
  const { rule, index, entry } = step;
  const draft = { project, now: Math.round(Date.now() / 1000) };
  const read = (): Promise<ReadsDone> =>
    new ReadsRun({
      ...{ signal, rules: project.rules },
      check: (rule, args) => probeStep({ ...step, rule, step: { ...step.step, args } }, draft, connections, signal),
      run: (checked) =>
        perform({ ...step, checked, step: { ...step.step, expect: undefined } }, context, {
          console: sink.console?.bind(sink),
        }),
    }).run(parts);
  const keyOf = ({ step: { rule, args } }: DraftStep): string =>
    JSON.stringify([rule, Object.entries(args).filter(([, value]) => value)]);
  const peers = [...plan.keys()].filter((at) => keyOf(plan[at]!) === keyOf(step));
  const { userFolder } = computerOf(project);
  const kept = {
    rule,
    index,
    plan,
    peers,
    project,
    env,
    userFolder,
    saveAs,
    args: parts[0]!.args,
    board: entry!.target.name,
  };
  const result = rule.diagnose ? (await read()).result : await keep(kept, read);
  await sink.stdout?.(result.outcome.output.stdout);
  return result;
}

function carry(
  { entry, checked: { command, program }, mark }: ClearedStep,
  context: RunContext,
  sink: Partial<Sink>,
): Promise<Outcome> {
  const { project, connections, env, signal } = context;
  if ("waitMs" in command)
    return runWait(command, mark, (probe, stop) => connections.ask(entry!, probe, stop), sink, signal);
  if ("parts" in command) throw new TypeError("Reads are made one by one");
  if (program?.debuggee && "text" in command)
    return serveDebugger(command, program.debuggee, entry!, connections, sink, signal);
  if (!("task" in command)) return connections.board(entry!).run(command, { signal, sink });
  if (command.bootMs !== undefined) {
    const others = otherLinksTo(entry!, project.boards).map((other) => connections.board(other));
    return cyclePower(command, [connections.board(entry!), ...others], env, sink, signal);
  }
  const port = command.releasesPort ? consoleFor(entry!, project.boards) : undefined;
  const work = (): Promise<Outcome> => runTask(command, env, sink, signal);
  return port ? connections.board(port).lend(work, signal) : work();
}

function resultOf({ index, step, rule, entry, checked }: ClearedStep, result: CommandResult): StepResult {
  const { command, text } = checked;
  const board = entry!.target.name;
  const opens = rule.edit && "direction" in command && !command.basedOn && wentWell(result.outcome, false);
  return {
    ...{ step: index, board, rule: rule.id, command: text, ...result },
    opened: opens ? { board, rule: rule.id, args: step.args, path: command.remote, copy: command.local } : undefined,
  };
}

/** Ends with its last reading when it is stopped, and at once when a reading fails or has no number. */
export async function plot(
  step: ClearedStep,
  context: RunContext,
  stillHolds: () => Promise<boolean>,
  onSample: (sample: Sample) => void,
): Promise<StepResult> {
  const { signal } = context;
  let last: StepResult | undefined;
  while (!last || (!signal.aborted && (await stillHolds()))) {
    const result = await perform(step, context);
    const { outcome } = result;
    if (outcome.kind === "cancelled") return last ?? result;
    const sample = sampleOf(result);
    if (!wentWell(outcome, false) || sample.length === 0) return result;
    const board = step.step.group === undefined ? "" : `${result.board} `;
    if (outcome.output.exact) onSample(sample.map((one) => ({ ...one, name: board + one.name })));
    last = result;
    await sleep(Math.max(200, PLOT_MS - outcome.durationMs), undefined, { signal }).catch(() => undefined);
  }
  return last;
}
