import { lastLine, lastRows } from "../shells/posix/screen";

/** An escape sequence, a pasted text, or one character. */
const KEY = /\x1b\[200~[^]*?\x1b\[201~|\x1b\[[\d;?>]*[@-~]|\x1bO.|\r\n?|[^]/gu;
/** Enter, Ctrl-C and Ctrl-Z. */
const ENDS_LINE = /^[\r\n\x03\x1a]/;
const PRINTABLE = /^\P{Cc}$/u;
/** What a terminal says by itself: where its cursor is, what it is, and whether it has the focus. */
const REPORT = /^\x1b\[([\d;?>]+[Rcnt]|[IO])$/;
/** An editor scrolls or wraps a longer row, which then no longer shows the whole line. */
const COLUMNS = 78;
/** These insert and delete characters or change rows, and `lastLine` follows neither. */
const REDRAWN_IN_PLACE = /\x1b\[\d*[@PAB]/;

export function keysIn(text: string): string[] {
  return text.match(KEY) ?? [];
}

export const endsLine = (key: string): boolean => ENDS_LINE.test(key);

export const isReport = (key: string): boolean => REPORT.test(key);

/** The line that a person has begun on a console, and not ended. */
export class TypedLine {
  /** Absent once a key was used whose effect only the board knows, such as Tab or an arrow. */
  private plain: string[] | undefined = [];
  private lastPrintable = "";
  private awaitsEcho = false;
  /** Whether the board has shown what was typed. A key for `top` or `less` is no part of a line. */
  echoed = false;
  /** What the board has sent since the last key. */
  sinceKey = "";

  /** `prompt` is absent where the line was not begun at one. */
  constructor(readonly prompt: string | undefined) {}

  get isEmpty(): boolean {
    return this.plain?.length === 0;
  }

  press(key: string): void {
    this.sinceKey = "";
    // In an editor, Escape ends the typing of text.
    if (key === "\x1b") this.echoed = this.awaitsEcho = false;
    if (PRINTABLE.test(key)) {
      this.plain?.push(key);
      this.lastPrintable = Buffer.from(key).toString("latin1");
      this.awaitsEcho = true;
    } else if (key === "\x15" && this.plain) this.plain = [];
    // Without IUTF8, a backspace takes one byte of a longer character.
    else if ((key === "\x7f" || key === "\b") && this.plain && (this.plain.at(-1) ?? "") < "\x80") this.plain.pop();
    else if (key !== "\x04" || !this.isEmpty) this.plain = undefined;
  }

  hear(bytes: string): void {
    this.sinceKey = (this.sinceKey + bytes).slice(-2048);
    // A program answers a key by drawing. An echo comes with no new row and no cursor move before it.
    if (this.awaitsEcho && /[\x1b\n]/.test(this.sinceKey.split(this.lastPrintable)[0]!)) this.awaitsEcho = false;
    this.echoed ||= this.awaitsEcho && (this.sinceKey.includes(this.lastPrintable) || /[\x80-\xff]/.test(bytes));
    // Keys that went out right behind an Enter are echoed after the line before them.
    const text = this.plain?.join("") ?? "";
    this.echoed ||= text.length > 1 ? this.sinceKey.includes(text) : text !== "" && this.sinceKey.endsWith(text);
  }

  /** The keys that would type this line again at its prompt, where they are certain. `heard` ends with its echo. */
  text(heard: string): string | undefined {
    if (this.prompt === undefined) return undefined;
    if (this.plain) return this.plain.join("");
    const shown = lastLine(heard);
    const row = heard.slice(heard.lastIndexOf("\n") + 1);
    const endsAtCursor = lastRows(heard, 1)[0] === shown.trim();
    const isWhole = shown.startsWith(this.prompt) && endsAtCursor && Buffer.byteLength(shown) < COLUMNS;
    const text = shown.slice(this.prompt.length);
    // A tty shows an arrow as ^[[A and keeps a tab, so there the row is not the line.
    return isWhole && !REDRAWN_IN_PLACE.test(row) && !/\t|\^[@-_]|\ufffd/.test(row + text) ? text : undefined;
  }
}
