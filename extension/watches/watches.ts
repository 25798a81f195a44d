import * as vscode from "vscode";
import { newWatcher } from "../../agent-core/composition/watcher";
import { messageOf } from "../../agent-core/errors/error";
import { t } from "../../agent-core/locale";
import { entryFor } from "../../agent-core/project/choose-board";
import { commandOf } from "../../agent-core/request/proposal";
import type { Session } from "../../agent-core/request/session";
import { watchText } from "../../agent-core/watches/describe";
import { fullText } from "../../agent-core/watches/notifiers";
import { reportLines, type Report } from "../../agent-core/watches/report";
import { Schedule } from "../../agent-core/watches/schedule";
import { changeWatch } from "../../agent-core/watches/settings";
import type { Alert } from "../../agent-core/watches/state";
import type { Watch } from "../../agent-core/watches/watch";
import type { Host } from "../host";
import { plainLabel } from "../plain-label";
import { WatchPanel } from "./watch-panel";
import { WatchesTree } from "./watches-tree";
import { grantText } from "../../agent-core/watches/grant-text";

function show(alert: Alert): void {
  const tell = alert.event === "recovery" ? vscode.window.showInformationMessage : vscode.window.showErrorMessage;
  const late =
    Date.now() - Date.parse(alert.at) > 120_000 ? `${new Date(alert.at).toLocaleString(vscode.env.language)} ` : "";
  void tell(plainLabel(late + fullText(alert)), t("Show watches")).then(
    (chosen) => chosen && vscode.commands.executeCommand("boardsay.watches.focus"),
  );
}

async function isGranted(session: Session, watch: Watch): Promise<boolean> {
  const detail = grantText(session, watch, ({ steps }) => steps.map(commandOf).join("\n")).join("\n\n");
  const question = t("Let the watch {0} run on {1}?", watch.settings.id, watch.board);
  return Boolean(await vscode.window.showInformationMessage(question, { modal: true, detail }, t("Grant")));
}

/** Runs the granted watches while the window is open, and shows them. Gives the way to stop them. */
export function supportWatches({ context, session, status, commands }: Host): () => Promise<void> {
  const watcher = newWatcher(session, { show });
  const changes = new vscode.EventEmitter<void>();
  const tree = new WatchesTree(watcher, changes.event);
  const panel = new WatchPanel(context.extensionUri);
  const view = vscode.window.createTreeView("boardsay.watches", { treeDataProvider: tree });
  const wanting = new Set<string>();
  const redraw = (): void => {
    view.badge = { value: wanting.size, tooltip: t("Watches that need you") };
    changes.fire();
    panel.refresh();
  };
  const checked = ({ key }: Watch, { status, detail }: Report): void => {
    if (status === "skipped") tree.skipped.set(key, detail);
    else tree.skipped.delete(key);
    wanting[["bad", "broken", "not-granted"].includes(status) ? "add" : "delete"](key);
    redraw();
  };
  const schedule = new Schedule(watcher, {
    checked,
    failed: (error) => void (view.message = plainLabel(messageOf(error))),
  });
  const reload = (): void => {
    wanting.clear();
    view.message = undefined;
    schedule.refresh();
    redraw();
  };
  schedule.refresh();
  context.subscriptions.push(view, changes, status.onDidChangeProject(reload));

  const acting = (act: (watch: Watch) => unknown) => (argument: unknown) => {
    const watch = watcher.watches.find(({ key }) => key === (argument as Watch).key);
    return watch && act(watch);
  };
  commands({
    "boardsay.checkWatch": acting(async (watch) => {
      if (watch.fault) throw new Error(watch.fault);
      if (!watcher.store(watch).granted) {
        if (!(await isGranted(session, watch))) return;
        watcher.store(watch).grant();
      }
      // The person is here now, to trust a host key or give a password. A board that is down is the check's to report.
      await session.connections.connect(entryFor(session.project, watch.board)).catch(() => undefined);
      checked(watch, await watcher.check(watch));
    }),
    "boardsay.showWatch": acting((watch) =>
      panel.show(() => {
        const report = tree.reportOf(watch);
        const { series, past = [] } = watcher.store(watch).read();
        const when = report.checkedAt
          ? [t("Last checked: {0}", new Date(report.checkedAt).toLocaleString(vscode.env.language))]
          : [];
        return {
          title: `${report.id} · ${report.board}`,
          about: watchText(session.project, watch.settings),
          bad: report.status !== "ok",
          lines: [...reportLines(report), ...when],
          series,
          past: past.toReversed().map(({ at, text }) => `${new Date(at).toLocaleString(vscode.env.language)}  ${text}`),
        };
      }),
    ),
    "boardsay.resumeRepairs": acting((watch) => watcher.resumeRepairs(watch).then(redraw)),
    "boardsay.pauseWatch": acting(({ layer, settings }) => changeWatch(session.project, layer, settings.id, false)),
    "boardsay.resumeWatch": acting(({ layer, settings }) => changeWatch(session.project, layer, settings.id, true)),
    "boardsay.removeWatch": acting(async ({ layer, settings: { id } }) => {
      if (await vscode.window.showWarningMessage(t("Remove {0} from the settings?", id), { modal: true }, t("Remove")))
        await changeWatch(session.project, layer, id);
    }),
  });
  return () => (schedule.stop(), watcher.close());
}
