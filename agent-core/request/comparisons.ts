import { t } from "../locale";
import { outcomeText, wentWell } from "../model/outcome-text";
import { compare, type Comparison } from "../results/compare";
import type { Proposal, ProposedStep } from "./proposal";
import type { StepResult } from "./run";

/** The indexes of a plan's steps, with those together that are one step for each board of a group. */
export function stagesOf(steps: readonly ProposedStep[]): number[][] {
  const stages: number[][] = [];
  for (const [at, { group, rule, board }] of steps.entries()) {
    const last = stages.at(-1);
    const joins =
      group !== undefined &&
      last?.every((one) => steps[one]!.group === group && steps[one]!.rule === rule && steps[one]!.board !== board);
    if (joins) last!.push(at);
    else stages.push([at]);
  }
  return stages;
}

/** Findings, differences and reports are shown board by board. */
export function hasOwnView({ kind }: ProposedStep): boolean {
  return kind === "diagnose" || kind === "snapshot" || kind === "report";
}

interface Answered {
  results: readonly Pick<StepResult, "step" | "outcome" | "table" | "text">[];
  failures: readonly { step: number; error: { message: string } }[];
}

/** One table for each step that several boards were asked, by the index of its first. */
export function comparisonsOf({ steps }: Proposal, { results, failures }: Answered): Map<number, Comparison> {
  const stages = stagesOf(steps).filter((stage) => stage.length > 1 && !hasOwnView(steps[stage[0]!]!));
  const begun = stages.filter((stage) => [...results, ...failures].some(({ step }) => stage.includes(step)));
  return new Map(
    begun.map((stage) => {
      const answers = stage.map((at) => {
        const { board = "", reboots } = steps[at]!;
        const { outcome, table, text } = results.find(({ step }) => step === at) ?? {};
        if (!outcome)
          return { board, output: "", failure: failures.find(({ step }) => step === at)?.error.message ?? "…" };
        const failure = wentWell(outcome, reboots) ? undefined : outcomeText(outcome, reboots);
        return { board, table, failure, output: text ?? outcome.output.stdout.toString() };
      });
      return [stage[0]!, compare(answers, t("Outcome"))];
    }),
  );
}
