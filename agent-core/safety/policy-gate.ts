import { t } from "../locale";
import type { Rule } from "../rules/rule";
import { hasOwnProbes } from "../rules/rule-parts";
import { notOffered } from "./other-systems";
import type { Refusal } from "./refusal";
import type { Target } from "./target";

export function policyGate(rule: Rule, target: Target): "auto" | "confirm" | Refusal {
  if (target.local && (rule.risk !== "read" || rule.definedBy !== "built-in")) {
    return {
      gate: "policy",
      message: t(
        'The policy gate refused {0}: this computer runs only built-in read rules. Add a board to "boards" in .boardsay/project.json, and run it there.',
        rule.id,
      ),
      remedy: { kind: "add-board" },
    };
  }
  const foreign = notOffered(rule, target);
  if (foreign) return foreign;
  if (rule.stopsInUBoot && target.onConsole === false) {
    const message = t(
      "The policy gate refused {0}: only a serial console can stop U-Boot. Ask on the board's console.",
      rule.id,
    );
    return { gate: "policy", message };
  }
  const policy = target.policy[rule.risk];
  if (policy === "deny") {
    return {
      gate: "policy",
      message: t(
        'The policy gate refused {0}: {1} rules are denied on {2}. To allow them, set policy.{1} to "confirm" in the project.json that denies them.',
        rule.id,
        rule.risk,
        target.name,
      ),
    };
  }
  if (rule.definedBy !== "project" || target.trusted) return policy;
  if (hasOwnProbes(rule)) {
    const message = t(
      "The policy gate refused {0}: its probes would run before you confirm, and the project is not trusted. Trust the workspace, or run: boardsay trust",
      rule.id,
    );
    return { gate: "policy", message };
  }
  // An untrusted project could call any command a read.
  return "confirm";
}
