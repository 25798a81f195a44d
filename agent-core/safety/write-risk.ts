import type { Rule } from "../rules/rule";
import { refused, type Checked } from "./checked";
import { policyGate } from "./policy-gate";
import type { Target } from "./target";

/** A read that is given a file to write is a change, whatever its rule says. */
export function withWriteRisk(checked: Checked, rule: Rule, given: Record<string, string>, target: Target): Checked {
  const writes = Object.entries(rule.args).some(
    ([name, argument]) =>
      argument.type === "path" &&
      (argument.access === "write" || name === rule.makes) &&
      ((Object.hasOwn(given, name) && given[name]) || argument.default),
  );
  if (!writes || rule.risk !== "read" || rule.command === undefined || !("text" in checked)) return checked;
  const policy = policyGate({ ...rule, risk: "change" }, target);
  return typeof policy === "object" ? refused(policy) : { ...checked, risk: "change", auto: false };
}
