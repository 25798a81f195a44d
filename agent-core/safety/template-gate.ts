import { t } from "../locale";
import { actionFaults } from "../rules/actions";
import { appliesIn, type Rule } from "../rules/rule";
import { alternativesOf, faultsOf, probeFaults, templatesOf } from "../rules/rule-parts";
import { argumentNamed } from "../rules/template";
import { shown } from "./argument-gate";
import { looks } from "./looks/table";
import { lookups } from "./lookups/table";
import { templateRefusal, type Refusal } from "./refusal";

/** `given` names the arguments that have values, and `shell` is the one that the board is in. */
export function templateGate(rule: Rule, given: string[], shell: string): Refusal | undefined {
  const refuse = (reason: string): Refusal => templateRefusal(rule.id, reason);
  if (!appliesIn(rule, shell)) return refuse(t('its "shell" is {0}, and the board is in {1}.', rule.shell, shell));
  const unknownName = given.find((name) => !argumentNamed(rule.args, name));
  if (unknownName !== undefined) {
    return refuse(
      t(
        'it has no argument "{0}". Its arguments are: {1}.',
        shown(unknownName),
        Object.keys(rule.args).join(", ") || t("none"),
      ),
    );
  }
  const unknown = [
    ...Object.values(rule.probes ?? {}).map(({ lookup }) => [lookup, lookups] as const),
    ...alternativesOf(rule).map(({ own: { verify } }) => [verify ? verify.look : undefined, looks] as const),
  ].find(([name, table]) => name !== undefined && !Object.hasOwn(table, name));
  if (unknown)
    return refuse(t('"{0}" is not known here. Use one of: {1}.', unknown[0]!, Object.keys(unknown[1]).join(", ")));
  const [fault] = [
    ...actionFaults(rule, rule.args),
    ...probeFaults(rule, rule.args),
    ...templatesOf(rule).flatMap((template) => faultsOf(template, rule.args, rule.shell)),
  ];
  return fault && refuse(fault.message);
}
