import * as vscode from "vscode";
import type { FileKind } from "../../agent-core/files/file-system";
import type { Remote } from "../../agent-core/files/mounts";

function typeOf(type: vscode.FileType): { kind: FileKind; isLink: boolean } {
  const { File, Directory, SymbolicLink } = vscode.FileType;
  return { kind: type & File ? "file" : type & Directory ? "folder" : "other", isLink: (type & SymbolicLink) !== 0 };
}

/** The machine or file system that holds a folder, through the editor's own file system and terminals. */
export function editorRemote(folder: vscode.Uri): Remote {
  const { fs } = vscode.workspace;
  const at = (path: string): vscode.Uri => folder.with({ path });
  return {
    async stat(path) {
      try {
        const { type, size, ctime, mtime } = await fs.stat(at(path));
        return { ...typeOf(type), size, times: `${ctime} ${mtime}` };
      } catch (error) {
        if (error instanceof vscode.FileSystemError && /^FileNot(Found|ADirectory)$/.test(error.code)) return undefined;
        throw error;
      }
    },
    async read(path) {
      const { buffer, byteOffset, byteLength } = await fs.readFile(at(path));
      return Buffer.from(buffer, byteOffset, byteLength);
    },
    list: async (path) => (await fs.readDirectory(at(path))).map(([name, type]) => ({ name, ...typeOf(type) })),
    write: async (path, content) => fs.writeFile(at(path), Buffer.from(content)),
    rename: async (from, to) => fs.rename(at(from), at(to), { overwrite: true }),
    remove: async (path) => fs.delete(at(path), { recursive: true }),
    runScript: vscode.env.remoteName === undefined ? undefined : runInTerminal,
  };
}

/** In a remote window, the editor starts a terminal on the remote, wherever the extension that asks for it runs. */
function runInTerminal(script: string, stop: AbortSignal): Promise<void> {
  if (stop.aborted) return Promise.resolve();
  const options = { name: "Boardsay", shellPath: "/bin/sh", shellArgs: [script], cwd: "/tmp" };
  const terminal = vscode.window.createTerminal({ ...options, hideFromUser: true, isTransient: true });
  stop.addEventListener("abort", () => terminal.dispose());
  return new Promise((resolve) => {
    const listener = vscode.window.onDidCloseTerminal((closed) => {
      if (closed !== terminal) return;
      listener.dispose();
      resolve();
    });
  });
}
