import type { ClauseTrace, Range, Trace } from "../language/plan";
import { t } from "../locale";
import { planJson } from "../request/contract";
import type { Proposal } from "../request/proposal";
import { plan } from "./plan";
import { plain, type Colours } from "./print";
import type { RequestFlags } from "./requests";

const BAR_CELLS = 20;

export function explain(words: string[], flags: RequestFlags): Promise<number> {
  return plan(words, flags, {
    json: (proposal) => ({
      ...planJson(proposal),
      trace: proposal.trace,
      gates: proposal.steps.map(({ rule, verdicts }) => ({ rule, verdicts })),
    }),
    text: explanation,
  });
}

function explanation({ trace, steps }: Proposal, paint: Colours): string {
  const marks = { passed: paint.green("✓"), refused: paint.red("✗"), "not-reached": paint.dim("·") };
  const gates = steps.map((step) => [
    paint.bold(t("Gates for {0}", step.rule)),
    ...step.verdicts.map(({ gate, result, note }) => `  ${marks[result]} ${gate.padEnd(9)} ${plain(note)}`),
    ...(step.status === "ready" ? [`  $ ${paint.cyan(plain(step.command))}`] : []),
  ]);
  const scores = trace
    ? [spanLines(trace, paint), ...trace.clauses.map((clause) => clauseLines(clause, trace, paint))]
    : [];
  return [...scores, ...gates].map((lines) => lines.join("\n")).join("\n\n");
}

function wordsAt({ request }: Trace, { start, end }: Range): string {
  return `"${plain(request.slice(start, end))}"`;
}

function spanLines(trace: Trace, paint: Colours): string[] {
  const lines = trace.spans.map((span) =>
    `  ${span.role.padEnd(9)} ${wordsAt(trace, span)} ${paint.dim(plain(span.note ?? ""))}`.trimEnd(),
  );
  return [paint.bold(plain(trace.request)), ...lines];
}

function clauseLines(clause: ClauseTrace, trace: Trace, paint: Colours): string[] {
  const points = (value: number): string => value.toFixed(2).padStart(6);
  const longest = Math.max(...clause.scores.flatMap(({ score, threshold }) => [score, threshold]));
  return [
    paint.bold(t("Scores for {0}", wordsAt(trace, clause))),
    ...clause.scores.flatMap(({ rule, score, threshold, parts }) => {
      const bar = "█".repeat(Math.max(0, Math.round((score / longest) * BAR_CELLS))).padEnd(BAR_CELLS, "░");
      return [
        `  ${points(score)} ${bar} ${paint.bold(rule)} ${paint.dim(t("threshold {0}", threshold.toFixed(2)))}`,
        ...parts.map(
          (part) =>
            `      ${points(part.points)} ${plain(part.label)} ${paint.dim(part.words.map((range) => wordsAt(trace, range)).join(" "))}`,
        ),
      ];
    }),
    `  ${t("Margin needed: {0}", clause.margin.toFixed(2))}`,
    `  ${plain(clause.verdict)}`,
  ];
}
