import * as vscode from "vscode";
import { asExample } from "../../agent-core/authoring/amend";
import { expectableLines, saveTest, testStepsOf, type TestStep } from "../../agent-core/authoring/save-test";
import { boardsayError } from "../../agent-core/errors/error";
import { t } from "../../agent-core/locale";
import type { Session } from "../../agent-core/request/session";
import { plainLabel } from "../plain-label";
import { askText } from "../prompts";
import { saveOurFiles } from "../rules/files";
import { faultOf } from "../rules/teach";

const MOST_CARDS = 30;

async function pickMany<T extends vscode.QuickPickItem>(items: T[], placeHolder: string): Promise<T[]> {
  const options = { title: t("Save as a test"), placeHolder, canPickMany: true, ignoreFocusOut: true } as const;
  const chosen = await vscode.window.showQuickPick(items, options);
  if (!chosen) throw new vscode.CancellationError();
  return items.filter((item) => chosen.includes(item));
}

/** Turns cards of the chat into a test, and opens it. `entry` is the card that was clicked, by its journal entry. */
export async function askForTest(session: Session, entry: string): Promise<void> {
  const { journal, project } = session;
  const cards = journal
    .latest({ root: project.root, sinceCleared: true, within: 2000 }, 100)
    // The rounds of a test are no cards.
    .filter(({ id, steps }) => id === entry || !project.rules.get(steps[0]?.routine ?? "")?.test)
    .map((one) => ({ id: one.id, request: one.request, steps: testStepsOf(project, one) }))
    .filter(({ id, steps }, at) => steps.length > 0 && (at < MOST_CARDS || id === entry))
    .reverse();
  const clicked = cards.find(({ id }) => id === entry) ?? (entry ? undefined : cards.at(-1));
  if (!clicked) throw boardsayError("test.nothing-to-save");
  const offered = cards.map((card) => ({
    ...{ card, label: plainLabel(card.request), picked: card === clicked },
    description: plainLabel(card.steps.map(({ command }) => command).join(" → ")),
  }));
  const chosen = cards.length > 1 ? await pickMany(offered, t("Which cards? They run in this order.")) : offered;
  if (chosen.length === 0) return;

  const steps = chosen.flatMap(({ card }) => card.steps);
  const lines = steps.flatMap((step) =>
    expectableLines(step).map((line) => ({ step, line, label: plainLabel(line), description: step.rule })),
  );
  const wanted =
    lines.length > 0 ? await pickMany(lines, t("Which lines must come again? Enter alone expects none.")) : [];
  const withLines = (step: TestStep): TestStep => {
    const contains = wanted.filter((one) => one.step === step).map(({ line }) => line);
    return contains.length > 0 ? { ...step, expect: { ...step.expect, contains } } : step;
  };
  const name = await askText({
    title: t("Save as a test"),
    prompt: t("What is the test called?"),
    validateInput: (text) => (text.trim() === "" ? t("Give at least one keyword.") : faultOf(() => asExample(text))),
  });
  await saveOurFiles(session);
  const id = await saveTest(() => session.project, name, steps.map(withLines));
  await vscode.commands.executeCommand("boardsay.openRule", id);
}
