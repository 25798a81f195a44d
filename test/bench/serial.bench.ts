// Boardsay beside labgrid on the emulated board's console, paced at 115200 baud. They take turns on the one port.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "../rig/console-user";
import { startBoard } from "../rig/qemu-board";
import { startRelay } from "../rig/relay";
import { scratchEnvironment } from "../rig/scripted-person";

const PYTHON = "/usr/bin/python3";
const ROUNDS = 3;
const SIZE = 20_480;
const WIRE_MS = SIZE / 11.52;
const UPTIME = "cat /proc/uptime";
const PREPARE = `{ dmesg; cat /proc/meminfo /proc/cpuinfo /proc/interrupts /proc/vmstat /proc/zoneinfo /proc/iomem \
  /proc/slabinfo; } | head -c ${SIZE - 1} >/tmp/text; echo >>/tmp/text; head -c ${SIZE} /dev/urandom >/tmp/random`;

const times = new Map<string, number[]>();
const note = (name: string, ms: number) => times.set(name, [...(times.get(name) ?? []), ms]);
const median = (name: string) => times.get(name)!.toSorted((a, b) => a - b)[times.get(name)!.length >> 1];

async function timed<T>(name: string, work: () => Promise<T>) {
  const start = performance.now();
  const result = await work();
  note(name, performance.now() - start);
  return result;
}

async function boardsayTurn(open: () => ReturnType<typeof connect>) {
  const board = await timed("login", open);
  const run = async (name: string, text: string, bytes?: number) => {
    const result = await timed(name, () => board.run(text));
    assert(result.kind === "exited" && result.exitCode === 0 && result.exact);
    assert(bytes ? result.bytes.length === bytes : /^[\d.]+ [\d.]+\n$/.test(result.stdout));
  };
  await run("first", UPTIME);
  for (let i = 0; i < 15; i++) await run("uptime", UPTIME);
  await run("warm-up", "cat /tmp/text", SIZE);
  for (let i = 0; i < 2; i++) await run("text", "cat /tmp/text", SIZE);
  await run("random", "cat /tmp/random", SIZE);
  for (let i = 0; i < 2; i++) await sleep(3000).then(() => run("paused", UPTIME));
  await board.close();
}

async function labgridTurn(path: string, password: string) {
  const peer = spawn(PYTHON, ["test/bench/labgrid-peer.py", path, password], { stdio: ["pipe", "pipe", "inherit"] });
  const answers = createInterface({ input: peer.stdout })[Symbol.asyncIterator]();
  const next = async () => JSON.parse((await answers.next()).value) as { ms: number; bytes: number };
  const run = async (name: string, text: string, bytes?: number) => {
    peer.stdin.write(`${text}\n`);
    const answer = await next();
    assert(bytes ? answer.bytes === bytes : answer.bytes > 0);
    note(`labgrid ${name}`, answer.ms);
  };
  note("labgrid login", (await next()).ms);
  await run("first", UPTIME);
  for (let i = 0; i < 15; i++) await run("uptime", UPTIME);
  await run("text", "cat /tmp/text", SIZE);
  await sleep(3000);
  await run("paused", UPTIME);
  peer.stdin.end();
  await once(peer, "exit");
}

function row(work: string, name: string, target = "", peer = "labgrid", peerMs = median(`labgrid ${name}`)) {
  const cells = [work, median(name).toFixed(0), `${peer} ${peerMs.toFixed(0)}`, (median(name) / peerMs).toFixed(2)];
  console.log(`| ${[...cells, target].join(" | ")} |`);
}

async function main() {
  if (spawnSync(PYTHON, ["-c", "import labgrid"]).status !== 0) {
    throw new Error("The peer is missing. Install it with: sudo apt-get install python3-labgrid");
  }
  const qemu = await startBoard();
  const relay = await startRelay(qemu.serial.path);
  const environment = scratchEnvironment({ env: { BOARD_PASSWORD: qemu.password } });
  const open = () => connect({ ...qemu.serial, path: relay.path }, environment);
  async function logOut() {
    await qemu.sh("kill -9 $(ps | awk '/ -sh$/ {print $1}')");
    while (!readFileSync(qemu.consoleLog, "utf8").endsWith("login: ")) await sleep(50);
  }
  try {
    await qemu.sh(PREPARE);
    for (let round = 0; round < ROUNDS; round++) {
      await labgridTurn(relay.path, qemu.password);
      await logOut();
      await boardsayTurn(open);
      await logOut();
    }
  } finally {
    await relay.stop();
    await qemu.stop();
    environment.remove();
  }
  console.log(
    "| Work, at 115200 baud | Boardsay, median ms | Peer, median ms | Ratio | Target |\n|---|---|---|---|---|",
  );
  row(`\`${UPTIME}\`, connected`, "uptime", "0.6");
  row("The same after 3 s of idling", "paused", "0.8");
  row("The first command of a login", "first", "1.5");
  row("Logging in, and making the shell ready", "login");
  row("20 KB of dmesg and /proc text", "text", "0.45");
  row("20 KB of random bytes", "random", "1.1", "the wire", WIRE_MS);
}

void main();
