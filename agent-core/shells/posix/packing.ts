import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import type { Exchange } from "./exchange";
import { sendData } from "./send-data";

/** How a piece of input travels to this board, over this line. */
export interface Packing {
  /** Shell code that prints the bytes of the packed text in `_Y`. */
  unpack: string;
  /** `check` succeeds if `_Y` is `text`. It is absent where the board has no program to tell. */
  pack(piece: Buffer): { text: string; check?: string };
}

const WORK = { workMs: 2500 };
/** What a tty acts on, what printf does, and what could hide the end of a data line from a prompt. */
const UNSAFE = /^-|[\x00-\x1f\x7f\\%~#`]/g;
const UNSAFE_IN_SEVEN_BITS = /^-|[^ -}]|[\\%#`]/g;
const SHORT: Record<string, string> = {
  "\b": "\\b",
  "\t": "\\t",
  "\n": "\\n",
  "\v": "\\v",
  "\f": "\\f",
  "\r": "\\r",
  "\\": "\\\\",
  "%": "%%",
};

/** A printf format that prints these bytes. In eight bits it is a quarter longer than random bytes, base64 a third. */
function asFormat(bytes: Buffer, eightBits: boolean): string {
  const text = bytes.toString("latin1");
  return text.replace(eightBits ? UNSAFE : UNSAFE_IN_SEVEN_BITS, (byte, at: number) => {
    const digits = /[0-7]/.test(text.charAt(at + 1)) ? 3 : 1;
    return SHORT[byte] ?? `\\${byte.charCodeAt(0).toString(8).padStart(digits, "0")}`;
  });
}

export async function findPacking(exchange: Exchange): Promise<Packing> {
  const works = async (test: string): Promise<boolean> => (await exchange.ask(`${test}&&_r=y`, WORK)) === "y";
  const gzip = await works(`printf '${asFormat(gzipSync(""), false)}'|gzip -d`);
  const md5 = !gzip && (await works("case $(echo|md5sum) in 68b3*);;*)false;esac"));
  if (!gzip && !md5) return { unpack: 'printf "$_Y"', pack: (piece) => ({ text: asFormat(piece, false) }) };

  const eightBits = await passesEightBits(exchange);
  const base64 = !eightBits && (await works('[ "$(echo YQo=|base64 -d)" = a ]'));
  const unpack = `${base64 ? 'echo "$_Y"|base64 -d' : 'printf "$_Y"'}${gzip ? "|gzip -d" : ""}`;
  return {
    unpack,
    pack(piece) {
      const packed = gzip ? gzipSync(piece) : piece;
      const sum = createHash("md5").update(piece).digest("hex").slice(0, 16);
      return {
        text: base64 ? packed.toString("base64") : asFormat(packed, eightBits),
        check: gzip ? '[ "$_Y" ]&&_O >/dev/null' : `case $(_O|md5sum) in ${sum}*);;*)false;esac`,
      };
    },
  };
}

/** The settings do not know of a console server or a tty that strips the top bit, so it is tried. */
async function passesEightBits(exchange: Exchange): Promise<boolean> {
  for (let tries = 0; tries < 3; tries++) {
    await sendData(exchange, "\xa9\xfe");
    if ((await exchange.ask("case $_V in *$(printf '\\251\\376'))_r=y;esac;_V=")) === "y") return true;
  }
  return false;
}
