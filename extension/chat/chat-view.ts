import * as vscode from "vscode";
import { limits } from "../../agent-core/limits";
import type { Request } from "../../agent-core/request/request";
import type { Host } from "../host";
import { openProblem } from "../open-settings";
import { reportingErrors } from "../report-errors";
import { loadPage } from "../webview-page";
import { actOnCard, type ChatParts } from "./card-actions";
import { Hints } from "./hints";
import type { FromChat, ToChat } from "./messages";
import { openSource } from "./open-source";
import { Transcript } from "./transcript";

export const CHAT_VIEW = "boardsay.chat";
const HISTORY_KEY = "history.v1";
const MOST_REMEMBERED = 200;

const commands = {
  "add-board": "boardsay.addBoard",
  "open-settings": "boardsay.openSettings",
  "manage-trust": "workbench.trust.manage",
};

/** Carries messages between the chat's page and the transcript. */
export class ChatView implements vscode.WebviewViewProvider {
  private view: vscode.WebviewView | undefined;
  private focusOwed = false;
  private readonly parts: ChatParts;
  private readonly hints: Hints;

  constructor(
    private readonly host: Host,
    explain: ChatParts["explain"],
  ) {
    const { session, status, openText } = host;
    const transcript = new Transcript(session, (message) => {
      this.post(message);
      // Not before the check is over, since it may open another dialog.
      if (!this.focusOwed || message.entry.id !== message.ids.at(-1) || message.entry.phase === "checking") return;
      this.focusOwed = false;
      if (this.view?.visible) void this.ask();
    });
    this.parts = { session, transcript, explain, openOutput: openText };
    this.hints = new Hints(session, (message) => this.post(message));
    status.onDidChange((status) => {
      this.post({ type: "status", status });
      transcript.refresh();
    });
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    this.view = view;
    view.webview.onDidReceiveMessage(reportingErrors((message: FromChat) => this.receive(message)));
    view.onDidChangeVisibility(() => this.postAll());
    view.onDidDispose(() => {
      if (this.view === view) this.view = undefined;
    });
    loadPage(view.webview, this.host.context.extensionUri, "chat");
  }

  /** Shows the chat with the keyboard in its box, and puts the request to it if there is one. */
  async ask(request = ""): Promise<void> {
    await vscode.commands.executeCommand(`${CHAT_VIEW}.focus`);
    this.post({ type: "focus" });
    void this.submit(request);
  }

  get transcript(): Transcript {
    return this.parts.transcript;
  }

  /** Shows the chat, and leaves the keyboard where it is: an Enter meant for something else must confirm nothing. */
  async reveal(): Promise<void> {
    if (this.view) this.view.show(true);
    else await vscode.commands.executeCommand(`${CHAT_VIEW}.focus`, { preserveFocus: true });
  }

  async propose(request: Request): Promise<void> {
    await this.ask();
    this.parts.transcript.ask(request);
  }

  /** A closing dialog does not hand the keyboard back into a webview, where Enter has yet to confirm. */
  refocusAfterDialog(): void {
    this.focusOwed = true;
  }

  clear(): void {
    this.parts.transcript.clear();
    this.postAll();
  }

  private get history(): string[] {
    return this.host.context.workspaceState.get<string[]>(HISTORY_KEY, []);
  }

  private async submit(text: string, pick?: string): Promise<void> {
    const request = text.trim();
    if (request === "") return;
    if (request.length <= 2 * limits.requestCharacters) {
      const kept = this.parts.session.withoutPasswords(request, pick);
      const history = [...this.history.filter((earlier) => earlier !== kept), kept].slice(-MOST_REMEMBERED);
      void this.host.context.workspaceState.update(HISTORY_KEY, history);
      this.post({ type: "history", history });
    }
    if (/^[!！]/.test(request)) await vscode.commands.executeCommand("boardsay.putInConsole", request.slice(1));
    else this.parts.transcript.ask({ kind: "text", text: request, pick });
  }

  private receive(message: FromChat): unknown {
    const { session, transcript } = this.parts;
    // File watchers can miss a change, so whatever the user does also looks.
    this.host.status.refreshSoon();
    switch (message.type) {
      case "ready":
        return this.postAll();
      case "submit":
        return this.submit(message.text, message.pick);
      case "typing":
        return this.hints.typed(message.text);
      case "card": {
        const turn = transcript.find(message.entry);
        return turn && actOnCard(turn, message.action, this.parts);
      }
      case "open-rule":
        return vscode.commands.executeCommand("boardsay.openRule", message.rule);
      case "open-source":
        return openSource(message.file, message.line);
      case "switch-board":
        return vscode.commands.executeCommand("boardsay.switchBoard").then(() => this.ask());
      case "open-problem":
        return openProblem(session.project);
      default:
        return vscode.commands.executeCommand(commands[message.type]);
    }
  }

  private postAll(): void {
    this.post({ type: "status", status: this.host.status.current });
    this.post({ type: "history", history: this.history });
    this.post({ type: "transcript", entries: this.parts.transcript.entries, draft: this.hints.draft });
  }

  /** A hidden page gets nothing, and everything when it shows again. */
  private post(message: ToChat): void {
    if (this.view?.visible) void this.view.webview.postMessage(message);
  }
}
