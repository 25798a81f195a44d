import type { RuleCall } from "../model/rule-call";
import { builtInRules } from "../rules/built-in";
import { partsOf, readActionOf } from "../rules/reads";
import type { Rule } from "../rules/rule";
import type { Argument, RuleDefinition, Variant } from "../rules/schema";
import { readScript } from "../rules/shell-words";
import { templateText } from "../rules/template";
import { argumentGate } from "../safety/argument-gate";
import { SKIP_DENIED } from "../safety/denied";
import { absolute } from "../safety/path-gate";
import { quote, singleQuoted } from "../safety/quote";
import { commandFor } from "../safety/syntax";
import type { Target } from "../safety/target";
import firstReleaseRules from "./first-release-rules.json";

type Args = Record<string, string>;

/** The fields that decide what a rule sends to a board. */
const SENT = ["command", "variants", "probes", "requires", "verify", "needsRoot", "shell"] as const;

const builtIn = new Map(builtInRules.map((rule) => [rule.id, rule]));

/** Layers copy no field, so one that is still the built-in rule's is the very same object. */
function ownPartsOf(rule: Rule): Partial<Rule> & Pick<Rule, "args"> {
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

/**
 * The same, as version 0.1.0 had it, with the text of the built-in commands of that time. A grant holds only a digest,
 * so it can be recognised only by making its terms again, to the byte.
 */
export function firstReleaseTermsOf(rule: Rule, { args: given, typed }: RuleCall, target: Target): unknown {
  const released = (firstReleaseRules as Record<string, Partial<Rule>>)[rule.id];
  const own = ownPartsOf(rule);
  // That version knew none of these, so they cannot have been granted.
  if (typed ?? own.probes ?? own.requires ?? own.verify) return "never granted";
  const then = { ...released, ...own, args: { ...released?.args, ...own.args } };
  const variants = own.variants?.map(withoutDefaults) ?? then.variants;
  if (then.command === undefined) return "never granted";

  const values = valuesOf(then.args, given, target);
  const needsNoFacts = ({ when: { init, programs = [], files = [], given: names = [] } }: Variant): boolean =>
    !init && programs.length + files.length === 0 && names.every((name) => values.has(name));
  const template = templateText(variants?.find(needsNoFacts)?.command ?? then.command);
  const text =
    rule.shell === "posix"
      ? withSudo(filled(template, then.args, values), then.needsRoot === true && target.become === "sudo")
      : commandFor({ name: rule.shell, setting: target.shell }, template, values);
  return [text, then.command, variants, rule.shell, given];
}

/** Takes off what the layers add to the variants of an amendment. */
function withoutDefaults({ when, command, requires, verify }: Variant): Variant {
  return { when, command, ...(requires?.length && { requires }), ...(verify && { verify }) };
}

function valuesOf(args: Record<string, Argument>, given: Args, target: Target): Map<string, string> {
  const entries = Object.entries(args).flatMap(([name, argument]): [string, string][] => {
    const usual = argument.type === "integer" && argument.default === "now" ? 0 : argument.default;
    const typed = given[name] || (target.local && argument.type === "path" && usual === "/" ? "." : usual?.toString());
    const value = typed && argumentGate(name, argument, typed);
    if (!value || typeof value !== "string") return [];
    if (argument.type === "path") return [[name, absolute(value, target.likelyHomes[0])]];
    return [[name, "hex" in argument && argument.hex ? `0x${Number(value).toString(16)}` : value]];
  });
  return new Map(entries);
}

function filled(template: string, args: NonNullable<RuleDefinition["args"]>, values: Map<string, string>): string {
  const text = readScript(template).placeholders.reduceRight((rest, { name, form, start, end, quoting }) => {
    const [argument, value] = [args[name], values.get(name)];
    const word = (): string => {
      if (form === "skip") return SKIP_DENIED;
      if (value === undefined) return "";
      if (argument?.type === "path" && argument.glob && /[*?]/.test(value))
        return value.replace(/[^*?]+/g, (part) => quote(part));
      return quoting === "none" && /[<>]/.test(template[end] ?? "") ? singleQuoted(value) : quote(value, quoting);
    };
    return rest.slice(0, start) + word() + rest.slice(end);
  }, template);
  return text.trim();
}

function withSudo(command: string, asRoot: boolean): string {
  if (!asRoot) return command;
  return /^[\w@%+:./ -]+$/.test(command) ? `sudo -n ${command}` : `sudo -n sh -c ${singleQuoted(command)}`;
}
