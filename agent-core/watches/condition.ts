import { stripVTControlCharacters } from "node:util";
import { t } from "../locale";
import { verdictText } from "../model/finding";
import { bytesText } from "../results/compare";
import { numbersIn, numbersOf, plainTextOf } from "../results/numbers";
import { lineAt, oneLine } from "../results/one-line";
import { outcomeText, wentWell } from "../model/outcome-text";
import type { StepResult } from "../request/run";
import type { Condition } from "./schema";
import type { Finding } from "./state";
import { withinTime } from "../time-limit";

const SIZES = ["free", "used", "size", "available", "resident"];

type Result = Pick<StepResult, "outcome" | "table" | "text" | "summary" | "english" | "measures" | "findings">;

function hasLimit({ above, below }: Condition): boolean {
  return above !== undefined || below !== undefined;
}

function asksOfResult(when: Condition): boolean {
  return hasLimit(when) || [when.output, when.notOutput, when.exitCode].some((part) => part !== undefined);
}

function asksOfFailure(when: Condition): boolean {
  return when.failed ?? !(asksOfResult(when) || when.unreachable === true || when.rebooted === true);
}

/** The numbers that a watch keeps. A log's would be only its time stamps. */
export function readingsOf(result: Result, when: Condition): Map<string, number> {
  const { table, measures } = result;
  if (!table && !hasLimit(when)) return new Map();
  if (table || when.number !== "%") return numbersIn(result, when.column);
  if (measures) return numbersIn({ ...result, measures: measures.filter(({ percent }) => percent) });
  return numbersOf(
    plainTextOf(result).replace(/(\d+(?:\.\d+)?)( ?%)?/g, (_, number: string, percent?: string) =>
      percent ? number : "",
    ),
  );
}

function amountText(value: number, { column, number }: Condition, table?: Result["table"]): string {
  if (SIZES.includes(column ?? "")) return bytesText(value);
  return number === "%" || table?.columns.includes("percent") ? `${value}%` : String(value);
}

function judgeNumbers(result: Result, when: Condition): Finding {
  const all = [...readingsOf(result, when)];
  const named = when.number === undefined || when.number === "%" ? undefined : when.number.toLowerCase();
  const chosen = named
    ? all.filter(([name]) => name.toLowerCase() === named)
    : all.slice(0, result.table || when.number ? undefined : 1);
  if (chosen.length === 0) {
    const detail =
      all.length === 0
        ? t("The result has no such number to compare.")
        : t(
            'The result has no number "{0}". It has: {1}.',
            when.number!,
            oneLine(all.map(([name]) => name).join(", ")),
          );
    return { cause: "unchecked", detail };
  }
  const amount = (value: number): string => amountText(value, when, result.table);
  const { above = Infinity, below = -Infinity } = when;
  const beyond = chosen.filter(([, value]) => value > above || value < below);
  const told = beyond.map(([name, value]) =>
    value > above
      ? t("{0} is {1}, above {2}", name, amount(value), amount(above))
      : t("{0} is {1}, below {2}", name, amount(value), amount(below)),
  );
  if (beyond.length > 0)
    return { cause: "condition", about: beyond.map(([name]) => name), detail: oneLine(told.join("; ")) };
  return { detail: oneLine(chosen.map(([name, value]) => `${name} ${amount(value)}`).join(", ")) };
}

function judgeText(text: string, { output, notOutput }: Condition, truncated: boolean): Finding | undefined {
  if (output === undefined && notOutput === undefined) return undefined;
  const search = (pattern: string): number => text.search(new RegExp(pattern, "m"));
  const found = withinTime(() => ({ at: output ? search(output) : -1, absent: !!notOutput && search(notOutput) < 0 }));
  if (!found)
    return { cause: "unchecked", detail: t("The pattern takes too long on this output. Write a simpler one.") };
  if (found.at >= 0) return { cause: "condition", detail: t("The output has: {0}", lineAt(text, found.at)) };
  if (truncated && (found.absent || output))
    return { cause: "unchecked", detail: t("The output is too long to search whole. Watch fewer lines.") };
  return found.absent ? { cause: "condition", detail: t("The output lacks: {0}", notOutput!) } : undefined;
}

