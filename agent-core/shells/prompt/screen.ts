import { Terminal } from "@xterm/headless";

/** Wide enough that a line editor has no reason to wrap. */
const COLUMNS = 500;
const ROWS = 24;
/** Tabs and the bytes above ASCII pass as private-use characters, one to a cell, so that they come out unchanged. */
const PRIVATE = 0xe000;
const COLOUR = /\x1b\[[\d;]*m/g;

/** What a terminal shows for a console's bytes. Text here is bytes: one character for each, as in Latin-1. */
export class Screen {
  private readonly terminal: Terminal;

  constructor(rows = ROWS) {
    this.terminal = new Terminal({ cols: COLUMNS, rows, scrollback: 0, allowProposedApi: true, logLevel: "off" });
  }

  /** Calls back with the answer whenever the firmware asks where the cursor is. */
  onCursorQuery(answer: (report: string) => void): void {
    this.terminal.onData((report) => report.endsWith("R") && answer(report));
  }

  write(bytes: string): void {
    // xterm.js puts off parsing, except for the first write after a key.
    this.terminal.input("", true);
    const cells = bytes.replace(/[\t\x80-\xff]/g, (byte) => String.fromCharCode(PRIVATE + byte.charCodeAt(0)));
    // Noise may open a control string, which would swallow all that follows. CAN ends it with its line.
    this.terminal.write(cells.replaceAll("\n", "\x18\n"));
  }

  /** The lines up to the cursor, the last of which ends there. */
  get lines(): string[] {
    const { cursorX, cursorY } = this.terminal.buffer.active;
    const lines: string[] = [];
    for (let y = 0; y <= cursorY; y++) {
      const row = this.terminal.buffer.active.getLine(y)!;
      const text = asBytes(y < cursorY ? row.translateToString(true) : row.translateToString(false, 0, cursorX));
      lines.push((row.isWrapped ? (lines.pop() ?? "") : "") + text);
    }
    return lines;
  }

  get afterCursor(): string {
    const { active } = this.terminal.buffer;
    return asBytes(active.getLine(active.cursorY)!.translateToString(true, active.cursorX));
  }

  dispose(): void {
    this.terminal.dispose();
  }
}

function asBytes(text: string): string {
  return text.replace(/[\ue000-\ue0ff]/g, (cell) => String.fromCharCode(cell.charCodeAt(0) - PRIVATE));
}

let scratch: Screen | undefined;

/** A line as a terminal would show it. To print a log, a shell may wipe the prompt and draw it again below. */
export function shown(line: string): string {
  const plain = line.replace(COLOUR, "").replace(/\r+$/, "");
  if (!/[\x00-\x08\x0a-\x1f\x7f]/.test(plain)) return plain;
  scratch ??= new Screen(140);
  // CAN ends whatever sequence the last line left open.
  scratch.write(`\x18\x1b[!p\x1b[H\x1b[J${plain}`);
  return scratch.lines.join("") + scratch.afterCursor;
}
