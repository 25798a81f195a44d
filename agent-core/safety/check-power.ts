import { t } from "../locale";
import type { Rule } from "../rules/rule";
import { refused, type Checked, type CheckContext } from "./checked";
import { clearTask } from "./cleared";
import { policyGate } from "./policy-gate";
import { policyRefusal } from "./refusal";
import type { Target } from "./target";

const COMMAND_MS = 120_000;
const BOOT_SECONDS = 180;

/** The command is the board's own setting, whole. No typed text is a part of it. */
export function checkPower(rule: Rule, target: Target, { computer }: CheckContext): Checked {
  const refuse = (reason: string): Checked => refused(policyRefusal(rule.id, reason));
  // Whatever a rule says of itself, this cuts the power of a running system.
  const risk = "destructive";
  const policy = policyGate({ ...rule, risk }, target);
  if (typeof policy === "object") return refused(policy);
  if (target.name === "") return { kind: "incomplete", missing: [] };
  if (target.power === undefined && !computer.trusted)
    return refuse(
      t(
        '{0} has no "power" command in your own project.json, and a project\'s counts only once it is trusted. Trust the workspace, or run: boardsay trust',
        target.name,
      ),
    );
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
        folder: (computer.trusted && !computer.isRemote && computer.workspace) || computer.userFolder,
        timeoutMs: COMMAND_MS,
      },
      ...{ releasesPort: false, bootMs: (rule.timeoutSeconds ?? BOOT_SECONDS) * 1000 },
    }),
  };
}
