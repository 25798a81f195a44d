import { posix } from "node:path";
import { withSignal } from "../links/abort";
import { t } from "../locale";
import type { Outcome } from "../model/outcome";
import type { BoardEntry } from "../project/boards";
import { deathOf } from "../results/signals";
import type { Debuggee, ProgramRun } from "../safety/checked";
import type { Cleared } from "../safety/cleared";
import type { Sink } from "../shells/shell";
import type { Connections } from "./connections";
import type { CommandResult } from "./run-command";

const LISTENING = /^Listening on port (\d+)\r?\n/m;
/** gdbserver says so before the program has run, so its line is among the first. */
const MOST_HEARD = 8192;

/** Runs gdbserver, and keeps a tunnel to it for as long as it runs. */
export async function serveDebugger(
  command: Cleared,
  debuggee: Debuggee,
  entry: BoardEntry,
  connections: Connections,
  sink: Partial<Sink>,
  signal: AbortSignal,
): Promise<Outcome> {
  const board = connections.board(entry);
  const own = new AbortController();
  let heard: string | undefined = "";
  let fault: string | undefined;
  const offer = async (port: number): Promise<void> => {
    const tunnel = await board.forward(port, signal);
    void ended.then(() => tunnel.close());
    connections.debugServers.emit("listening", { ...debuggee, entry, port: tunnel.port, ended, stop });
    throw new Error(await tunnel.failed);
  };
  const stop = (): void => own.abort();
  const stderr: Sink["stderr"] = (chunk) => {
    if (heard !== undefined && heard.length < MOST_HEARD) heard += chunk.toString();
    const port = entry.target.onConsole ? undefined : LISTENING.exec(heard ?? "")?.[1];
    if (port !== undefined) {
      heard = undefined;
      offer(Number(port)).catch(({ message }: Error) => ((fault = message), stop()));
    }
    return sink.stderr?.(chunk);
  };
  const running = withSignal([signal, own.signal], undefined, (either) =>
    board.run(command, {
      signal: either,
      sink: { stderr, stdout: (chunk) => sink.stdout?.(chunk), console: (line) => sink.console?.(line) },
    }),
  );
  const ended = Promise.allSettled([running]);
  const outcome = await running;
  if (fault === undefined) return outcome;
  const message = t(
    "The board's SSH server did not forward the debugger's connection ({0}). Allow local forwarding there, or name a port for gdbserver to open.",
    fault,
  );
  await sink.stderr?.(Buffer.from(`${message}\n`));
  const output = { ...outcome.output, stderr: Buffer.concat([outcome.output.stderr, Buffer.from(`${message}\n`)]) };
  return { kind: "exited", exitCode: 1, output, durationMs: outcome.durationMs };
}

/** Says how a program ended, where its status alone does not. */
export function withProgramEnding(result: CommandResult, { path, folder, log, debuggee }: ProgramRun): CommandResult {
  const { outcome } = result;
  if (outcome.kind !== "exited" || path === undefined || debuggee) return result;
  const { exitCode, output } = outcome;
  const name = posix.basename(path);
  const stderr = output.stderr.subarray(-2000).toString();
  const death = deathOf(exitCode, stderr);
  if (death?.certain) {
    const crash = death.dumpedCore ? { path, folder } : undefined;
    return { ...result, signal: death.signal, crash, summary: t("{0} was killed by {1}.", name, death.signal) };
  }
  if (death)
    return { ...result, summary: t("{0} was killed by {1}, or exited with {2}.", name, death.signal, exitCode) };
  if (log !== undefined) {
    const pid = /^\d+$/m.exec(output.stdout.toString())?.[0];
    return pid
      ? { ...result, text: "", summary: t("{0} is running as PID {1}. Its output goes to {2}.", name, pid, log) }
      : { ...result, summary: t("{0} ended within a second. Its output is in {1}.", name, log) };
  }
  const said = output.stdout.length === 0 && stderr.includes(`${path}: `) && stderr.trim().split("\n").length === 1;
  if (said && exitCode === 127 && /not found|No such file/.test(stderr))
    return { ...result, summary: t("The board has no {0}, or lacks the loader or interpreter that it names.", path) };
  if (said && exitCode === 126 && /Permission denied/.test(stderr))
    return { ...result, summary: t("Make it executable first (chmod +x {0}), on a disk not mounted noexec.", path) };
  return result;
}
