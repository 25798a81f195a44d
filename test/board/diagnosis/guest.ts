import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "vitest";
import { newSession } from "../../../agent-core/composition/features";
import { nobody } from "../../../agent-core/links/environment";
import type { startBoard } from "../../rig/qemu-board";

export type Started = Awaited<ReturnType<typeof startBoard>>;

/** One session with a started guest, as the boards "root", "user" and "console", and OpenSSH beside it to plant causes. */
export function attach(board: Started, user: string) {
  const folder = mkdtempSync(join(tmpdir(), "boardsay-"));
  const boards = { root: board.ssh, user: { ...board.ssh, user }, console: board.serial };
  const userFolder = mkdtempSync(join(tmpdir(), "boardsay-user-"));
  writeFileSync(join(userFolder, "project.json"), JSON.stringify({ boards, defaultBoard: "root" }));
  const person = { ...nobody, trustHostKey: async () => true };
  const environment = { person, userFolder, workspace: folder, env: { BOARD_PASSWORD: board.password } };
  const session = newSession({ folder, trusted: () => true, environment, readingMs: 0 });
  const { host, port, identityFile } = board.ssh;
  const options = ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "IdentityAgent=none", "LogLevel=ERROR"];
  const shared = ["ControlMaster=auto", "ControlPersist=600", `ControlPath=${join(userFolder, "ssh")}`];
  const ssh = (words: string[], input?: Buffer) =>
    new Promise<Buffer>((resolve, reject) => {
      const flags = [...options, ...shared].map((option) => `-o${option}`);
      const args = ["-F", "none", ...flags, "-i", identityFile, "-p", `${port}`, `root@${host}`, ...words];
      const child = execFile("ssh", args, { encoding: "buffer", maxBuffer: 1 << 24 }, (error, stdout) =>
        error ? reject(error) : resolve(stdout),
      );
      child.stdin!.on("error", () => {}).end(input);
    });

  async function run(rule: string, args = {}, on = "root") {
    const machine = session.open(
      { kind: "rules", text: rule, calls: [{ rule, args }], board: on },
      { upTo: "destructive" },
    );
    const state = await machine.atRest;
    if (state.kind === "failed") throw state.error;
    expect(machine.results, JSON.stringify(state.proposal?.steps)).toHaveLength(1);
    return { ...machine.results[0], shown: state.proposal!.steps[0] };
  }

  return {
    session,
    workspace: folder,
    run,
    sh: async (script: string) => (await ssh([`export PATH=$PATH:/sbin:/usr/sbin; set -e; ${script}`])).toString(),
    /** Copies a binary with one string changed wherever it stands. A module loses its signature, which no longer fits. */
    async patch(from: string, to: string, old: string, made: string) {
      const bytes = (await ssh([`cat ${from}`])).toString("latin1");
      expect(bytes).toContain(old);
      const patched = bytes.replaceAll(old, made).replace(/~Module signature appended~\n$/, "");
      await ssh([`cat >${to}; chmod +x ${to}`], Buffer.from(patched, "latin1"));
    },
    async close() {
      await session.close();
      await ssh(["-O", "exit"]).catch(() => {});
      for (const one of [folder, userFolder]) rmSync(one, { recursive: true, force: true });
    },
  };
}

export type Guest = ReturnType<typeof attach>;
