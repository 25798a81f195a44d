import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { casesOf, type TestCase } from "../board-tests/cases";
import { bootPlot, bootText, failureText, resultsOf, tallyText } from "../board-tests/report";
import { hasFailed, type TestResult } from "../board-tests/result";
import { RunFolder } from "../board-tests/run-folder";
import { MOST_ROUNDS, runTests, type ConfirmTests } from "../board-tests/run-tests";
import { boardsayError, messageOf } from "../errors/error";
import { t } from "../locale";
import { durationText } from "../model/outcome-text";
import { shortPath } from "../project/folders";
import { errorJson } from "../request/contract";
import { confirmAtTerminal, consentOf } from "./approval";
import { cardText } from "./card";
import { CANCELLED, FAILED } from "./exit-status";
import { untilInterrupted } from "./interruption";
import { openSession, warnOfProblems } from "./open-session";
import { colours, coloursFor, plain, printError, printJson, say } from "./print";
import type { RequestFlags } from "./requests";
import { personAtTerminal } from "./terminal";

const SHOWN_LINES = 20;
const PLOT_WIDTH = 68;

export interface TestFlags extends RequestFlags {
  repeat: number;
  junit?: string;
  bail?: boolean;
  logs?: string;
}

const paint = coloursFor(process.stdout);

export async function test(ids: string[], flags: TestFlags): Promise<number> {
  const { repeat: rounds, junit, json } = flags;
  if (rounds > MOST_ROUNDS) throw boardsayError("test.too-many-rounds", MOST_ROUNDS);
  const session = openSession(personAtTerminal(flags));
  const { project } = session;
  warnOfProblems(project);
  // A rule with a fault is left out or has its last good version, and a green run must not hide that.
  const broken = ids.length === 0 && project.problems.find(({ severity }) => severity === "error");
  const doubt = broken && boardsayError("test.broken-rule", `${shortPath(broken.file, project.root)}:${broken.line}`);
  const tests = casesOf(project, ids, flags.board ?? session.currentBoard());
  const folder = new RunFolder(project.userFolder, flags.logs && resolve(flags.logs));
  const results: TestResult[] = [];
  const writeJunit = junit === undefined ? undefined : await junitWriter(junit, tests, results, rounds);
  const warned = new Set<string>();
  // A reader that has gone, as after `| head`, is no reason to lose the JUnit file.
  process.stdout.on("error", () => undefined);

  return untilInterrupted(async (signal) => {
    try {
      await runTests(session, tests, {
        ...{ rounds, folder, signal, bail: flags.bail, consent: consentOf(flags), confirm: confirmFor(rounds) },
        onResult(result) {
          results.push(result);
          for (const warning of result.warnings.filter((one) => !warned.has(one))) {
            warned.add(warning);
            say(colours.yellow(plain(`${result.board}: ${warning}`)));
          }
          if (!json) console.log(resultText(result, rounds));
        },
      });
    } finally {
      await session.close();
      writeJunit?.();
    }
    const [passed, failed] = [results.filter(({ status }) => status === "passed"), results.filter(hasFailed)];
    if (json)
      printJson({
        passed: passed.length,
        failed: failed.length,
        tests: results,
        bootTimes: folder.bootTimes,
        ...(doubt && errorJson(doubt)),
      });
    else {
      for (const one of rounds > 1 ? tests : []) console.log(soakText(one, resultsOf(results, one), rounds));
      if (rounds > 1 && folder.bootTimes) console.log(plain(t("Boot times: {0}", folder.bootTimes)));
      console.log(`\n${t("{0} passed, {1} failed", passed.length, failed.length)}`);
    }
    if (doubt && !json) printError(doubt, false);
    if (failed.length > 0) return 1;
    if (doubt) return FAILED;
    return signal.aborted || results.some(({ status }) => status === "stopped") ? CANCELLED : 0;
  });
}

/** Writes the file once now: a path that cannot be written shows before a night's run, and no older report stays. */
async function junitWriter(
  file: string,
  tests: TestCase[],
  results: TestResult[],
  rounds: number,
): Promise<() => void> {
  const { junitOf } = await import("../board-tests/junit");
  const write = (): void => {
    try {
      mkdirSync(dirname(resolve(file)), { recursive: true });
      writeFileSync(file, junitOf(tests, results, rounds));
    } catch (error) {
      throw boardsayError("test.cannot-write", file, messageOf(error));
    }
  };
  write();
  return write;
}

function confirmFor(rounds: number): ConfirmTests {
  return (proposals, state, readable) => {
    for (const proposal of proposals)
      say(`${colours.underline(plain(proposal.request))}\n${cardText(proposal, colours)}`);
    if (rounds > 1) say(t("This runs {0} times.", rounds));
    return confirmAtTerminal(state, readable);
  };
}

function resultText(result: TestResult, rounds: number): string {
  const { status, rule, board, round, durationMs, bootMs } = result;
  const marks = {
    passed: paint.green(t("PASS")),
    failed: paint.red(t("FAIL")),
    error: paint.red(t("ERROR")),
    stopped: paint.yellow(t("Stopped")),
  };
  const about = [
    ...[rule, board, ...(rounds > 1 ? [`${round}/${rounds}`] : []), durationText(durationMs)],
    ...bootMs.map((ms) => t("back after {0}", durationText(ms))),
  ];
  const details = hasFailed(result) ? `\n${failureText(result.failure, SHOWN_LINES).replace(/^/gm, "    ")}` : "";
  return `${marks[status]} ${plain(about.join(" · ") + details)}`;
}

function soakText({ rule, board }: TestCase, results: TestResult[], rounds: number): string {
  const lines = [
    `${rule} · ${board}: ${tallyText(results, rounds)}`,
    bootText(results),
    ...bootPlot(results, PLOT_WIDTH),
  ];
  return plain(`\n${lines.filter(Boolean).join("\n")}`);
}
