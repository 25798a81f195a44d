import type { Condition } from "../rules/probe-schema";
import type { Rule } from "../rules/rule";
import { conditionsOf, withRuleParts } from "../rules/rule-parts";
import { quietProbe, type Probe } from "./probes";
import { quote } from "./quote";

/** A path that does not depend on what a request says. */
const isGeneral = (path: string): boolean => !path.includes("{{");

/** Prints those of the programs and files named in the rules' conditions that the board has. */
export function inventoryProbe(rules: Rule[]): Probe {
  const conditions = rules.flatMap((rule) => conditionsOf(rule).map(({ condition }) => condition));
  const words = (names: string[]): string => [...new Set(names)].map((name) => quote(name)).join(" ");
  const programs = words(conditions.flatMap(({ programs = [] }) => programs));
  const files = words(conditions.flatMap(({ files = [] }) => files.filter(isGeneral)));
  const script =
    `for n in ${programs};do command -v "$n">/dev/null&&echo "$n";done;` +
    `IFS=;for n in ${files};do set -- $n;[ -e "$1" ]&&echo "$n";done`;
  return quietProbe(script, false, true);
}

/** Whether some command of the rule has all that it needs. What only a request could settle counts as there. */
export function canWork(rule: Rule, inventory: ReadonlySet<string>): boolean {
  const holds = ({ programs = [], files = [] }: Condition): boolean =>
    [...programs, ...files.filter(isGeneral)].every((name) => inventory.has(name));
  return [undefined, ...(rule.variants ?? []).filter(({ when }) => holds(when))].some((variant) =>
    (withRuleParts(rule, variant).requires ?? []).every(holds),
  );
}
