import { SYNTAX_ERROR } from "./frames";
import {
  isGarbage,
  lastLine,
  readable,
  showsFullScreenProgram,
  showsRestart,
  showsStartUp,
  type Waiting,
  waitingFor,
} from "./screen";
import type { Terminal } from "../terminal";
import { CLEAR_LINE, typeLine } from "./typing";

export type ConsoleState =
  | { kind: "login" }
  | { kind: "uboot"; prompt: string }
  /** Something that takes lines. Whether it is a POSIX shell is not known yet. */
  | { kind: "prompt"; prompt: string }
  | { kind: "program"; seen: string }
  | { kind: "garbage" }
  | { kind: "silent" };

/** U-Boot's countdown prints once a second, so this much silence rules it out. */
export const COUNTDOWN_MS = 1100;
const BOOT_MS = 120_000;
const BOOT_SILENCE_MS = 5000;

/** Makes a line editor redraw its prompt (Ctrl-L), and leaves the line empty everywhere. It enters nothing. */
const REDRAW = `${CLEAR_LINE} \x15\x0c\x15`;
/**
 * A space, Ctrl-A and a backspace. To U-Boot the line is not empty, so it does not repeat its last command.
 * To getty, which ignores Ctrl-A, it is empty, so no login is attempted.
 */
const BLANK_LINE = `${CLEAR_LINE} \x01\b`;

/**
 * Finds what is on the console, from `terminal.heard` onwards. It first only listens, for `listenMs` and for as long
 * as the board is seen to boot, since a key would stop U-Boot's countdown. It never sends an empty line.
 */
export async function findState(terminal: Terminal, listenMs: number): Promise<ConsoleState> {
  const deadline = performance.now() + BOOT_MS;
  let waiting = await listen(terminal, listenMs, deadline);
  let seen = "";
  let previousLine = "";
  for (let idleRounds = 0; performance.now() < deadline; idleRounds++) {
    const state = await stateOf(terminal, waiting);
    if (state) return state;
    const heard = terminal.take();
    seen = (seen + heard).slice(-4096);
    const line = lastLine(heard).trim();
    // A prompt of any shape shows itself by coming back after Enter. A question does not count.
    if (line && line === previousLine && !/[?\]:]$/.test(line) && !isGarbage(heard))
      return { kind: "prompt", prompt: lastLine(heard) };
    previousLine = line;
    // A prompt that a message or noise has spoilt is worth asking for again.
    const spoilt = /login: |[#$>] (\x1b|\S.*\n$)/.test(heard) && idleRounds < 6;
    if (showsStartUp(heard) || showsRestart(heard)) idleRounds = 0;
    else if ((idleRounds >= 2 && !spoilt && !(line && idleRounds < 3)) || showsFullScreenProgram(heard)) break;
    waiting = await poke(terminal, deadline);
  }
  if (seen === "") return { kind: "silent" };
  if (isGarbage(seen)) return { kind: "garbage" };
  return {
    kind: "program",
    seen: readable(seen)
      .replace(/\^[A-Z]|[\x00-\x09\x0b-\x1f]/g, "")
      .trim()
      .slice(-500),
  };
}

async function stateOf(terminal: Terminal, waiting: Waiting | undefined): Promise<ConsoleState | undefined> {
  const prompt = lastLine(terminal.heard);
  if (waiting === "login") return { kind: "login" };
  if (waiting === "uboot") return { kind: "uboot", prompt };
  if (waiting !== "prompt") return undefined;
  // Somebody left a quote open. A syntax error ends that command without running it.
  if (prompt === "> " && (await typeLine(terminal, SYNTAX_ERROR))) await terminal.until(waitingFor, 1000);
  return { kind: "prompt", prompt };
}

async function poke(terminal: Terminal, deadline: number): Promise<Waiting | undefined> {
  await terminal.send(REDRAW, true);
  // An emulator may take a second to notice that its port was opened.
  const echoed = await terminal.until((heard) => heard !== "", 1500);
  const redrawn = await listen(terminal, 60, deadline);
  if (redrawn === "prompt" || showsFullScreenProgram(terminal.heard)) return redrawn;
  await terminal.send(BLANK_LINE + terminal.link.enter.charAt(0), true);
  // No echo suggests a password prompt, and login takes three seconds to refuse.
  return listen(terminal, echoed ? 2000 : 4000, deadline);
}

/** Sends nothing, and returns what the board has come to wait for. */
async function listen(terminal: Terminal, ms: number, deadline: number): Promise<Waiting | undefined> {
  let end = performance.now() + ms;
  let words = "";
  while (performance.now() < Math.min(end, deadline)) {
    await terminal.until(waitingFor, Math.min(end - performance.now(), 250));
    const booting = showsRestart(terminal.heard);
    const waiting = waitingFor(terminal.heard);
    if (waiting) {
      // A boot log has lines that look like prompts for a moment.
      const line = lastLine(terminal.heard);
      await terminal.settle(booting && waiting === "prompt" ? COUNTDOWN_MS : 15 + terminal.wireMs(16));
      if (lastLine(terminal.heard) === line) return waitingFor(terminal.heard);
    }
    // Once a prompt has passed by, further messages are no longer the boot.
    const counting = /autoboot[^\n]*$/i.test(terminal.heard.slice(-200));
    const progress = counting || (booting && !/login: |activate this console/.test(terminal.heard.slice(-2048)));
    if (progress && terminal.heard.slice(-200) !== words) end = performance.now() + BOOT_SILENCE_MS;
    words = terminal.heard.slice(-200);
  }
  return undefined;
}
