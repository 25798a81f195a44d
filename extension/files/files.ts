import { relative } from "node:path";
import * as vscode from "vscode";
import { boardsayError } from "../../agent-core/errors/error";
import { t } from "../../agent-core/locale";
import type { OpenFile } from "../../agent-core/request/edits";
import type { Request } from "../../agent-core/request/request";
import type { Host } from "../host";
import { askText } from "../prompts";
import { pathOf } from "../workspace/uris";
import { BOARD_SCHEME, BoardFiles } from "./board-files";

const FOLDER_KEY = "uploadFolder.v1";

/** Upload to Board, and the editing of a board's files. */
export function supportFiles({ context, session, commands }: Host, propose: (request: Request) => Promise<void>): void {
  const files = new BoardFiles(session, context.workspaceState);
  context.subscriptions.push(
    vscode.workspace.onWillSaveTextDocument(({ document, reason }) => {
      if (document.uri.scheme === BOARD_SCHEME) files.automatic = reason !== vscode.TextDocumentSaveReason.Manual;
    }),
    vscode.workspace.registerFileSystemProvider(BOARD_SCHEME, files, { isCaseSensitive: true }),
    vscode.workspace.registerFileSystemProvider(`${BOARD_SCHEME}-diff`, files, {
      isCaseSensitive: true,
      isReadonly: true,
    }),
  );
  commands({
    "boardsay.openBoardFile": (file) => files.open(file as OpenFile),
    "boardsay.upload": async (clicked, selected) => {
      const chosen =
        Array.isArray(selected) && selected.length > 0
          ? selected
          : [clicked ?? vscode.window.activeTextEditor?.document.uri];
      const paths = chosen.flatMap((uri) => (uri instanceof vscode.Uri && pathOf(uri)) || []);
      if (paths.length === 0) throw boardsayError("editor.no-file");
      const folder = await askText({
        prompt: t("The folder on the board."),
        value: context.workspaceState.get(FOLDER_KEY, "/tmp"),
      });
      await context.workspaceState.update(FOLDER_KEY, folder);
      const { root, workspace } = session.project;
      const sources = paths.map((path) => relative(root ?? workspace, path));
      const calls = sources.map((source) => ({
        rule: "file.upload",
        args: { source, target: folder.replace(/\/?$/, "/") },
      }));
      await propose({ kind: "rules", text: t("upload {0} to {1}", sources.join(", "), folder), calls });
    },
  });
}
