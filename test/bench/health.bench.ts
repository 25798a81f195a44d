// A health check of the emulated board, over SSH and over its console paced at 115200 baud, against the time allowed.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { newSession } from "../../agent-core/composition/features";
import { nobody } from "../../agent-core/links/environment";
import { startBoard } from "../rig/qemu-board";
import { startRelay } from "../rig/relay";

const ROUNDS = 5;
const ALLOWED_MS = { ssh: 3000, serial: 15_000 };

async function main() {
  const board = await startBoard();
  const relay = await startRelay(board.serial.path);
  const userFolder = join(board.folder, "user");
  mkdirSync(userFolder);
  const boards = { ssh: board.ssh, serial: { ...board.serial, path: relay.path } };
  writeFileSync(join(userFolder, "project.json"), JSON.stringify({ boards }));
  const person = { ...nobody, trustHostKey: async () => true };
  const environment = { person, userFolder, workspace: board.folder, env: { BOARD_PASSWORD: board.password } };
  const session = newSession({ folder: undefined, trusted: () => true, environment });
  try {
    console.log(
      "| Link | First, with the login (ms) | Then, median (ms) | Allowed (ms) | Ratio |\n| --- | --- | --- | --- | --- |",
    );
    for (const [link, allowed] of Object.entries(ALLOWED_MS)) {
      const times = [];
      for (let round = 0; round <= ROUNDS; round++) {
        // So that each round asks again what the board has.
        session.connections.forget(session.project.boards.get(link));
        const start = performance.now();
        const machine = session.open({ kind: "text", text: "is the board healthy", board: link }, { upTo: "read" });
        await machine.atRest;
        times.push(performance.now() - start);
        const { findings } = machine.results[0];
        assert(findings.length >= 10 && findings.every(({ severity }) => severity === "ok"), JSON.stringify(findings));
      }
      const median = times.slice(1).sort((a, b) => a - b)[ROUNDS >> 1];
      console.log(
        `| ${link} | ${times[0].toFixed(0)} | ${median.toFixed(0)} | ${allowed} | ${(median / allowed).toFixed(2)} |`,
      );
    }
  } finally {
    await session.close();
    await relay.stop();
    await board.stop();
  }
}

void main();
