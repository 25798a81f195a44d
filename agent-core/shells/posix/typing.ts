import { stripVTControlCharacters } from "node:util";
import type { Terminal } from "../terminal";
import { withoutStampedLines } from "./kernel-lines";
import { isQuestion, questionIn } from "./prompts";
import { lastLine, showsRestart } from "./screen";

/** Ctrl-Q undoes a stray XOFF. Ctrl-E and Ctrl-U clear a half-typed line, wherever its cursor is. */
export const CLEAR_LINE = "\x11\x05\x15";
const TRIES = 12;
const ECHO_MS = 500;

/**
 * Types a short line at a prompt, and presses Enter only once its echo is right. On a console that does not echo it
 * has to go unchecked: so only lines that are harmless when damaged are typed this way. Returns false if the line
 * never arrived whole, or the prompt gave way to something else. What follows Enter is left in `terminal.heard`.
 */
export async function typeLine(terminal: Terminal, line: string, atLogin = false): Promise<boolean> {
  // zsh and fish draw the line again and again as it grows.
  const isEchoed = (heard: string): boolean =>
    visible(heard).endsWith(visible(line)) || lastLine(heard).endsWith(line.trimStart());
  let previous: string | undefined;
  for (let tries = 0; tries < TRIES; tries++) {
    if (questionIn(terminal.heard) !== undefined && tries === 0) return false;
    terminal.take();
    await terminal.send(CLEAR_LINE + line, tries > 0 || !terminal.echoes);
    const waitMs = ECHO_MS * Math.min(tries + 1, 3) + terminal.wireMs(4 * line.length);
    const whole = !terminal.echoes || (await terminal.until(isEchoed, 4 * waitMs, waitMs));
    const shown = lastLine(terminal.heard);
    const prompt = whole && terminal.echoes ? shown.slice(0, -line.length) : shown;
    if (showsRestart(terminal.heard) || isQuestion(prompt) || (!atLogin && /login: *$/.test(prompt))) break;
    terminal.hasLineEditor = !terminal.heard.includes("^E");
    const echo = visible(terminal.take());
    if (whole || (tries > 1 && echo === previous)) {
      terminal.echoes &&= Boolean(whole);
      await terminal.send(atLogin ? terminal.link.enter : "\n");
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
