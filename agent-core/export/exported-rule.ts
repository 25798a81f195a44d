import { t } from "../locale";
import { choicesOf, chooseWords, isOptional, optionalWordsIn } from "../rules/optional-words";
import { isRequired, type Rule } from "../rules/rule";
import { withRuleParts, type Alternative } from "../rules/rule-parts";
import type { Argument } from "../rules/schema";
import { readScript } from "../rules/shell-words";
import { templateText } from "../rules/template";
import { SKIP_DENIED } from "../safety/denied";
import { templateGate } from "../safety/template-gate";
import { keywordsOf, knownTermsOf, ownWordsOf, type TableKeyword } from "./keywords";
import { bytesOf, LONGEST_COMMAND, marks } from "./pattern";
import { NeedsComputer, ShellForm } from "./shell-form";

/** In the order of c/text.h. The agent takes at most one value of each kind. */
const KINDS = ["A_PATH", "A_NAME", "A_NUMBER", "A_CHOICE"] as const;
const KIND_OF: Partial<Record<Argument["type"], number>> = { path: 0, name: 1, text: 1, integer: 2, enum: 3 };

export interface Slot {
  name: string;
  argument: Argument;
  required: boolean;
  usual?: string;
}

/** A rule as the agent's table has it. */
export interface ExportedRule {
  rule: Rule;
  keywords: TableKeyword[];
  known: string[];
  /** By kind. */
  slots: (Slot | undefined)[];
  ownWords: string[];
  /** Empty where it cannot be exported. It keeps its keywords, so that its requests do not go to another rule. */
  command: string;
  /** Why all of it, or a part, was left out. */
  omission?: string;
}

export function exportRule(rule: Rule): ExportedRule {
  const [keywords, known] = [keywordsOf(rule), knownTermsOf(rule)];
  const omitted = (omission: string): ExportedRule => ({
    rule,
    keywords,
    known,
    slots: [],
    ownWords: [],
    command: "",
    omission,
  });
  const reason = obstacleIn(rule);
  if (reason) return omitted(reason);
  const slots: ExportedRule["slots"] = [];
  for (const [name, argument] of takenArguments(rule)) {
    // The agent has no folder for a relative path to start from.
    const usable = argument.type !== "path" || argument.default?.startsWith("/") !== false;
    slots[KIND_OF[argument.type]!] = {
      name,
      argument,
      required: isRequired(argument) || !usable,
      usual: usable ? argument.default?.toString() : undefined,
    };
  }
  const taken = new Set(slots.flatMap((slot) => slot?.name ?? []));
  const branches = branchesOf(rule, taken);
  const losses = [...new Set(branches.flatMap(({ loss }) => loss ?? []))];
  if (branches.every(({ command }) => command === "")) return omitted(losses.join("; "));
  const command = branches
    .map(({ test, command }, at) => (at < branches.length - 1 ? test + marks.THEN + command + marks.ELSE : command))
    .join("");
  const omissions = [
    ...losses.map((loss) => t("on some boards, {0}", loss)),
    ...Object.keys(rule.args).flatMap((name) => (taken.has(name) ? [] : t('it does not take "{0}"', name))),
  ];
  return {
    rule,
    keywords,
    known,
    slots,
    ownWords: ownWordsOf(rule),
    command,
    omission: omissions.join("; ") || undefined,
  };
}

/** An optional argument gives way where the agent could not tell it from another, or could not read it. */
function takenArguments({ args }: Rule): [string, Argument][] {
  const all = Object.entries(args).toSorted(([, a], [, b]) => Number(isOptional(a)) - Number(isOptional(b)));
  const isFirstOfKind = (argument: Argument): boolean =>
    all.find(([, other]) => other.type in KIND_OF && KIND_OF[other.type] === KIND_OF[argument.type])?.[1] === argument;
  return all.filter(([, argument]) => !isOptional(argument) || isFirstOfKind(argument));
}

function obstacleIn(rule: Rule): string | undefined {
  const args = takenArguments(rule).map(([, argument]) => argument);
  if (rule.shell !== "posix") return t("it is for the {0} shell", rule.shell);
  if (rule.command === undefined || rule.stopsInUBoot) return t("it needs the computer at the other end");
  if (args.some(({ type, default: usual }) => type === "integer" && usual === "now"))
    return t("it needs the computer at the other end");
  const unknown = args.find(({ type }) => !(type in KIND_OF));
  if (unknown) return t("it takes an argument of the type {0}", unknown.type);
  if (args.some((argument) => "hex" in argument && argument.hex)) return t("it writes a number as hexadecimal");
  if (new Set(args.map(({ type }) => KIND_OF[type])).size < args.length) return t("it takes two arguments of one kind");
  return templateGate(rule, [], "posix")?.message;
}

