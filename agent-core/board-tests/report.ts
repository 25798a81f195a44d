import { CRASH } from "../board/console-log";
import { t } from "../locale";
import { addSample, type Series } from "../results/series";
import type { TestCase } from "./cases";
import { hasFailed, type Failure, type TestResult } from "./result";

const LINES_BEFORE_CRASH = 5;
const PLOT_ROWS = 4;
const BARS = " ▁▂▃▄▅▆▇█";

/** The last lines, or those from just before the first crash, since the boot after one would push it out. */
export function aroundCrash(lines: string[], most: number): string[] {
  if (lines.length <= most) return lines;
  const crash = lines.findIndex((line) => CRASH.test(line));
  const from = Math.min(crash < 0 ? Infinity : Math.max(0, crash - LINES_BEFORE_CRASH), lines.length - most);
  return [...(from > 0 ? ["…"] : []), ...lines.slice(from, from + most), ...(from + most < lines.length ? ["…"] : [])];
}

/** What was expected, what came, and what the kernel said meanwhile. */
export function failureText({ step, rule, command, message, output, kernel, log }: Failure, mostLines: number): string {
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [title, ...aroundCrash(lines, mostLines).map((line) => `  ${line}`)] : [];
  return [
    message,
    ...(step === undefined ? [] : [t("Step {0}: {1}", step + 1, [rule, command].filter(Boolean).join("  $ "))]),
    ...section(t("Output:"), output?.trim() ? output.trimEnd().split(/\r?\n/) : []),
    ...section(t("Kernel messages meanwhile:"), kernel),
    ...(log ? [t("Log: {0}", log)] : []),
  ].join("\n");
}

export function resultsOf(results: readonly TestResult[], { rule, board }: TestCase): TestResult[] {
  return results.filter((result) => result.rule === rule && result.board === board);
}

/** Of one test's rounds. */
export function tallyText(results: readonly TestResult[], rounds: number): string {
  const failed = results.filter(hasFailed).map(({ round }) => round);
  const ran = results.filter(({ status }) => status !== "stopped").length;
  return [
    t("{0} of {1} rounds failed.", failed.length, ran),
    failed.length > 0 && t("Rounds: {0}.", `${failed.slice(0, 20).join(", ")}${failed.length > 20 ? ", …" : ""}`),
    ran < rounds && t("Not run: {0}.", rounds - ran),
  ]
    .filter(Boolean)
    .join(" ");
}

const secondsOf = (ms: number): string => (ms / 1000).toFixed(1);

export function bootText(results: readonly TestResult[]): string | undefined {
  const sorted = results.flatMap(({ bootMs }) => bootMs).sort((a, b) => a - b);
  if (sorted.length === 0) return undefined;
  const median = (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
  return t("Boot time: least {0} s, median {1} s, most {2} s.", ...[sorted[0]!, median, sorted.at(-1)!].map(secondsOf));
}

/** A bar for each boot, from the quickest up. Past `width`, a bar is the slowest of several, so none that is slow hides. */
export function bootPlot(results: readonly TestResult[], width: number): string[] {
  const all = results.flatMap(({ bootMs }) => bootMs);
  if (all.length < 2) return [];
  const each = Math.ceil(all.length / width);
  const bars = Array.from({ length: Math.ceil(all.length / each) }, (_, at) =>
    Math.max(...all.slice(at * each, (at + 1) * each)),
  );
  const [least, most] = [all.reduce((a, b) => Math.min(a, b)), Math.max(...bars)];
  const eighths = bars.map((ms) => 1 + Math.round(((ms - least) / (most - least || 1)) * (PLOT_ROWS * 8 - 1)));
  return Array.from({ length: PLOT_ROWS }, (_, row) => {
    const label = row === 0 ? `${secondsOf(most)} s` : row === PLOT_ROWS - 1 ? `${secondsOf(least)} s` : "";
    const floor = (PLOT_ROWS - 1 - row) * 8;
    const cells = eighths.map((height) => BARS[Math.min(8, Math.max(0, height - floor))]);
    return `${label.padStart(7)} │${cells.join("")}`.trimEnd();
  });
}

/** In seconds, with a line for each test and board. */
export function bootSeries(results: readonly TestResult[]): Series {
  const series: Series = { times: [], lines: [] };
  for (const { rule, board, startedAt, bootMs } of results) {
    let at = startedAt;
    for (const ms of bootMs)
      addSample(series, (at += ms), [{ name: `${rule} · ${board}`, value: ms / 1000, unit: "s" }], Infinity);
  }
  return series;
}
