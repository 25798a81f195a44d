import { type Exchange, LoopGone, whyGone } from "./exchange";
import { dataLine, endsIn } from "./frames";
import { stampedLines, withoutStampedLines } from "./kernel-lines";

/** Two lines that noise has joined still fit a tty's 4,095 bytes. */
const LONGEST_LINE = 1200;
const LINES_AHEAD = 2;
const ECHO_MS = 300;

/**
 * `_B N` takes the next N data lines into `_V`. The shell reads a byte at a time, which is slower than the wire on a
 * small board, and dd reads a line. It answers before it starts, and gives up by itself if the lines do not come.
 */
const BULK =
  '_B(){ _A "$_i ";_V=$({ dd bs=4096 count=$1 <&9&_x=$!;{ sleep 6;kill $_x;} >&- &wait $_x;kill $!;} ' +
  "9<&0 3<&- 4<&- 5<&- 6<&-|cut -d$(printf '\\176') -f3|tr -d '\\n');}";

/** Tells whether this board can take data lines in bulk. */
export async function prepareBulk(exchange: Exchange): Promise<boolean> {
  const works = `[ "$(echo a:b|dd bs=9 count=1|cut -d: -f2|tr b c)" = c ]&&sleep 0&&_r=y`;
  return (await exchange.ask(`${BULK};${works}`, { workMs: 2500 })) === "y";
}

/**
 * Adds `text` to the board's `_V`, with no promise that it arrives whole. The echo sets the pace, so little is under
 * way when the board restarts or `stop` aborts.
 */
export async function sendData(exchange: Exchange, text: string, stop?: AbortSignal, inBulk = false): Promise<void> {
  const { terminal } = exchange;
  const width = Math.min(LONGEST_LINE, Math.ceil(terminal.link.bytesPerSecond / 4));
  let [sent, lines] = ["", 0];

  async function awaitEchoes(count: number, lineMs: number): Promise<boolean> {
    if (!terminal.echoes) return terminal.settle(lineMs).then(() => true);
    const echoed = (heard: string): boolean => withoutStampedLines(heard).split("\n").length > count;
    return (await terminal.until(echoed, ECHO_MS + 8 * terminal.wireMs(width), ECHO_MS)) ?? false;
  }

  if (inBulk) await exchange.ask(`_B ${Math.ceil(text.length / width)}`, { workMs: 2500 });
  for (let at = 0; at < text.length && (inBulk || !stop?.aborted); at += width) {
    // After a stop, empty lines let dd finish at once.
    const line = dataLine(stop?.aborted ? "" : text.slice(at, at + width));
    await terminal.send(line);
    sent += line;
    if (!(await awaitEchoes(++lines - LINES_AHEAD, terminal.wireMs(line.length)))) break;
  }
  await awaitEchoes(lines, 0);
  // The loop answers once more, when dd is done.
  if (inBulk) await terminal.until((heard) => endsIn(heard) > 0, 2000);

  for (const line of stampedLines(terminal.heard)) exchange.onConsole(line);
  // Half an echo may end in any words, and a board that has really gone fails the next request too.
  const gone = whyGone(terminal.heard.replace(/#~\+~.*|.*~~;;.*/g, ""));
  if (gone) throw new LoopGone(gone);
  terminal.noteEcho(sent, terminal.take());
}
