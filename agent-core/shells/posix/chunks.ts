import { createHash } from "node:crypto";
import { gunzipSync } from "node:zlib";
import { PATIENCE_SECONDS } from "./board-loop";
import type { Exchange } from "./exchange";
import { linesAmong, readings, stampedLines, withoutOneLine } from "./kernel-lines";
import { LineVotes } from "./line-votes";

/** A shell variable cannot hold NUL, so a chunk is kept as text, in lines of one length. */
const ENCODERS = [
  { name: "base64", pipe: "base64" },
  { name: "hex", pipe: "xxd -p" },
  { name: "hex", pipe: "od -An -v -tx1|tr -d ' '" },
  // hexdump fills its last line with spaces.
  { name: "hex", pipe: String.raw`hexdump -ve '32/1 "%02x" "\n"'|{ while read _x;do echo $_x;done;}` },
] as const;

/** Each prints the bytes of the text in `_v`. */
const DECODERS = {
  base64: ['echo "$_v"|base64 -d'],
  hex: ['echo "$_v"|xxd -r -p', String.raw`printf "$(printf %s $_v|sed 's/../\\x&/g')"`],
};

/** Lines that repeat, a NUL, the top bit and a short last line: each trips up some build of one of these programs. */
const SAMPLE = {
  code: String.raw`printf '%070d\0\377\n' 0`,
  bytes: Buffer.from(`${"0".repeat(70)}\0\xff\n`, "latin1"),
};

export interface Tools {
  encoder: (typeof ENCODERS)[number];
  /** Absent where the board cannot turn its text back into bytes. */
  decoder?: string;
  check: "gzip" | "md5sum" | "none";
}

export interface Chunk {
  bytes: string;
  /** False where repair gave up. `bytes` is then what could be saved, perhaps nothing. */
  exact: boolean;
}

const WORK_MS = 2500;
const MOST_IDLE_PASSES = 12;

/** Returns nothing for a board that has no dd, or no way to turn bytes into text. */
export async function findTools(exchange: Exchange): Promise<Tools | undefined> {
  const works = async (test: string): Promise<boolean> =>
    (await exchange.ask(`${test}&&_r=y`, { workMs: WORK_MS })) === "y";
  // Most boards have all of these, and one pipeline proves it.
  if (await works("case $(echo YQo=|dd|base64 -d|gzip|base64) in H4sI*);;*)false;esac")) {
    return { encoder: ENCODERS[0], decoder: DECODERS.base64[0], check: "gzip" };
  }
  if (!(await works('[ "$(echo a|dd)" = a ]'))) return undefined;
  for (const encoder of ENCODERS) {
    const text = SAMPLE.bytes.toString(encoder.name);
    // The lines, joined, are the sample's text, and nothing but line ends stands between them.
    const lines = `_v=$(${SAMPLE.code}|${encoder.pipe});set -- $_v`;
    if (!(await works(`${lines};[ "$(printf %s $_v)" = ${text} ]&&[ $((\${#_v}-$#+1)) = ${text.length} ]`))) continue;
    let decoder: string | undefined;
    for (const code of DECODERS[encoder.name])
      decoder ??= (await works(`[ "$(${code}|${encoder.pipe})" = "$_v" ]`)) ? code : undefined;
    if (await works('[ "$(echo a|gzip|gzip -d)" = a ]')) return { encoder, decoder, check: "gzip" };
    const check = (await works("case $(echo|md5sum) in 68b3*);;*)false;esac")) ? "md5sum" : "none";
    return { encoder, decoder, check };
  }
  return undefined;
}

/** As much as the wire carries in two and a half seconds, which bounds the wait for a stop. */
export function chunkBytes(exchange: Exchange): number {
  return Math.max(512, Math.min(32_768, Math.floor(exchange.terminal.link.bytesPerSecond * 2.5)));
}

/**
 * Fetches what the shell code `source` prints. The board keeps it in `_v`, and first sends it as it is, which costs
 * the wire least. If that arrives damaged, or the line cannot carry it, it is fetched as numbered lines of text.
 */
