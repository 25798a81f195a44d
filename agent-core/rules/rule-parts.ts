import type { JSONPath } from "jsonc-parser";
import { t } from "../locale";
import type { ActionFault, Actions } from "./actions";
import type { Condition, ProbeDefinition } from "./probe-schema";
import { readActionOf } from "./reads";
import type { Argument, CommandText, Variant } from "./schema";
import { readScript } from "./shell-words";
import { templateFaults, templateText, type TemplateFault } from "./template";

type Probes = Record<string, ProbeDefinition>;

/** The rule's own command or that of a variant, with what goes with it. */
export type Alternative = Partial<Variant>;

/** The rule, and then its variants, each with its place. `own` leaves out what a variant takes from the rule. */
export function alternativesOf(rule: Actions): { own: Alternative; path: JSONPath }[] {
  return [{ own: rule, path: [] }, ...(rule.variants ?? []).map((own, at) => ({ own, path: ["variants", at] }))];
}

export function withRuleParts({ command, requires, parser, verify }: Actions, variant?: Variant): Alternative {
  return { command, requires, parser, verify, ...variant };
}

export function conditionsOf(rule: Actions): { condition: Condition; path: JSONPath }[] {
  const { field = "", reads = {} } = readActionOf(rule) ?? {};
  const inReads = Object.entries(reads).flatMap(([name, read]) =>
    alternativesOf(read).map(({ own, path }) => ({ own, path: [field, "reads", name, ...path] })),
  );
  return [...alternativesOf(rule), ...inReads].flatMap(({ own: { when, requires = [] }, path }) => [
    ...(when ? [{ condition: when, path: [...path, "when"] }] : []),
    ...requires.map((condition, at) => ({ condition, path: [...path, "requires", at] })),
  ]);
}

/** A probe may use those that stand before it, so that none can wait for itself. */
function probesBefore(probes: Probes, at: number): Probes {
  return Object.fromEntries(Object.entries(probes).slice(0, at));
}

/** All the shell text of a rule, each piece with its place and the probes that it may name. */
export function templatesOf(rule: Actions): { command: CommandText; path: JSONPath; probes: Probes }[] {
  const { probes = {} } = rule;
  const piece = (command: CommandText | undefined, path: JSONPath, known = probes): ReturnType<typeof templatesOf> =>
    command === undefined ? [] : [{ command, path, probes: known }];
  return [
    ...alternativesOf(rule).flatMap(({ own: { command, verify }, path }) => [
      ...piece(command, [...path, "command"]),
      ...piece(verify ? verify.command : undefined, [...path, "verify", "command"]),
    ]),
    ...conditionsOf(rule).flatMap(({ condition: { works = [] }, path }) =>
      works.flatMap((command, at) => piece(command, [...path, "works", at])),
    ),
    ...Object.entries(probes).flatMap(([name, { command, guess }], at) => [
      ...piece(command, ["probes", name, "command"], probesBefore(probes, at)),
      ...piece(guess, ["probes", name, "guess"], probesBefore(probes, at)),
    ]),
  ];
}

/** A guess is only ever shown, so it needs no more than names that exist. */
export function faultsOf(
  { command, path, probes }: ReturnType<typeof templatesOf>[0],
  args: Record<string, Argument>,
  shell?: string,
): TemplateFault[] {
  const faults = templateFaults(templateText(command), args, probes, shell);
  const isCommand = path.at(-1) === "command" && path[0] !== "probes" && !path.includes("verify");
  const secret = isCommand
    ? undefined
    : readScript(templateText(command)).placeholders.find(({ name }) => args[name]?.type === "secret");
  if (secret)
    return [{ kind: "syntax", placeholder: secret, message: t("A secret may stand only in the command itself.") }];
  return path.at(-1) === "guess" ? faults.filter(({ kind }) => kind !== "quoting" && kind !== "recursive") : faults;
}

/** The arguments and probes that a rule names other than in its shell text, each with its place. */
export function namesUsedBy(rule: Actions): { name: string; path: JSONPath; probes: Probes }[] {
  const { probes = {} } = rule;
  const inPaths = (files: string[]): string[] =>
    files.flatMap((file) => [...file.matchAll(/\{\{ *([\w-]+)/g)].map(([, name]) => name!));
  return [
    ...(["stopsAfter", "makes", "changesNetwork"] as const).flatMap((field) => {
      const name = rule[field];
      return typeof name === "string" ? [{ name, path: [field], probes }] : [];
    }),
    ...conditionsOf(rule).flatMap(({ condition: { found = [], is = {}, files = [] }, path }) =>
      [...found, ...Object.keys(is), ...inPaths(files)].map((name) => ({ name, path, probes })),
    ),
    ...alternativesOf(rule).flatMap(({ own: { verify }, path }) =>
      ((verify && verify.of) || []).map((name) => ({ name, path: [...path, "verify", "of"], probes })),
    ),
    ...Object.entries(probes).flatMap(([probe, { of = [] }], at) =>
      of.map((name) => ({ name, path: ["probes", probe, "of"], probes: probesBefore(probes, at) })),
    ),
  ];
}

/** Whether shell text of the rule's own runs before anyone has confirmed. */
export function hasOwnProbes(rule: Actions): boolean {
  return (
    Object.values(rule.probes ?? {}).some(({ command }) => command !== undefined) ||
    conditionsOf(rule).some(({ condition }) => condition.works !== undefined)
  );
}

/** Every reason why the probes, conditions and looks of a rule do not fit together. */
export function probeFaults(rule: Actions, args: Record<string, Argument>): ActionFault[] {
  const either = (command: unknown, named: unknown, field: string, path: JSONPath): ActionFault[] =>
    (command === undefined) === (named === undefined)
      ? [{ message: t('Give this either "command" or "{0}".', field), path }]
      : [];
  const isLinuxCommand = rule.command !== undefined && (rule.shell ?? "posix") === "posix";
  const asksBoard = rule.probes ?? alternativesOf(rule).find(({ own }) => own.verify || own.requires);
  return [
    ...(asksBoard && (rule.shell ?? "posix") !== "posix"
      ? [{ message: t('Only a rule for Linux can have "probes", "requires" or "verify".'), path: ["shell"] }]
      : []),
    ...Object.entries(args)
      .filter(([, { type }]) => (type === "device" || type === "secret") && !rule.steps && !isLinuxCommand)
      .map(([name]) => ({
        message: t("Only a command for Linux can take a device or a secret."),
        path: ["args", name],
      })),
    ...namesUsedBy(rule)
      .filter(({ name }) => args[name]?.type === "secret")
      .map(({ path }) => ({ message: t("A secret may stand only in the command itself."), path })),
    ...Object.entries(rule.probes ?? {}).flatMap(([name, { command, lookup }]) =>
      Object.hasOwn(args, name)
        ? [{ message: t('"{0}" is already an argument. Give the probe another name.', name), path: ["probes", name] }]
        : either(command, lookup, "lookup", ["probes", name]),
    ),
    ...alternativesOf(rule).flatMap(({ own: { verify }, path }) =>
      verify ? either(verify.command, verify.look, "look", [...path, "verify"]) : [],
    ),
    ...namesUsedBy(rule)
      .filter(({ name, probes }) => !Object.hasOwn(args, name) && !Object.hasOwn(probes, name))
      .map(({ name, path }) => ({
        message: t('"{0}" is neither an argument nor an earlier probe. Add it, or fix the name.', name),
        path,
      })),
  ];
}
