import { basename } from "node:path";
import * as vscode from "vscode";
import type { Board } from "../../agent-core/board/board";
import { describeLink } from "../../agent-core/links/kinds";
import { t } from "../../agent-core/locale";
import { LOCAL } from "../../agent-core/project/boards";
import { isOurFile, SETTINGS_FOLDER } from "../../agent-core/project/folders";
import { isError } from "../../agent-core/project/problem";
import type { Project } from "../../agent-core/project/project";
import type { Session } from "../../agent-core/request/session";
import type { ChatStatus } from "../chat/messages";
import { uriOf } from "../workspace/uris";

const SELECTED_KEY = "selectedBoard.v1";
/** Most commands are over sooner, and would only make the status bar flicker. */
const SETTLE_MS = 100;

export function describeState({ state, port }: Board): { state: string; icon: string } {
  if (port?.keyboard.awaitsLine) return { state: t("waiting for your line"), icon: "edit" };
  if (state === "disconnected" && port?.isOpen) return { state: t("console open"), icon: "terminal" };
  return {
    disconnected: { state: t("not connected"), icon: "debug-disconnect" },
    connecting: { state: t("connecting"), icon: "loading" },
    connected: { state: t("connected"), icon: "plug" },
    busy: { state: t("running"), icon: "loading" },
  }[state];
}

/** The boards whose link is open, or opening. This computer has none to free. */
export function connectedBoards(session: Session): string[] {
  const linked = [...session.project.boards].filter(([, { settings }]) => settings.link !== "local");
  return linked
    .map(([name]) => name)
    .filter((name) => session.board(name).state !== "disconnected" || session.board(name).port?.isOpen);
}

/** Follows the current board, its state, the settings files and the workspace's trust. */
export class StatusTracker {
  private readonly changes = new vscode.EventEmitter<ChatStatus>();
  readonly onDidChange = this.changes.event;
  private readonly reloads = new vscode.EventEmitter<void>();
  readonly onDidChangeProject = this.reloads.event;
  private readonly stirs = new vscode.EventEmitter<void>();
  /** Some board came, went, was chosen or changed its state. */
  readonly onDidChangeBoards = this.stirs.event;
  private states = "";
  private project: Project;
  private readonly followed = new WeakSet<Board>();
  private timer: NodeJS.Timeout | undefined;
  current: ChatStatus;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly session: Session,
  ) {
    session.selectedBoard = context.workspaceState.get(SELECTED_KEY);
    this.current = this.read();
    const { root, userFolder } = (this.project = session.project);
    const patterns = [new vscode.RelativePattern(userFolder, "*.json")];
    // A folder that is made or removed whole is one event, and its files are none.
    if (root) patterns.push(new vscode.RelativePattern(uriOf(root), `{${SETTINGS_FOLDER},${SETTINGS_FOLDER}/*.json}`));
    const refresh = (): void => void session.refresh().then(() => this.refreshSoon());
    for (const watcher of patterns.map((pattern) => vscode.workspace.createFileSystemWatcher(pattern))) {
      for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) event(refresh);
      context.subscriptions.push(watcher);
    }
    context.subscriptions.push(
      vscode.workspace.onDidGrantWorkspaceTrust(refresh),
      vscode.workspace.onDidSaveTextDocument(({ uri }) => isOurFile(basename(uri.path)) && refresh()),
      vscode.window.onDidChangeWindowState(({ focused }) => focused && refresh()),
      this.changes,
      this.reloads,
      this.stirs,
      { dispose: () => clearTimeout(this.timer) },
    );
  }

  refreshSoon(): void {
    this.timer ??= setTimeout(() => this.refresh(), SETTLE_MS);
  }

  private refresh(): void {
    this.timer = undefined;
    const [before, status] = [this.project, this.read()];
    this.project = this.session.project;
    if (this.project !== before) this.reloads.fire();
    const states = [
      status.board?.name,
      ...[...this.project.boards.keys()].map((name) => describeState(this.session.board(name)).state),
    ].join();
    if (this.project !== before || states !== this.states) this.stirs.fire();
    this.states = states;
    if (JSON.stringify(status) === JSON.stringify(this.current)) return;
    void this.context.workspaceState.update(SELECTED_KEY, this.session.selectedBoard);
    this.changes.fire((this.current = status));
  }

  private read(): ChatStatus {
    const { session } = this;
    const { boards, trusted, problems, blocker } = session.project;
    // A later board of the same name is another board, which nobody has chosen.
    if (!blocker && !boards.has(session.selectedBoard ?? "")) session.selectedBoard = undefined;
    for (const board of [...boards.keys()].map((name) => session.board(name))) {
      if (!this.followed.has(board)) board.onStateChange(() => this.refreshSoon());
      this.followed.add(board);
    }
    const name = session.currentBoard();
    const board = name === undefined ? undefined : session.board(name);
    const state = board?.settings.link === "local" ? { state: t("this computer"), icon: "vm" } : undefined;
    const errors = problems.filter(isError);
    return {
      board: board && { name: name!, link: describeLink(board.settings), ...(state ?? describeState(board)) },
      connected: connectedBoards(session).length > 0,
      hasBoards: [...boards.keys()].some((name) => name !== LOCAL),
      trusted,
      problems: {
        count: errors.length,
        first: errors[0] && `${basename(errors[0].file)}:${errors[0].line}: ${errors[0].message}`,
      },
    };
  }
}
