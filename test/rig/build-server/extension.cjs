// An extension that serves this computer's files as build-server://HOST/PATH. Boardsay then meets a workspace as it
// does in a Remote-SSH window: one that is not on the file scheme. While $HOME/offline exists, every call fails.
const { existsSync } = require("node:fs");
const { homedir } = require("node:os");
const { join } = require("node:path");
const vscode = require("vscode");

const SCHEME = "build-server";

function onDisk({ path }) {
  if (existsSync(join(homedir(), "offline"))) throw vscode.FileSystemError.Unavailable("The build server is offline");
  return vscode.Uri.file(path);
}

exports.activate = () => {
  const { fs } = vscode.workspace;
  const changes = new vscode.EventEmitter();
  vscode.workspace.registerFileSystemProvider(
    SCHEME,
    {
      onDidChangeFile: changes.event,
      watch(folder, { recursive }) {
        const watcher = vscode.workspace.createFileSystemWatcher(
          new vscode.RelativePattern(vscode.Uri.file(folder.path), recursive ? "**" : "*"),
        );
        const tell = (type) => (uri) => changes.fire([{ type, uri: folder.with({ path: uri.path }) }]);
        watcher.onDidCreate(tell(vscode.FileChangeType.Created));
        watcher.onDidChange(tell(vscode.FileChangeType.Changed));
        watcher.onDidDelete(tell(vscode.FileChangeType.Deleted));
        return watcher;
      },
      stat: (uri) => fs.stat(onDisk(uri)),
      readDirectory: (uri) => fs.readDirectory(onDisk(uri)),
      createDirectory: (uri) => fs.createDirectory(onDisk(uri)),
      readFile: (uri) => fs.readFile(onDisk(uri)),
      writeFile: (uri, content) => fs.writeFile(onDisk(uri), content),
      delete: (uri, options) => fs.delete(onDisk(uri), options),
      rename: (from, to, options) => fs.rename(onDisk(from), onDisk(to), options),
    },
    { isCaseSensitive: true },
  );
};
