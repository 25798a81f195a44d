import * as vscode from "vscode";
import { switchRule } from "../../agent-core/authoring/amend";
import { packsOf } from "../../agent-core/authoring/references";
import { t } from "../../agent-core/locale";
import { switchPack } from "../../agent-core/project/edit";
import { titleOf, type Layer, type Rule } from "../../agent-core/rules/rule";
import type { Session } from "../../agent-core/request/session";
import { saveOurFiles } from "./files";

export type RulesNode = Rule | { pack: string; layer: Layer; rules: Rule[] };

const RISK_ICONS = { read: "eye", change: "edit", destructive: "warning" };

function layerText(layer: Layer): string {
  return { "built-in": t("built in"), user: t("yours"), project: t("this project") }[layer];
}

/** The rules by pack, the team's own first. */
export class RulesTree implements vscode.TreeDataProvider<RulesNode> {
  constructor(
    private readonly session: Session,
    readonly onDidChangeTreeData: vscode.Event<void>,
  ) {}

  getChildren(node?: RulesNode): RulesNode[] {
    if (node) return "rules" in node ? node.rules : [];
    const { project } = this.session;
    const all = [...project.rules.values(), ...project.switchedOff].sort((a, b) => a.id.localeCompare(b.id));
    return packsOf(project).map(({ pack, layer }) => ({
      ...{ pack, layer },
      rules: all.filter(({ origin }) => origin.pack === pack && origin.layer === layer),
    }));
  }

  getTreeItem(node: RulesNode): vscode.TreeItem {
    const on = this.isOn(node);
    const { brokenIn, offWithPack } = "rules" in node ? ({} as Partial<Rule>) : node;
    // Its own switch would change nothing.
    const common = { contextValue: on ? "on" : (brokenIn ?? offWithPack) ? undefined : "off" };
    const notes = (...all: (string | false)[]): string =>
      [...all, !on && (brokenIn ? t("has an error") : t("switched off"))].filter(Boolean).join(" · ");
    if ("rules" in node) {
      const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;
      const collapsibleState = node.rules.length === 0 ? None : node.layer === "built-in" ? Collapsed : Expanded;
      return { ...common, label: node.pack, description: notes(layerText(node.layer)), collapsibleState };
    }
    return {
      ...common,
      label: titleOf(node),
      description: notes(node.id, ...node.extendedBy.map(({ pack }) => t("extended in {0}", pack))),
      accessibilityInformation: { label: `${titleOf(node)}, ${notes(node.id)}` },
      tooltip: node.keywords.join(", "),
      iconPath: new vscode.ThemeIcon(on ? RISK_ICONS[node.risk] : "circle-slash"),
      command: { command: "boardsay.openRule", title: t("Open this rule"), arguments: [node.id] },
    };
  }

  async switch(node: RulesNode, on: boolean): Promise<void> {
    await saveOurFiles(this.session);
    const { project } = this.session;
    if ("rules" in node) await switchPack(project, node.pack, on);
    else await switchRule(project, node.id, on);
  }

  private isOn(node: RulesNode): boolean {
    return "rules" in node ? this.session.project.inForce.packs[node.pack] !== false : node.enabled !== false;
  }
}
