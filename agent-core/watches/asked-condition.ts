import type { WatchPhrase } from "../language/clauses/watch-phrase";
import type { RuleCall } from "../model/rule-call";
import type { Rule } from "../rules/rule";
import type { Condition } from "./schema";

/** The condition that a phrase puts on a rule. Absent where the rule gives no number in that unit. */
export function conditionOf(
  { limit, ofFree, text, absent, event, rest }: WatchPhrase,
  rule: Rule,
  step: RuleCall,
): Condition | undefined {
  if (text !== undefined) return { [absent ? "notOutput" : "output"]: text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") };
  if (!limit) return { [event ?? "failed"]: true };
  const { side, value, unit } = limit;
  const { table } = rule;
  if (table !== "disk" && table !== "memory") {
    if (unit === "bytes" || (unit === "percent" && table)) return undefined;
    return { [side]: value, ...(unit === "percent" && { number: "%" }) };
  }
  const mount =
    table === "disk" && Object.keys(step.args).length === 0 ? /(?<!\w)\/[\w./-]*/.exec(rest)?.[0] : undefined;
  const number = mount ?? (table === "memory" ? (/swap|交换/i.test(rest) ? "Swap" : "Mem") : undefined);
  const row = number && { number };
  // Nobody fears that too little is used, so a lower limit is on what is left.
  const left = ofFree || side === "below";
  if (unit === "bytes")
    return { [side]: value, column: !left ? "used" : number === "Mem" ? "available" : "free", ...row };
  if (unit === "degrees" || value > 100) return undefined;
  // What tmpfs holds is neither used nor available, so one share does not give the other.
  if (left && number === "Mem") return { [side]: value, column: "percentAvailable", ...row };
  return { ...(left ? { [side === "below" ? "above" : "below"]: 100 - value } : { [side]: value }), ...row };
}
