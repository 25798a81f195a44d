import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import type { Outcome } from "../model/outcome";
import { runTask } from "../board/task";
import { BoardsayError } from "../errors/error";
import type { Event } from "../journal/entry";
import { journalOutcome } from "../journal/journal";
import { t } from "../locale";
import { consoleFor } from "../project/boards";
import { numbersOf } from "../results/numbers";
import { tableOf, type Table } from "../results/table";
import { markProbe } from "../safety/check-wait";
import type { Checked } from "../safety/checked";
import type { Sink } from "../shells/shell";
import type { Connections } from "./connections";
import type { Draft, DraftStep } from "./draft";
import type { Drafter } from "./drafter";
import { wentWell } from "../model/outcome-text";
import type { RunOptions, StepFailure, StepResult } from "./run";
import { runWait } from "./wait";

export const MOST_AT_ONCE = 8;
const PLOT_MS = 2000;
/** A board that has not connected by now gives up its place among those at work, and goes on trying. */
const SLOW_MS = 1500;

type Runnable = Extract<Checked, { kind: "cleared" }>;
type Progress = "done" | "failed" | "changed";

export interface RunnerParts {
  drafter: Drafter;
  connections: Connections;
  env: NodeJS.ProcessEnv;
  /** Whether the settings and rules are still those that the plan was shown with. */
  holds: () => boolean;
  record: (event: Event) => void;
}

/** Carries out one approved plan. Each step is checked again just before it starts, and runs at most once. */
export class Runner {
  readonly results: StepResult[] = [];
  readonly failures: StepFailure[] = [];

  constructor(
    private readonly draft: Draft,
    private readonly parts: RunnerParts,
    private readonly options: RunOptions,
  ) {}

  /** Gives the index of the first step that no longer held, if there was one. */
  async run(): Promise<number | undefined> {
    const { steps } = this.draft;
    for (let at = 0; at < steps.length;) {
      const end = steps.findIndex(({ step }, index) => index >= at && step.group === undefined);
      const block = [...steps.keys()].slice(at, end < 0 ? undefined : end);
      const progress = block.length > 0 ? await this.sideBySide(block) : await this.step(at);
      if (progress !== "done") return progress === "changed" ? at : undefined;
      at += Math.max(block.length, 1);
    }
    return undefined;
  }

  /** Each board goes through its own steps at its own pace. */
  private async sideBySide(block: number[]): Promise<Progress> {
    if (!this.parts.holds()) return "changed";
    const { steps } = this.draft;
    const limit = pLimit(MOST_AT_ONCE);
    const lanes = [...new Set(block.map((at) => steps[at]!.entry!))].map(async (entry) => {
      const own = block.filter((at) => steps[at]!.entry === entry);
      let at = own.find((index) => steps[index]!.checked.kind === "refused") ?? own[0]!;
      try {
        const { checked } = steps[at]!;
        if (checked.kind === "refused") throw new BoardsayError("settings", checked.refusal.message);
        let connected!: Promise<unknown>;
        await limit(() =>
          Promise.race([
            (connected = this.parts.connections.connect(entry, this.options.signal)),
            sleep(SLOW_MS, undefined, { ref: false }),
          ]),
        );
        await connected;
        return await limit(async () => {
          for (at of own) {
            const progress = await this.step(at);
            if (progress === "changed")
              throw new BoardsayError(
                "unconfirmed",
                t("This board needs another command than the one shown. Ask again."),
              );
            if (progress === "failed") return false;
          }
          return true;
        });
      } catch (error) {
        if (!(error instanceof BoardsayError)) throw error;
        this.fail({ step: at, board: entry.target.name, error });
        return false;
      }
    });
    await Promise.allSettled(lanes);
    return (await Promise.all(lanes)).every(Boolean) ? "done" : "failed";
  }

  private fail(failure: StepFailure): void {
    this.failures.push(failure);
    this.parts.record({ type: "error", step: failure.step, message: failure.error.message });
    this.options.onFailure?.(failure);
  }

