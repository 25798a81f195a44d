import * as vscode from "vscode";
import { teach } from "../agent-core/authoring/amend";
import { insightsOf } from "../agent-core/composition/insights";
import { healthText } from "../agent-core/insights/health";
import { actionText, type Insight } from "../agent-core/insights/insights";
import { writeLearnings } from "../agent-core/insights/learnings";
import { watchPhraseOf } from "../agent-core/language/clauses/watch-phrase";
import { t } from "../agent-core/locale";
import type { Request } from "../agent-core/request/request";
import type { Session } from "../agent-core/request/session";
import type { Host } from "./host";
import { plainLabel } from "./plain-label";
import { askText } from "./prompts";
import { askForRoutine, askForRule, saidWhere } from "./rules/teach";

const ICONS = { failure: "error", correction: "mortar-board", wish: "question", habit: "history" };
/** While the view shows, it reads the journal this often. The command line writes there too. */
const REFRESH_MS = 5000;

async function apply(
  session: Session,
  { action }: Insight,
  propose: (request: Request) => Promise<void>,
): Promise<unknown> {
  switch (action.type) {
    case "add-example":
      return saidWhere(teach(() => session.project, action.request, action.rule));
    case "write-rule":
      return askForRule(session, action.request);
    case "save-routine":
      return askForRoutine(session, "", action.steps);
    case "make-watch": {
      const request = await askText({
        prompt: t("How often, and what counts as trouble?"),
        value: t("every 5 minutes, and tell me if it fails"),
        validateInput: (text) => (watchPhraseOf(text) ? undefined : t('Say how often, as in "every 5 minutes".')),
      });
      return propose({ kind: "rules", text: request, calls: [action.step] });
    }
    case "open-rule":
      return vscode.commands.executeCommand("boardsay.openRule", action.rule);
    case "open-settings":
      return vscode.commands.executeCommand("boardsay.openSettings");
  }
}

/** The Insights view: each insight, with its one action below it. */
export function supportInsights(
  { context, session, commands }: Host,
  propose: (request: Request) => Promise<void>,
): void {
  const changes = new vscode.EventEmitter<void>();
  let [found, read] = [[] as Insight[], ""];
  let project = session.project;
  const treeDataProvider: vscode.TreeDataProvider<Insight | { of: Insight }> = {
    onDidChangeTreeData: changes.event,
    getChildren: (node) => (!node ? found : "of" in node ? [] : [{ of: node }]),
    getTreeItem(node) {
      if ("of" in node) {
        const title = actionText(node.of.action);
        const command = { command: "boardsay.applyInsight", title, arguments: [node.of] };
        return { label: title, iconPath: new vscode.ThemeIcon("lightbulb"), command };
      }
      return {
        id: node.key,
        label: plainLabel(`${node.count}× ${node.summary}`),
        accessibilityInformation: { label: `${node.count}× ${node.summary}. ${node.details}` },
        tooltip: `${node.summary}\n${node.details}`,
        iconPath: new vscode.ThemeIcon(ICONS[node.kind]),
        collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
      };
    },
  };
  const view = vscode.window.createTreeView("boardsay.insights", { treeDataProvider });
  const refresh = (): void => {
    if (!view.visible) return;
    const latest = JSON.stringify(session.journal.latest({ root: session.project.root, within: 100 }, 1));
    if (latest === read && project === session.project) return;
    [read, project] = [latest, session.project];
    const { insights, health } = insightsOf(session);
    found = insights;
    view.message =
      insights.length > 0
        ? healthText(health)
        : `${t("Failures, corrections and requests that matched nothing will gather here.")} ${healthText(health)}`;
    changes.fire();
  };
  const timer = setInterval(refresh, REFRESH_MS);
  context.subscriptions.push(view, changes, view.onDidChangeVisibility(refresh), {
    dispose: () => clearInterval(timer),
  });
  commands({
    "boardsay.applyInsight": (insight) => apply(session, insight as Insight, propose).finally(refresh),
    "boardsay.writeLearnings": () => saidWhere(writeLearnings(session.project, insightsOf(session))),
  });
}
