import type { Terminal } from "../terminal";
import { withoutStampedLines } from "./kernel-lines";
import { lastLine } from "./screen";
import { CLEAR_LINE } from "./typing";

/** What takes the keys on a console, as its echo tells. */
export type LineReader =
  /** It drew its prompt again: bash, BusyBox, zsh, tcsh, fish, or another program with such an editor. */
  | "editor"
  /** It moves its cursor and draws nothing again, as U-Boot does. */
  | "loader"
  /** It echoes and erases by itself, and ignores control keys: BusyBox's getty. */
  | "getty"
  /** It echoes and erases control keys like any other: agetty, or a U-Boot with no line editing. */
  | "getty-or-loader"
  /** The kernel holds the line. Dash, `read`, and a program that reads nothing all look like this. */
  | "tty"
  /** As "tty", and the mark that Boardsay left is still there, so nobody has pressed Enter since. */
  | "marked-prompt"
  | "marked-login"
  | "marked-loop"
  | "unknown";

/** Ctrl-L, a comma and Ctrl-A, on a line that is cleared before and after. No key of these ends a line. */
const PROBE = `${CLEAR_LINE}\x0c,\x01\x05\x15`;
/** Blanks, which a shell ignores. A tty erases a tab with bare backspaces, so clearing the line shows them. */
const MARKS = { prompt: " \t ", login: "  \t ", loop: "   \t " };
const ERASED_MARK = /\^E(?:\x08 \x08){3}\x08+((?:\x08 \x08){1,3})\^L/;
const ECHO_MS = 1500;

/** Presses keys that submit nothing. Their echo is added to `terminal.heard`. */
export async function identifyReader(terminal: Terminal, patience: number): Promise<LineReader> {
  const before = terminal.take();
  try {
    await terminal.send(PROBE, true);
    // An emulator may take a second to notice that its port was opened.
    await terminal.until((heard) => /,[^]*[\x08\x1b]|\x1b\[[HJ]/.test(heard), patience * ECHO_MS);
    await terminal.settle(ECHO_MS, patience * 40 + terminal.wireMs(32));
    return readerOf(withoutStampedLines(terminal.heard));
  } finally {
    terminal.heard = before + terminal.heard;
  }
}

function readerOf(echo: string): LineReader {
  const mark = ERASED_MARK.exec(echo)?.[1];
  if (mark) return mark.length === 3 ? "marked-prompt" : mark.length === 6 ? "marked-login" : "marked-loop";
  if (/\^[ELA]/.test(echo)) return "tty";
  if (/\x1b|\n/.test(echo)) return /\x1b\[[HJK]|,\x08/.test(echo) && lastLine(echo).trim() ? "editor" : "unknown";
  if (/,\x08+\x0c?,\x08/.test(echo)) return "loader";
  if (/\x0c,\x01\x05(\x08 \x08){4}/.test(echo)) return "getty-or-loader";
  if (echo.includes("\x0c")) return "tty";
  return echo.includes(",\b \b") ? "getty" : "unknown";
}

/**
 * A prompt with no line editor cannot be told from a question later on, so Boardsay leaves a mark on its line.
 * Returns false where the tty would not show one.
 */
export async function leaveMark(terminal: Terminal, place: keyof typeof MARKS): Promise<boolean> {
  terminal.take();
  await terminal.send(CLEAR_LINE, true);
  if (!(await terminal.until((heard) => heard.includes("^E"), ECHO_MS / 3))) return false;
  await terminal.send(MARKS[place], true);
  await terminal.until((heard) => /\t | {3}/.test(heard), ECHO_MS);
  terminal.take();
  return true;
}
