import * as vscode from "vscode";
import { t } from "../../agent-core/locale";
import { scheduleText } from "../../agent-core/watches/describe";
import { reportLines, reportOf, type Report } from "../../agent-core/watches/report";
import type { Watch } from "../../agent-core/watches/watch";
import type { Watcher } from "../../agent-core/watches/watcher";
import { plainLabel } from "../plain-label";

function lookOf(status: Report["status"]): [icon: string, colour: string, words: string] {
  const looks: Record<Report["status"], [string, string, string]> = {
    ok: ["pass", "testing.iconPassed", t("well")],
    bad: ["error", "testing.iconFailed", t("in trouble")],
    waiting: ["watch", "icon.foreground", t("not checked yet")],
    skipped: ["debug-step-over", "list.warningForeground", t("skipped")],
    paused: ["debug-pause", "icon.foreground", t("paused")],
    "not-granted": ["shield", "list.warningForeground", t("click to grant")],
    broken: ["warning", "list.warningForeground", t("cannot run")],
  };
  return looks[status];
}

export class WatchesTree implements vscode.TreeDataProvider<Watch> {
  /** By key. A skipped check leaves no trace in a watch's state. */
  readonly skipped = new Map<string, string>();

  constructor(
    private readonly watcher: Watcher,
    readonly onDidChangeTreeData: vscode.Event<void>,
  ) {}

  reportOf(watch: Watch): Report {
    const report = reportOf(watch, this.watcher.store(watch));
    const detail = ["ok", "bad", "waiting"].includes(report.status) ? this.skipped.get(watch.key) : undefined;
    return detail ? { ...report, status: "skipped", detail } : report;
  }

  getChildren(watch?: Watch): Watch[] {
    return watch ? [] : [...this.watcher.watches];
  }

  getTreeItem(watch: Watch): vscode.TreeItem {
    const report = this.reportOf(watch);
    const [icon, colour, words] = lookOf(report.status);
    const command = report.status === "not-granted" ? "boardsay.checkWatch" : "boardsay.showWatch";
    return {
      id: watch.key,
      label: plainLabel(report.id),
      accessibilityInformation: { label: `${report.id}, ${report.board}, ${words}. ${report.detail}` },
      description: plainLabel(
        [report.board, words, report.undelivered.length > 0 && t("an alert is undelivered")]
          .filter(Boolean)
          .join(" · "),
      ),
      tooltip: [scheduleText(watch.settings.schedule), ...reportLines(report)].join("\n"),
      iconPath: new vscode.ThemeIcon(icon, new vscode.ThemeColor(colour)),
      contextValue: `${report.status === "paused" ? "paused" : "active"}${report.repairsStopped ? " looped" : ""}`,
      command: { command, title: report.id, arguments: [watch] },
    };
  }
}
