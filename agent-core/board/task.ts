import { execFile, spawn } from "node:child_process";
import { homedir } from "node:os";
import { mountOf } from "../files/mounts";
import { withSignal } from "../links/abort";
import { t } from "../locale";
import { shareOf } from "../paths";
import type { ClearedTask } from "../safety/cleared";
import type { Ending, Sink } from "../shells/shell";
import type { Outcome } from "../model/outcome";
import { Recording } from "./recording";
import { followRemote } from "./remote-task";

const GRACE_MS = 2000;
/** A program that the task left running may hold its pipes open for ever. */
const DRAIN_MS = 500;

/** Runs a task where the workspace is. Stopping it ends every process that it started. */
export function runTask(
  task: ClearedTask,
  env: NodeJS.ProcessEnv,
  sink: Partial<Sink>,
  signal?: AbortSignal,
): Promise<Outcome> {
  const { folder, timeoutMs } = task;
  const started = performance.now();
  return withSignal([signal], timeoutMs, async (stop, cancel) => {
    let readerGone = false;
    const recording = new Recording(sink, () => ((readerGone = true), cancel()));
    const mount = mountOf(folder);
    const start = (): Promise<Ending> =>
      mount ? followRemote(mount, task.task, folder, recording, stop) : follow(task, env, recording, stop);
    const ending = stop.aborted ? { kind: "cancelled" as const } : await start();
    const timedOut = ending.kind === "cancelled" && !signal?.aborted && !readerGone;
    return {
      ...(timedOut ? { kind: "timeout", afterMs: timeoutMs } : ending),
      output: recording.output(true),
      durationMs: Math.round(performance.now() - started),
    };
  });
}

function follow(
  { task, argv, folder: cwd }: ClearedTask,
  env: NodeJS.ProcessEnv,
  sink: Sink,
  stop: AbortSignal,
): Promise<Ending> {
  const onWindows = process.platform === "win32";
  // cmd.exe cannot start in a share, and would run the task in C:\Windows. pushd lends the share a drive's letter.
  const onShare = argv === undefined && shareOf(cwd) !== undefined;
  const child = spawn(onShare ? `pushd "${cwd}" && ${task} & popd & call exit %^errorlevel%` : task, argv ?? [], {
    shell: argv === undefined,
    cwd: onShare ? homedir() : cwd,
    env,
    detached: !onWindows,
    windowsHide: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  let held = 0;
  for (const name of ["stdout", "stderr"] as const) {
    child[name].on("data", (chunk: Buffer) => {
      const taken = sink[name](chunk);
      if (!taken) return;
      held++;
      child[name].pause();
      void taken.then(() => (held--, child[name].resume()));
    });
  }
  const kill = (name: NodeJS.Signals): void => {
    if (onWindows) return void execFile("taskkill", ["/pid", `${child.pid}`, "/t", "/f"], () => undefined);
    try {
      process.kill(-child.pid!, name);
    } catch {
      // All of them have ended already.
    }
  };
  let timer: NodeJS.Timeout | undefined;
  stop.addEventListener("abort", () => {
    kill("SIGTERM");
    timer = setTimeout(kill, GRACE_MS, "SIGKILL");
  });
  return new Promise((resolve) => {
    let draining: NodeJS.Timeout | undefined;
    child.on("error", ({ message }) => resolve({ kind: "link-lost", cause: message }));
    child.on("exit", () => {
      draining = setInterval(() => held === 0 && [child.stdout, child.stderr].map((pipe) => pipe.destroy()), DRAIN_MS);
    });
    child.on("close", (exitCode, name) => {
      clearTimeout(timer);
      clearInterval(draining);
      if (stop.aborted) kill("SIGKILL");
      if (stop.aborted) resolve({ kind: "cancelled" });
      else
        resolve(
          exitCode === null
            ? { kind: "link-lost", cause: t("The task was ended by {0}.", name ?? "?") }
            : { kind: "exited", exitCode },
        );
    });
  });
}
