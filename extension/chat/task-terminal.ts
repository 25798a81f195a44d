import { StringDecoder } from "node:string_decoder";
import * as vscode from "vscode";

const STATUS_QUERY = "\x1b[5n";
const PATIENCE_MS = 30_000;

export interface TaskTerminal {
  write(chunk: Buffer): void;
  end(status: number): void;
}

/** Shows a step that runs on this computer as a task of the editor, whose problem matcher reads the output. */
export function showAsTask(command: string, stop: () => void): TaskTerminal {
  const [written, closed] = [new vscode.EventEmitter<string>(), new vscode.EventEmitter<number>()];
  const decoder = new StringDecoder();
  let opened!: () => void;
  const open = new Promise<void>((resolve) => (opened = resolve));
  let ended = false;
  let onReply: (() => void) | undefined;
  const pty: vscode.Pseudoterminal = {
    ...{ onDidWrite: written.event, onDidClose: closed.event, open: opened },
    close: () => void (ended || stop()),
    handleInput: () => onReply?.(),
  };
  const execution = new vscode.CustomExecution(() => Promise.resolve(pty));
  // The editor will not run a second task with the same definition while the first is closing.
  const definition = { type: "boardsay", run: crypto.randomUUID() };
  const task = new vscode.Task(definition, vscode.TaskScope.Workspace, command, "Boardsay", execution, "$boardsay-gcc");
  task.presentationOptions = { reveal: vscode.TaskRevealKind.Never, clear: true, showReuseMessage: false };
  vscode.tasks.executeTask(task).then(undefined, () => undefined);
  return {
    write: (chunk) => void open.then(() => written.fire(decoder.write(chunk).replace(/\r?\n/g, "\r\n"))),
    end(status) {
      ended = true;
      // The editor's problem matcher stops 100 ms after the close, whether or not the terminal has drawn the output.
      // The terminal answers a query only once it has.
      void open.then(() => {
        const timer = setTimeout(() => onReply?.(), PATIENCE_MS);
        onReply = (): void => {
          onReply = void clearTimeout(timer);
          closed.fire(status);
        };
        written.fire(STATUS_QUERY);
      });
    },
  };
}
