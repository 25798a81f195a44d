import { type ConsoleSettings, fitsPrompt } from "../console-settings";
import type { Terminal } from "../terminal";
import { PATIENCE_SECONDS } from "./board-loop";
import { withoutStampedLines } from "./kernel-lines";
import { identifyReader, type LineReader } from "./line-reader";
import { couldBePrompt, questionIn, showsLineEditor, waitingFor } from "./prompts";
import { isGarbage, lastLine, lastRows, showsFullScreenProgram, showsRestart, showsStartUp } from "./screen";

export type ConsoleState =
  | { kind: "login"; prompt: string }
  | { kind: "uboot"; prompt: string }
  /** Something that takes commands. Whether it is a POSIX shell is not known yet. */
  | { kind: "prompt"; prompt: string }
  | { kind: "question"; seen: string }
  | { kind: "program"; seen: string }
  | { kind: "garbage" }
  | { kind: "silent" };

/** "enter" is the banner of init's `askfirst`. */
type Shown = ConsoleState | { kind: "enter" };

/** U-Boot's countdown prints once a second, so this much silence rules it out. */
export const COUNTDOWN_MS = 1100;
const BOOT_MS = 120_000;
const BOOT_SILENCE_MS = 5000;
const ANSWER_MS = 3000;
/** A loop that has lost its host gives the prompt back within this time. */
const PROGRAM_MS = (PATIENCE_SECONDS + 2) * 1000;
const PROFILE_MS = 20_000;
const ROUNDS = 3;
const MOST_WAKES = 4;