export async function fetchChunk(exchange: Exchange, tools: Tools, source: string, stop: AbortSignal): Promise<Chunk> {
  const { encoder, decoder, check } = tools;
  const raw = decoder !== undefined && check !== "none" && exchange.terminal.link.carriesBinary;
  const code = [
    `_v=$(${source}${check === "gzip" ? "|gzip" : ""}|${encoder.pipe})`,
    `set -- $_v;_r="$# \${#1} \${#_v} \${_v##*[!=]}"`,
    check === "md5sum" && '_r="$_r $(printf %s $_v|md5sum)"',
    raw && `${patience(exchange)};printf '\\36\\36';${decoder}`,
  ];
  const bytes = raw ? chunkBytes(exchange) : 0;
  const { text, printed } = await exchange.askAndHear(code.filter(Boolean).join(";"), { workMs: WORK_MS, bytes });
  const [count = "", width = "", length = "", padding = "", md5] = text.split(" ");
  const votes = new LineVotes(Number(count), Number(width), Number(length) - Math.max(0, Number(count) - 1));

  const open = (packed: Buffer): string | undefined => {
    if (check === "gzip") return gunzip(packed);
    const sum = createHash("md5").update(packed.toString(encoder.name)).digest("hex");
    return sum === md5 || (check === "none" && votes.unconfirmed().length === 0)
      ? packed.toString("latin1")
      : undefined;
  };
  const done = (packed: Buffer, content: string): Chunk => {
    const sent = packed.toString("latin1").replaceAll("\n", "\r\n");
    if (printed !== sent && printed.length > packed.length) {
      for (const line of linesAmong(`\x1e\x1e${printed}`, [`\x1e\x1e${sent}`])) exchange.onConsole(line);
    }
    return { bytes: content, exact: true };
  };

  const size = encoder.name === "hex" ? votes.characters / 2 : (votes.characters / 4) * 3 - padding.length;
  for (const packed of raw ? repairs(printed, size) : []) {
    const content = open(packed);
    if (content !== undefined) return done(packed, content);
  }
  for (let idle = 0; idle < MOST_IDLE_PASSES && !stop.aborted;) {
    const joined = votes.joined();
    const packed = Buffer.from(joined ?? "", encoder.name);
    const content = joined === undefined ? undefined : open(packed);
    if (content !== undefined) return done(packed, content);
    idle = (await fetchLines(exchange, votes)) ? 0 : idle + 1;
  }
  return { bytes: "", exact: false };
}

/** What the board may have sent, given that it was `size` bytes before the tty and the kernel added theirs. */
function* repairs(printed: string, size: number): Generator<Buffer> {
  for (const reading of readings(printed)) {
    for (const undo of [(text: string) => text.replaceAll("\r\n", "\n"), (text: string) => text]) {
      const excess = undo(reading).length - size;
      // More may follow than was asked for, if the reply after it was damaged.
      if (excess >= 0) yield Buffer.from(undo(reading).slice(0, size), "latin1");
      for (const length of excess > 0 ? [excess, excess + 1, excess + 2] : []) {
        for (const repaired of withoutOneLine(reading, length)) {
          if (undo(repaired).length === size) yield Buffer.from(undo(repaired), "latin1");
        }
      }
    }
  }
}

/** Asks for the lines that are most in doubt. Returns whether that settled any. */
async function fetchLines(exchange: Exchange, votes: LineVotes): Promise<boolean> {
  const before = votes.doubt();
  const bytes = chunkBytes(exchange);
  const pattern = votes.wanted(Math.floor(bytes / 90));
  const code =
    `${patience(exchange)};printf '\\36\\36';_x=0;for _y in $_v;do ` +
    `case $((_x+=1)) in ${pattern})printf '\\35%s,%s,%s\\34' $_x $_y $_x;esac;done`;
  const { printed } = await exchange.askAndHear(code, { workMs: WORK_MS, bytes });
  const others = votes.hear(printed);
  for (const line of [...stampedLines(printed), ...others]) exchange.onConsole(line);
  return votes.doubt() < before;
}

/** The board may finish writing long before the host has heard it all. */
function patience(exchange: Exchange): string {
  return `_w=${PATIENCE_SECONDS + Math.ceil(exchange.terminal.wireMs(2 * chunkBytes(exchange)) / 1000)}`;
}

function gunzip(packed: Buffer): string | undefined {
  try {
    return gunzipSync(packed, { maxOutputLength: 1 << 20 }).toString("latin1");
  } catch {
    return undefined;
  }
}
