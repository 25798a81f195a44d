import * as vscode from "vscode";
import { describeLink } from "../../agent-core/links/kinds";
import { t } from "../../agent-core/locale";
import type { Session } from "../../agent-core/request/session";
import { connectedBoards, describeState } from "./status-tracker";

type Choice = vscode.QuickPickItem & { act?: () => unknown };

async function choose(choices: Choice[], placeHolder: string): Promise<void> {
  await (await vscode.window.showQuickPick(choices, { placeHolder, matchOnDescription: true }))?.act?.();
}

function disconnection(session: Session, name: string): Choice {
  return { label: `$(debug-disconnect) ${t("Disconnect {0}", name)}`, act: () => session.board(name).disconnect() };
}

export function switchBoard(session: Session): Promise<void> {
  const current = session.currentBoard();
  const connected = connectedBoards(session);
  const boards = [...session.project.boards].map(([name, { settings }]): Choice => {
    const state = connected.includes(name) ? ` · ${describeState(session.board(name)).state}` : "";
    return {
      label: `$(${name === current ? "check" : "blank"}) ${name}`,
      description: describeLink(settings) + state,
      act: () => (session.selectedBoard = name),
    };
  });
  const others: Choice[] = [
    { label: "", kind: vscode.QuickPickItemKind.Separator },
    ...connected.map((name) => disconnection(session, name)),
    { label: `$(add) ${t("Add Board…")}`, act: () => vscode.commands.executeCommand("boardsay.addBoard") },
  ];
  return choose([...boards, ...others], t("The board for requests that name none"));
}

/** Frees a port for a flashing tool. It stays free until the next request to that board. */
export async function disconnect(session: Session): Promise<void> {
  const connected = connectedBoards(session);
  const all = (): Promise<unknown> => Promise.all(connected.map((name) => session.board(name).disconnect()));
  if (connected.length <= 1) return void (await all());
  const everyOne: Choice = { label: `$(close-all) ${t("Disconnect all")}`, act: all };
  await choose([everyOne, ...connected.map((name) => disconnection(session, name))], t("Which board?"));
}
