import * as vscode from "vscode";
import { describeLink } from "../../agent-core/links/kinds";
import { t } from "../../agent-core/locale";
import { LOCAL, type BoardEntry } from "../../agent-core/project/boards";
import { tableOf } from "../../agent-core/results/table";
import { identityProbe } from "../../agent-core/safety/value-probes";
import type { Host } from "../host";
import { plainLabel } from "../plain-label";
import { connectedBoards, describeState } from "./status-tracker";

/** A board by its name, or one fact about it. */
type Node = string | { label: string; description: string };

/** Each board with its state. Its facts are asked for when it is unfolded while connected, and its console is below it. */
export class BoardsTree implements vscode.TreeDataProvider<Node> {
  readonly onDidChangeTreeData: vscode.Event<void>;
  private readonly facts = new WeakMap<object, { generation: number; nodes: Promise<Node[]> }>();

  constructor(private readonly host: Host) {
    this.onDidChangeTreeData = host.status.onDidChangeBoards;
  }

  async getChildren(node?: Node): Promise<Node[]> {
    const { boards } = this.host.session.project;
    const under = (parent: string | undefined): string[] =>
      [...boards].flatMap(([name, { consoleOf }]) => (name !== LOCAL && consoleOf === parent ? name : []));
    if (node === undefined) return under(undefined);
    const entry = typeof node === "string" ? boards.get(node) : undefined;
    return entry
      ? [
          { label: t("Link"), description: describeLink(entry.settings) },
          ...(await this.factsOf(entry)),
          ...under(entry.target.name),
        ]
      : [];
  }

  getTreeItem(node: Node): vscode.TreeItem {
    if (typeof node !== "string") return { ...node, tooltip: `${node.label}: ${node.description}` };
    const { session } = this.host;
    const board = session.board(node);
    const { state, icon } = describeState(board);
    const hasFallback = "fallback" in board.settings && board.settings.fallback;
    return {
      id: node,
      label: node,
      description: [state, session.currentBoard() === node && t("current")].filter(Boolean).join(" · "),
      iconPath: new vscode.ThemeIcon(icon === "loading" ? "loading~spin" : icon),
      contextValue: `board ${connectedBoards(session).includes(node) ? "open" : "closed"}${hasFallback ? " paired" : ""}`,
      collapsibleState: vscode.TreeItemCollapsibleState.Collapsed,
      command: { command: "boardsay.switchBoard", title: t("Use this board"), arguments: [node] },
    };
  }

  private factsOf(entry: BoardEntry): Promise<Node[]> | Node[] {
    const { connections } = this.host.session;
    const board = connections.board(entry);
    const { generation } = board;
    const free = board.state === "connected" && board.shellName === "posix" && !board.port?.inUse;
    if (free && this.facts.get(board)?.generation !== generation)
      this.facts.set(board, { generation, nodes: connections.look(entry, identityProbe()).then(nodesOf) });
    return this.facts.get(board)?.nodes ?? [];
  }
}

function nodesOf(answer: string): Node[] {
  const [model, kernel, ...rest] = answer.split("\n");
  const rows = tableOf("addresses", rest.join("\n"))?.rows ?? [];
  const addresses = rows.flatMap(({ address }) =>
    typeof address === "string" && /^(?!127\.)\d+\./.test(address) ? address : [],
  );
  const facts = [
    [t("Model"), model],
    [t("Kernel"), kernel],
    [t("Address"), addresses.join(", ")],
  ];
  return facts.flatMap(([label, text]) => (text ? { label: label!, description: plainLabel(text.slice(0, 200)) } : []));
}
