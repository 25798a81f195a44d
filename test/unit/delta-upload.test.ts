import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import type { TransferShell } from "../../agent-core/board/transfer/board-end";
import { runTransfer } from "../../agent-core/board/transfer/transfer";
import { seededBytes } from "../rig/relay";

const OLD = seededBytes(300_001);
const NEWS = seededBytes(1000, 2);
const splice = (bytes: Buffer, at: number, removed: number, added = Buffer.alloc(0)) =>
  Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + removed)]);

/** Uploads within a scratch folder, through this computer's own `sh` and programs, as if over a console. */
async function upload(old: Buffer, content: Buffer, beforeSending: (remote: string) => void = () => {}) {
  const folder = fs.mkdtempSync(join(tmpdir(), "boardsay-delta-"));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const [local, remote] = [join(folder, "new"), join(folder, "it's old")];
  fs.writeFileSync(local, content);
  fs.writeFileSync(remote, old);
  let [sent, said] = [0, ""];
  const shell: TransferShell = {
    bytesPerSecond: 11_520,
    async run({ text, input }, sink) {
      const bytes = input && (await buffer(input));
      if (bytes && sent === 0) beforeSending(remote);
      sent += bytes?.length ?? 0;
      const { status, stdout, stderr } = spawnSync("sh", ["-c", text], { input: bytes });
      await Promise.all([sink.stdout(stdout), sink.stderr(stderr)]);
      return { kind: "exited", exitCode: status!, exact: true };
    },
  };
  const hear = (chunk: Buffer) => void (said += chunk);
  const sink = { stdout: hear, stderr: hear, console: () => {} };
  await runTransfer(shell, { direction: "upload", local, remote, asRoot: false }, sink, new AbortController().signal);
  expect(fs.readFileSync(remote).equals(content), said).toBe(true);
  expect(fs.readdirSync(folder)).toEqual(["it's old", "new"]);
  return { sent, said };
}

describe("uploading over a file that the board has", () => {
  const padded = Buffer.concat([OLD.subarray(0, 99_000), Buffer.alloc(100_000), OLD.subarray(99_000)]);
  test.each([
    ["nothing changed", OLD, OLD, 0],
    ["bytes changed in place", OLD, splice(OLD, 70_000, 1000, NEWS), 4096],
    ["bytes put in front", OLD, splice(OLD, 0, 0, NEWS), 1000],
    ["bytes appended", OLD, Buffer.concat([OLD, NEWS]), 1000],
    ["the end cut off", OLD, OLD.subarray(0, 200_000), 4096],
    ["three shifts", OLD, splice(splice(splice(OLD, 250_000, 77), 150_000, 0, NEWS), 9000, 500), 3 * 4096 + 1000],
    ["halves swapped", OLD, Buffer.concat([OLD.subarray(150_000), OLD.subarray(0, 150_000)]), 4096],
    ["a shift before a run of zeros", padded, splice(padded, 50_000, 0, NEWS), 4096 + 1000],
    ["a last block shorter than its anchor", OLD.subarray(0, 65_539), splice(OLD.subarray(0, 65_539), 9, 1), 4096],
  ])("with %s, little more than that is sent", async (_, old, content, most) => {
    const { sent, said } = await upload(old, content);
    expect(sent - "follows\n".length).toBeLessThanOrEqual(most);
    expect(said).toMatch(/Only \d+ bytes had to be sent/);
  });

  test("an unrelated file is sent whole, once", async () => {
    const { sent, said } = await upload(OLD, seededBytes(300_000, 3));
    expect([sent, said]).toEqual([300_008, expect.not.stringContaining("Only")]);
  });

  test("if the old file changes after it was compared, the sum shows it and the whole file is sent", async () => {
    const change = (remote: string) => fs.writeFileSync(remote, splice(OLD, 5, 1000, NEWS));
    const { sent, said } = await upload(OLD, splice(OLD, 70_000, 1000, NEWS), change);
    expect([sent > OLD.length, said]).toEqual([true, expect.not.stringContaining("Only")]);
  });
});
