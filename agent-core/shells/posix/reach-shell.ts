import { type BoardsayError, boardsayError } from "../../errors/error";
import type { Person } from "../../links/environment";
import type { ConsoleSettings } from "../console-settings";
import type { Terminal } from "../terminal";
import { BOARD_LOOP, LOOP_VARIABLE } from "./board-loop";
import { findState } from "./find-state";
import { withoutStampedLines } from "./kernel-lines";
import type { Login } from "./login";
import { waitingFor } from "./prompts";
import { lastLine, lastRows } from "./screen";
import { typeLine } from "./typing";

/** The console shows U-Boot's prompt, with an empty line. Nothing was run. */
export class UBootFound extends Error {
  constructor(readonly prompt: string) {
    super("U-Boot");
  }
}

export interface FoundShell {
  /** "other" is zsh, tcsh or fish. "nested" is the `sh` that Boardsay has started from one of those. */
  kind: "posix" | "other" | "nested";
  hasLoop: boolean;
}

const MOST_ROUNDS = 24;
const ANSWER_MS = 10_000;
const CONTINUATION = /^(\w*quote|heredoc|cmdsubst|for|while|if|then)?> $/;
const EXPIRED = /expired|required to change|must change|(current|old)\)? (\w+ )?password|过期|当前密码/i;
/** Each is harmless at the prompt of any of the others. A noisy line earns a second turn. */
const PROBES = [probePosix, probeThroughSh, probeUBoot, probePosix, probeThroughSh];

/** Takes the console from whatever state to a shell's prompt, and answers no question on the way but the login's. */
export async function reachShell(
  terminal: Terminal,
  settings: ConsoleSettings,
  login: Login,
  person: Person,
  listenMs: number,
): Promise<FoundShell> {
  const { address } = terminal.link;
  let [interrupts, probes, dropped] = [0, 0, false];
  const interrupt = (): Promise<void> => (terminal.take(), terminal.send("\x03"));
  terminal.echoes = true;
  try {
    for (let round = 0, waitMs = listenMs; round < MOST_ROUNDS; round++) {
      if (login.asksForPassword()) await login.sendPassword();
      const state = await findState(terminal, settings, waitMs, login.inProgress);
      waitMs = 2000;
      if (login.asksForPassword()) continue;
      switch (state.kind) {
        case "login":
          if (!login.recognises(state.prompt)) throw questionError(terminal, state.prompt.trim());
          await login.sendUser(state.prompt);
          continue;
        case "question":
          if (!dropped && login.tookFrameForName()) {
            [dropped, waitMs] = [true, ANSWER_MS];
            await interrupt();
            continue;
          }
          throw questionError(terminal, state.seen);
        case "uboot":
          throw new UBootFound(state.prompt);
        case "garbage":
        case "silent":
          throw boardsayError(`console.${state.kind}`, address);
        case "prompt":
          // Somebody left a quote open. Ctrl-C drops that command without running it.
          if (CONTINUATION.test(state.prompt) && !dropped) {
            dropped = true;
            await interrupt();
            continue;
          }
          if (probes < PROBES.length) {
            const shell = await terminal.unseen("line", () => PROBES[probes++]!(terminal, state.prompt));
            waitMs = 100;
            if (!shell) continue;
            login.succeeded();
            return shell;
          }
          break;
        case "program":
      }
      const seen = state.kind === "prompt" ? state.prompt : state.seen;
      if (interrupts >= 2 || (interrupts === 0 && !(await person.mayInterrupt({ address, seen })))) break;
      [interrupts, probes] = [interrupts + 1, 0];
      await interrupt();
    }
    throw boardsayError("console.held", address);
  } finally {
    login.abandon();
  }
}

function questionError({ heard, link }: Terminal, seen: string): BoardsayError {
  const expired = EXPIRED.test(lastRows(heard, 4).join("\n"));
  return boardsayError(expired ? "console.password-expired" : "console.question", link.address, seen);
}

/** Only a POSIX shell does the sum, so the echo of this line cannot pass for its answer. */
export async function probePosix(terminal: Terminal): Promise<FoundShell | undefined> {
  const line = ` echo ,$((6*7))$_bn$ZSH_NAME,\${#${LOOP_VARIABLE}}`;
  const [, name, length] = (await answerTo(terminal, line, /,42(\w*),(\d+)\r*\n/)) ?? [];
  if (name === undefined) return undefined;
  return {
    kind: name === "" ? "posix" : name === "n" ? "nested" : "other",
    hasLoop: length === `${BOARD_LOOP.length}`,
  };
}

async function probeThroughSh(terminal: Terminal): Promise<FoundShell | undefined> {
  return (await answerTo(terminal, " sh -c 'echo ,$((6*7)),'", /,42,/)) && { kind: "other", hasLoop: false };
}

/** Vendors give U-Boot all kinds of prompts, but it always knows its version. */
async function probeUBoot(terminal: Terminal, prompt: string): Promise<undefined> {
  if (!(await answerTo(terminal, "version", /U-Boot \d/))) return undefined;
  await terminal.until((heard) => lastLine(heard) === prompt, ANSWER_MS);
  throw new UBootFound(prompt);
}

async function answerTo(terminal: Terminal, line: string, answer: RegExp): Promise<RegExpExecArray | undefined> {
  if (!(await typeLine(terminal, line))) return undefined;
  const found = (): RegExpExecArray | undefined => answer.exec(withoutStampedLines(terminal.heard)) ?? undefined;
  // fish keeps a line that it cannot parse, and so shows no clean prompt after it.
  const over = (heard: string): unknown =>
    heard.includes("\n") && (waitingFor(heard) ?? lastLine(heard).endsWith(line));
  await terminal.until((heard) => found() ?? over(heard), ANSWER_MS);
  if (found()) await awaitPrompt(terminal);
  return found();
}

/** Keys typed before a line editor is back are echoed twice, by the tty and then by the editor. */
export async function awaitPrompt(terminal: Terminal): Promise<void> {
  await terminal.until(waitingFor, 1000, 150);
}
