import { stripVTControlCharacters } from "node:util";
import { create } from "xmlbuilder";
import type { TestCase } from "./cases";
import { failureText } from "./report";
import { hasFailed, type TestResult } from "./result";

/** XML cannot hold these, even escaped, and a console at a wrong speed is full of them. */
const NOT_XML = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

const clean = (text: string): string => stripVTControlCharacters(text).replace(NOT_XML, "\uFFFD");
const seconds = (ms: number): string => (ms / 1000).toFixed(3);

/** A suite for each board, and a case for each round. A test that had no turn is skipped, so that it is not missed. */
export function junitOf(tests: readonly TestCase[], results: readonly TestResult[], rounds: number): string {
  const unrun = tests.filter(({ rule, board }) => !results.some((one) => one.rule === rule && one.board === board));
  const totals = (ran: readonly TestResult[], skipped: number): object => {
    const count = (status: TestResult["status"]): number => ran.filter((one) => one.status === status).length;
    return {
      ...{ tests: ran.length + skipped, failures: count("failed"), errors: count("error") },
      ...{ skipped: count("stopped") + skipped, time: seconds(ran.reduce((sum, one) => sum + one.durationMs, 0)) },
    };
  };
  const root = create("testsuites", { encoding: "UTF-8" }).att({ name: "boardsay", ...totals(results, unrun.length) });
  for (const board of new Set(tests.map((test) => test.board))) {
    const [ran, skipped] = [results.filter((one) => one.board === board), unrun.filter((one) => one.board === board)];
    const timestamp = new Date(ran[0]?.startedAt ?? Date.now()).toISOString().slice(0, 19);
    const classname = clean(board);
    const suite = root.ele("testsuite", { name: classname, ...totals(ran, skipped.length), timestamp });
    for (const result of ran) {
      const { rule, round, durationMs, bootMs, warnings, status } = result;
      const name = rounds > 1 ? `${rule} #${round}` : rule;
      const testcase = suite.ele("testcase", { name, classname, time: seconds(durationMs) });
      const properties = bootMs.length > 0 ? testcase.ele("properties") : undefined;
      for (const ms of bootMs) properties!.ele("property", { name: "bootSeconds", value: seconds(ms) });
      if (status === "stopped") testcase.ele("skipped");
      if (hasFailed(result)) {
        const { failure } = result;
        const tag = status === "failed" ? "failure" : "error";
        testcase.ele(tag, { message: clean(failure.message), type: tag }, clean(failureText(failure, Infinity)));
        if (failure.console) testcase.ele("system-out", clean(failure.console));
      }
      if (warnings.length > 0) testcase.ele("system-err", clean(warnings.join("\n")));
    }
    for (const { rule } of skipped) suite.ele("testcase", { name: rule, classname, time: seconds(0) }).ele("skipped");
  }
  return `${root.end({ pretty: true })}\n`;
}
