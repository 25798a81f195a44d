import * as vscode from "vscode";
import { entriesInForce } from "../../agent-core/authoring/entries";
import { suits, testsOf, type TestCase } from "../../agent-core/board-tests/cases";
import { MOST_ROUNDS } from "../../agent-core/board-tests/run-tests";
import { boardsayError } from "../../agent-core/errors/error";
import { t } from "../../agent-core/locale";
import { LOCAL } from "../../agent-core/project/boards";
import { describeLink } from "../../agent-core/links/kinds";
import type { Project } from "../../agent-core/project/project";
import { titleOf } from "../../agent-core/rules/rule";
import { textIn, type Host } from "../host";
import { plainLabel } from "../plain-label";
import { askText, picked } from "../prompts";
import { reportingErrors } from "../report-errors";
import { rangeOf } from "../rules/files";
import { WatchPanel } from "../watches/watch-panel";
import { uriOf } from "../workspace/uris";
import { runItems, type Listed, type Repetition } from "./run-items";
import { askForTest } from "./save-test";

/** Lists the board tests in the Test Explorer, under each board that they suit. */
export function supportBoardTests({ context, session, status, commands }: Host): void {
  const controller = vscode.tests.createTestController("boardsay.boards", t("Board tests"));
  const chart = new WatchPanel(context.extensionUri, t("Boot time"), "boot-times");
  const listed = new Map<vscode.TestItem, Listed>();
  let shown: Project | undefined;
  // Two runs at once would reboot the board under each other.
  let queue: Promise<unknown> = Promise.resolve();

  function list(): void {
    const { project } = session;
    if (project === shown) return;
    shown = project;
    listed.clear();
    const written = entriesInForce(project).filter(({ entry, rule }) => entry.steps && entry.steps === rule.steps);
    const boards = [...project.boards].filter(([name]) => name !== LOCAL || project.boards.size === 1);
    const tops = boards.map(([board, { settings }]) => {
      const top = controller.createTestItem(board, plainLabel(board));
      top.description = plainLabel(describeLink(settings));
      for (const rule of testsOf(project).filter((one) => suits(project, one, board))) {
        const source = written.find((one) => one.rule === rule);
        const uri = source && uriOf(source.file.path);
        const item = controller.createTestItem(rule.id, plainLabel(titleOf(rule)), uri);
        const rangeAt = (...path: (string | number)[]): vscode.Range | undefined =>
          source && rangeOf(source.file.rangeAt({ path: [...source.path, ...path] }));
        item.range = rangeAt("id");
        if (titleOf(rule) !== rule.id) item.description = rule.id;
        const test: TestCase = { rule: rule.id, board };
        listed.set(item, { item, test, stepRanges: rule.steps!.map((_, at) => rangeAt("steps", at)) });
        top.children.add(item);
      }
      return top;
    });
    controller.items.replace(tops.filter(({ children }) => children.size > 0));
  }

  async function run(request: vscode.TestRunRequest, repetition: Repetition): Promise<void> {
    const isAmong = (items: readonly vscode.TestItem[], { item }: Listed): boolean =>
      items.some((one) => one === item || one === item.parent);
    const chosen = [...listed.values()].filter(
      (one) => (!request.include || isAmong(request.include, one)) && !isAmong(request.exclude ?? [], one),
    );
    if (chosen.length === 0) return;
    const report = controller.createTestRun(request);
    for (const { item } of chosen) report.enqueued(item);
    const done = queue.then(() => runItems(chosen, repetition, { session, report, chart })).finally(() => report.end());
    queue = Promise.allSettled([done]);
    await done;
  }

  const once = reportingErrors((request: vscode.TestRunRequest) => run(request, { rounds: 1, bail: false }));
  const repeat = reportingErrors(async (request: vscode.TestRunRequest) => run(request, await askRepetition()));
  controller.createRunProfile(t("Run"), vscode.TestRunProfileKind.Run, (request) => void once(request), true);
  const soak = controller.createRunProfile(
    t("Repeat…"),
    vscode.TestRunProfileKind.Run,
    (request) => void repeat(request),
  );
  controller.refreshHandler = list;
  list();
  context.subscriptions.push(controller, status.onDidChangeProject(list));
  commands({
    "boardsay.saveAsTest": (entry) => askForTest(session, textIn(entry)),
    async "boardsay.repeatTest"(argument) {
      list();
      const given = argument as vscode.TestItem | undefined;
      const choices = [...listed.values()].map(({ item, test }) => ({
        item,
        label: item.label,
        description: plainLabel(test.board),
      }));
      if (choices.length === 0) throw boardsayError("test.none");
      const item = given?.children ? given : (await picked(choices, { placeHolder: t("Which test?") })).item;
      return repeat(new vscode.TestRunRequest([item], undefined, soak));
    },
  });
}

async function askRepetition(): Promise<Repetition> {
  const countIn = (text: string): number => Number(text.normalize("NFKC").trim());
  const rounds = await askText({
    prompt: t("How many rounds?"),
    value: "20",
    validateInput: (text) =>
      Number.isInteger(countIn(text)) && countIn(text) >= 1 && countIn(text) <= MOST_ROUNDS
        ? undefined
        : t("Give a whole number from 1 to {0}.", MOST_ROUNDS),
  });
  const { bail } = await picked(
    [
      { label: t("Count the failures"), bail: false },
      { label: t("Stop at the first failure"), description: t("The board is left as it is"), bail: true },
    ],
    { placeHolder: t("What if a round fails?") },
  );
  return { rounds: countIn(rounds), bail };
}
