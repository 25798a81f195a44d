import * as vscode from "vscode";
import type { Board } from "../../agent-core/board/board";
import {
  openSharedConsole,
  openTerminalConsole,
  type RawConsole,
  type Screen,
} from "../../agent-core/board/raw-console";
import { boardsayError, messageOf } from "../../agent-core/errors/error";
import { t } from "../../agent-core/locale";
import { consoleFor } from "../../agent-core/project/boards";
import { entryFor } from "../../agent-core/project/choose-board";
import type { Host } from "../host";
import { plainLabel } from "../plain-label";

const CRASH_QUIET_MS = 10_000;

const timestamps = (): boolean => vscode.workspace.getConfiguration("boardsay").get("console.timestamps", false);

/** One terminal for each board. */
export class Consoles {
  private readonly terminals = new Map<Board, vscode.Terminal>();

  constructor(private readonly host: Host) {}

  show(name: string): vscode.Terminal {
    const { board, label } = this.consoleOf(name);
    const terminal =
      this.terminals.get(board) ??
      vscode.window.createTerminal({
        name: label,
        pty: this.ptyFor(board, label),
        iconPath: new vscode.ThemeIcon("circuit-board"),
      });
    this.terminals.set(board, terminal);
    terminal.show();
    return terminal;
  }

  /** Puts a line there, and leaves Enter to the person. */
  offer(name: string, line: string): void {
    this.show(name).sendText(line.replace(/\p{Cc}+/gu, " ").trim(), false);
  }

  async openLog(name: string): Promise<void> {
    const content = this.consoleOf(name).board.port?.log.text(timestamps());
    if (!content) throw boardsayError("editor.no-console-log", name);
    await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: "log", content }));
  }

  private consoleOf(name: string): { board: Board; label: string } {
    const { session } = this.host;
    const entry = entryFor(session.project, name);
    const { name: label } = (consoleFor(entry, session.project.boards) ?? entry).target;
    return { board: session.board(label), label };
  }

  private ptyFor(board: Board, name: string): vscode.Pseudoterminal {
    const [written, closed] = [new vscode.EventEmitter<string>(), new vscode.EventEmitter<void>()];
    const life = new AbortController();
    const { disconnection } = board;
    const end = (): void => {
      disconnection.removeEventListener("abort", end);
      if (life.signal.aborted) return;
      this.terminals.delete(board);
      life.abort();
      closed.fire();
      this.host.status.refreshSoon();
    };
    disconnection.addEventListener("abort", end);
    const screen = screenOf(name, (text) => written.fire(text));
    let begin!: (console: Promise<RawConsole> | RawConsole) => void;
    const line = new Promise<RawConsole>((resolve) => (begin = resolve)).catch((error: unknown) => {
      if (!life.signal.aborted) void vscode.window.showErrorMessage(plainLabel(messageOf(error)));
      return end();
    });
    const resize = (size?: vscode.TerminalDimensions): void =>
      size && void line.then((open) => open?.resize(size.columns, size.rows));
    return {
      onDidWrite: written.event,
      onDidClose: closed.event,
      open: (size) => {
        begin(
          board.port
            ? openSharedConsole(board, screen, life.signal)
            : openTerminalConsole(board, screen, life.signal, end),
        );
        resize(size);
        this.host.status.refreshSoon();
      },
      close: end,
      handleInput: (keys) => void line.then((open) => open?.type(keys)),
      setDimensions: resize,
    };
  }
}

function screenOf(name: string, write: (text: string) => void): Screen {
  let crashedAt = -Infinity;
  const stamp = (): string => `\n\x1b[2m${new Date().toTimeString().slice(0, 8)}.${`${Date.now()}`.slice(-3)}\x1b[22m `;
  const opened = performance.now();
  return {
    // What was kept from before arrives at once, and the time now is not its time.
    text: (text) => write(timestamps() && performance.now() - opened > 500 ? text.replaceAll("\n", stamp()) : text),
    notice: (text) => write(`\r\n\x1b[2m[${text.replace(/\p{Cc}/gu, " ")}]\x1b[22m\r\n`),
    crash(line) {
      if (performance.now() - crashedAt < CRASH_QUIET_MS) return;
      crashedAt = performance.now();
      const save = t("Open the console log");
      void vscode.window
        .showWarningMessage(plainLabel(t("{0} crashed: {1}", name, line.slice(0, 200))), save)
        .then((choice) => {
          if (choice) void vscode.commands.executeCommand("boardsay.openConsoleLog", name);
        });
    },
  };
}
