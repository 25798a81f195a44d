// Twenty reboots of the emulated board as a test over serial, by the built program. QEMU's own log counts the boots.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { readJunit } from "../rig/junit";
import { startBoard } from "../rig/qemu-board";

const ROUNDS = 20;
const steps = [{ rule: "system.reboot" }, { rule: "log.kernel", expect: { contains: "Linux version", lacks: "Oops" } }];

async function main() {
  const board = await startBoard();
  try {
    const write = (name: string, value: object) =>
      writeFileSync(join(board.folder, ".boardsay", name), JSON.stringify(value));
    mkdirSync(join(board.folder, ".boardsay"));
    write("project.json", { boards: { uart: board.serial } });
    write("soak.rules.json", { rules: [{ id: "reboots", keywords: ["reboot test"], test: true, steps }] });
    const env = {
      ...process.env,
      BOARD_PASSWORD: board.password,
      BOARDSAY_TRUST: "1",
      BOARDSAY_HOME: join(board.folder, "home"),
    };
    const flags = ["--yes", "--allow-destructive", "--repeat", `${ROUNDS}`, "--junit", "junit.xml"];
    const { status } = spawnSync(process.execPath, [resolve("dist/cli.js"), "test", ...flags], {
      cwd: board.folder,
      env,
      stdio: ["ignore", "inherit", "inherit"],
    });
    const passed = readJunit(join(board.folder, "junit.xml")).filter((one) => one.status === "Passed").length;
    const boots = readFileSync(board.consoleLog, "utf8").split("Booting Linux on").length - 2;
    console.log("\n| Rounds | Reboots in QEMU's log | Passed, as junitparser reads it |\n|---|---|---|");
    console.log(`| ${ROUNDS} | ${boots} | ${passed} |`);
    assert.deepEqual([status, boots, passed], [0, ROUNDS, ROUNDS]);
  } finally {
    await board.stop();
  }
}

void main();
