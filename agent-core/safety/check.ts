import { t } from "../locale";
import { readActionOf } from "../rules/reads";
import { MASK } from "../rules/secret";
import { isRequired, type Rule } from "../rules/rule";
import { argumentGate } from "./argument-gate";
import { checkBacktrace } from "./check-backtrace";
import { checkCommand } from "./check-command";
import { checkHazards } from "./check-hazards";
import { checkOops } from "./check-oops";
import { checkReads } from "./check-reads";
import { checkPower } from "./check-power";
import { checkProgram } from "./check-program";
import { checkPythonFile } from "./check-python-file";
import { checkTask } from "./check-task";
import { checkTransfer } from "./check-transfer";
import { checkWait } from "./check-wait";
import { refused, type Checked, type CheckContext } from "./checked";
import { checkWithForms } from "./form-check";
import { checkOnWindows, forSystem } from "./other-systems";
import type { Target } from "./target";
import { templateGate } from "./template-gate";
import { templateRefusal } from "./refusal";
import { withEnding } from "./step-ending";
import { withWriteRisk } from "./write-risk";

/** Takes a step through the four gates. This is the only place where a rule becomes something that can be run. */
export function check(asked: Rule, given: Record<string, string>, target: Target, context: CheckContext): Checked {
  const onWindows = checkOnWindows(asked, given, target);
  if (onWindows) return onWindows;
  const rule = forSystem(asked, target);
  if (context.typed !== undefined && Object.keys(given).some((name) => rule.args[name]?.type === "secret")) {
    const reason = t("a typed command cannot carry a secret. Ask for it in words.");
    return refused(templateRefusal(rule.id, reason));
  }
  const checkArgs = (args: Record<string, string>): Checked => checkWithForms(rule, args, target, context, checkRule);
  // A routine passes its devices on to its steps, and they are looked at there.
  return rule.steps
    ? checkArgs(given)
    : withWriteRisk(
        withEnding(checkHazards(rule, given, target, context, checkArgs), rule, given),
        rule,
        given,
        target,
      );
}

function checkRule(rule: Rule, given: Record<string, string>, target: Target, context: CheckContext): Checked {
  // These name arguments, which the rule that stands for a typed line no longer has. `check` acts on them.
  const own = { ...rule, stopsAfter: undefined, makes: undefined, changesNetwork: undefined };
  const malformed = templateGate(own, Object.keys(given), context.shell);
  if (malformed) return refused(malformed);

  const values = new Map<string, string>();
  const missing: string[] = [];
  for (const [name, argument] of Object.entries(rule.args)) {
    const usual = argument.type === "integer" && argument.default === "now" ? context.now : argument.default;
    // The default of a path may be outside the workspace, where this computer shows nothing.
    const fallback = target.local && argument.type === "path" && usual === "/" ? "." : usual?.toString();
    const typed = (Object.hasOwn(given, name) && given[name]) || fallback;
    if (argument.type === "secret" && typed === MASK) {
      missing.push(name);
      continue;
    }
    const value = typed ? argumentGate(name, argument, typed) : undefined;
    if (typeof value === "object") return refused(value);
    if (argument.type === "flag" && value === "false") continue;
    if (value !== undefined)
      values.set(name, "hex" in argument && argument.hex ? `0x${Number(value).toString(16)}` : value);
    else if (isRequired(argument) && !given[argument.unless ?? ""]) missing.push(name);
  }

  if (rule.command !== undefined) return checkCommand(rule, values, missing, target, context);
  // A routine comes here only if it lacks an argument. Otherwise its steps do.
  if (missing.length > 0 || rule.steps) return { kind: "incomplete", missing };
  if (readActionOf(rule)) return checkReads(rule, values, target, context, check);
  if (rule.power) return checkPower(rule, target, context);
  if (rule.shell === "micropython" && !rule.task && !rule.wait) return checkPythonFile(rule, values, target, context);
  if (rule.program) return checkProgram(rule, values, target, context);
  if (rule.backtrace?.kernel) return checkOops(rule, target, context);
  if (rule.backtrace) return checkBacktrace(rule, values, target, context);
  return (rule.task ? checkTask : rule.wait ? checkWait : checkTransfer)(rule, values, target, context);
}
