import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const BURST_GAP_MS = 50;

/** Chances are for each byte. */
export interface Noise {
  drop?: number;
  flip?: number;
  /** The line stalls for up to 150 ms. */
  delay?: number;
  /** A kernel line lands in what the board sends, with a timestamp or without. */
  stamped?: number;
  bare?: number;
  /** The board empties its receive FIFO every 10 ms, and bytes beyond this many in that time are lost. */
  fifo?: number;
  /** Change each write of the host, or each read from the board, as Latin-1 text. */
  toBoard?: (text: string) => string;
  fromBoard?: (text: string) => string;
}

export function seededRandom(seed: number) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    const mixed = Math.imul(seed ^ (seed >>> 15), seed | 1);
    const spread = mixed ^ (mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61));
    return ((spread ^ (spread >>> 14)) >>> 0) / 2 ** 32;
  };
}

export function seededBytes(length: number, seed = 1) {
  const random = seededRandom(seed);
  return Buffer.from(Array.from({ length }, () => random() * 256));
}

/**
 * Stands in for the wire of a UART, which a pty is not: it carries bytes between `device` and a new pty at `path`,
 * no faster than the baud rate, in small pieces, and with whatever `noise` is set at the time.
 */
export async function startRelay(device: string, { baudRate = 115200, seed = 1 } = {}) {
  const folder = await mkdtemp(join(tmpdir(), "boardsay-relay-"));
  const path = join(folder, "tty");
  const socat = (address: string) => spawn("socat", ["STDIO", address], { stdio: ["pipe", "pipe", "ignore"] });
  const [board, host] = [socat(`OPEN:${device},rawer,noctty`), socat(`PTY,link=${path},rawer`)];
  const msPerByte = 10_000 / baudRate;
  const relay = {
    path,
    noise: {} as Noise,
    counts: { dropped: 0, flipped: 0, delays: 0 },
    kernelLines: [] as string[],
    /** Everything that the host has sent, before any noise. */
    sent: "",
    /** What has come out of the wire at either end, a burst to an entry. */
    traffic: [] as { at: number; toBoard: boolean; text: string }[],
    /** The traffic since `from`, a time by `performance.now()`, for a person to read. */
    transcript(from: number) {
      return relay.traffic
        .filter(({ at }) => at >= from)
        .map(({ at, toBoard, text }) => {
          const short = text.length > 200 ? `${text.slice(0, 100)}…(${text.length} bytes)…${text.slice(-80)}` : text;
          return `${(at - from).toFixed(0).padStart(6)} ms ${toBoard ? ">" : "<"} ${JSON.stringify(short)}`;
        });
    },
    async stop() {
      for (const child of [board, host]) child.kill();
      await rm(folder, { recursive: true, force: true });
    },
  };

  function carry(from: typeof board, to: typeof board, random: () => number) {
    const toBoard = to === board;
    let queue: number[] = [];
    let clock = 0;
    let fifo = { period: -1, filled: 0 };
    const happens = (chance = 0) => chance > 0 && random() < chance;

    function damage(byte: number): number[] {
      const { noise, counts } = relay;
      const period = Math.floor(clock / 10);
      fifo = { period, filled: period === fifo.period ? fifo.filled + 1 : 1 };
      if (happens(noise.drop) || (toBoard && fifo.filled > (noise.fifo ?? Infinity))) {
        counts.dropped++;
        return [];
      }
      if (happens(noise.flip)) {
        counts.flipped++;
        return [byte ^ (1 << Math.floor(random() * 8))];
      }
      if (happens(noise.delay)) {
        counts.delays++;
        clock += random() * 150;
      }
      const stamp = !toBoard && happens(noise.stamped) ? `[ ${(1000 + random() * 999).toFixed(6)}] ` : undefined;
      if (stamp === undefined && (toBoard || !happens(noise.bare))) return [byte];
      const line = `${stamp ?? ""}usb 1-1: relay message ${relay.kernelLines.length}`;
      relay.kernelLines.push(line);
      return [...Buffer.from(`${line}\r\n`), byte];
    }

    let burst = { at: 0, toBoard, text: "" };
    let lastAt = -Infinity;
    function record(text: string) {
      if (!text) return;
      const now = performance.now();
      if (now - lastAt > BURST_GAP_MS || (toBoard && burst.text.endsWith("\n")) || /\x1f\r\n$/.test(burst.text))
        relay.traffic.push((burst = { at: now, toBoard, text: "" }));
      burst.text += text;
      lastAt = now;
    }

    function tick() {
      const due: number[] = [];
      let taken = 0;
      for (const now = performance.now(); taken < queue.length && clock + msPerByte <= now; clock += msPerByte) {
        due.push(...damage(queue[taken++]));
      }
      queue = queue.slice(taken);
      to.stdin.write(Buffer.from(due));
      record(Buffer.from(due).toString("latin1"));
      if (queue.length < 4096) from.stdout.resume();
      if (queue.length > 0) setTimeout(tick, 1);
    }

    to.stdin.on("error", () => {});
    from.stdout.on("data", (bytes: Buffer) => {
      const text = bytes.toString("latin1");
      if (toBoard) relay.sent += text;
      const changed = (toBoard ? relay.noise.toBoard : relay.noise.fromBoard)?.(text) ?? text;
      if (changed && queue.length === 0) {
        clock = performance.now();
        setTimeout(tick, 1);
      }
      queue = queue.concat([...Buffer.from(changed, "latin1")]);
      if (queue.length >= 4096) from.stdout.pause();
    });
  }

  carry(host, board, seededRandom(seed));
  carry(board, host, seededRandom(~seed));
  while (!existsSync(path)) await sleep(10);
  return relay;
}
