import { t } from "../locale";
import { isFault, severityText, verdictText, type Difference, type Finding, type NextStep } from "../model/finding";
import type { Proposal } from "../request/proposal";
import type { Request } from "../request/request";
import type { StepResult } from "../request/run";
import { quote } from "../safety/quote";
import { colours, plain, say, type Colours } from "./print";

const MOST_NEXT_STEPS = 5;

/** For a person: the worst first, each with its line, and what is sound in one line at the end. */
export function findingsCard(findings: readonly Finding[], paint: Colours): string {
  const tones = { problem: paint.red, warning: paint.yellow, unknown: paint.dim, ok: paint.green };
  const sound = findings.filter(({ severity }) => severity === "ok").length;
  const verdict = verdictText(findings);
  const lines = findings
    .filter(({ severity }) => severity !== "ok")
    .flatMap((finding) => [
      `${tones[finding.severity](severityText(finding.severity))}  ${(isFault(finding) ? paint.bold : String)(plain(finding.message))}`,
      ...(finding.evidence && isFault(finding) ? [paint.dim(`  > ${plain(finding.evidence.line).slice(0, 300)}`)] : []),
    ]);
  return [
    ...(verdict ? [paint.bold(verdict)] : []),
    ...lines,
    ...(sound > 0 ? [paint.dim(t("Checked and sound: {0}", sound))] : []),
  ]
    .map((line) => `${line}\n`)
    .join("");
}

export function differenceCard({ text }: Difference, paint: Colours): string {
  return plain(text).replace(/^(?:-.*|(\+.*))$/gm, (line, added?: string) => (added ? paint.green : paint.red)(line));
}

/** Lists what may be done next, and gives the requests. In a chat each is taken by its number. */
export function sayNextSteps(
  proposal: Proposal | undefined,
  results: readonly StepResult[],
  inChat: boolean,
): Request[] {
  if (proposal?.status === "no-match" && proposal.candidates[0]?.diagnosis) {
    if (inChat) say(colours.dim(t("Type its number to go on.")));
    return proposal.candidates.map(({ rule }) => ({ kind: "text", text: proposal.request, pick: rule }));
  }
  const all = results.flatMap(({ board, findings = [], offer }) =>
    [...findings.map(({ suggest }) => suggest), offer].flatMap((step) => (step ? { ...step, board } : [])),
  );
  const steps = [...new Map(all.map((step) => [commandLine(step), step])).values()].slice(0, MOST_NEXT_STEPS);
  for (const [at, step] of steps.entries()) {
    const title = [step.title ?? step.rule, ...Object.values(step.args)].join(" · ");
    say(plain(inChat ? t("Type {0} for: {1}", at + 1, title) : t("Next: {0}", step.title ?? step.rule)));
    if (!inChat) say(colours.cyan(plain(`  ${commandLine(step)}`)));
  }
  return steps.map(({ rule, args, board, title = rule }) => ({
    kind: "rules",
    text: title,
    board,
    calls: [{ rule, args }],
  }));
}

function commandLine({ rule, args, board }: NextStep & { board: string }): string {
  const given = Object.entries(args).map(([name, value]) => ` --arg ${name}=${quote(value)}`);
  return `boardsay run --board ${quote(board)} --rule ${quote(rule)}${given.join("")}`;
}
