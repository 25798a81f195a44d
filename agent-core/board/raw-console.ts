import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../errors/error";
import { withSignal } from "../links/abort";
import type { Link } from "../links/link";
import { t } from "../locale";
import type { Board } from "./board";
import type { Watcher } from "./console-log";

const RETRY_MS = 1000;
/** Keys wait out a short command of the chat. After a long one they would come as a surprise. */
const HOLD_MS = 3000;
/** A terminal would answer these, and an answer that comes late is taken for typing. */
const QUERIES = /\x1b\[[\d>]*[nc]/g;

export interface Screen extends Watcher {
  /** A word from Boardsay, not from the board. */
  notice(text: string): void;
}

/** The raw console, where a person types. Nothing is ever written to it for a program. */
export interface RawConsole {
  type(keys: string): void;
  resize(columns: number, rows: number): void;
}

/** Lasts until `signal` aborts. It outlives an unplug, and a flashing tool's use of the port. */
export function openSharedConsole(board: Board, screen: Screen, signal: AbortSignal): RawConsole {
  const port = board.port!;
  let link: Link | undefined;
  let said = "";
  const notice = (text: string): void => void (text !== said && screen.notice((said = text)));
  const unwatch = port.log.watch({
    text: (text) => screen.text(text.replace(QUERIES, "")),
    crash: (line) => screen.crash(line),
  });
  signal.addEventListener("abort", () => (unwatch(), void link?.close()));

  async function hold(): Promise<void> {
    while (!signal.aborted) {
      try {
        link = await port.share(signal);
        if (signal.aborted) return await link.close();
        notice(t("{0} is open.", link.address));
        notice(await link.closed);
      } catch (error) {
        notice(messageOf(error));
      }
      await sleep(RETRY_MS, undefined, { signal }).catch(() => undefined);
    }
  }
  const held = hold();

  async function send(keys: string): Promise<void> {
    // A line that was put here as the console opened has to wait for the port.
    for (let waited = 0; !link && waited < HOLD_MS; waited += 50) await Promise.race([held, sleep(50)]);
    await link?.write(Buffer.from(keys.replaceAll("\r", link.enter)));
  }
  return {
    resize: () => undefined,
    type(keys) {
      port.noteTyping();
      withSignal([signal], HOLD_MS, (stop) => board.withConsoleFree(() => send(keys), stop)).then(
        () => (said = ""),
        () => notice(t("The chat is using the console, so these keys were dropped. Stop its command to type here.")),
      );
    },
  };
}

/** A login shell on the board's own SSH connection. `onEnd` is called when it is over. */
export async function openTerminalConsole(
  board: Board,
  screen: Screen,
  signal: AbortSignal,
  onEnd: () => void,
): Promise<RawConsole> {
  const { stream, resize } = await board.openTerminal(signal);
  signal.addEventListener("abort", () => stream.destroy());
  if (signal.aborted) stream.destroy();
  stream
    .setEncoding("utf8")
    .on("data", (text: string) => screen.text(text))
    .on("close", onEnd)
    .on("error", onEnd);
  return { resize, type: (keys) => void stream.write(keys) };
}
