import { setTimeout as sleep } from "node:timers/promises";
import type { Outcome } from "../model/outcome";
import { Recording } from "../board/recording";
import { BoardsayError } from "../errors/error";
import { withSignal } from "../links/abort";
import { lineProbe, markProbe } from "../safety/check-wait";
import type { ClearedWait } from "../safety/cleared";
import type { Probe } from "../safety/probes";
import type { Ending, Sink } from "../shells/shell";

const POLL_MS = 400;

type Ask = (probe: Probe, signal?: AbortSignal) => Promise<string>;

/** Looks at the log from this computer, so the link stays free in between and the board may even restart. */
export function runWait(
  { waitMs, log }: ClearedWait,
  mark: string | undefined,
  ask: Ask,
  sink: Partial<Sink>,
  signal?: AbortSignal,
): Promise<Outcome> {
  const started = performance.now();
  return withSignal([signal], waitMs, async (stop, cancel) => {
    const recording = new Recording(sink, cancel);
    const ended = (ending: Ending): Outcome => ({
      ...ending,
      output: recording.output(true),
      durationMs: Math.round(performance.now() - started),
    });
    while (!stop.aborted) {
      try {
        if (log) mark ??= await ask(markProbe(log), stop);
        const line = log && (await ask(lineProbe(log, mark!), stop));
        if (line) await recording.stdout(Buffer.from(line));
        if (line) return ended({ kind: "exited", exitCode: 0 });
      } catch (error) {
        if (!stop.aborted && !(error instanceof BoardsayError && error.code === "connect")) throw error;
      }
      await sleep(POLL_MS, undefined, { signal: stop }).catch(() => undefined);
    }
    if (signal?.aborted) return ended({ kind: "cancelled" });
    return ended(log ? { kind: "timeout", afterMs: waitMs } : { kind: "exited", exitCode: 0 });
  });
}
