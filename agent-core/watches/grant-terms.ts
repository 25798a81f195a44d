import type { RuleCall } from "../model/rule-call";
import { builtInRules } from "../rules/built-in";
import { partsOf, readActionOf } from "../rules/reads";
import type { Rule } from "../rules/rule";

/** The fields that decide what a rule sends to a board. */
const SENT = ["command", "variants", "probes", "requires", "verify", "needsRoot", "shell"] as const;

const builtIn = new Map(builtInRules.map((rule) => [rule.id, rule]));

/** Layers copy no field, so one that is still the built-in rule's is the very same object. */
export function ownPartsOf(rule: Rule): Partial<Rule> & Pick<Rule, "args"> {
  const original = builtIn.get(rule.id);
  const own = SENT.filter((field) => rule[field] !== original?.[field]).map((field) => [field, rule[field]] as const);
  const args = Object.entries(rule.args).filter(([name, argument]) => argument !== original?.args[name]);
  return { ...Object.fromEntries(own), args: Object.fromEntries(args) };
}

/**
 * What a grant for one step is bound to: all that the user's files say of its command. What is built in counts by the
 * rule's id alone, so that an update of Boardsay stops no watch.
 */
export function termsOf(rule: Rule, { args: given, typed }: RuleCall): unknown {
  const { args, ...own } = ownPartsOf(rule);
  const written = Object.entries(args).map(([name, argument]) => [
    name,
    { ...argument, title: undefined, markers: undefined },
  ]);
  const stated = Object.entries(own).filter(([, value]) => value !== undefined);
  const asRoot = own.command === undefined ? undefined : rule.needsRoot === true;
  return [rule.id, stated, asRoot, written, given, typed];
}

/** The same for a diagnosis: all that the user's files say of it, of those that it includes, and of the rules that they read. */
export function readTermsOf(diagnosis: Rule, rules: ReadonlyMap<string, Rule>): unknown {
  const ownTerms = (rule: Rule | undefined): unknown => rule && termsOf(rule, { rule: rule.id, args: {} });
  return partsOf(diagnosis, rules).flatMap(({ rule, reads }) => {
    const isOwn = readActionOf(rule)!.reads !== readActionOf(builtIn.get(rule.id) ?? {})?.reads;
    const named = reads
      .map(([, read]) => rules.get(read.rule ?? ""))
      .filter((one) => one && (isOwn || one.definedBy !== "built-in"));
    return [...(isOwn ? [ownTerms(rule), reads] : []), ...named.map(ownTerms)];
  });
}
