import * as vscode from "vscode";
import type { Request } from "../agent-core/request/request";
import type { Session } from "../agent-core/request/session";
import { supportAssistant } from "./assistant/assistant";
import { supportBoardTests } from "./board-tests/board-tests";
import { supportBoards } from "./boards/boards";
import { DialogPerson } from "./boards/dialog-person";
import { StatusTracker } from "./boards/status-tracker";
import { CHAT_VIEW, ChatView } from "./chat/chat-view";
import { searchHistory } from "./chat/history";
import { supportDebugging } from "./debug/debug";
import { useLanguage } from "./display-language";
import { supportFiles } from "./files/files";
import { textIn, type Host } from "./host";
import { supportInsights } from "./insights";
import { offerTrustAbove, openSession } from "./open-session";
import { openSettings } from "./open-settings";
import { reportingErrors } from "./report-errors";
import { supportAuthoring } from "./rules/authoring";
import { ScorePanel } from "./scores/score-panel";
import { textDocuments } from "./text-documents";
import { supportWatches } from "./watches/watches";

let active: Session | undefined;
let stopWatches: (() => Promise<void>) | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  useLanguage(vscode.env.language);
  const session = await openSession(new DialogPerson(context.secrets, () => chat.refocusAfterDialog()));
  active = session;
  const status = new StatusTracker(context, session);
  void offerTrustAbove(session).then((trusted) => trusted && status.refreshSoon());
  const commands: Host["commands"] = (byId) => {
    for (const [id, act] of Object.entries(byId)) {
      // A command may have edited a file, and watchers can miss that.
      const run = (argument: unknown, more: unknown): Promise<unknown> =>
        reportingErrors(act)(argument, more).finally(() => status.refreshSoon());
      context.subscriptions.push(vscode.commands.registerCommand(id, run));
    }
  };
  const host: Host = { context, session, status, commands, openText: textDocuments(context) };
  const scores = new ScorePanel(context.extensionUri, session);
  context.subscriptions.push(status.onDidChangeProject(() => scores.refresh()));
  const chat: ChatView = new ChatView(host, (request, proposal) => scores.show(request, proposal));
  const propose = (request: Request): Promise<void> => chat.propose(request);

  commands({
    "boardsay.ask": (request) => chat.ask(textIn(request)),
    "boardsay.explain": (request) => scores.show(textIn(request)),
    "boardsay.openSettings": () => openSettings(session.project),
    "boardsay.clearChat": () => chat.clear(),
    "boardsay.history": () => searchHistory(session, propose),
  });
  context.subscriptions.push(
    vscode.window.registerWebviewViewProvider(CHAT_VIEW, chat, { webviewOptions: { retainContextWhenHidden: true } }),
  );
  supportBoards(host, propose);
  supportFiles(host, propose);
  supportDebugging(host, propose);
  supportAuthoring(host);
  supportBoardTests(host);
  supportInsights(host, propose);
  supportAssistant(host, chat);
  stopWatches = supportWatches(host);
}

/** Stops running commands, and leaves each console as it was found. */
export async function deactivate(): Promise<void> {
  await stopWatches?.();
  await active?.close();
}
