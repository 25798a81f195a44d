// SSH on the emulated board, beside OpenSSH's client, with the two taking turns.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { Board } from "../../agent-core/board/board";
import type { SshSettings } from "../../agent-core/links/ssh/settings";
import { startBoard } from "../rig/qemu-board";
import { posix, scratchEnvironment } from "../rig/scripted-person";
import { startSshd } from "../rig/sshd";

type Work = () => Promise<unknown>;

const MB = 1024 * 1024;
const PAUSE_MS = 150;
const UPTIME = "cat /proc/uptime";
const environment = scratchEnvironment();

const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1]!;

function ssh({ host, port, user, identityFile }: SshSettings, options: string[], ...command: string[]) {
  const alone = ["IdentityAgent=none", "UserKnownHostsFile=/dev/null", "StrictHostKeyChecking=no", "LogLevel=error"];
  const flags = ["-F", "none", "-i", identityFile!, "-p", `${port}`, ...[...alone, ...options].map((o) => `-o${o}`)];
  return spawn("ssh", [...flags, `${user}@${host}`, ...command], { stdio: ["ignore", "pipe", "inherit"] });
}

async function byPeer(settings: SshSettings, options: string[], text: string, atLeast = 8) {
  const child = ssh(settings, options, text);
  let bytes = 0;
  child.stdout.on("data", (chunk) => (bytes += chunk.length));
  const [status] = await once(child, "close");
  if (status !== 0 || bytes < atLeast) throw new Error(`ssh gave status ${status} and ${bytes} bytes`);
}

async function byBoardsay(board: Board, text: string, atLeast = 8) {
  let bytes = 0;
  const outcome = await board.run(posix(text), { sink: { stdout: (chunk) => void (bytes += chunk.length) } });
  if (outcome.kind !== "exited" || outcome.exitCode !== 0 || bytes < atLeast) {
    throw new Error(`Boardsay gave ${outcome.kind} and ${bytes} bytes`);
  }
}

async function time(work: Work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function compare(
  name: string,
  rounds: number,
  ours: Work,
  peer: Work,
  { per = 1, before = async () => {} } = {},
) {
  const times: [number[], number[]] = [[], []];
  for (let round = 0; round <= rounds; round++) {
    await sleep(PAUSE_MS);
    await before();
    const own = await time(ours);
    await sleep(PAUSE_MS);
    const other = await time(peer);
    if (round > 0) [own, other].forEach((ms, side) => times[side]!.push(ms / per));
  }
  const [own, other] = times.map(median) as [number, number];
  console.log(`| ${name} | ${own.toFixed(1)} | ${other.toFixed(1)} | ${(own / other).toFixed(2)} | ${rounds} |`);
}

async function latency(settings: SshSettings) {
  const socket = join(environment.home, "master");
  const shared = [`ControlPath=${socket}`];
  const master = ssh(settings, [...shared, "ControlMaster=yes", "SessionType=none"]);
  const board = new Board(settings, environment);
  try {
    while (!existsSync(socket) && master.exitCode === null) await sleep(20);
    const [ours, peer] = [() => byBoardsay(board, UPTIME), () => byPeer(settings, shared, UPTIME)];
    const tenTimes = (work: Work) => async () => {
      for (let count = 0; count < 10; count++) await work();
    };
    console.log("| Work | Boardsay, ms | OpenSSH, ms | Ratio | Rounds |\n|---|---|---|---|---|");
    await compare(`\`${UPTIME}\` after a pause; ControlMaster`, 40, ours, peer);
    await compare("The same with no pause; ControlMaster", 8, tenTimes(ours), tenTimes(peer), { per: 10 });
    const reconnect = async () => void (await board.disconnect(), await board.connect());
    await compare("The first command after connecting; ControlMaster", 12, ours, peer, { before: reconnect });
    const fresh = () => byPeer(settings, [], UPTIME);
    await compare("Connecting and the first command; a fresh `ssh`", 12, ours, fresh, {
      before: () => board.disconnect(),
    });
  } finally {
    master.kill();
    await board.disconnect();
  }
}

async function flood(name: string, settings: SshSettings, megabytes: number) {
  const text = `dd if=/dev/zero bs=1048576 count=${megabytes} 2>/dev/null`;
  const board = new Board(settings, environment);
  const stalls = monitorEventLoopDelay({ resolution: 5 });
  let peak = 0;
  const sampler = setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 20);
  stalls.enable();
  const own = await time(() => byBoardsay(board, text, megabytes * MB)).finally(() => board.disconnect());
  stalls.disable();
  clearInterval(sampler);
  const other = await time(() => byPeer(settings, [], text, megabytes * MB));
  const cells = [own / 1000, other / 1000, own / other].map((value) => value.toFixed(2));
  console.log(
    `| ${megabytes} MB, ${name} | ${cells.join(" | ")} | ${Math.round(stalls.max / 1e6)} | ${Math.round(peak / MB)} |`,
  );
}

async function main() {
  const [qemu, sshd] = await Promise.all([startBoard(), startSshd()]);
  try {
    await latency(qemu.ssh);
    console.log(`\nBefore the large outputs, the process holds ${Math.round(process.memoryUsage.rss() / MB)} MB.\n`);
    console.log("| Output | Boardsay, s | OpenSSH, s | Ratio | Longest stall, ms | Peak memory, MB |");
    console.log("|---|---|---|---|---|---|");
    await flood("emulated board", qemu.ssh, 100);
    await flood("OpenSSH on loopback", sshd.settings, 100);
    await flood("OpenSSH on loopback", sshd.settings, 1000);
  } finally {
    await Promise.all([qemu.stop(), sshd.stop()]);
    environment.remove();
  }
}

void main();
