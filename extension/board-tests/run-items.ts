import { stripVTControlCharacters } from "node:util";
import * as vscode from "vscode";
import type { TestCase } from "../../agent-core/board-tests/cases";
import { bootSeries, bootText, failureText, resultsOf, tallyText } from "../../agent-core/board-tests/report";
import { hasFailed, type Failure, type TestResult } from "../../agent-core/board-tests/result";
import { RunFolder } from "../../agent-core/board-tests/run-folder";
import { runTests, type ConfirmTests } from "../../agent-core/board-tests/run-tests";
import { BoardsayError } from "../../agent-core/errors/error";
import { t } from "../../agent-core/locale";
import { durationText } from "../../agent-core/model/outcome-text";
import { commandOf } from "../../agent-core/request/proposal";
import type { Session } from "../../agent-core/request/session";
import type { WatchPanel } from "../watches/watch-panel";
import { confirmRisk } from "../confirm-risk";

const SHOWN_LINES = 60;
const MOST_MESSAGES = 20;

export interface Listed {
  item: vscode.TestItem;
  test: TestCase;
  stepRanges: (vscode.Range | undefined)[];
}

export interface Repetition {
  rounds: number;
  bail: boolean;
}

interface Parts {
  session: Session;
  report: vscode.TestRun;
  chart: WatchPanel;
}

/** The results are shown in a terminal, which a board's output must not steer. */
const harmless = (text: string): string =>
  stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, "");

export async function runItems(
  chosen: Listed[],
  repetition: Repetition,
  { session, report, chart }: Parts,
): Promise<void> {
  const { rounds } = repetition;
  const stop = new AbortController();
  if (report.token.isCancellationRequested) return;
  report.token.onCancellationRequested(() => stop.abort());
  const results: TestResult[] = [];
  const tests = chosen.map(({ test }) => test);
  const itemOf = ({ rule, board }: TestCase): vscode.TestItem =>
    chosen.find(({ test }) => test.rule === rule && test.board === board)!.item;
  const print = (text: string, item?: vscode.TestItem): void =>
    report.appendOutput(`${harmless(text)}\n`.replaceAll("\n", "\r\n"), undefined, item);
  const summaryOf = (test: TestCase): string =>
    [`${test.rule} · ${test.board}:`, tallyText(resultsOf(results, test), rounds), bootText(resultsOf(results, test))]
      .filter(Boolean)
      .join(" ");
  const open = new Set(chosen);
  const conclude = (one: Listed): void =>
    void (open.delete(one) && tell(one, resultsOf(results, one.test), rounds, report));
  let isCharted = false;
  let current: vscode.TestItem | undefined;

  try {
    await runTests(session, tests, {
      ...{ ...repetition, consent: {}, confirm: confirmFor(rounds), signal: stop.signal },
      folder: new RunFolder(session.project.userFolder),
      onStart(test, round) {
        report.started((current = itemOf(test)));
        print(`${test.rule} · ${test.board}${rounds > 1 ? ` · ${round}/${rounds}` : ""}`, current);
      },
      onStep: (step) => print(`  $ ${commandOf(step)}`, current),
      onResult(result) {
        results.push(result);
        const marks = { passed: t("PASS"), failed: t("FAIL"), error: t("ERROR"), stopped: t("Stopped") };
        const boots = result.bootMs.map((ms) => t("back after {0}", durationText(ms)));
        const lines = [
          [marks[result.status], durationText(result.durationMs), ...boots].join(" · "),
          ...result.warnings,
          ...(hasFailed(result) ? [failureText(result.failure, SHOWN_LINES)] : []),
        ];
        print(lines.join("\n").replace(/^/gm, "  "), current);
        if (result.round === rounds) conclude(chosen.find(({ item }) => item === current)!);
        if (isCharted) return chart.refresh();
        if (rounds === 1 || result.bootMs.length === 0) return;
        isCharted = true;
        chart.show(() => ({
          ...{
            title: t("Boot time"),
            about: t("From the restart to a shell that answers."),
            bad: results.some(hasFailed),
          },
          ...{ lines: tests.map(summaryOf), series: bootSeries(results) },
        }));
      },
    });
    if (rounds > 1) print(`\n${tests.map(summaryOf).join("\n")}`);
  } catch (error) {
    if (!(error instanceof BoardsayError && error.id === "request.declined")) throw error;
  } finally {
    for (const one of open) conclude(one);
  }
}

/** A test has one state for all its rounds, and a message for each that failed. */
function tell({ item, stepRanges }: Listed, results: TestResult[], rounds: number, report: vscode.TestRun): void {
  const failed = results.filter(hasFailed);
  const durationMs = results.reduce((sum, result) => sum + result.durationMs, 0);
  const messageOf = (failure: Failure, round: number): vscode.TestMessage => {
    const from = rounds > 1 ? `${t("Round {0}:", round)} ` : "";
    const message = new vscode.TestMessage(from + harmless(failureText(failure, SHOWN_LINES)));
    const range = stepRanges[failure.step ?? -1] ?? item.range;
    if (item.uri && range) message.location = new vscode.Location(item.uri, range);
    return message;
  };
  const messages = failed.slice(0, MOST_MESSAGES).map(({ failure, round }) => messageOf(failure, round));
  if (rounds > 1) messages.unshift(new vscode.TestMessage(tallyText(results, rounds)));
  if (failed.some(({ status }) => status === "failed")) report.failed(item, messages, durationMs);
  else if (failed.length > 0) report.errored(item, messages, durationMs);
  else if (results.filter(({ status }) => status === "passed").length === rounds) report.passed(item, durationMs);
  else report.skipped(item);
}

function confirmFor(rounds: number): ConfirmTests {
  return async (proposals, { confirmation: { atRisk } }, readable) => {
    const risks = { read: t("read"), change: t("change"), destructive: t("destructive") };
    const plans = proposals.map(({ request, steps }) =>
      [request, ...steps.map((step) => `${step.board} · ${risks[step.risk]} $ ${commandOf(step)}`)].join("\n"),
    );
    const question = rounds > 1 ? t("Run these commands {0} times?", rounds) : t("Run these commands?");
    const detail = harmless(plans.join("\n\n"));
    const confirms = async (): Promise<boolean> =>
      atRisk.length > 0
        ? confirmRisk(question, detail, t("Do not run"), t("Run on {0}", harmless(atRisk.join(", "))))
        : Boolean(await vscode.window.showInformationMessage(question, { modal: true, detail }, t("Run")));
    let isReadable = false;
    void readable.then(() => (isReadable = true));
    // An Enter that comes before anyone can have read the dialog was meant for something else.
    do if (!(await confirms())) return false;
    while (!isReadable);
    return true;
  };
}
