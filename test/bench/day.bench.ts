// Transfers, a watch's check and a long journal, each beside its peer, with the two taking turns.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { newSession } from "../../agent-core/composition/features";
import { nobody } from "../../agent-core/links/environment";
import { startBoard } from "../rig/qemu-board";
import { startRelay } from "../rig/relay";

const run = promisify(execFile);
const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1]!;

async function compare(
  name: string,
  target: number,
  rounds: number,
  ours: () => unknown,
  peer: (() => unknown) | number,
) {
  const times = [[], []];
  for (let round = 0; round < rounds; round++) {
    for (const [at, work] of [ours, peer].entries()) {
      const start = performance.now();
      times[at].push(typeof work === "number" ? work : (await work(), performance.now() - start));
    }
  }
  const [a, b] = times.map(median);
  console.log(`| ${name} | ${a.toFixed(0)} | ${b.toFixed(0)} | ${(a / b).toFixed(2)} | ${target} |`);
}

async function main() {
  const board = await startBoard();
  const relay = await startRelay(board.serial.path);
  const [workspace, userFolder, empty] = ["workspace", "user", "empty"].map((name) => join(board.folder, name));
  mkdirSync(join(workspace, ".boardsay"), { recursive: true });
  const watches = [{ id: "disk", rule: "disk.usage", schedule: "* * * * *", when: { above: 99 } }];
  const boards = { evk: board.ssh, uart: { ...board.serial, path: relay.path } };
  writeFileSync(join(workspace, ".boardsay/project.json"), JSON.stringify({ defaultBoard: "evk", boards, watches }));
  const env = { ...process.env, BOARDSAY_HOME: userFolder, BOARDSAY_TRUST: "1", BOARD_PASSWORD: board.password };
  const environment = { person: { ...nobody, trustHostKey: async () => true }, userFolder, workspace, env };
  const session = newSession({ folder: workspace, trusted: () => true, environment });
  const carry = (rule: string, name: string, source: string, target: string) => async () => {
    const calls = [{ rule, board: name, args: { source, target } }];
    const machine = session.open({ kind: "rules", text: "", calls }, { upTo: "change" });
    await machine.atRest;
    assert.equal(machine.results[0].outcome.exitCode, 0);
  };
  const { identityFile, port } = board.ssh;
  const ssh = `ssh -F none -oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null -oIdentityAgent=none -i ${identityFile} -p ${port} root@127.0.0.1`;
  const shell = (line: string) => () => run("sh", ["-c", line], { cwd: workspace });
  const cli =
    (args: string, home = userFolder) =>
    () =>
      run(process.execPath, [resolve("dist/cli.js"), ...args.split(" ")], {
        cwd: workspace,
        env: { ...env, BOARDSAY_HOME: home },
      });
  try {
    writeFileSync(join(workspace, "big"), randomBytes(8 << 20));
    writeFileSync(join(workspace, "small"), randomBytes(100_000));
    await Promise.all(["evk", "uart"].map((name) => session.board(name).connect()));
    console.log("| Work; peer | Boardsay, ms | Peer, ms | Ratio | Target |\n| --- | --- | --- | --- | --- |");
    await compare(
      "Upload 8 MB, Dropbear; `ssh cat`",
      1.2,
      5,
      carry("file.upload", "evk", "big", "/tmp/big"),
      shell(`${ssh} 'cat >/tmp/big' <big`),
    );
    await compare(
      "Download 8 MB, Dropbear; `ssh cat`",
      1.2,
      5,
      carry("file.download", "evk", "/tmp/big", "got"),
      shell(`${ssh} cat /tmp/big >got`),
    );
    await compare(
      "Upload 100 KB of random bytes, serial; the wire",
      1.4,
      3,
      carry("file.upload", "uart", "small", "/tmp/small"),
      100_000 / 11.52,
    );
    await compare(
      "Download the same; the wire",
      1.4,
      3,
      carry("file.download", "uart", "/tmp/small", "got"),
      100_000 / 11.52,
    );
    await session.close();
    await compare(
      "`watch --once`; `run` of its rule",
      1.5,
      11,
      cli("watch --once --yes"),
      cli("run --yes --rule disk.usage"),
    );

    const [{ id, at, ...entry }] = session.journal.latest({ root: workspace }, 1);
    const line = (count: number) =>
      JSON.stringify({ version: 1, id: id + count, at, type: "request", first: true, ...entry, steps: [] });
    for (let count = 0; count < 100_000; count += 4000) {
      const lines = Array.from({ length: 4000 }, (_, offset) => line(count + offset));
      appendFileSync(
        join(userFolder, "journal", `${String(100 + count / 4000).padStart(9, "0")}.jsonl`),
        `${lines.join("\n")}\n`,
      );
    }
    const local = "run --yes --board local uptime";
    await compare("`run` with 100,000 entries in the journal; with none", 1, 11, cli(local), cli(local, empty));
  } finally {
    await session.close();
    await relay.stop();
    await board.stop();
  }
}

void main();
