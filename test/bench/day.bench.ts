// A watch's check and a long journal, each beside its peer, with the two taking turns.
import { execFile } from "node:child_process";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { newSession } from "../../agent-core/composition/features";
import { nobody } from "../../agent-core/links/environment";
import { startBoard } from "../rig/qemu-board";
import { compare, HEADING } from "./compare";

const run = promisify(execFile);

async function main() {
  const board = await startBoard();
  const [workspace, userFolder, empty] = ["workspace", "user", "empty"].map((name) => join(board.folder, name));
  mkdirSync(join(workspace, ".boardsay"), { recursive: true });
  const watches = [{ id: "disk", rule: "disk.usage", schedule: "* * * * *", when: { above: 99 } }];
  const boards = { evk: board.ssh };
  writeFileSync(join(workspace, ".boardsay/project.json"), JSON.stringify({ defaultBoard: "evk", boards, watches }));
  const env = { ...process.env, BOARDSAY_HOME: userFolder, BOARDSAY_TRUST: "1", BOARD_PASSWORD: board.password };
  const environment = { person: { ...nobody, trustHostKey: async () => true }, userFolder, workspace, env };
  const session = newSession({ folder: workspace, trusted: () => true, environment });
  const cli =
    (args: string, home = userFolder) =>
    () =>
      run(process.execPath, [resolve("dist/cli.js"), ...args.split(" ")], {
        cwd: workspace,
        env: { ...env, BOARDSAY_HOME: home },
      });
  try {
    await session.board("evk").connect();
    console.log(HEADING);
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
    await board.stop();
  }
}

void main();
