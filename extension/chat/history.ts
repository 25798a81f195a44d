import * as vscode from "vscode";
import { ALERT, type Entry } from "../../agent-core/journal/entry";
import { markdownOf, placeOf, stepEnding } from "../../agent-core/journal/markdown";
import { t } from "../../agent-core/locale";
import type { Request } from "../../agent-core/request/request";
import type { Session } from "../../agent-core/request/session";
import { plainLabel } from "../plain-label";

const MOST_LISTED = 200;
const TYPING_MS = 200;

type Item = vscode.QuickPickItem & { entry: Entry };

async function openMarkdown(entries: Entry[]): Promise<void> {
  await vscode.window.showTextDocument(
    await vscode.workspace.openTextDocument({ language: "markdown", content: markdownOf(entries) }),
  );
}

/** Searches the journal. Enter proposes an entry again, and the buttons export it, or all that are listed. */
export function searchHistory({ journal, project }: Session, propose: (request: Request) => Promise<void>): void {
  const picker = vscode.window.createQuickPick<Item>();
  const button = (tooltip: string): vscode.QuickInputButton[] => [
    { iconPath: new vscode.ThemeIcon("markdown"), tooltip },
  ];
  const list = (): void => {
    picker.items = journal.latest({ root: project.root, text: picker.value }, MOST_LISTED).map((entry) => ({
      entry,
      label: plainLabel(entry.request.slice(0, 200)),
      description: new Date(entry.at).toLocaleString(vscode.env.language),
      detail: plainLabel(
        entry.steps
          .slice(0, 4)
          .map((step) => `${placeOf(step)} ${step.rule}: ${stepEnding(step)}`)
          .join(" · "),
      ),
      alwaysShow: true,
      buttons: button(t("Export as Markdown")),
    }));
  };
  let timer: NodeJS.Timeout | undefined;
  picker.title = t("History");
  picker.placeholder = t("Search requests, commands and output. Enter asks again.");
  picker.buttons = button(t("Export all that are listed as Markdown"));
  picker.onDidChangeValue(() => (clearTimeout(timer), (timer = setTimeout(list, TYPING_MS))));
  picker.onDidTriggerButton(() => openMarkdown(picker.items.map(({ entry }) => entry).reverse()));
  picker.onDidTriggerItemButton(({ item }) => openMarkdown([item.entry]));
  picker.onDidAccept(() => {
    const [item] = picker.selectedItems;
    picker.hide();
    if (item?.entry.status === ALERT) void vscode.commands.executeCommand("boardsay.watches.focus");
    else if (item) void propose({ kind: "again", entry: item.entry.id });
  });
  picker.onDidHide(() => (clearTimeout(timer), picker.dispose()));
  list();
  picker.show();
}
