import { stampedLines } from "../shells/posix/kernel-lines";
import { lastLine, readable, showsRestart } from "../shells/posix/screen";
import { questionIn, waitingFor } from "../shells/posix/prompts";
import { decoderFor } from "./encoding";

const KEPT_LINES = 20_000;
const LONGEST_LINE = 4096;
export const CRASH =
  /Kernel panic - .*|Internal error: Oops.*|\bOops(:| \[#).*|\bBUG: .*|Unable to handle kernel .*|Guru Meditation Error.*|ZEPHYR FATAL ERROR.*/;

export interface Watcher {
  /** As it came, escape codes and all. */
  text(text: string): void;
  /** A line that reports a kernel panic or an oops. */
  crash(line: string): void;
}

/** What a board's console has shown while its port was open, without Boardsay's own framing. */
export class ConsoleLog {
  private readonly lines: { at: number; text: string }[] = [];
  private readonly watchers = new Set<Watcher>();
  private readonly decode: (bytes: Buffer) => string;
  /** Present while framing passes: the line of it so far. */
  private framing: string | undefined;
  /** Present while the echo of a probe's keys passes: the row of it so far. */
  private probed: string | undefined;

  constructor(
    private readonly onRestart = (): void => undefined,
    encoding?: string,
  ) {
    this.decode = decoderFor(encoding);
  }

  add(bytes: Buffer): void {
    if (this.probed !== undefined) return this.showWholeRows(this.probed + bytes.toString("latin1"));
    if (this.framing === undefined) return this.show(this.decode(bytes));
    const heard = this.framing + bytes.toString("latin1");
    this.framing = heard.slice(heard.lastIndexOf("\n") + 1).slice(-LONGEST_LINE);
    // The kernel's lines end in CRLF. Those in a command's output, as from dmesg, travel packed.
    for (const line of stampedLines(heard)) this.show(`${this.lastLine ? "\r\n" : ""}${line}\r\n`);
  }

  /** When the framing ends, its last line is the prompt that the board now shows. */
  hideFraming(hidden: boolean): void {
    const { framing } = this;
    this.framing = hidden ? (framing ?? "") : undefined;
    if (!hidden && framing && (waitingFor(framing) ?? questionIn(framing))) this.show(`\r\x1b[K${readable(framing)}`);
  }

  async hideProbe<T>(probe: "keys" | "line", work: () => Promise<T>): Promise<T> {
    if (this.framing !== undefined || this.probed !== undefined) return work();
    if (probe === "line") {
      this.hideFraming(true);
      return work().finally(() => this.hideFraming(false));
    }
    this.probed = "";
    try {
      return await work();
    } finally {
      const row = this.probed;
      this.probed = undefined;
      // An editor has drawn its prompt again. Anything else has erased the keys, and what is left is the board's own.
      if (/\x1b\[[HJK]|\r/.test(row) && lastLine(row)) this.show(`\r\x1b[K${lastLine(row)}`);
      else this.show(withoutProbeKeys(row));
    }
  }

  /** Whether the console waits at a prompt, with nothing typed. */
  get atRest(): boolean {
    return waitingFor(this.lastLine.replaceAll("\x1b[6n", "")) !== undefined;
  }

  /** The watcher first gets all that was kept. Returns the way to stop. */
  watch(watcher: Watcher): () => void {
    watcher.text(this.lines.map(({ text }) => text).join(""));
    this.watchers.add(watcher);
    return () => void this.watchers.delete(watcher);
  }

  /** As plain text, each line with the time at which it began if asked for. */
  text(timestamps: boolean): string {
    const plain = (text: string): string =>
      readable(Buffer.from(text).toString("latin1"))
        .replace(/[\r\n]+$/, "")
        .replace(/^.*\r/s, "");
    return this.lines
      .map(({ at, text }) => `${timestamps ? `[${new Date(at).toISOString()}] ` : ""}${plain(text)}\n`)
      .join("");
  }

  private get lastLine(): string {
    const text = this.lines.at(-1)?.text ?? "";
    return text.endsWith("\n") ? "" : text;
  }

  /** The keys end no line, so a whole row is a program's or the boot's. */
  private showWholeRows(heard: string): void {
    const rows = heard.split("\n");
    this.probed = rows.pop()!.slice(-LONGEST_LINE);
    for (const row of rows) this.show(`${withoutProbeKeys(row)}\r\n`);
  }

  private show(text: string): void {
    for (const watcher of this.watchers) watcher.text(text);
    for (const piece of text.match(/[^\n]*\n|[^\n]+/g) ?? []) {
      const open = this.lastLine;
      if (open && open.length < LONGEST_LINE) this.lines.at(-1)!.text += piece;
      else this.lines.push({ at: Date.now(), text: piece });
      if (piece.endsWith("\n") && showsRestart(this.lines.at(-1)!.text)) this.onRestart();
      const crash = piece.endsWith("\n") && CRASH.exec(this.lines.at(-1)!.text);
      if (crash) for (const watcher of this.watchers) watcher.crash(crash[0]);
    }
    if (this.lines.length > 1.1 * KEPT_LINES) this.lines.splice(0, this.lines.length - KEPT_LINES);
  }
}

function withoutProbeKeys(row: string): string {
  return lastLine(row.replace(/\r+$/, "")).replace(/\^L,\^A(\^E)?|\^[EQU]/g, "");
}
