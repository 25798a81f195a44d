import type { RuleCall } from "../model/rule-call";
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
import { ownPartsOf } from "./grant-terms";

type Args = Record<string, string>;

/**
 * What a grant was bound to in version 0.1.0, with the text of the built-in commands of that time. A grant holds only a digest,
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
