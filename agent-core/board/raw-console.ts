import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../errors/error";
import type { Link } from "../links/link";
import { t } from "../locale";
import type { Board } from "./board";
import type { Watcher } from "./console-log";
import { decoderFor, encode } from "./encoding";
import type { Seat } from "./keyboard";

const RETRY_MS = 1000;
/** A terminal would answer these, and an answer that comes late is taken for typing. */
const QUERIES = /\x1b\[[\d>]*[nc]/g;
const START_OF_QUERY = /\x1b(\[[\d>]{0,8})?$/;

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
  const { keyboard } = port;
  let link: Link | undefined;
  let said = "";
  let unfinished = "";
  const notice = (text: string): void => void (text !== said && screen.notice((said = text)));
  const unwatch = port.log.watch({
    text(text) {
      // A UART delivers a query a byte at a time.
      const all = unfinished + text;
      unfinished = START_OF_QUERY.exec(all)?.[0] ?? "";
      screen.text(all.slice(0, all.length - unfinished.length).replace(QUERIES, ""));
    },
    crash: (line) => screen.crash(line),
  });
  const seat: Seat = { send: undefined, notice: (text) => screen.notice(text) };
  const leave = keyboard.sit(seat);
  signal.addEventListener("abort", () => (unwatch(), leave(), void link?.close()));

  async function hold(): Promise<void> {
    while (!signal.aborted) {
      try {
        const open = (link = await port.share(signal));
        if (signal.aborted) return await open.close();
        notice(t("{0} is open.", open.address));
        seat.send = async (keys) => open.write(await encode(keys.replaceAll("\r", open.enter), board.encoding));
        keyboard.portChanged();
        notice(await open.closed);
      } catch (error) {
        notice(messageOf(error));
      }
      seat.send = undefined;
      keyboard.portChanged();
      await sleep(RETRY_MS, undefined, { signal }).catch(() => undefined);
    }
  }
  void hold();

  return {
    resize: () => undefined,
    type(keys) {
      board.notePerson();
      port.noteTyping();
      keyboard.type(keys);
      // Only a line that was put here as the console opened waits for the port.
      if (said !== "" && !seat.send) keyboard.portChanged();
    },
  };
}

/** A login shell on the board's own SSH or adb connection. `onEnd` is called when it is over. */
export async function openTerminalConsole(
  board: Board,
  screen: Screen,
  signal: AbortSignal,
  onEnd: () => void,
): Promise<RawConsole> {
  const { stream, resize } = await board.openTerminal(signal);
  signal.addEventListener("abort", () => stream.destroy());
  if (signal.aborted) stream.destroy();
  const decode = decoderFor(board.encoding);
  let typed: Promise<unknown> = Promise.resolve();
  stream
    .on("data", (bytes: Buffer) => screen.text(decode(bytes)))
    .on("close", onEnd)
    .on("error", onEnd);
  return {
    resize,
    type: (keys) => void (typed = typed.then(async () => stream.write(await encode(keys, board.encoding)))),
  };
}
