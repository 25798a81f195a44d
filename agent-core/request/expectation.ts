import { stripVTControlCharacters } from "node:util";
import { t } from "../locale";
import { durationText, outcomeText, wentWell } from "../model/outcome-text";
import { numbersIn } from "../results/numbers";
import { lineAt, oneLine } from "../results/one-line";
import type { Expectation } from "../rules/expect-schema";
import { asFailed, withStatus, type CommandResult, type Mismatch } from "./run-command";
import { withinTime } from "../time-limit";

const listOf = (texts: string | string[] = []): string[] => [texts].flat();

const wording = {
  exitCode: (code: number) => t("exit status {0}", code),
  contains: (text: string) => t("output with {0}", JSON.stringify(text)),
  lacks: (text: string) => t("output without {0}", JSON.stringify(text)),
  matches: (pattern: string) => t("output that matches {0}", `/${pattern}/`),
  within: (seconds: number) => t("an end within {0} s", seconds),
  range: ({ above, below, number, column }: Expectation) =>
    [
      [number, column].filter(Boolean).join(" ") || t("a number"),
      ...(above === undefined ? [] : [`> ${above}`]),
      ...(below === undefined ? [] : [`< ${below}`]),
    ].join(" "),
};

/** Empty where only success is expected. */
export function expectationText(expect: Expectation): string {
  const { exitCode, contains, lacks, matches, above, below, withinSeconds } = expect;
  return [
    exitCode !== undefined && wording.exitCode(exitCode),
    ...listOf(contains).map(wording.contains),
    ...listOf(lacks).map(wording.lacks),
    matches !== undefined && wording.matches(matches),
    (above ?? below) !== undefined && wording.range(expect),
    withinSeconds !== undefined && wording.within(withinSeconds),
  ]
    .filter(Boolean)
    .join("; ");
}

function mismatchText({ expected, actual }: Mismatch): string {
  return t("Expected {0}. Got: {1}", expected, actual);
}

/**
 * Holds a step's result to its expectation, which then decides the exit status, as a look afterwards does.
 * A step that was stopped is not judged.
 */
export function judged(result: CommandResult, expect: Expectation, reboots: boolean): CommandResult {
  if (result.outcome.kind === "cancelled" || result.look?.state === "unknown") return result;
  const mismatch =
    endingMismatch(result, expect, reboots) ?? outputMismatch(result, expect) ?? timeMismatch(result, expect);
  if (mismatch) {
    const failed = wentWell(result.outcome, reboots) ? asFailed(result) : result;
    return { ...failed, mismatch, look: { state: "failed", message: mismatchText(mismatch) } };
  }
  const met = expectationText(expect);
  if (met === "") return result;
  return withStatus({ ...result, look: { state: "passed", message: t("As expected: {0}", met) } }, 0);
}

function endingMismatch(result: CommandResult, { exitCode }: Expectation, reboots: boolean): Mismatch | undefined {
  const { outcome, look, summary } = result;
  const cause = look?.state === "failed" ? look.message : oneLine(summary ?? outcome.output.stderr.toString());
  const actual = [outcomeText(outcome, reboots), cause].filter(Boolean).join(": ");
  // A reboot that exits with 0 has only been asked for.
  if (reboots && !exitCode) {
    const isBack = outcome.kind === "rebooted" && outcome.backAfterMs !== undefined && wentWell(outcome, true);
    return isBack ? undefined : { expected: t("the board to restart and come back"), actual };
  }
  const holds = exitCode ? outcome.kind === "exited" && outcome.exitCode === exitCode : wentWell(outcome, false);
  if (holds) return undefined;
  const hasNoStatus = outcome.kind === "finished" && !exitCode;
  return { expected: hasNoStatus ? t("success") : wording.exitCode(exitCode ?? 0), actual };
}

function outputMismatch(result: CommandResult, expect: Expectation): Mismatch | undefined {
  const { contains, lacks, matches, above, below } = expect;
  if ((contains ?? lacks ?? matches ?? above ?? below) === undefined) return undefined;
  const { stdout, stderr, exact, truncated } = result.outcome.output;
  const asked = expectationText({ ...expect, exitCode: undefined, withinSeconds: undefined });
  if (!exact) return { expected: asked, actual: t("Noise damaged the answer.") };
  // What the card says counts too, and in English, so that a test means the same in every locale.
  const { text: shown, summary } = { ...result, ...result.english };
  const parts = [stdout.toString(), stderr.toString(), shown, summary].filter(Boolean);
  const text = stripVTControlCharacters([...new Set(parts)].join("\n")).replaceAll("\r\n", "\n");
  const all = oneLine(text) || t("no output");

  const absent = listOf(contains).find((one) => !text.includes(one));
  if (absent !== undefined) return { expected: wording.contains(absent), actual: all };
  const present = listOf(lacks).find((one) => text.includes(one));
  if (present !== undefined) return { expected: wording.lacks(present), actual: lineAt(text, text.indexOf(present)) };
  if (lacks !== undefined && truncated)
    return { expected: asked, actual: t("The output is too long to search whole. Ask for fewer lines.") };
  const fits = matches === undefined || withinTime(() => new RegExp(matches, "m").test(text));
  if (!fits) {
    const slow = t("The pattern takes too long on this output. Write a simpler one.");
    return { expected: wording.matches(matches), actual: fits === undefined ? slow : all };
  }
  return (above ?? below) === undefined ? undefined : numberMismatch(result, expect);
}

function numberMismatch(result: CommandResult, expect: Expectation): Mismatch | undefined {
  const { above = -Infinity, below = Infinity, number, column } = expect;
  const all = [...numbersIn(result, column)];
  const chosen = number
    ? all.filter(([name]) => name.toLowerCase() === number.toLowerCase())
    : all.slice(0, result.table ? undefined : 1);
  const listed = (numbers: typeof all): string => oneLine(numbers.map((pair) => pair.join(" = ")).join(", "));
  const expected = wording.range(expect);
  if (chosen.length === 0) return { expected, actual: t("no such number. There are: {0}", listed(all) || t("none")) };
  const outside = chosen.filter(([, value]) => value <= above || value >= below);
  return outside.length > 0 ? { expected, actual: listed(outside) } : undefined;
}

function timeMismatch({ outcome }: CommandResult, { withinSeconds }: Expectation): Mismatch | undefined {
  const ms = (outcome.kind === "rebooted" && outcome.backAfterMs) || outcome.durationMs;
  if (withinSeconds === undefined || ms <= withinSeconds * 1000) return undefined;
  // Rounded to whole seconds, a near miss would read as the limit itself.
  return { expected: wording.within(withinSeconds), actual: ms < 1000 ? durationText(ms) : t("{0} s", ms / 1000) };
}
