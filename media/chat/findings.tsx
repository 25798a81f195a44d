import type { VNode } from "preact";
import { t } from "../../agent-core/locale";
import { isFault, severityText, verdictText, type Finding, type NextStep } from "../../agent-core/model/finding";
import { Button, Icon } from "../parts/controls";
import "./findings.css";

const icons = { problem: "error", warning: "warning", unknown: "question", ok: "pass" };

export function NextStepButton({
  step,
  primary,
  onPress,
}: {
  step: NextStep;
  primary?: boolean;
  onPress: () => void;
}): VNode {
  const values = Object.values(step.args).join(", ");
  return (
    <div class="actions next-step">
      <Button kind={primary ? "primary" : "secondary"} title={step.rule} onPress={onPress}>
        {step.title}
        {values && ` · ${values}`}
      </Button>
    </div>
  );
}

/** The worst first. What is sound is folded away. `onNext` gets the place of the finding whose next step was chosen. */
export function FindingsView({ findings, onNext }: { findings: Finding[]; onNext: (finding: number) => void }): VNode {
  const item = (finding: Finding): VNode => {
    const { id, severity, message, evidence, suggest } = finding;
    const at = findings.indexOf(finding);
    return (
      <li key={at} class={`finding ${severity}`} data-finding={id}>
        <span role="img" aria-label={severityText(severity)} title={severityText(severity)}>
          <Icon name={icons[severity]} />
        </span>
        <div>
          <p>{message}</p>
          {evidence && isFault(finding) && <pre title={evidence.rule}>{evidence.line.slice(0, 300)}</pre>}
          {suggest && <NextStepButton step={suggest} primary={at === 0} onPress={() => onNext(at)} />}
        </div>
      </li>
    );
  };
  const sound = findings.filter(({ severity }) => severity === "ok");
  const verdict = verdictText(findings);
  return (
    <div class="findings">
      {verdict && <p class="verdict">{verdict}</p>}
      {sound.length < findings.length && (
        <ul aria-label={t("Findings")}>{findings.filter(({ severity }) => severity !== "ok").map(item)}</ul>
      )}
      {sound.length > 0 && (
        <details>
          <summary>{t("Checked and sound: {0}", sound.length)}</summary>
          <ul>{sound.map(item)}</ul>
        </details>
      )}
    </div>
  );
}