/** The agent runs the command of the first branch whose test holds. The last has no test. An empty one it refuses. */
interface Branch {
  test: string;
  command: string;
  loss?: string;
}

function branchesOf(rule: Rule, taken: Set<string>): Branch[] {
  const marked = (template: string): string => withMarks(template, rule, taken);
  const possible = (rule.variants ?? []).filter(({ when: { given = [], is = {} } }) =>
    [...given, ...Object.keys(is).filter((name) => rule.args[name])].every((name) => taken.has(name)),
  );
  return [...possible, undefined].flatMap((variant) => {
    const { when = {}, command, ...parts } = withRuleParts(rule, variant);
    const template = templateText(command!);
    const groups = optionalWordsIn(template, rule.args);
    const choices = choicesOf(groups.filter(({ names }) => names.every((name) => taken.has(name))));
    // A choice with more words comes before any that it contains.
    return choices.map((kept): Branch => {
      const condition = { ...when, given: [...(when.given ?? []), ...kept.flatMap(({ names }) => names)] };
      const test = marked(orEmpty(new ShellForm(rule, false), (form) => form.test(condition)));
      const chosen = chooseWords(template, groups, (group) => kept.includes(group));
      if (test !== "" && test.length <= LONGEST_COMMAND) return { test, ...commandOf(rule, chosen, parts, marked) };
      // It cannot tell whether this branch is the right one, so it must not go on to the next.
      const plain = ShellForm.plainTests(condition, rule).join("&&") || ":";
      return { test: marked(plain), command: "", loss: t("it needs the computer at the other end") };
    });
  });
}

function commandOf(
  rule: Rule,
  template: string,
  { requires = [], verify }: Alternative,
  marked: (template: string) => string,
): Omit<Branch, "test"> {
  const script = (look: Alternative["verify"]): string =>
    marked(
      orEmpty(new ShellForm(rule, true), (form) => {
        const guards = requires.flatMap((one) => form.requirement(one) ?? []);
        const command = form.text(template.trim());
        return [...guards, look ? `( ${command}\n)||exit;${form.look(look)}` : command].join(";");
      }),
    );
  const fits = (command: string): boolean => command !== "" && command.length <= LONGEST_COMMAND;
  const [whole, bare] = [script(verify), script(false)];
  if (fits(whole)) return { command: whole };
  if (fits(bare)) return { command: bare, loss: t("it does not check its effect afterwards") };
  const tooLong = t("its command is longer than {0} bytes", LONGEST_COMMAND);
  return { command: "", loss: bare === "" ? t("it needs the computer at the other end") : tooLong };
}

function orEmpty(form: ShellForm, body: (form: ShellForm) => string): string {
  try {
    return form.script(body(form));
  } catch (error) {
    if (error instanceof NeedsComputer) return "";
    throw error;
  }
}

const FORMS: Record<string, (value: string) => string> = {
  decimal: (value) => `"$((${value}))"`,
  hex: (value) => `"$(printf 0x%x ${value})"`,
  name: (value) => `"$(basename ${value})"`,
};

/** The agent puts quotes around a value itself, so those of the template are closed before it. */
function withMarks(template: string, rule: Rule, taken: Set<string>): string {
  let [text, at] = ["", 0];
  for (const { name, form, start, end, quoting } of readScript(template).placeholders) {
    const { type } = rule.args[name]!;
    const mark = marks[KINDS[KIND_OF[type] ?? 0]!];
    const around = type === "integer" && !form ? "" : { none: "", single: "'", double: '"' }[quoting];
    // Bare, the 1 of `echo 1>file` would be read as a file descriptor.
    const guard = quoting === "none" && /[<>]/.test(template[end] ?? "") ? "''" : "";
    const value = taken.has(name) ? around + (FORMS[form ?? ""]?.(mark) ?? mark) + around + guard : "";
    text += template.slice(at, start) + (form === "skip" ? SKIP_DENIED : value);
    at = end;
  }
  return bytesOf((text + template.slice(at)).trim());
}
