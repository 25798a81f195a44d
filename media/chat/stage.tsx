import type { VNode } from "preact";
import { t } from "../../agent-core/locale";
import { hasOwnView } from "../../agent-core/request/comparisons";
import { commandOf, refusalOf } from "../../agent-core/request/proposal";
import type { Entry } from "../../extension/chat/messages";
import { Chart } from "../parts/chart";
import { Note } from "../parts/controls";
import type { Edits } from "./edits";
import type { Act } from "./host";
import { StepView } from "./step";
import { ComparisonView } from "./table";

/** One step, or the same step on several boards. Those that run the same command are shown as one. */
export function Stage({ entry, stage, edits, act }: { entry: Entry; stage: number[]; edits: Edits; act: Act }): VNode {
  const { steps } = entry.proposal!;
  const single = (index: number): VNode => (
    <StepView key={index} {...{ entry, index, edits, act }} step={steps[index]!} />
  );
  if (stage.length === 1) return single(stage[0]!);
  if (hasOwnView(steps[stage[0]!]!) && entry.runs.length > 0) return <>{stage.map(single)}</>;
  const looks = (at: number): string => JSON.stringify([commandOf(steps[at]!), refusalOf(steps[at]), steps[at]!.notes]);
  const kinds = [...new Set(stage.map(looks))].map((kind) => stage.filter((at) => looks(at) === kind));
  const together: Edits = { ...edits, type: (_, name, value) => stage.forEach((at) => edits.type(at, name, value)) };
  const comparison = entry.comparisons[stage[0]!];
  return (
    <>
      {kinds.map((alike) => (
        <StepView
          key={alike[0]}
          {...{ entry, act }}
          edits={together}
          index={alike[0]!}
          step={steps[alike[0]!]!}
          boards={alike.map((at) => steps[at]!.board!)}
        />
      ))}
      {entry.series ? <Chart series={entry.series} /> : comparison && <ComparisonView comparison={comparison} />}
      {!entry.series && comparison?.leftOut && <Note tone="warning">{comparison.leftOut}</Note>}
      {stage.some((at) => entry.runs[at]) && (
        <details>
          <summary>{t("Each board's own output")}</summary>
          {stage.map(single)}
        </details>
      )}
    </>
  );
}
