import type { JSONPath } from "jsonc-parser";
import { t } from "../locale";
import { suggester } from "./likely";
import type { Finding, Fix } from "./problem";
import { parsers } from "../results/parsers/table";
import { looks } from "../safety/looks/table";
import { lookups } from "../safety/lookups/table";
import { alternativesOf, faultsOf, probeFaults, templatesOf } from "../rules/rule-parts";
import { actionFaults, actionTexts, type Actions } from "../rules/actions";
import { formFindings } from "../rules/form-faults";
import { readFaults } from "../rules/read-faults";
import { readActionOf } from "../rules/reads";
import type { Argument, CommandText } from "../rules/schema";
import { templateText } from "../rules/template";

/** `{{lines}` and `{lines}}`, which would reach the shell as they are. */
const HALF_PLACEHOLDER = /\{\{([A-Za-z_][\w-]*)(?:\}(?!\})|(?=[\s"']|$)(?! *\}\}))|(?<![{$])\{([A-Za-z_][\w-]*)\}\}/g;

/** Turns offsets into a whole template into a place in the file, where the command may be a list of lines. */
export function placeIn(
  command: CommandText,
  path: JSONPath,
  { start, end }: { start: number; end: number },
): Pick<Finding, "path" | "within"> {
  if (typeof command === "string") return { path, within: { start, end } };
  let line = 0;
  let before = 0;
  while (before + command[line]!.length < start) before += command[line++]!.length + 1;
  return { path: [...path, line], within: { start: start - before, end: end - before } };
}

/** The types that an argument of this name may have, the likeliest first. */
export function likelyTypes(name: string): Argument["type"][] {
  if (/path|file|dir|folder/i.test(name)) return ["path", "name"];
  if (/^(n|lines?|count|num\w*|pid|port|pin|bus|seconds|level|size)$/i.test(name)) return ["integer", "name"];
  return /text|pattern|message|word/i.test(name) ? ["text", "name"] : ["name", "integer", "path", "text"];
}

function addArgument(name: string, at: JSONPath): Fix[] {
  return likelyTypes(name).map((type) => ({
    title: t('Add the argument "{0}" ({1})', name, type),
    changes: [{ path: [...at, "args", name], value: { type } }],
  }));
}

/** The faults that the template gate would refuse the rule for. */
export function commandFindings(rule: Actions, args: Record<string, Argument>, at: JSONPath): Finding[] {
  const suggest = suggester(() => Object.keys({ ...args, ...rule.probes }));
  const unknown = (name: string): Pick<Finding, "meant" | "fixes"> => {
    const meant = suggest(name);
    return { meant: meant && `{{${meant}}}`, fixes: addArgument(name, at) };
  };
  const inActions = actionFaults(rule, args).map(({ message, path, placeholder }): Finding => {
    const more = placeholder && {
      within: { start: placeholder.start, end: placeholder.end },
      ...unknown(placeholder.name),
    };
    return { severity: "error", message, path: [...at, ...path], ...more };
  });
  const inCommands = templatesOf(rule).flatMap((template) =>
    faultsOf(template, args, rule.shell).map(({ kind, message, placeholder }): Finding => {
      const { command, path } = template;
      const place = placeholder ? placeIn(command, [...at, ...path], placeholder) : { path: [...at, ...path] };
      return {
        severity: "error",
        message,
        ...place,
        ...(kind === "no-argument" && placeholder && unknown(placeholder.name)),
      };
    }),
  );
  const inProbes = [...probeFaults(rule, args), ...readFaults(rule, args)].map(({ message, path }): Finding => ({
    severity: "error",
    message,
    path: [...at, ...path],
  }));
  const halves = [
    ...templatesOf(rule).map(({ command, path }) => ({ text: templateText(command), command, path })),
    ...actionTexts(rule).map((one) => ({ ...one, command: one.text })),
  ].flatMap(({ text, command, path }) =>
    [...text.matchAll(HALF_PLACEHOLDER)].flatMap(({ 0: whole, 1: opened, 2: closed, index }): Finding[] => {
      const meant = `{{${opened ?? closed}}}`;
      if (!Object.hasOwn({ ...args, ...rule.probes }, opened ?? closed!)) return [];
      const place = placeIn(command, [...at, ...path], { start: index, end: index + whole.length });
      return [{ severity: "error", message: t("A brace is missing here. Write {0}.", meant), meant, ...place }];
    }),
  );
  return [
    ...inActions,
    ...halves,
    ...inCommands,
    ...inProbes,
    ...unknownNames(rule, at),
    ...formFindings(rule, args, at),
  ];
}

/** Parsers, lookups and looks that Boardsay does not have. */
function unknownNames(rule: Actions, at: JSONPath): Finding[] {
  const { field = "", reads = {} } = readActionOf(rule) ?? {};
  const named = [
    ...Object.entries(reads).map(([name, { parser }]) => [parser, parsers, [field, "reads", name, "parser"]] as const),
    ...Object.entries(rule.probes ?? {}).map(
      ([name, { lookup }]) => [lookup, lookups, ["probes", name, "lookup"]] as const,
    ),
    ...alternativesOf(rule).flatMap(({ own: { parser, verify }, path }) => [
      [parser, parsers, [...path, "parser"]] as const,
      [verify ? verify.look : undefined, looks, [...path, "verify", "look"]] as const,
    ]),
  ];
  return named.flatMap(([name, table, path]): Finding[] => {
    if (name === undefined || Object.hasOwn(table, name)) return [];
    const meant = suggester(() => Object.keys(table))(name);
    const message = t('"{0}" is not known here. Use one of: {1}.', name, Object.keys(table).join(", "));
    return [{ severity: "error", message, path: [...at, ...path], meant }];
  });
}
