import { setTimeout as sleep } from "node:timers/promises";
import { BoardsayError } from "../errors/error";
import { unlessAborted, withSignal } from "../links/abort";
import type { Link } from "../links/link";
import { t } from "../locale";
import type { Outcome } from "../model/outcome";
import { wentWell } from "../model/outcome-text";
import type { ClearedTask } from "../safety/cleared";
import { uptimeProbe } from "../safety/kernel-probes";
import { waitingFor } from "../shells/posix/prompts";
import { showsRestart } from "../shells/posix/screen";
import type { Ending, Sink } from "../shells/shell";
import type { Board } from "./board";
import { Recording } from "./recording";
import { runTask } from "./task";

const RETRY_MS = 300;
/** A PDU may only queue the order, and a boot ROM may be silent. This long without a sign means no restart. */
const SIGN_MS = 20_000;

/**
 * Switches a board's power by its command on this computer, and waits until it is back. Nothing is asked of the board
 * first, so it may be hung. `others` are the other links to the same board.
 */
export function cyclePower(
  command: ClearedTask,
  [board, ...others]: [Board, ...Board[]],
  env: NodeJS.ProcessEnv,
  sink: Partial<Sink>,
  signal: AbortSignal,
): Promise<Outcome> {
  const started = performance.now();
  return withSignal([signal], undefined, async (stop, cancel) => {
    const recording = new Recording(sink, cancel);
    const ended = (ending: Ending): Outcome => ({
      ...ending,
      output: recording.output(true),
      durationMs: Math.round(performance.now() - started),
    });
    await board.reserve(stop);
    // Held first, so that the port stays open for the boot when the shell lets go of it.
    const console = await board.port?.share(stop).catch(unlessUnplugged);
    try {
      await Promise.all([board, ...others].map((one) => one.hangUp()));
      const switched = performance.now();
      const boot = console && watchBoot(console, board);
      const outcome = await runTask(command, env, recording, stop);
      if (!wentWell(outcome, false)) return ended(outcome);
      const ending = await withSignal([stop], command.bootMs, (patience) =>
        awaitReturn(board, { switched, boot }, recording, patience),
      );
      return ended(ending ?? (stop.aborted ? { kind: "cancelled" } : { kind: "timeout", afterMs: command.bootMs! }));
    } finally {
      await console?.close();
    }
  });
}

/** A USB adapter that the board powers is gone while the board is off. A port that another holds is still an error. */
function unlessUnplugged(error: unknown): undefined {
  if (error instanceof BoardsayError && error.code === "connect") return undefined;
  throw error;
}

/** Settles once the console shows a boot, or vanishes with the power. */
function watchBoot(console: Link, { settings }: Board): Promise<true> {
  const isFirmware = "shell" in settings && settings.shell !== undefined && settings.shell !== "posix";
  return new Promise((resolve) => {
    let heard: string | undefined;
    console.listen((bytes) => {
      // The first call brings what the console showed before.
      heard = heard === undefined ? "" : (heard + bytes.toString("latin1")).slice(-4096);
      if (isFirmware ? heard.includes("\n") : showsRestart(heard) || waitingFor(heard) === "login") resolve(true);
    });
    void console.closed.then(() => resolve(true));
  });
}

/** Gives nothing once `signal` has aborted. A command that exits with 0 may have switched some other socket. */
async function awaitReturn(
  board: Board,
  { switched, boot }: { switched: number; boot: Promise<true> | undefined },
  sink: Sink,
  signal: AbortSignal,
): Promise<Ending | undefined> {
  const on = performance.now();
  // A key that is pressed before the boot is seen could stop U-Boot's countdown.
  const seen = boot && (await withSignal([signal], SIGN_MS, (stop) => unlessAborted(boot, stop)).catch(() => false));
  let cause = "";
  while (!signal.aborted) {
    try {
      const shell = await board.connect(signal);
      const backAfterMs = Math.round(performance.now() - on);
      const uptimeMs = shell === "posix" ? await uptimeOf(board, signal) : undefined;
      // Firmware has no uptime to ask. Its port coming back shows the restart too.
      const restarted = uptimeMs === undefined ? (seen ?? shell !== "posix") : uptimeMs < performance.now() - switched;
      if (restarted) return { kind: "rebooted", backAfterMs };
      if (performance.now() - on > SIGN_MS && (uptimeMs !== undefined || shell !== "posix")) {
        const message = t(
          "The power command ended well, but the board did not restart. Check which socket it switches.",
        );
        await sink.stderr(Buffer.from(`${message}\n`));
        return { kind: "exited", exitCode: 1 };
      }
    } catch (error) {
      if (signal.aborted) break;
      if (!(error instanceof BoardsayError)) throw error;
      if (error.code !== "connect") return { kind: "link-lost", cause: error.message };
      cause = error.message;
    }
    await sleep(RETRY_MS, undefined, { signal }).catch(() => undefined);
  }
  await sink.stderr(Buffer.from(`${t("The power was switched, and the board has not been seen since.")} ${cause}\n`));
  return undefined;
}

async function uptimeOf(board: Board, signal: AbortSignal): Promise<number | undefined> {
  const { output } = await board.run(uptimeProbe().command, { signal });
  const seconds = output.exact ? /^(\d+\.\d+) /.exec(output.stdout.toString())?.[1] : undefined;
  return seconds === undefined ? undefined : Number(seconds) * 1000;
}
