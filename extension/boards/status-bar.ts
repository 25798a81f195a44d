import * as vscode from "vscode";
import { t } from "../../agent-core/locale";
import type { ChatStatus } from "../chat/messages";
import type { StatusTracker } from "./status-tracker";

/** Shows the current board and its state. A click switches boards. */
export function showStatus(status: StatusTracker): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("board", vscode.StatusBarAlignment.Left);
  item.name = "Boardsay";
  item.command = "boardsay.switchBoard";
  function show({ board, hasBoards, connected }: ChatStatus): void {
    const label = board ? `${board.name}: ${board.state}` : hasBoards ? t("Choose a board") : t("No board");
    item.text = `$(${board?.icon === "loading" ? "loading~spin" : (board?.icon ?? "circuit-board")}) ${label}`;
    item.tooltip = [board?.link, t("Boardsay: switch, add or disconnect a board")].filter(Boolean).join("\n");
    item.accessibilityInformation = { label: `Boardsay, ${label}`, role: "button" };
    void vscode.commands.executeCommand("setContext", "boardsay.connected", connected);
  }
  show(status.current);
  item.show();
  return vscode.Disposable.from(item, status.onDidChange(show));
}
