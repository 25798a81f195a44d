import { inLocale } from "../locale";
import { isOptional } from "./optional-words";
import type { Argument, Risk, RuleDefinition } from "./schema";

export type Layer = "built-in" | "user" | "project";

export interface Origin {
  layer: Layer;
  /** The file's name without `.rules.json`. */
  pack: string;
  /** An absolute path, or for a built-in pack the file's name. */
  file: string;
}

/** A rule as the engine uses it, with the layers merged and the defaults filled in. */
export interface Rule extends RuleDefinition {
  args: Record<string, Argument>;
  risk: Risk;
  shell: string;
  origin: Origin;
  /** The files that extended it, in order. */
  extendedBy: Origin[];
  /** The last layer that had a say in what it runs. Teaching a rule new words leaves this as it was. */
  definedBy: Layer;
  /** It is off because of an error in this file. */
  brokenIn?: string;
  /** It is off because its pack is, whatever it says itself. */
  offWithPack?: true;
}

/** All that a parser needs to know of a step, besides what the command printed. */
export interface ParseContext {
  parser?: string;
  table?: Rule["table"];
  command: string;
  /** As they stand in the command: checked, and with defaults. */
  args: Record<string, string>;
  /** By the name of the probe, for those that were needed and found something. */
  found: Record<string, string[]>;
  /** The rule needs root, and the board does not set "become". */
  lacksSudo?: boolean;
  /** The clock of this computer, in seconds since 1970. */
  now?: number;
}

export function toRule(definition: RuleDefinition, origin: Origin): Rule {
  return { args: {}, risk: "change", shell: "posix", ...definition, origin, extendedBy: [], definedBy: origin.layer };
}

export function titleOf(rule: Rule): string {
  return inLocale(rule.title ?? rule.id);
}

export function isRequired(argument: Argument): boolean {
  return !isOptional(argument) && argument.default === undefined;
}

/** Tasks, power, pauses and routines send nothing to a shell themselves, so they apply in every one. */
export function appliesIn(rule: Rule, shell: string): boolean {
  return rule.shell === shell || Boolean(rule.task ?? rule.power ?? rule.steps ?? rule.wait?.seconds);
}

/** A single command that ends by itself, and leaves the board running. */
export function isWatchable(rule: Rule, risk: Risk = "read"): boolean {
  return rule.risk === risk && rule.command !== undefined && !rule.streams && !rule.reboots;
}

export function highestRisk(risks: readonly Risk[]): Risk {
  return (["destructive", "change"] as const).find((risk) => risks.includes(risk)) ?? "read";
}