  private async step(index: number): Promise<Progress> {
    const { draft, parts, options } = this;
    const step = draft.steps[index]!;
    const [shown, entry] = [step.checked, step.entry!];
    if (!parts.holds()) return "changed";
    const fresh = index === 0 && shown.kind === "cleared" && (options.approval ?? "person") !== "person";
    const checked = fresh ? shown : await parts.drafter.probe(step, draft, options.signal);
    if (checked.kind !== "cleared" || !("text" in shown) || checked.text !== shown.text) return "changed";
    if (options.approval === "policy" && !checked.auto) return "changed";
    await this.markLogAhead(index);

    parts.record({ type: "start", step: index });
    const sink = options.onStep?.(index) ?? {};
    const outcome = await (draft.plot ? this.plot(step, checked) : this.perform(step, checked, sink)).catch(
      (error: unknown) => {
        if (error instanceof BoardsayError && step.step.group === undefined)
          parts.record({ type: "error", step: index, message: error.message });
        throw error;
      },
    );
    if ((checked.risk ?? step.rule.risk) !== "read") parts.connections.forget(entry);
    parts.record({ type: "outcome", step: index, outcome: journalOutcome(outcome) });
    const good = wentWell(outcome, step.rule.reboots === true);
    const { command } = checked;
    const opened =
      good && step.rule.edit && "direction" in command && !command.basedOn
        ? {
            board: entry.target.name,
            rule: step.rule.id,
            args: step.step.args,
            path: command.remote,
            copy: command.local,
          }
        : undefined;
    const result = {
      step: index,
      board: entry.target.name,
      rule: step.rule.id,
      command: checked.text,
      outcome,
      table: tableIn(step, checked, outcome),
      opened,
    };
    this.results.push(result);
    options.onResult?.(result);
    return good ? "done" : "failed";
  }

  /** A wait counts the lines that the step before it causes, so it notes where its log ends before that step. */
  private async markLogAhead(index: number): Promise<void> {
    const { draft, parts, options } = this;
    const at = draft.steps.findIndex(({ entry }, later) => later > index && entry === draft.steps[index]!.entry);
    const next = draft.steps[at];
    if (!next?.rule.wait?.file) return;
    try {
      const checked = await parts.drafter.probe(next, draft, options.signal);
      const log = checked.kind === "cleared" && "waitMs" in checked.command && checked.command.log;
      if (!log) return;
      next.step.mark = await parts.connections.ask(next.entry!, markProbe(log), options.signal);
      parts.record({ type: "mark", step: at, mark: next.step.mark });
    } catch (error) {
      // A board that is down, as before a flash, has only new lines to come.
      if (!(error instanceof BoardsayError)) throw error;
      next.step.mark = "0::";
    }
  }

  private perform({ step, entry }: DraftStep, { command }: Runnable, sink: Partial<Sink>): Promise<Outcome> {
    const { connections, env } = this.parts;
    const { signal } = this.options;
    if ("waitMs" in command)
      return runWait(command, step.mark, (probe, stop) => connections.ask(entry!, probe, stop), sink, signal);
    if (!("task" in command)) return connections.board(entry!).run(command, { signal, sink });
    const port = command.releasesPort ? consoleFor(entry!, this.draft.project.boards) : undefined;
    const work = (): Promise<Outcome> => runTask(command, env, sink, signal);
    return port ? connections.board(port).lend(work, signal) : work();
  }

  /** Ends with its last reading when it is stopped, and at once when a reading fails or has no number. */
  private async plot(step: DraftStep, checked: Runnable): Promise<Outcome> {
    const { signal, onSample } = this.options;
    let last: Outcome | undefined;
    while (!last || (!signal?.aborted && this.parts.holds())) {
      const again = last ? await this.parts.drafter.probe(step, this.draft, signal).catch(() => undefined) : checked;
      if (last && (again?.kind !== "cleared" || again.text !== checked.text)) break;
      const outcome = await this.perform(step, checked, {});
      if (outcome.kind === "cancelled") return last ?? outcome;
      const numbers = numbersOf(outcome.output.stdout.toString(), tableIn(step, checked, outcome));
      if (!wentWell(outcome, false) || numbers.size === 0) return outcome;
      if (outcome.output.exact) onSample?.(numbers);
      last = outcome;
      await sleep(Math.max(200, PLOT_MS - outcome.durationMs), undefined, { signal }).catch(() => undefined);
    }
    return last;
  }
}

function tableIn({ rule }: DraftStep, { text }: Runnable, { kind, output }: Outcome): Table | undefined {
  const whole = (kind === "exited" || kind === "finished") && output.exact && !output.truncated;
  return rule.table && whole ? tableOf(rule.table, output.stdout.toString(), text) : undefined;
}
