import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { onTestFinished } from "vitest";
import { newSession } from "../../agent-core/composition/features";
import { disk } from "../../agent-core/files/disk";
import { mount, type Remote } from "../../agent-core/files/mounts";
import { nobody } from "../../agent-core/links/environment";
import type { scratchProject } from "./scratch-project";

/** As a terminal of the editor: the script leads a session, and closing it is a hang-up. */
async function runScript(script: string, stop: AbortSignal) {
  const child = spawn("/bin/sh", [script], { detached: true, stdio: "ignore" });
  stop.addEventListener("abort", () => child.kill("SIGHUP"));
  await once(child, "exit");
}

/**
 * A session that reaches a scratch project only as a remote window would: through a mount, whose paths are not on the
 * disk. While `link.fault` is set, every call fails with it.
 */
export async function standInRemote(
  { workspace, userFolder, env }: ReturnType<typeof scratchProject>,
  { folder = workspace, runs = true, trusted = true } = {},
) {
  const link: { fault?: string } = {};
  const calls = {
    ...disk,
    rename,
    remove: (path: string) => rm(path, { recursive: true }),
    runScript: runs ? runScript : undefined,
  };
  const remote = new Proxy<Remote>(calls, {
    get: (_, name) => (link.fault ? () => Promise.reject(new Error(link.fault)) : calls[name]),
  });
  const person = { ...nobody, trustHostKey: async () => true };
  const session = newSession({
    folder: mount("vscode-remote", `ssh-remote+${randomUUID()}`, remote).here(folder),
    trusted: () => trusted,
    environment: { person, userFolder, workspace: dirname(userFolder), env },
    readingMs: 0,
  });
  onTestFinished(() => session.close());
  await session.refresh();
  return { session, link };
}
