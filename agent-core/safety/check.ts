import { isRequired, type Rule } from "../rules/rule";
import { argumentGate } from "./argument-gate";
import { checkCommand } from "./check-command";
import { checkTask } from "./check-task";
import { checkTransfer } from "./check-transfer";
import { checkWait } from "./check-wait";
import { refused, type Checked, type CheckContext } from "./checked";
import { checkWithForms } from "./form-check";
import type { Target } from "./target";
import { templateGate } from "./template-gate";

/** Takes a step through the four gates. This is the only place where a rule becomes something that can be run. */
export function check(rule: Rule, given: Record<string, string>, target: Target, context: CheckContext): Checked {
  return checkWithForms(rule, given, target, context, checkRule);
}

function checkRule(rule: Rule, given: Record<string, string>, target: Target, context: CheckContext): Checked {
  const malformed = templateGate(rule, Object.keys(given), context.shell);
  if (malformed) return refused(malformed);

  const values = new Map<string, string>();
  const missing: string[] = [];
  for (const [name, argument] of Object.entries(rule.args)) {
    const usual = argument.type === "integer" && argument.default === "now" ? context.now : argument.default;
    // The default of a path may be outside the workspace, where this computer shows nothing.
    const fallback = target.local && argument.type === "path" && usual === "/" ? "." : usual?.toString();
    const typed = (Object.hasOwn(given, name) && given[name]) || fallback;
    const value = typed ? argumentGate(name, argument, typed) : undefined;
    if (typeof value === "object") return refused(value);
    if (value !== undefined)
      values.set(name, "hex" in argument && argument.hex ? `0x${Number(value).toString(16)}` : value);
    else if (isRequired(argument)) missing.push(name);
  }

  if (rule.command !== undefined) return checkCommand(rule, values, missing, target, context);
  // A routine comes here only if it lacks an argument. Otherwise its steps do.
  if (missing.length > 0 || rule.steps) return { kind: "incomplete", missing };
  return (rule.task ? checkTask : rule.wait ? checkWait : checkTransfer)(rule, values, target, context);
}
