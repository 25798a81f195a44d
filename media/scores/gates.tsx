import type { VNode } from "preact";
import { t } from "../../agent-core/locale";
import { commandOf, type ProposedStep } from "../../agent-core/request/proposal";
import { Icon } from "../parts/controls";

const icons = { passed: "pass", refused: "error", "not-reached": "circle-large" };

export function Gates({ step }: { step: ProposedStep }): VNode {
  const results = { passed: t("passed"), refused: t("refused"), "not-reached": t("not reached") };
  const command = commandOf(step);
  return (
    <section class="gates">
      <h2>{t("Gates for {0}", step.rule)}</h2>
      <ol>
        {step.verdicts.map(({ gate, result, note }) => (
          <li key={gate} class={result} data-gate={gate}>
            <Icon name={icons[result]} />
            <p>
              <strong>{gate}</strong> {results[result]} <span class="muted">{note}</span>
            </p>
          </li>
        ))}
      </ol>
      {command && <pre>{command}</pre>}
    </section>
  );
}
