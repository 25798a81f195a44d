import { t } from "../locale";
import type { Rule } from "../rules/rule";
import { refused, type Checked, type CheckContext } from "./checked";
import { clearTask } from "./cleared";
import { policyGate } from "./policy-gate";
import type { Target } from "./target";

const COMMAND_MS = 120_000;
const BOOT_SECONDS = 180;

/** The command is the board's own setting, whole. No typed text is a part of it. */
export function checkPower(rule: Rule, target: Target, { computer }: CheckContext): Checked {
  const refuse = (reason: string): Checked =>
    refused({ gate: "policy", message: t("The policy gate refused {0}: {1}", rule.id, reason) });
  // Whatever a rule says of itself, this cuts the power of a running system.
  const risk = "destructive";
  const policy = policyGate({ ...rule, risk }, target);
  if (typeof policy === "object") return refused(policy);
  if (target.name === "") return { kind: "incomplete", missing: [] };
  if (!computer.trusted && computer.workspace !== undefined)
    return refuse(t("a power command runs only in a trusted project. Trust the workspace, or run: boardsay trust"));
  if (target.power === undefined) {
    return refuse(
      t(
        '{0} has no power command. Set "power" for it in project.json, such as "uhubctl -l 1-1 -p 2 -a cycle". To restart it from its shell, ask for "reboot".',
        target.name,
      ),
    );
  }
  return {
    kind: "cleared",
    text: target.power,
    risk,
    auto: false,
    notes: [t("This runs on this computer. The board gets no chance to shut down.")],
    command: clearTask({
      ...{
        task: target.power,
        folder: (!computer.isRemote && computer.workspace) || computer.userFolder,
        timeoutMs: COMMAND_MS,
      },
      ...{ releasesPort: false, bootMs: (rule.timeoutSeconds ?? BOOT_SECONDS) * 1000 },
    }),
  };
}
