import { stripVTControlCharacters } from "node:util";
import { t } from "../locale";
import { outcomeText } from "../model/outcome-text";
import type { Entry } from "./entry";

/** Text that stays text in Markdown. */
export function escaped(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").replace(/[\\`*_[\]<>|#!&~@]/g, "\\$&");
}

function fenced(raw: string): string {
  const text = stripVTControlCharacters(raw)
    .replace(/[^\P{Cc}\n\t]/gu, "")
    .trimEnd();
  const fence = "`".repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2) + 1);
  return `${fence}\n${text}\n${fence}`;
}

export function stepEnding({ outcome, started, error, refusal, reboots }: Entry["steps"][number]): string {
  if (outcome) return outcomeText(outcome, reboots === true);
  return error ?? refusal ?? (started ? t("Outcome unknown: Boardsay did not see this step end.") : t("Not run."));
}

/** Where a step ran. A task runs where the workspace is, and has a board only for the sake of the steps around it. */
export function placeOf({ kind, board = "?" }: Pick<Entry["steps"][number], "kind" | "board">): string {
  return kind === "task" ? t("workspace") : board;
}

/** For a bug report. */
export function markdownOf(entries: Entry[]): string {
  const blocks = entries.flatMap(({ at, request, status, steps, error }) => [
    `## ${escaped(request)}`,
    new Date(at).toISOString(),
    ...(status === "no-match" && !error ? [t("No rule fits this request.")] : []),
    ...steps.flatMap((step) => [
      `**${escaped(placeOf(step))}**, ${escaped(step.rule)}: ${escaped(stepEnding(step))}`,
      ...[step.command, step.outcome?.stdout, step.outcome?.stderr].flatMap((text) => (text ? fenced(text) : [])),
    ]),
    ...(error ? [escaped(error)] : []),
  ]);
  return `${blocks.join("\n\n")}\n`;
}
