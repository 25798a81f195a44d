import { BoardsayError, boardsayError } from "../../errors/error";
import type { Person } from "../../links/environment";
import { t } from "../../locale";
import { LOOP_VARIABLE } from "./board-loop";
import { findState } from "./find-state";
import { withoutStampedLines } from "./kernel-lines";
import type { Login } from "./login";
import { lastLine, waitingFor } from "./screen";
import type { Terminal } from "../terminal";
import { typeLine } from "./typing";

/** The console shows U-Boot's prompt, with an empty line. Nothing was run. */
export class UBootFound extends BoardsayError {
  constructor(
    address: string,
    readonly prompt: string,
  ) {
    super("connect", t("The board on {0} is at the U-Boot prompt. Boot it into Linux first.", address));
  }
}

const MOST_ROUNDS = 12;

/** Takes the console from whatever state to a POSIX shell's prompt. Tells whether that shell holds the loop already. */
export async function reachShell(
  terminal: Terminal,
  login: Login,
  person: Person,
  listenMs: number,
): Promise<{ hasLoop: boolean }> {
  const { address } = terminal.link;
  let [interrupts, loggedIn] = [0, false];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const state = await findState(terminal, round === 0 ? listenMs : 2000);
    switch (state.kind) {
      case "login":
        await login.attempt();
        loggedIn = true;
        continue;
      case "uboot":
        throw new UBootFound(address, state.prompt);
      case "garbage":
        throw boardsayError("console.garbage", address);
      case "silent":
        throw boardsayError("console.silent", address);
      case "prompt":
      case "program":
    }
    const shell = await probe(terminal, state.kind === "prompt" || interrupts > 0);
    if (shell) {
      if (loggedIn) login.succeeded();
      return shell;
    }
    if (waitingFor(terminal.heard) === "login") continue;
    if (state.kind === "prompt" && (await isUBoot(terminal, state.prompt))) throw new UBootFound(address, state.prompt);

    const seen = state.kind === "prompt" ? state.prompt : state.seen;
    if (interrupts >= 2 || (interrupts === 0 && !(await person.mayInterrupt({ address, seen })))) break;
    interrupts++;
    terminal.take();
    await terminal.send("\x03");
  }
  throw boardsayError("console.held", address);
}

/** Only a POSIX shell does the sum, so the echo of this line cannot pass for its answer. */
async function probe(terminal: Terminal, takesLines: boolean): Promise<{ hasLoop: boolean } | undefined> {
  for (let tries = 0; takesLines && tries < 4; tries++) {
    if (!(await typeLine(terminal, ` echo =$((6*7))\${${LOOP_VARIABLE}:+y}=`))) continue;
    const answerIn = (heard: string): RegExpExecArray | undefined =>
      /=42(y?)=\r?\n/.exec(withoutStampedLines(heard)) ?? undefined;
    await terminal.until((heard) => answerIn(heard) ?? (/\n/.test(heard) && waitingFor(heard)), 2000);
    const answer = answerIn(terminal.heard);
    if (answer) {
      await awaitPrompt(terminal);
      return { hasLoop: answer[1] === "y" };
    }
    if (waitingFor(terminal.heard) !== "prompt" && tries > 0) break;
  }
  return undefined;
}

/** Keys typed before a line editor is back are echoed twice, by the tty and then by the editor. */
export async function awaitPrompt(terminal: Terminal): Promise<void> {
  await terminal.until(waitingFor, 1000, 150);
}

/** Vendors give U-Boot all kinds of prompts, but it always knows its version. */
async function isUBoot(terminal: Terminal, prompt: string): Promise<boolean> {
  if (lastLine(terminal.heard) !== prompt || !(await typeLine(terminal, "version"))) return false;
  await terminal.until((heard) => /\n/.test(heard) && lastLine(heard) === prompt, 2000);
  return /U-Boot \d/.test(terminal.heard);
}
