import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { boardsayError, messageOf } from "../errors/error";
import type { Mount } from "../files/mounts";
import { t } from "../locale";
import { singleQuoted } from "../safety/quote";
import type { Ending, Sink } from "../shells/shell";

const POLL_MS = 250;
const STREAMS = ["stdout", "stderr"] as const;

/**
 * The editor can start a program on the remote, but gives an extension neither its output nor a way to signal it. So
 * these go through files, and the hang-up of its terminal ends all that the task started.
 */
function scriptFor(command: string, cwd: string, folder: string): string {
  return `chmod 700 ${folder}
trap 'trap "" HUP TERM; kill -TERM -$$; sleep 2; kill -KILL -$$' HUP TERM
(cd ${singleQuoted(cwd)} && exec sh -c ${singleQuoted(command)}) </dev/null >${folder}/stdout 2>${folder}/stderr &
wait $!
echo $? >${folder}/status
`;
}

/** Runs a task on the machine of a remote workspace. */
export async function followRemote(
  mount: Mount,
  command: string,
  cwd: string,
  sink: Sink,
  stop: AbortSignal,
): Promise<Ending> {
  const { remote } = mount;
  if (!remote.runScript) throw boardsayError("remote.no-tasks");
  const folder = `/tmp/boardsay-task-${randomBytes(8).toString("hex")}`;
  await remote.write(`${folder}/run`, scriptFor(command, mount.there(cwd), folder)).catch((error: unknown) => {
    throw boardsayError("remote.task-not-started", messageOf(error));
  });
  const passed = { stdout: 0, stderr: 0 };
  async function passOn(): Promise<void> {
    for (const name of STREAMS) {
      if (((await remote.stat(`${folder}/${name}`))?.size ?? 0) <= passed[name]) continue;
      const fresh = (await remote.read(`${folder}/${name}`)).subarray(passed[name]);
      passed[name] += fresh.length;
      await sink[name](fresh);
    }
  }

  const over = new AbortController();
  const ended = remote.runScript(`${folder}/run`, stop).finally(() => over.abort());
  ended.catch(() => undefined);
  try {
    while (!over.signal.aborted) {
      const began = performance.now();
      // A connection that drops for a moment does not end the task.
      await passOn().catch(() => undefined);
      // A file can only be read whole, so a long log is read less often.
      const pause = Math.max(POLL_MS, 4 * (performance.now() - began));
      await sleep(pause, undefined, { signal: over.signal }).catch(() => undefined);
    }
    await ended;
    await passOn();
    if (stop.aborted) return { kind: "cancelled" };
    const status = (await remote.stat(`${folder}/status`)) && (await remote.read(`${folder}/status`)).toString().trim();
    if (status) return { kind: "exited", exitCode: Number(status) };
    return { kind: "link-lost", cause: t("The task's terminal closed before the task had ended.") };
  } catch (error) {
    return { kind: "link-lost", cause: messageOf(error) };
  } finally {
    void remote.remove(folder).catch(() => undefined);
  }
}