/** The cursor's position or the screen's size, as `resize` asks. BusyBox asks after each prompt, and needs no answer. */
const SIZE_QUERY = /\x1b\[(6n|18t)(?=(\x1b8|\x1b\[u)?$)/;
const SIZE_REPORTS: Record<string, string> = { "\x1b[6n": "\x1b[24;80R", "\x1b[18t": "\x1b[8;24;80t" };

/**
 * Finds what is on the console, from `terminal.heard` onwards. It first only listens, for `listenMs` and for as long
 * as the board is seen to boot, since a key would stop U-Boot's countdown. It then presses keys that submit nothing.
 * Enter is pressed only at a getty or at the banner that asks for it. `loggingIn` allows for a slow profile.
 */
export async function findState(
  terminal: Terminal,
  settings: ConsoleSettings,
  listenMs: number,
  loggingIn = false,
): Promise<ConsoleState> {
  const deadline = performance.now() + BOOT_MS;
  let [waitMs, wakes, waited, echoed] = [listenMs, 0, false, false];
  async function wake(key: string): Promise<void> {
    terminal.take();
    await terminal.send(key);
    [waitMs, wakes] = [ANSWER_MS, wakes + 1];
  }
  const enter = terminal.link.enter.charAt(0);

  for (let round = 1; round <= ROUNDS && wakes < MOST_WAKES && performance.now() < deadline; round++) {
    const known = terminal.heard.length;
    const shown = await listen(terminal, settings, waitMs, deadline);
    if (shown?.kind === "enter") {
      await wake(enter);
      [round, loggingIn] = [0, true];
      continue;
    }
    if (shown && (shown.kind !== "prompt" || showsLineEditor(terminal.heard))) return shown;
    if (showsFullScreenProgram(terminal.heard) && !shown && round > 1) break;
    const news = terminal.heard.slice(known);
    const starting = showsStartUp(news) || showsRestart(news);
    if (starting) [round, waited] = [1, false];

    const line = lastLine(terminal.heard);
    const afterInterrupt = /\^C\s*\n[^\n]+$/.test(terminal.heard) && couldBePrompt(terminal.heard);
    const reader = await terminal.unseen("keys", () => identifyReader(terminal, round));
    const prompt = lastLine(terminal.heard);
    if (reader === "editor" && couldBePrompt(terminal.heard)) return { kind: "prompt", prompt };
    if (reader === "marked-prompt") return { kind: "prompt", prompt: "" };
    if (reader === "marked-login") return { kind: "login", prompt: "" };
    if (reader === "marked-loop") {
      // A computer that went away has left it waiting, and any line makes it leave.
      await wake(enter);
      continue;
    }
    if ((shown || afterInterrupt) && prompt === line) return promptOf(prompt, reader, terminal);

    echoed ||= reader !== "unknown";
    waitMs = 100;
    if (stateShown(terminal.heard, settings)) continue;
    if (reader === "loader" || reader === "getty-or-loader") {
      // This makes U-Boot show its prompt, and forget the command that an empty line would repeat.
      await wake("\x03");
      if (reader === "loader" || (await terminal.until((heard) => heard.includes("\n"), 200))) continue;
    }
    const blank = lastRows(terminal.heard, 1).length === 0;
    if (reader.startsWith("getty") || (reader === "tty" && settings.wakeWithEnter && blank && wakes === 0)) {
      await wake(enter);
    } else if (reader === "tty") {
      if (waited) break;
      [waitMs, waited] = [loggingIn || starting ? PROFILE_MS : PROGRAM_MS, true];
      round = Math.min(round, ROUNDS - 1);
    }
  }

  const last = stateShown(terminal.heard, settings);
  if (last && last.kind !== "enter" && last.kind !== "prompt") return last;
  if (isGarbage(terminal.heard)) return { kind: "garbage" };
  const seen = lastRows(terminal.heard, 8).join("\n").slice(-500);
  return seen === "" && !echoed ? { kind: "silent" } : { kind: "program", seen };
}

/** Shells whose prompts end in ">" have line editors. Without one, that sign belongs to a menu or to `read`. */
function promptOf(prompt: string, reader: LineReader, { heard }: Terminal): ConsoleState {
  if (/> *$/.test(prompt) && (reader === "tty" || reader === "unknown"))
    return { kind: "question", seen: lastRows(heard, 2).join(" / ").slice(-300) };
  return { kind: "prompt", prompt };
}

function stateShown(heard: string, { loginPrompt }: ConsoleSettings): Shown | undefined {
  const prompt = lastLine(heard);
  const kind = fitsPrompt(prompt, loginPrompt) ? "login" : waitingFor(heard);
  if (kind) return { kind, prompt };
  const seen = questionIn(heard);
  return seen === undefined ? undefined : { kind: "question", seen };
}

/** Sends nothing but the screen's size when asked for it, and returns what the board has come to wait for. */
async function listen(
  terminal: Terminal,
  settings: ConsoleSettings,
  ms: number,
  deadline: number,
): Promise<Shown | undefined> {
  const words = (): string => withoutStampedLines(terminal.heard.slice(-8192)).slice(-200);
  let end = performance.now() + ms;
  for (let lastTail = ""; performance.now() < deadline;) {
    // Once a prompt has passed by, further messages are no longer the boot.
    const counting = /autoboot[^\n]*$/i.test(terminal.heard.slice(-200));
    const booting = showsRestart(terminal.heard) && !/login: |activate this console/.test(terminal.heard.slice(-2048));
    const tail = terminal.heard.slice(-200);
    if ((counting || booting) && tail !== lastTail) end = performance.now() + BOOT_SILENCE_MS;
    lastTail = tail;

    const said = words();
    const shown = stateShown(terminal.heard, settings);
    const query = SIZE_QUERY.exec(said)?.[0];
    if (query && shown?.kind !== "prompt") {
      terminal.heard = withoutStampedLines(terminal.heard).replaceAll(query, "");
      await terminal.send(SIZE_REPORTS[query]!);
      end = Math.max(end, performance.now() + COUNTDOWN_MS);
    } else if (shown) {
      const changed = await terminal.until(() => words() !== said, holdMs(shown, booting, terminal));
      if (!changed) return shown;
    } else {
      await terminal.until((heard) => heard.slice(-200) !== tail, end - performance.now());
    }
    if (performance.now() >= end && !(shown && performance.now() < end + ANSWER_MS)) return undefined;
  }
  return undefined;
}

/** How long a line must stand. A boot log has lines that look like prompts for a moment, and questions that time out. */
function holdMs({ kind }: Shown, booting: boolean, terminal: Terminal): number {
  if (kind === "question") return booting ? 2 * BOOT_SILENCE_MS : 2 * COUNTDOWN_MS;
  return booting && kind === "prompt" ? COUNTDOWN_MS : 15 + terminal.wireMs(16);
}
