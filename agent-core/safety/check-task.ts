import { t } from "../locale";
import { fill } from "../rules/actions";
import type { Rule } from "../rules/rule";
import { shown } from "./argument-gate";
import { refused, type Checked, type CheckContext } from "./checked";
import { clearTask } from "./cleared";
import { policyGate } from "./policy-gate";
import { policyRefusal, type Refusal } from "./refusal";
import type { Target } from "./target";

/** A task's name only chooses among those of the settings. Its command is never built from typed text. */
export function checkTask(
  rule: Rule,
  values: Map<string, string>,
  target: Target,
  { computer }: CheckContext,
): Checked {
  const name = fill(rule.task!, values);
  const refuse = (reason: string, remedy?: Refusal["remedy"]): Checked =>
    refused({ ...policyRefusal(shown(name), reason), remedy });
  if (computer.workspace === undefined) return refuse(t("no folder is open. Open the project's folder first."));
  if (!computer.trusted)
    return refuse(t("tasks run only in a trusted project. Trust the workspace, or run: boardsay trust"));
  const task = Object.hasOwn(computer.tasks, name) ? computer.tasks[name] : undefined;
  if (!task) {
    const listed = Object.keys(computer.tasks).join(", ") || t("none");
    const reason = t('it is not among the "tasks" of project.json ({0}). Add it there to allow it.', listed);
    return refuse(reason, /^\w[\w./-]*$/.test(name) ? { kind: "allow-task", task: name } : undefined);
  }
  const {
    command: text = name === "build" ? "make" : `make ${name}`,
    risk: stated = /flash|erase/i.test(name) ? "destructive" : "change",
    timeoutSeconds = name === "build" ? 600 : 300,
    releasesPort = /flash|erase|reset/i.test(name),
  } = task;
  const risk = rule.risk === "destructive" ? rule.risk : stated;
  const policy = policyGate({ ...rule, risk }, { ...target, local: false });
  if (typeof policy === "object") return refused(policy);
  return {
    kind: "cleared",
    text,
    risk,
    auto: policy === "auto",
    notes: releasesPort && !target.local ? [t("The serial port is freed while this runs.")] : [],
    command: clearTask({ task: text, folder: computer.workspace, timeoutMs: timeoutSeconds * 1000, releasesPort }),
  };
}
