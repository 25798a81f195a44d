import * as vscode from "vscode";
import { Board } from "../../agent-core/board/board";
import { messageOf } from "../../agent-core/errors/error";
import type { LinkEnvironment, Person } from "../../agent-core/links/environment";
import { describeLink } from "../../agent-core/links/kinds";
import { t } from "../../agent-core/locale";
import type { BoardSettings } from "../../agent-core/model/settings";
import { addBoard as writeBoard } from "../../agent-core/project/edit";
import { folded } from "../../agent-core/project/likely";
import type { Request } from "../../agent-core/request/request";
import type { Session } from "../../agent-core/request/session";
import { titleOf } from "../../agent-core/rules/rule";
import { environmentOf } from "../open-session";
import { plainLabel } from "../plain-label";
import { uriOf } from "../workspace/uris";
import { suggestName } from "./address";
import { askOfBoard, askSettings, type Answers } from "./ask-link";
import { pickLink } from "./pick-link";

/** Connects, logs in and lets go again. Gives the shell that answered, or the reason why none did. */
function tryOut(settings: BoardSettings, environment: LinkEnvironment): Thenable<{ shell?: string; fault?: string }> {
  const title = plainLabel(t("Connecting to {0}…", describeLink(settings)));
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  return vscode.window.withProgress(options, async (_progress, cancellation) => {
    const board = new Board(settings, environment);
    cancellation.onCancellationRequested(() => void board.disconnect());
    try {
      return { shell: await board.connect() };
    } catch (error) {
      return { fault: cancellation.isCancellationRequested ? t("The test was cancelled.") : messageOf(error) };
    } finally {
      await board.disconnect();
    }
  });
}

async function askUntilConnected(
  answers: Answers,
  environment: LinkEnvironment,
): Promise<{ settings: BoardSettings; shell?: string }> {
  const [retry, change, anyway] = [t("Try again"), t("Change…"), t("Add anyway")];
  let settings = await askSettings(answers, environment.workspace, false);
  for (;;) {
    const { shell, fault: detail } = await tryOut(settings, environment);
    if (detail === undefined) return { settings, shell };
    const message = t("Can't connect to {0}.", describeLink(settings));
    const choice = await vscode.window.showErrorMessage(message, { modal: true, detail }, change, retry, anyway);
    if (choice === undefined) throw new vscode.CancellationError();
    if (choice === anyway) return { settings };
    if (choice === change) settings = await askSettings(answers, environment.workspace, true);
  }
}

/** Asks for a board, tests it, writes it to the settings and makes it the current one. Gives its name, and its shell if it answered. */
export async function addBoard(session: Session, person: Person): Promise<{ name: string; shell?: string }> {
  const answers = await pickLink();
  const { settings, shell } = await askUntilConnected(answers, environmentOf(person, session.project.workspace));
  const taken = [...session.project.boards.keys()];
  const name = await askOfBoard({
    prompt: shell ? t("The board answered. What will you call it?") : t("What will you call the board?"),
    value: suggestName(settings, taken, answers.name),
    validateInput(text) {
      if (taken.some((other) => folded(other) === folded(text.trim()))) return t("A board already has this name.");
      if (/^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,39}$/u.test(text.trim())) return undefined;
      return t("Use one word, so that a request can name it, such as evk-2.");
    },
  });
  const file = await writeBoard(session.project, name, settings);
  session.selectedBoard = name;
  vscode.window.setStatusBarMessage(t("Added {0} to {1}", name, vscode.workspace.asRelativePath(uriOf(file))), 8000);
  return { name, shell };
}

/** A harmless read that every board with this shell can answer. Without one, the list of what can be asked. */
export function firstRequest({ project }: Session, board: string, shell: string): Request {
  const rule = project.rules.get(shell === "posix" ? "system.kernel" : `${shell}.version`);
  if (!rule) return { kind: "text", text: t("help"), board };
  return { kind: "rules", text: titleOf(rule), board, calls: [{ rule: rule.id, args: {} }] };
}
