import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

/**
 * What a UART at one rate receives of bytes sent 8N1 at another: it waits for a falling edge, and samples the middle
 * of each bit. Drivers differ in whether they pass on a byte that had no stop bit.
 */
export function receivedAt(text: Buffer, sent: number, listening: number, keepsBadFrames = true) {
  const bits = [1, ...[...text].flatMap((byte) => [0, ...Array.from({ length: 8 }, (_, at) => (byte >> at) & 1), 1])];
  const levelAt = (time: number) => bits[Math.floor(time)] ?? 1;
  const step = sent / listening;
  const bytes: number[] = [];
  for (let edge = 1; edge < bits.length; edge++) {
    if (bits[edge - 1] === 0 || bits[edge] === 1 || levelAt(edge + step / 2) === 1) continue;
    let byte = 0;
    for (let at = 0; at < 8; at++) byte |= levelAt(edge + (at + 1.5) * step) << at;
    if (keepsBadFrames || levelAt(edge + 9.5 * step) === 1) bytes.push(byte);
    edge = Math.floor(edge + 9.5 * step);
  }
  return Buffer.from(bytes);
}

/** A pty has no speed of its own. Behind this one, a board prints over and over, garbled as the pty's setting would. */
export async function startStandInUart(text: string, baudRate: number) {
  const folder = await mkdtemp(join(tmpdir(), "boardsay-uart-"));
  const path = join(folder, "tty");
  const socat = spawn("socat", ["STDIO", `PTY,link=${path},rawer`], { stdio: ["pipe", "pipe", "ignore"] });
  const exited = once(socat, "exit");
  let [received, printing] = ["", true];
  socat.stdout.on("data", (chunk) => (received += chunk));
  while (!existsSync(path)) await sleep(10);
  const speed = async () => Number((await promisify(execFile)("stty", ["-F", path, "speed"])).stdout);
  const printed = (async () => {
    // The speed may change before a piece is written, so each is too short to tell a rate by.
    for (let at = 0; printing; at = (at + 16) % text.length) {
      const listening = await speed().catch(() => 0);
      if (listening) socat.stdin.write(receivedAt(Buffer.from(text.repeat(2).slice(at, at + 16)), baudRate, listening));
      await sleep(10);
    }
  })();
  return {
    path,
    received: () => received,
    async stop() {
      printing = false;
      await printed;
      socat.kill();
      await exited;
      await rm(folder, { recursive: true, force: true });
    },
  };
}
