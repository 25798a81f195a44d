import * as vscode from "vscode";
import { namesOf } from "../../agent-core/authoring/references";
import { secretNamesOf } from "../../agent-core/links/kinds";
import { t } from "../../agent-core/locale";
import { removeBoard, setHost } from "../../agent-core/project/edit";
import { entryFor } from "../../agent-core/project/choose-board";
import { learnAddresses } from "../../agent-core/request/learn-address";
import type { Request } from "../../agent-core/request/request";
import { textIn, type Host } from "../host";
import { picked } from "../prompts";
import { rangeOf } from "../rules/files";
import { uriOf } from "../workspace/uris";
import { addBoard, firstRequest } from "./add-board";
import { BoardsTree } from "./boards-tree";
import { Consoles } from "./consoles";
import { DialogPerson } from "./dialog-person";
import { showStatus } from "./status-bar";
import { disconnect, switchBoard } from "./switch-board";

/** The Boards view, the status bar, the consoles and their commands. */
export function supportBoards(host: Host, propose: (request: Request) => Promise<void>): void {
  const { context, session, status, commands } = host;
  const consoles = new Consoles(host);
  /** The view passes a board's name. From the palette it is the current board. */
  const boardIn = async (argument: unknown): Promise<string> =>
    textIn(argument) ||
    (session.currentBoard() ??
      (
        await picked(
          [...session.project.boards.keys()].map((label) => ({ label })),
          { placeHolder: t("Which board?") },
        )
      ).label);
  context.subscriptions.push(
    showStatus(status),
    vscode.window.registerTreeDataProvider("boardsay.boards", new BoardsTree(host)),
  );
  commands({
    "boardsay.addBoard": async (from) => {
      const { name, shell } = await addBoard(session, new DialogPerson(context.secrets));
      // A card that was waiting for a board has the first command already.
      if (shell && from !== "card") await propose(firstRequest(session, name, shell));
      else await vscode.commands.executeCommand("boardsay.ask");
      return name;
    },
    "boardsay.switchBoard": (name) =>
      textIn(name)
        ? (session.selectedBoard = entryFor(session.project, textIn(name)).target.name)
        : switchBoard(session),
    "boardsay.connect": async (name) => session.connections.connect(entryFor(session.project, await boardIn(name))),
    "boardsay.disconnect": (name) => (textIn(name) ? session.board(textIn(name)).disconnect() : disconnect(session)),
    "boardsay.openConsole": async (name) => void consoles.show(await boardIn(name)),
    "boardsay.putInConsole": async (line) => consoles.offer(await boardIn(undefined), textIn(line)),
    "boardsay.openConsoleLog": async (name) => consoles.openLog(await boardIn(name)),
    "boardsay.editBoard": async (name) => {
      const spot = namesOf(session.project, "board")
        .find((board) => board.name === name)
        ?.spot?.();
      if (spot) await vscode.window.showTextDocument(uriOf(spot.file), { selection: rangeOf(spot) });
    },
    "boardsay.removeBoard": async (name) => {
      const { settings } = entryFor(session.project, textIn(name));
      const options = { modal: true, detail: t("Its saved password is forgotten too.") };
      if (
        !(await vscode.window.showWarningMessage(
          t("Remove {0} from the settings?", textIn(name)),
          options,
          t("Remove"),
        ))
      )
        return;
      await removeBoard(session.project, textIn(name));
      for (const key of await secretNamesOf(settings, session.environment)) await context.secrets.delete(key);
    },
    "boardsay.learnAddress": async (argument) => {
      const name = await boardIn(argument);
      const progress = {
        location: vscode.ProgressLocation.Notification,
        title: t("Asking the board for its address…"),
      };
      const addresses = await vscode.window.withProgress(progress, () => learnAddresses(session, name));
      const { label } = await picked(
        addresses.map((label) => ({ label })),
        { placeHolder: t("The new host of {0}", name) },
      );
      await setHost(session.project, name, label);
      return true;
    },
  });
}
