import { stripVTControlCharacters } from "node:util";
import { withoutStampedLines } from "./kernel-lines";

const RESTART =
  /reboot: (Restarting|Power down|System halted)|Requesting system (reboot|halt|poweroff)|Kernel panic - |U-Boot (SPL )?20\d\d\.|to stop autoboot|Starting kernel \.\.\.|Booting Linux on |\] Linux version \d|Run \S+ as init process/;
const START_UP_LINE = /^(\[ *\d?\d\.\d+\]|\[ +OK +\]| *Starting )/gm;
const FULL_SCREEN = /\x1b\[\?1049h|(\x1b\[\d+;\d+H[^]*){3}/;
/** A window title, and the padding that terminfo asks for on a VT100: NULs after a sequence, or fish's `$<2>`. */
const UNSEEN = /\x1b\][^\x07\x1b\n]*(\x07|\x1b\\)|(?<=\x1b\[[\d;?]{0,12}[A-Za-z]\x0f?)(\0+|\$<\d+>)/g;
const KEY = /\x1b\[([\d;?>]*)([@-~])|\x1b[()]?[^[]|[^]/gu;
const WIDEST = 500;

export function showsRestart(heard: string): boolean {
  return RESTART.test(heard);
}

export function showsStartUp(heard: string): boolean {
  return (heard.match(START_UP_LINE)?.length ?? 0) >= 3;
}

export function showsFullScreenProgram(heard: string): boolean {
  return FULL_SCREEN.test(heard.slice(-4096));
}

/** At a wrong baud rate, most bytes are control codes or no valid UTF-8. */
export function isGarbage(heard: string): boolean {
  // A getty echoes the control keys that Boardsay presses.
  const text = readable(heard).replace(/[\x01\x05\x0f\x11]/g, "");
  const odd = text.match(/[\x00-\x06\x0e-\x1a\x1c-\x1f\ufffd]/g)?.length ?? 0;
  return odd >= 3 && odd > text.length * 0.3;
}

/** As a person would read it: decoded, without colours. */
export function readable(heard: string): string {
  return stripVTControlCharacters(decoded(heard));
}

/** What stands left of the cursor. */
export function lastLine(heard: string): string {
  const text = decoded(withoutStampedLines(heard.slice(-8192)));
  const { cells, cursor } = draw(text.slice(text.lastIndexOf("\n") + 1));
  return cells.slice(0, cursor).join("");
}

/** The last rows that are not blank, as a screen would show them, without the kernel's lines. */
export function lastRows(heard: string, count: number): string[] {
  const rows = decoded(withoutStampedLines(heard.slice(-8192))).split("\n");
  return rows
    .map((row) => draw(row).cells.join("").trim())
    .filter(Boolean)
    .slice(-count);
}

function decoded(heard: string): string {
  return Buffer.from(heard.slice(-4096), "latin1").toString().replace(UNSEEN, "");
}

/** zsh and fish draw a prompt with cursor moves, and put a second prompt and suggestions right of the cursor. */
function draw(row: string): { cells: string[]; cursor: number } {
  const cells: string[] = [];
  let cursor = 0;
  for (const [key, number, command] of row.matchAll(KEY)) {
    const count = Math.min(Number(number) || 1, WIDEST);
    if (key === "\r") cursor = 0;
    else if (key === "\b") cursor = Math.max(0, cursor - 1);
    else if (command === "D") cursor = Math.max(0, cursor - count);
    else if (command === "C") cursor = Math.min(cursor + count, Math.max(cells.length, WIDEST));
    else if (command === "G") cursor = count - 1;
    else if (command === "H") cells.length = cursor = 0;
    else if (command === "K" || command === "J") cells.length = number === "2" ? 0 : Math.min(cells.length, cursor);
    else if (!/^\p{C}/u.test(key)) cells[cursor++] = key;
    while (cells.length < cursor) cells.push(" ");
  }
  return { cells: Array.from(cells, (cell) => cell ?? " "), cursor };
}
