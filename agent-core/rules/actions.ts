import type { JSONPath } from "jsonc-parser";
import { t } from "../locale";
import { ruleActions } from "./action-schema";
import { readActions } from "./reads-schema";
import type { Argument, RuleDefinition } from "./schema";
import { argumentNamed } from "./template";

export type ActionName = keyof typeof ruleActions | keyof typeof readActions;

/** The fields that only a rule with a command has. */
export const COMMAND_FIELDS = ["variants", "probes", "requires", "parser", "verify"] as const;

export type Actions = Pick<
  RuleDefinition,
  ActionName | (typeof COMMAND_FIELDS)[number] | "shell" | "stopsAfter" | "makes" | "changesNetwork" | "forms" | "test"
>;

export const ACTIONS = Object.keys({ ...ruleActions, ...readActions }) as ActionName[];

const PLACEHOLDER = /\{\{ *([A-Za-z_][\w-]*) *\}\}/g;

export interface ActionFault {
  message: string;
  /** From the rule. */
  path: JSONPath;
  /** The placeholder that has no argument. */
  placeholder?: { name: string; start: number; end: number };
}

export function actionsOf(rule: Actions): ActionName[] {
  return ACTIONS.filter((name) => rule[name] !== undefined);
}

/** The texts of an action other than a command, each with its place in the rule. No shell ever reads them. */
export function actionTexts(rule: Actions): { text: string; path: JSONPath }[] {
  const texts = (value: unknown, path: JSONPath): { text: string; path: JSONPath }[] =>
    typeof value === "string"
      ? [{ text: value, path }]
      : Object.entries(value ?? {}).flatMap(([key, inner]) => texts(inner, [...path, key]));
  return [
    ...(["upload", "download", "edit", "task", "wait", "program", "backtrace"] as const).flatMap((name) =>
      texts(rule[name], [name]),
    ),
    ...(rule.steps ?? []).flatMap(({ args }, i) => texts(args, ["steps", i, "args"])),
  ];
}

export function placeholdersIn(text: string): NonNullable<ActionFault["placeholder"]>[] {
  return [...text.matchAll(PLACEHOLDER)].map(({ 0: whole, 1: name, index }) => ({
    name: name!,
    start: index,
    end: index + whole.length,
  }));
}

/** An argument with no value gives no text. */
export function fill(text: string, values: Map<string, string>): string {
  return text.replace(PLACEHOLDER, (_, name: string) => values.get(name) ?? "");
}

/** Every reason why the rule does not say one clear thing to do. Faults within a command are `templateFaults`. */
export function actionFaults(rule: Actions, args: Record<string, Argument>): ActionFault[] {
  const [first, second] = actionsOf(rule);
  if (!first) {
    const message = t('"command" is missing. Add it, or one of: {0}.', ACTIONS.slice(1).join(", "));
    return [{ message, path: ["command"] }];
  }
  const surplus = second ?? COMMAND_FIELDS.find((field) => first !== "command" && rule[field] !== undefined);
  if (surplus) {
    const message = t(
      'A rule does one thing, and this has "{0}" and "{1}". Remove one, or use "steps".',
      first,
      surplus,
    );
    return [{ message, path: [surplus] }];
  }
  if (rule.test && !rule.steps)
    return [{ message: t('Only a routine can be a test. Name this rule in the "steps" of another.'), path: ["test"] }];
  const { wait } = rule;
  if (wait && !(wait.seconds ? !wait.file && !wait.text : wait.file && wait.text)) {
    return [{ message: t('Give "wait" either "file" and "text", or "seconds" alone.'), path: ["wait"] }];
  }
  const { program } = rule;
  if (program?.gdbserver && program.background)
    return [{ message: t('Give "program" either "background" or "gdbserver".'), path: ["program"] }];
  if (program && program.path === undefined && program.gdbserver?.attach === undefined)
    return [{ message: t('Give "program" a "path".'), path: ["program"] }];
  if (rule.backtrace && (rule.backtrace.path === undefined) === (rule.backtrace.kernel === undefined))
    return [{ message: t('Give "backtrace" either "path" or "kernel".'), path: ["backtrace"] }];
  const words = Object.keys(args).find((name) => args[name]!.type === "words");
  if (words !== undefined && !program && !rule.steps)
    return [{ message: t('Only a rule with "program" can take the type words.'), path: ["args", words] }];
  return actionTexts(rule).flatMap(({ text, path }) =>
    placeholdersIn(text)
      .filter(({ name }) => !argumentNamed(args, name))
      .map((placeholder) => ({
        message: t(
          '{0} has no argument. Add "{1}" to "args", or fix the name.',
          `{{${placeholder.name}}}`,
          placeholder.name,
        ),
        path,
        placeholder,
      })),
  );
}
