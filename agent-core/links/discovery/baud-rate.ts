import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { boardsayError } from "../../errors/error";
import { explainOpenFailure } from "../serial/errors";
import { refuseIfHeld } from "../serial/owner";

/**
 * The likeliest first. Rockchip uses 1500000, MediaTek 921600, and the ESP8266's boot ROM 74880. 1000000 is left out,
 * since digits that are sent at 921600 read as text there too.
 */
export const BAUD_RATES = [115200, 1500000, 921600, 9600, 57600, 38400, 19200, 230400, 460800, 2000000, 74880];

const DWELL_MS = 350;
/** This many bytes with no text in them rule a rate out at once, which matters while a boot log flies by. */
const ENOUGH_BYTES = 256;
const KEPT_BYTES = 4096;
const TEXT = /[ -~\r\n\t\x1b\p{Script=Han}\u3000-\u303f\uff00-\uff5e]{24,}/gu;

/** At a wrong rate some bytes are printable too, but they make no long run with words and line ends in it. */
export function readsAsText(bytes: Buffer): boolean {
  const runs = bytes.toString().match(TEXT) ?? [];
  return runs.some((run) => /[\p{L}\p{N}]{2}.*[\r\n]/u.test(run) && new Set(run).size >= 5);
}

/**
 * Tries the usual rates in turn, until what the board prints reads as text or the signal aborts. It sends nothing: at a
 * wrong rate a key arrives as other keys, or as a break, after which Linux takes the next for a SysRq command.
 */
export async function listenForBaudRate(
  path: string,
  workspace: string,
  signal: AbortSignal,
  onTry?: (baudRate: number, bytesSoFar: number) => void,
): Promise<{ baudRate?: number; bytes: number }> {
  const { SerialPort } = await import("serialport");
  const device = process.platform === "win32" ? path : resolve(workspace, path);
  await refuseIfHeld(device);
  // The port stays open throughout, since some boards are reset each time that it opens.
  const port = new SerialPort({ path: device, baudRate: BAUD_RATES[0]!, autoOpen: false });
  await promisify(port.open.bind(port))().catch(async (error: unknown) => {
    throw await explainOpenFailure(device, error);
  });
  let bytes = 0;
  let chunks: Buffer[] = [];
  port.on("data", (chunk: Buffer) => void ((bytes += chunk.length), chunks.push(chunk))).on("error", () => undefined);

  // A board that prints a line a second needs several turns to be known by.
  const heard = new Map<number, Buffer>();
  async function fits(baudRate: number): Promise<boolean> {
    const refused = await new Promise((done) => port.update({ baudRate }, done));
    // Not every adapter can do every rate.
    if (refused) return sleep(20, false);
    // What is still on its way was read at the rate before.
    await new Promise((done) => port.flush(done));
    await sleep(30);
    chunks = [];
    onTry?.(baudRate, bytes);
    const until = performance.now() + DWELL_MS;
    let fresh = Buffer.alloc(0);
    while (performance.now() < until && fresh.length < ENOUGH_BYTES && !signal.aborted) {
      await sleep(20);
      fresh = Buffer.concat(chunks);
    }
    const all = Buffer.concat([heard.get(baudRate) ?? Buffer.alloc(0), fresh]).subarray(-KEPT_BYTES);
    heard.set(baudRate, all);
    return readsAsText(all);
  }

  try {
    for (let turn = 0; !signal.aborted; turn++) {
      if (!port.isOpen) throw boardsayError("serial.missing", device);
      // While all is silent the likeliest rate has every other turn, so that a short boot log is not missed.
      const baudRate = BAUD_RATES[turn % BAUD_RATES.length]!;
      if (await fits(baudRate)) return { baudRate, bytes };
      if (bytes === 0 && (await fits(BAUD_RATES[0]!))) return { baudRate: BAUD_RATES[0], bytes };
    }
    return { bytes };
  } finally {
    await new Promise((done) => port.close(done));
  }
}
