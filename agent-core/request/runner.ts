import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { BoardsayError, boardsayError } from "../errors/error";
import type { Event } from "../journal/entry";
import { journalOutcome } from "../journal/outcome";
import type { BoardEntry } from "../project/boards";
import { markProbe } from "../safety/check-wait";
import type { Checked } from "../safety/checked";
import type { Approval } from "./approval";
import { riskOf, type Draft } from "./draft";
import { offerAfter } from "./offers";
import { perform, plot, type ClearedStep, type RunContext } from "./perform";
import { probeStep } from "./probe";
import type { RunListener } from "./run";
import { succeeded } from "./run-command";

const MOST_AT_ONCE = 8;
/** A board that has not connected by now gives up its place among those at work, and goes on trying. */
const SLOW_MS = 1500;

/** `changed` is a step that is no longer what was shown. It has not started. */
type Progress = "done" | "failed" | "changed";

export interface RunnerParts extends RunContext {
  approval: Approval;
  /** Whether the settings and rules are still those that the plan was shown with. */
  holds: () => boolean;
  /** Reads the files of a remote workspace again. */
  refresh: () => Promise<void>;
  /** Throws if the rest of the plan is no longer this run's to do. */
  beforeNext: () => void;
  record: (event: Event) => void;
}

/** Carries out one approved plan. Each step is checked again just before it starts, and runs at most once. */
export class Runner {
  private readonly marks = new Map<number, string>();

  constructor(
    private readonly draft: Draft,
    private readonly parts: RunnerParts,
    private readonly listener: RunListener,
  ) {}

  async run(): Promise<Progress> {
    const { steps } = this.draft;
    for (let at = 0; at < steps.length;) {
      const { group } = steps[at]!.step;
      const end = steps.findIndex(({ step }, index) => index >= at && (group === undefined || step.group !== group));
      const block = [...steps.keys()].slice(at, end < 0 ? undefined : end);
      const progress = block.length > 0 ? await this.sideBySide(block) : await this.step(at);
      if (progress !== "done") return progress;
      at += Math.max(block.length, 1);
    }
    return "done";
  }

  /** Each board goes through its own steps at its own pace. */
  private async sideBySide(block: number[]): Promise<Progress> {
    if (!this.parts.holds()) return "changed";
    const { steps } = this.draft;
    // A plot never ends by itself, so no board could wait for its turn.
    const limit = pLimit(this.draft.repetition.kind === "plot" ? Infinity : MOST_AT_ONCE);
    const lane = async (entry: BoardEntry): Promise<boolean> => {
      const own = block.filter((at) => steps[at]!.entry === entry);
      let at = own.find((index) => steps[index]!.checked.kind === "refused") ?? own[0]!;
      try {
        const { checked } = steps[at]!;
        if (checked.kind === "refused") throw boardsayError("request.refused", checked.refusal.message);
        let connected!: Promise<unknown>;
        await limit(() =>
          Promise.race([
            (connected = this.parts.connections.connect(entry, this.parts.signal)),
            sleep(SLOW_MS, undefined, { ref: false }),
          ]),
        );
        await connected;
        return await limit(async () => {
          for (at of own) {
            const progress = await this.step(at);
            if (progress === "changed") throw boardsayError("request.other-command");
            if (progress === "failed") return false;
          }
          return true;
        });
      } catch (error) {
        if (!(error instanceof BoardsayError)) throw error;
        this.parts.record({ type: "error", step: at, message: error.message });
        this.listener.onFailure?.({ step: at, board: entry.target.name, error });
        return false;
      }
    };
    const lanes = [...new Set(block.map((at) => steps[at]!.entry!))].map(lane);
    await Promise.allSettled(lanes);
    return (await Promise.all(lanes)).every(Boolean) ? "done" : "failed";
  }

  private async step(index: number): Promise<Progress> {
    const { draft, parts, listener } = this;
    // Where nobody was asked since the check, its look at the board is still fresh.
    const step = await this.recheck(index, index === 0 && parts.approval !== "person");
    if (!step) return "changed";
    await listener.beforeStep?.(index);
    await this.markLogAhead(index);
    await parts.refresh();
    parts.signal.throwIfAborted();
    // Probes take time, and the settings may have changed during them.
    if (!parts.holds()) return "changed";
    if (index > 0) parts.beforeNext();

    parts.record({ type: "start", step: index });
    const { parser = "none", table } = step.checked.parse ?? {};
    const sink = listener.onStep?.(index, parser !== "none" || table !== undefined || "parts" in step.checked.command);
    const holds = (): Promise<boolean> => this.recheck(index).then(Boolean, () => false);
    const result = await (
      draft.repetition.kind === "plot"
        ? plot(step, parts, holds, (sample) => {
            parts.record({ type: "sample", sample });
            listener.onSample?.(sample);
          })
        : perform(step, parts, sink, listener.onLook)
    ).catch((error: unknown) => {
      if (error instanceof BoardsayError && step.step.group === undefined)
        parts.record({ type: "error", step: index, message: error.message });
      throw error;
    });
    if (riskOf(step) !== "read") parts.connections.forget(step.entry!);
    parts.record({ type: "outcome", step: index, outcome: journalOutcome(result.outcome, result) });
    const wentWell = succeeded(result, step.rule.reboots === true);
    listener.onResult?.(wentWell ? result : { ...result, offer: offerAfter(draft.project, step.step, result) });
    return wentWell ? "done" : "failed";
  }

  /** Gives nothing where the step is no longer the one that was approved. */
  private async recheck(index: number, isFresh = false): Promise<ClearedStep | undefined> {
    const { holds, approval } = this.parts;
    const shown = this.draft.steps[index]!;
    if (!holds() || !("text" in shown.checked)) return undefined;
    const checked = isFresh && shown.checked.kind === "cleared" ? shown.checked : await this.probe(index);
    if (checked.kind !== "cleared" || checked.text !== shown.checked.text) return undefined;
    if (riskOf({ ...shown, checked }) !== riskOf(shown)) return undefined;
    if (approval === "policy" && !checked.auto) return undefined;
    const mark = this.marks.get(index) ?? (shown.step.kind === "resumed" ? shown.step.mark : undefined);
    return { ...shown, index, checked, mark };
  }

  private probe(index: number): Promise<Checked> {
    return probeStep(this.draft.steps[index]!, this.draft, this.parts.connections, this.parts.signal);
  }

  /** A wait counts the lines that the step before it causes, so it notes where its log ends before that step. */
  private async markLogAhead(index: number): Promise<void> {
    const { draft, parts } = this;
    const at = draft.steps.findIndex(({ entry }, later) => later > index && entry === draft.steps[index]!.entry);
    const next = draft.steps[at];
    if (!next?.rule.wait?.file) return;
    try {
      const checked = await this.probe(at);
      const log = checked.kind === "cleared" && "waitMs" in checked.command && checked.command.log;
      if (!log) return;
      const mark = await parts.connections.ask(next.entry!, markProbe(log), parts.signal);
      this.marks.set(at, mark);
      parts.record({ type: "mark", step: at, mark });
    } catch (error) {
      // A board that is down, as before a flash, has only new lines to come.
      if (!(error instanceof BoardsayError)) throw error;
      this.marks.set(at, "0::");
    }
  }
}