/** A diagnosis fails where it finds a problem. A warning is not worth waking anyone for. */
function judgeFindings(findings: NonNullable<Result["findings"]>): Finding {
  const problems = findings.filter(({ severity }) => severity === "problem");
  if (problems[0])
    return { cause: "condition", about: problems.map(({ id }) => id), detail: oneLine(problems[0].message) };
  const detail = oneLine(verdictText(findings) ?? findings[0]!.message);
  return findings.some(({ severity }) => severity !== "unknown") ? { detail } : { cause: "unchecked", detail };
}

/** Holds a check's result to the condition. A result that is not whole and exact proves nothing. */
export function judge(result: Result, when: Condition): Finding {
  const { outcome } = result;
  const [stdout, stderr] = [result.text ?? outcome.output.stdout.toString(), outcome.output.stderr.toString()];
  const ending = outcomeText(outcome, false);
  if (outcome.kind === "link-lost") return { cause: "unreachable", detail: ending };
  if (outcome.kind === "rebooted") return { cause: when.rebooted ? "rebooted" : "unchecked", detail: ending };
  if (outcome.kind === "cancelled") return { cause: "unchecked", detail: ending };
  if (result.findings && outcome.kind === "exited" && !asksOfResult(when) && asksOfFailure(when))
    return judgeFindings(result.findings);
  const failed = !wentWell(outcome, false);
  const status = outcome.kind === "exited" ? t("Exit {0}", outcome.exitCode) : ending;
  const detail = [status, oneLine(result.summary ?? "") || oneLine(stderr) || oneLine(stdout)]
    .filter(Boolean)
    .join(": ");
  if ((failed && asksOfFailure(when)) || (outcome.kind === "exited" && outcome.exitCode === when.exitCode))
    return { cause: "condition", about: ["status"], detail };
  if (outcome.kind === "timeout") return { cause: "unchecked", detail: ending };
  if (!asksOfResult(when)) return { detail: status };
  if (!outcome.output.exact) return { cause: "unchecked", detail: t("Noise damaged the answer.") };
  // grep also fails where it finds nothing, but then it has nothing to complain of.
  const complained = failed && stdout === "" && stderr !== "" && when.exitCode === undefined;
  // A pattern may have been written in either language, whichever this runner speaks.
  const worded = [result.summary, result.english?.text, result.english?.summary].filter(Boolean);
  const text = stripVTControlCharacters([stdout, stderr, ...worded].join("\n"));
  const inText = judgeText(text, complained ? { output: when.output } : when, outcome.output.truncated);
  if (inText) return inText;
  if (complained) return { cause: "unchecked", detail };
  return hasLimit(when) ? judgeNumbers(result, when) : { detail: status };
}

/** What the condition means, for a person to confirm. */
export function conditionText(when: Condition, table?: string): string {
  const share = !when.column && (table === "disk" || table === "memory");
  const columns: Record<string, string> = { free: t("free space"), available: t("available memory"), used: t("use") };
  const measure = share ? t("use") : table === "temperature" ? t("the temperature") : t("the number");
  const name = columns[when.column ?? ""] ?? when.column ?? measure;
  const subject = when.number && when.number !== "%" ? `${name} (${when.number})` : name;
  const amount = (value: number): string => (share ? `${value}%` : amountText(value, when));
  return [
    when.above !== undefined && t("{0} is above {1}", subject, amount(when.above)),
    when.below !== undefined && t("{0} is below {1}", subject, amount(when.below)),
    when.output && t("the output has {0}", when.output),
    when.notOutput && t("the output lacks {0}", when.notOutput),
    when.exitCode !== undefined && t("it exits with {0}", when.exitCode),
    asksOfFailure(when) && t("it fails"),
    when.rebooted && t("the board restarts unasked"),
    when.unreachable !== false && t("the board cannot be reached"),
  ]
    .filter(Boolean)
    .join(t(", or "));
}
