import { Backoff } from "../backoff";
import {
  afterLastReply,
  dataLine,
  endsIn,
  repairedReply,
  OPEN,
  type Reply,
  repliesIn,
  requestFrame,
  withoutEchoes,
} from "./frames";
import { linesAmong, stampedLines } from "./kernel-lines";
import { isGarbage, lastLine, showsRestart } from "./screen";
import { questionIn, waitingFor } from "./prompts";
import type { Terminal } from "../terminal";

/** The loop on the board no longer answers. What the board said last is left in `terminal.heard`. */
export class LoopGone extends Error {
  constructor(readonly why: "restart" | "logout" | "question" | "left" | "silence") {
    super(why);
  }
}

/** The request ran, but its reply is too long to pass this line whole. The board keeps it in `_u`. */
export class ReplyLost extends Error {}

export interface Expectation {
  /** How long the board may be silent while it works. */
  workMs?: number;
  /** How many bytes the request may print before its reply. */
  bytes?: number;
  /** The reply may hold output, and so be long. */
  long?: boolean;
}

const ANSWER_MS = 400;
const SILENCE_MS = 8000;
/** A board whose tty still echoes is alive, and only slow to answer. */
const BUSY_MS = 60_000;
/** A starved board may take in no more than a hundred bytes a second. */
export const STARVED_MS_PER_BYTE = 10;
const LONG_FRAME = 400;
const TRIES_AT_ONE_SIZE = 3;
const MOST_TRIES = 60;
/** The longest code that one frame holds. Each step down is for a line that let no frame of the last size through. */
const CODE_LENGTHS = [900, 450, 225, 112, 56, 32];
const SHORTEST_CODE = 32;
/** Fewer bytes could be in a frame by chance. */
const SHORTEST_TORN_ECHO = 12;
const CLEAN_FRAMES = 8;
/** Ctrl-Q undoes a byte damaged into XOFF. Ctrl-U drops a frame that lost its newline. */
const RESET = "\x11\x15";

/** Has the loop on the board evaluate shell code, each piece whole and exactly once. */
export class Exchange {
  /** Takes the lines that the board says between and inside our frames. */
  onConsole: (line: string) => void = () => undefined;
  /** Whether the request in progress has been sent in its final form, and so may have run. */
  committed = false;
  private id = 0;
  private readonly size = new Backoff(CODE_LENGTHS.length - 1, CLEAN_FRAMES);

  constructor(readonly terminal: Terminal) {}

  private get longest(): number {
    return CODE_LENGTHS[this.size.level]!;
  }

  async ask(code: string, expectation: Expectation = {}): Promise<string> {
    return (await this.askAndHear(code, expectation)).text;
  }

  /** Also returns what the code printed, unchecked, from its first record separator on. */
  async askAndHear(code: string, expectation: Expectation): Promise<{ text: string; printed: string }> {
    for (;;) {
      this.committed = false;
      const short = code.length > this.longest ? await this.stage(code) : code;
      this.committed = true;
      const answer = await this.attempt(short, expectation);
      if (answer) return answer;
    }
  }

