import * as vscode from "vscode";
import { t } from "../../agent-core/locale";
import { csvOf } from "../../agent-core/results/csv";
import { reportingErrors } from "../report-errors";
import { saveCsv } from "../save-csv";
import { loadPage } from "../webview-page";
import type { FromWatch, ToWatch } from "./messages";

/** The one panel that charts a watch, or a test's boot times. */
export class WatchPanel {
  private panel: vscode.WebviewPanel | undefined;
  private read: (() => ToWatch) | undefined;

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly title = t("Watch"),
    private readonly csvName = "watch",
  ) {}

  show(read: () => ToWatch): void {
    this.read = read;
    if (this.panel) this.panel.reveal();
    else {
      const panel = (this.panel = vscode.window.createWebviewPanel(
        "boardsay.watch",
        this.title,
        vscode.ViewColumn.Active,
      ));
      const receive = ({ type }: FromWatch): unknown =>
        type === "ready" ? this.refresh() : saveCsv(csvOf(this.read!().series), this.csvName);
      panel.webview.onDidReceiveMessage(reportingErrors(receive));
      panel.onDidDispose(() => (this.panel = undefined));
      loadPage(panel.webview, this.extensionUri, "watch");
    }
    this.refresh();
  }

  refresh(): void {
    if (this.panel?.visible) void this.panel.webview.postMessage(this.read!());
  }
}
