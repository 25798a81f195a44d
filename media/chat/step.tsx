import type { VNode } from "preact";
import { t } from "../../agent-core/locale";
import { commandOf, refusalOf, type ProposedStep } from "../../agent-core/request/proposal";
import type { Entry } from "../../extension/chat/messages";
import { Chart } from "../parts/chart";
import { Button, Icon, Note } from "../parts/controls";
import { CopyButton } from "./copy-button";
import type { Edits } from "./edits";
import { Fields } from "./fields";
import { send, type Act } from "./host";
import { RunView } from "./run";

interface Props {
  entry: Entry;
  step: ProposedStep;
  index: number;
  edits: Edits;
  /** It stands for the same step on each of these boards, whose results are shown apart. */
  boards?: string[];
  act: Act;
}

/** The whole command while it can be confirmed. Afterwards a long one folds, to leave room for its output. */
function Command({ text, open, onCopy }: { text: string; open: boolean; onCopy: () => void }): VNode {
  const whole = (
    <div class="command">
      <pre role="group" aria-label={t("Command")} tabIndex={text.includes("\n") ? 0 : undefined}>
        {text}
      </pre>
      <CopyButton label={t("Copy command")} onPress={onCopy} />
    </div>
  );
  if (open || (text.length <= 80 && !text.includes("\n"))) return whole;
  return (
    <details class="folded">
      <summary title={t("Show the whole command")}>{text.replace(/\n[^]*/, " …")}</summary>
      {whole}
    </details>
  );
}

function Refused({ step, index, entry, act }: Props): VNode | null {
  const refusal = refusalOf(step);
  if (!refusal) return null;
  const { gate, message, remedy } = refusal;
  const waiting = entry.phase === "waiting";
  return (
    <div class="refusal" data-gate={gate}>
      <Note tone="error">{message}</Note>
      {waiting && remedy?.kind === "allow-task" && (
        <Button onPress={() => act({ type: "allow", step: index })}>{t("Allow this task")}</Button>
      )}
      {waiting && remedy?.kind === "allow-folder" && (
        <Button title={remedy.folder} onPress={() => act({ type: "allow", step: index })}>
          {t("Allow this folder")}
        </Button>
      )}
      {waiting && remedy?.kind === "add-board" && (
        <Button kind="primary" onPress={() => act({ type: "add-board" })}>
          <Icon name="add" />
          {t("Add Board")}
        </Button>
      )}
      {waiting && step.typed && gate !== "policy" && (
        <Button onPress={() => act({ type: "console" })}>{t("Type it in the console")}</Button>
      )}
      {waiting && gate === "policy" && !remedy && (
        <Button onPress={() => send({ type: "open-settings" })}>{t("Open settings")}</Button>
      )}
    </div>
  );
}

export function StepView(props: Props): VNode {
  const { entry, step, index, edits, act, boards } = props;
  const open = entry.phase === "waiting" || entry.phase === "checking";
  const command = commandOf(step);
  const run = boards ? undefined : entry.runs[index];
  const risks = { read: t("read"), change: t("change"), destructive: t("destructive") };
  const stale = open && (edits.pending || entry.phase === "checking");
  const skipped = !run && !boards && entry.runs.length > 0 && entry.phase !== "running";
  return (
    <section class={`step ${step.risk}${open ? " open" : ""}${stale ? " stale" : ""}`} aria-label={step.title}>
      <div class="title">
        <h3>{step.title}</h3>
        <span class="risk">{risks[step.risk]}</span>
      </div>
      <div class="about">
        {step.board && (
          <span class="board">
            <Icon name={step.kind === "task" ? "vm" : "circuit-board"} />
            {step.kind === "task" ? t("workspace") : (boards?.join(", ") ?? step.board)}
          </span>
        )}
        <Button kind="link" title={t("Open this rule")} onPress={() => send({ type: "open-rule", rule: step.rule })}>
          {step.rule}
        </Button>
      </div>
      {open && step.fields.length > 0 && (!step.routine || step.status === "needs-input") && (
        <Fields step={step} index={index} edits={edits} />
      )}
      {command && <Command text={command} open={open} onCopy={() => act({ type: "copy-command", step: index })} />}
      {step.notes.map((note) => (
        <Note key={note} tone="info">
          {note}
        </Note>
      ))}
      <Refused {...props} />
      {entry.series && entry.proposal!.steps.length === 1 && <Chart series={entry.series} />}
      {run && <RunView run={run} index={index} streams={step.streams} act={act} />}
      {skipped && <p class="muted">{t("Not run.")}</p>}
    </section>
  );
}