  /** Sends long code in pieces, and returns the short code that evaluates it. */
  private async stage(code: string): Promise<string> {
    for (let at = 0; at < code.length;) {
      const piece = code.slice(at, at + this.longest);
      const sent = await this.attempt(`_C=${at > 0 ? "$_C" : ""}'${piece.replaceAll("'", `'\\''`)}'`, {});
      if (sent) at += piece.length;
    }
    this.committed = false;
    return 'eval "$_C"';
  }

  /** Returns nothing where the code surely did not run, because frames of its size do not get through. */
  private async attempt(
    code: string,
    expectation: Expectation,
  ): Promise<{ text: string; printed: string } | undefined> {
    const shrinks = code.length > SHORTEST_CODE && this.longest > SHORTEST_CODE;
    const first = await this.repeat(code, expectation, shrinks || expectation.long ? TRIES_AT_ONE_SIZE : MOST_TRIES);
    if (first) return first;
    if (!shrinks && !expectation.long) throw new LoopGone("silence");
    // Frames arrive in order, so once a later one is answered, this one has either run or never will.
    const id = String(this.id);
    const last = await this.repeat("_u=$_q _r=$_p", {}, MOST_TRIES);
    if (!last) throw new LoopGone("silence");
    if (last.text !== id) {
      do this.size.failed();
      while (this.longest >= code.length && this.longest > SHORTEST_CODE);
      return undefined;
    }
    if (expectation.long) throw new ReplyLost();
    return this.attempt("_r=$_u", {});
  }

  private async repeat(
    code: string,
    { workMs = 0, bytes = 0 }: Expectation,
    tries: number,
  ): Promise<{ text: string; printed: string } | undefined> {
    const { terminal } = this;
    const id = String(++this.id);
    const frame = requestFrame(this.id, code);
    const notice = frame.length > LONG_FRAME ? dataLine("") : "";
    const ours: string[] = [];
    let all = "";
    let lastSign = performance.now();
    let [lastEcho, busy] = [0, false];
    for (let attempt = 0; attempt < tries; attempt++) {
      await terminal.send((attempt === 0 ? "" : RESET) + notice + frame);
      for (const line of [notice, frame]) if (line) ours.push(line.replace("\n", "\r\n"));
      const quietMs = ANSWER_MS * (busy ? 6 : Math.min(attempt + 1, 3)) + workMs + terminal.wireMs(frame.length);
      const reply = await this.hear(
        id,
        quietMs + terminal.wireMs(2 * bytes + 1200) + (notice ? STARVED_MS_PER_BYTE * frame.length : 0),
        quietMs,
      );
      const tail = afterLastReply(terminal.heard);
      if (reply && attempt === 0) {
        terminal.noteArrival(frame);
        this.size.passed(1);
      }
      if (reply) return this.accept(reply, all + terminal.take(terminal.heard.length - tail.length), ours, bytes > 0);

      const why = whyGone(terminal.heard);
      const gone = why === "question" && isTornEcho(terminal.heard, notice + frame) ? undefined : why;
      if (endsIn(terminal.heard) > 0) lastSign = performance.now();
      // Sending a whole frame again in haste would only add to a slow board's work.
      busy = endsIn(terminal.heard) === 0 && terminal.heard.includes(frame.trimEnd());
      if (terminal.heard.includes("#~")) lastEcho = performance.now();
      const [sinceSign, sinceEcho] = [performance.now() - lastSign, performance.now() - Math.max(lastSign, lastEcho)];
      if (gone || sinceEcho > SILENCE_MS + workMs || sinceSign > BUSY_MS + workMs) {
        for (const line of stampedLines(tail).slice(0, 100)) this.onConsole(line);
        terminal.heard = tail;
        throw new LoopGone(gone ?? "silence");
      }
      if (terminal.echoes) terminal.noteEcho(frame, terminal.heard.replace(/\x1e[^\x1f]*\x1f*/g, ""));
      else if (attempt === 2) terminal.slowDown();
      all += terminal.take();
    }
    if (bytes === 0) for (const line of linesAmong(all, ours)) this.onConsole(line);
    return undefined;
  }

  /** Waits for the reply, or for a sign that it will not come: a refusal, or the end of a damaged one. */
  private async hear(id: string, maxMs: number, quietMs: number): Promise<Reply | undefined> {
    const { terminal } = this;
    let ends = 0;
    const look = (heard: string): Reply | "failed" | undefined => {
      if (endsIn(heard) === ends) return undefined;
      ends = endsIn(heard);
      const replies = repliesIn(heard);
      const damaged = ends > replies.length;
      const reply = replies.find((one) => one.id === id) ?? (damaged ? repairedReply(heard) : undefined);
      if (reply?.id === id) return reply;
      return damaged || replies.some((one) => one.id === "nak" || one.id === "bye") ? "failed" : undefined;
    };
    let found = await terminal.until(look, maxMs, quietMs);
    // The failure may belong to an earlier frame, with this reply close behind.
    if (found === "failed") {
      found = await terminal.until((heard) => look(heard) ?? false, maxMs, 20 + terminal.wireMs(32));
    }
    return typeof found === "object" ? found : repliesIn(terminal.heard).find((one) => one.id === id);
  }

  private accept(reply: Reply, heard: string, frames: string[], prints: boolean): { text: string; printed: string } {
    // What the code printed is the caller's to check, and to search for kernel lines.
    const start = prints ? heard.indexOf(OPEN + OPEN) : -1;
    const end = heard.lastIndexOf(reply.wire.slice(0, 8));
    const printed = start < 0 ? "" : heard.slice(start + 2, end > start ? end : undefined);
    const around = start < 0 ? heard : heard.slice(0, start) + heard.slice(start + 2 + printed.length);
    if (!prints || start >= 0) {
      for (const line of linesAmong(around, [...frames, `${reply.wire}\r\n`])) this.onConsole(line);
    }
    return { text: reply.text, printed };
  }
}

/** Only what follows the last reply counts: output may well hold the words of a boot log. */
export function whyGone(heard: string): LoopGone["why"] | undefined {
  const tail = withoutEchoes(afterLastReply(heard));
  if (showsRestart(tail)) return "restart";
  if (waitingFor(tail) === "login") return "logout";
  if (repliesIn(heard).some(({ id }) => id === "bye")) return "left";
  // The rest of a damaged reply is output, whatever it says.
  if (/[\x1c-\x1e]/.test(tail)) return undefined;
  // A frame that is sent again would answer it.
  if (questionIn(tail) !== undefined) return "question";
  return waitingFor(tail) === "prompt" && /[#$%>] $/.test(lastLine(tail)) && !isGarbage(tail) ? "left" : undefined;
}

/** A UART that drops input leaves pieces of a frame on the line, and their words may read like a question. */
function isTornEcho(heard: string, sent: string): boolean {
  const echo = afterLastReply(heard).replace(/\r|\x08 \x08/g, "");
  let at = 0;
  for (const byte of echo) if ((at = sent.indexOf(byte, at) + 1) === 0) return false;
  return echo.length >= SHORTEST_TORN_ECHO;
}
