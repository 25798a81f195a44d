import { isUtf8 } from "node:buffer";
import { readings, withoutOneLine } from "./kernel-lines";

/**
 * Ends every line that is not meant for the prompt. Whatever part of such a line reaches a prompt all the same is a
 * syntax error there, inside either kind of quote or none, so no part of it runs.
 */
export const SYNTAX_ERROR = `;;';;";;`;

export const OPEN = "\x1e";
const BETWEEN = "\x1d";
/** Doubled, so that the end of a damaged reply still shows. */
const CLOSE = "\x1f\x1f";
const SEARCHED_BYTES = 2048;

/** A request as the board reads it: a comment to any prompt, then the length, the text twice, and a syntax error. */
export function requestFrame(id: number, code: string): string {
  const text = `${id} ${code}`;
  return `#~${text.length}~${text}~${text}~${SYNTAX_ERROR}\n`;
}

/** Text for the board to add to `_V`, unchecked and unanswered. */
export function dataLine(text: string): string {
  return `#~+~${text}~~${SYNTAX_ERROR}\n`;
}

/** A request or a data line may hold any words, those of a boot log too. */
export function withoutEchoes(heard: string): string {
  return heard.replace(/#~[\d+]+~[^\n]*?~;;';;";;/g, "");
}

/** As a printf format. */
export function octal(bytes: string): string {
  return bytes.replace(/[^]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`);
}

/** Quotes a command as a printf format, in printable ASCII with nothing that a frame, a tty or a prompt acts on. */
export function encodeCommand(text: string): string {
  const bytes = Buffer.from(text).toString("latin1");
  return `'${bytes.replace(/[^ -}]|['"`\\#!%]/g, octal)}'`;
}

export interface Reply {
  /** A request's id, or "nak" for a damaged request, "hi" and "bye" as the loop starts and ends. */
  id: string;
  text: string;
  /** The reply as it left the board. */
  wire: string;
}

/** The whole replies in `heard`: those whose length and two copies agree, once kernel lines are taken out. */
export function repliesIn(heard: string): Reply[] {
  const replies: Reply[] = [];
  for (const reading of readings(heard)) {
    for (const { index } of reading.matchAll(/\x1e\d+\x1d/g)) {
      const reply = replyAt(reading.slice(index, index + SEARCHED_BYTES));
      if (reply && !replies.some(({ wire }) => wire === reply.wire)) replies.push(reply);
    }
  }
  return replies;
}

/** A slower search of the last reply in `heard`, which also takes out one kernel line that has no timestamp. */
export function repairedReply(heard: string): Reply | undefined {
  for (const reading of readings(heard.slice(-SEARCHED_BYTES))) {
    const start = reading.lastIndexOf(OPEN);
    for (const repaired of start < 0 ? [] : withoutOneLine(reading.slice(start))) {
      const reply = replyAt(repaired);
      if (reply) return reply;
    }
  }
  return undefined;
}

/** How many replies have ended in `heard`, whole or damaged. */
export function endsIn(heard: string): number {
  return heard.match(/\x1f\r?\n/g)?.length ?? 0;
}

export function afterLastReply(heard: string): string {
  return heard.slice(heard.lastIndexOf("\x1f") + 1).replace(/^\r?\n/, "");
}

function replyAt(text: string): Reply | undefined {
  const [header, length] = /^\x1e(\d+)\x1d/.exec(text) ?? [];
  if (!header) return undefined;
  for (let end = text.indexOf(CLOSE); end >= 0; end = text.indexOf(CLOSE, end + 1)) {
    const body = text.slice(header.length, end);
    const copy = body.slice(0, body.length >> 1);
    if (body !== copy + BETWEEN + copy) continue;
    // A tty usually sends LF as CR LF. The length tells whether this one did.
    const content = [copy.replaceAll("\r\n", "\n"), copy].find((bytes) => hasLength(bytes, Number(length)));
    const [, id, rest] = /^(\w+) (.*)$/s.exec(content ?? "") ?? [];
    if (id !== undefined && rest !== undefined) return { id, text: rest, wire: header + body + CLOSE };
  }
  return undefined;
}

/** Some builds of BusyBox count characters, whatever the locale. */
function hasLength(text: string, length: number): boolean {
  if (text.length === length) return true;
  const bytes = Buffer.from(text, "latin1");
  return isUtf8(bytes) && [...bytes.toString()].length === length;
}
