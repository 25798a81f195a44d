import * as vscode from "vscode";
import { messageOf } from "../../agent-core/errors/error";
import { t } from "../../agent-core/locale";
import { titleOf } from "../../agent-core/rules/rule";
import type { Proposal } from "../../agent-core/request/proposal";
import type { Session } from "../../agent-core/request/session";
import { reportingErrors } from "../report-errors";
import { loadPage } from "../webview-page";
import type { FromScores, ToScores } from "./messages";

/** The one panel that shows why a request was read as it was. */
export class ScorePanel {
  private panel: vscode.WebviewPanel | undefined;
  private shown: ToScores = { text: "", typed: false, titles: {} };

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly session: Session,
  ) {}

  /** With a card's own proposal, it shows the numbers that decided then, and reads nothing anew. */
  show(text: string, proposal?: Proposal): void {
    if (this.panel) this.panel.reveal();
    else this.panel = this.create();
    this.score(text, false, proposal);
  }

  /** The rules have changed, so the same request may score otherwise. */
  refresh(): void {
    if (this.panel) this.score(this.shown.text, true);
  }

  private create(): vscode.WebviewPanel {
    const column = vscode.window.activeTextEditor ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
    const panel = vscode.window.createWebviewPanel("boardsay.scores", t("Boardsay Scores"), column);
    panel.webview.onDidReceiveMessage(reportingErrors((message: FromScores) => this.receive(message)));
    panel.onDidDispose(() => (this.panel = undefined));
    loadPage(panel.webview, this.extensionUri, "scores");
    return panel;
  }

  private receive(message: FromScores): unknown {
    switch (message.type) {
      case "ready":
        return this.post({ ...this.shown, typed: false });
      case "typing":
        return this.score(message.text, true);
      case "ask":
        return vscode.commands.executeCommand("boardsay.ask", message.text);
      case "open-rule":
        return vscode.commands.executeCommand("boardsay.openRule", message.rule);
    }
  }

  private score(text: string, typed: boolean, given?: Proposal): void {
    try {
      const proposal = given ?? (text.trim() === "" ? undefined : this.session.plan(text));
      const { rules } = this.session.project;
      const scored = proposal?.trace?.clauses.flatMap(({ scores }) =>
        scores.flatMap(({ rule }) => rules.get(rule) ?? []),
      );
      const titles = Object.fromEntries((scored ?? []).map((rule) => [rule.id, titleOf(rule)]));
      this.post({ text, typed, proposal, titles });
    } catch (error) {
      this.post({ text, typed, titles: {}, error: messageOf(error) });
    }
  }

  private post(message: ToScores): void {
    this.shown = message;
    void this.panel?.webview.postMessage(message);
  }
}
