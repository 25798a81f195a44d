import { stripVTControlCharacters } from "node:util";
import { withoutStampedLines } from "./kernel-lines";
import type { Terminal } from "../terminal";

/** Ctrl-Q undoes a stray XOFF. Ctrl-E and Ctrl-U clear a half-typed line, wherever its cursor is. */
export const CLEAR_LINE = "\x11\x05\x15";
const TRIES = 12;
const ECHO_MS = 500;

/**
 * Types a short line, and presses Enter only once its echo is right. On a console that does not echo, or always
 * redraws the line, it has to go unchecked: so only lines that are harmless when damaged are typed this way.
 * Returns false if the line never arrived whole. What follows Enter is left in `terminal.heard`.
 */
export async function typeLine(terminal: Terminal, line: string, enter = "\n"): Promise<boolean> {
  let previous: string | undefined;
  for (let tries = 0; tries < TRIES; tries++) {
    terminal.take();
    await terminal.send(CLEAR_LINE + line, tries > 0 || !terminal.echoes);
    const waitMs = ECHO_MS + terminal.wireMs(4 * line.length);
    const whole = !terminal.echoes || (await terminal.until((heard) => visible(heard).endsWith(visible(line)), waitMs));
    const echo = visible(terminal.take());
    if (whole || (tries > 1 && echo === previous)) {
      terminal.echoes &&= Boolean(whole);
      await terminal.send(enter);
      return true;
    }
    terminal.noteEcho(visible(line), echo);
    previous = echo;
  }
  await terminal.send(CLEAR_LINE);
  return false;
}

/** Line editors add spaces, line breaks and cursor moves where a line wraps. */
function visible(heard: string): string {
  return stripVTControlCharacters(withoutStampedLines(heard)).replace(/[\x00- ]/g, "");
}
