import { t } from "../locale";
import { isPath } from "../rules/form";
import { partFilters } from "../rules/form-filters";
import { splitLine } from "../rules/form-line";
import type { Rule } from "../rules/rule";
import type { Argument } from "../rules/schema";
import { joinWords } from "../rules/words";
import { argumentGate } from "./argument-gate";
import { BoardPaths } from "./board-paths";
import { refused, type Checked, type CheckContext } from "./checked";
import { clear } from "./cleared";
import { framePipe } from "./filter-frame";
import { filterGate, streamRefusal, type FilterCommand } from "./filter-gate";
import { posixText, readTyped, type TypedCommand } from "./form-command";
import { TypedPaths } from "./form-paths";
import { templateRefusal } from "./refusal";
import { commandFor } from "./syntax";
import type { Target } from "./target";
import { templateGate } from "./template-gate";

type Passed = Extract<Checked, { text: string }>;
type Args = Record<string, string>;
type CheckRule = (rule: Rule, given: Args, target: Target, context: CheckContext) => Checked;

/** Puts a step's typed line in place of its rule's command, and its filters after it. `checkRule` does the rest. */
export function checkWithForms(
  rule: Rule,
  given: Args,
  target: Target,
  context: CheckContext,
  checkRule: CheckRule,
): Checked {
  const { own, filters } = partFilters(rule, given);
  const malformed = context.typed === undefined ? undefined : templateGate(rule, [], context.shell);
  const typed = context.typed === undefined ? undefined : (malformed ?? readTyped(rule, context.typed, own));
  if (Array.isArray(typed)) return { kind: "incomplete", missing: typed };
  if (typed && "gate" in typed) return refused(typed);

  const commands: FilterCommand[] = [];
  for (const filter of typed?.piped ? [typed.piped, ...filters] : filters) {
    const command = filterGate(filter);
    const refusal = "gate" in command ? command : rule.streams && streamRefusal(filter.name, command);
    if (refusal) return refused(refusal);
    commands.push(command as FilterCommand);
  }
  const checked = typed ? checkTyped(typed, own, target, context, checkRule) : checkRule(rule, own, target, context);
  return commands.length > 0 ? withFilters(checked, commands, rule.streams === true) : checked;
}

function checkTyped(
  typed: TypedCommand,
  given: Args,
  board: Target,
  context: CheckContext,
  checkRule: CheckRule,
): Checked {
  const { rule, sudo } = typed.fit;
  if (sudo && (board.local || rule.shell !== "posix")) {
    const reason = t("sudo is only used on a board that runs Linux. Leave it out.");
    return refused(templateRefusal(rule.id, reason));
  }
  // Root needs no sudo, and a small board has none.
  const raises = sudo && board.become !== "sudo" && board.likelyHomes[0] !== "/root";
  const target: Target = raises ? { ...board, become: "sudo" } : board;
  const needsRoot = sudo || rule.needsRoot === true;
  const asRoot = needsRoot && target.become === "sudo" && rule.shell === "posix";
  const gate = new TypedPaths(new BoardPaths(target, context.answers, asRoot), context.answers, asRoot);
  const text = rule.shell === "posix" ? posixText(typed, gate) : promptText(typed, target, gate);
  if (typeof text === "object") return refused(text);
  if (gate.refusal) return refused(gate.refusal, gate.refusal.remedy?.kind === "add-board" ? text : undefined);

  // These can only stand inside single quotes, where a template would take them for a placeholder.
  const command = text.replace(/\{(?=\{)|\[(?=[-|])/g, rule.shell === "posix" ? "$&''" : "$&");
  const plain: Rule = {
    ...rule,
    ...{ command, needsRoot, args: {}, variants: undefined, probes: undefined, requires: undefined, verify: undefined },
    ...{ parser: undefined, table: undefined },
  };
  const bare = checkRule(plain, {}, target, context);
  if (bare.kind === "refused" || bare.kind === "incomplete") return bare;
  const fuller = hasUsualEffect(typed, given)
    ? withLook(rule, plain)
    : mayGiveTable(rule, text) && { ...rule, needsRoot };
  const checked = fullerOr(bare, fuller ? checkRule(fuller, given, target, context) : bare);
  const notes = [...gate.notes, ...(checked.notes ?? [])];
  // The settings did not ask for sudo, so a person has to.
  const shown = { text: checked.text, auto: checked.auto && !raises, ...(notes.length > 0 && { notes }) };
  return gate.probe && rule.shell === "posix"
    ? { kind: "provisional", ...shown, probe: gate.probe }
    : { ...checked, ...shown };
}

/** For U-Boot and the shells of microcontrollers, which have no links, patterns or home. */
function promptText(
  { fit, words, paths }: TypedCommand,
  target: Target,
  gate: TypedPaths,
): ReturnType<typeof commandFor> {
  const all = [...words];
  for (const [word, path] of paths) {
    const [file] = gate.filesOf({ ...path, glob: undefined, home: false, value: path.value.replace(/^(?!\/)/, "/") });
    gate.judge([file!]);
    if (word < all.length && path.value.split("/").includes("..")) all[word] = file!.path;
  }
  const names = all
    .map((_, i) => fit.fillings.find(({ word }) => word === i)?.slot.name)
    .map((name, i) => `${name ?? "word"}-${i}`);
  const template = names.map((name) => `{{${name}}}`).join(" ");
  return commandFor(
    { name: fit.rule.shell, setting: target.shell },
    template,
    new Map(names.map((name, i) => [name, all[i]!])),
  );
}

/** A rule's look afterwards knows only the rule's arguments, so it can judge only a line that says nothing else. */
function hasUsualEffect({ fit, paths }: TypedCommand, given: Args): boolean {
  const { rule, words, fillings, operands, form } = fit;
  const hasLook = [rule, ...(rule.variants ?? [])].some(({ verify }) => verify);
  const isTold = (word: number): boolean =>
    operands.includes(word) || fillings.some((one) => one.ofOption && (one.word === word || one.word === word + 1));
  const takes = ([name, value]: [string, string]): boolean =>
    Object.hasOwn(rule.args, name) && typeof argumentGate(name, rule.args[name]!, value) === "string";
  const isNow = (argument: Argument): boolean => argument.default === "now";
  return (
    hasLook &&
    [...paths.values()].every(({ value, glob }) => value.startsWith("/") && !glob) &&
    fillings.every(({ slot, word }) => slot.argument ?? (word === 0 && !isPath(slot))) &&
    (form.options.every(({ required }) => required) || words.every((_, word) => isTold(word))) &&
    Object.entries(given).every(takes) &&
    !Object.values(rule.args).some(isNow)
  );
}

/** A table is only read from the very command that the rule would choose for this board: one `free -m` prints KiB. */
function mayGiveTable(rule: Rule, text: string): boolean {
  return rule.table !== undefined && [rule, ...(rule.variants ?? [])].some(({ command }) => command === text);
}

/** The check that has the rule's look or table, unless it would change what runs. */
function fullerOr(bare: Passed, fuller: Checked): Passed {
  if (fuller.kind === "provisional") return { ...fuller, text: bare.text };
  return fuller.kind === "cleared" && !fuller.unmet && fuller.text === bare.text ? fuller : bare;
}

function withLook(rule: Rule, plain: Rule): Rule {
  const { args, probes, verify } = rule;
  const variants = rule.variants?.map((one) => ({
    ...one,
    ...{ command: plain.command!, requires: [], parser: undefined },
    // A variant's own check looks for the traces of that variant's command, which a typed one need not leave.
    ...(one.verify && one.verify.command !== undefined && { verify: false as const }),
  }));
  return { ...plain, args, probes, verify, variants };
}

function withFilters(checked: Checked, filters: FilterCommand[], streams: boolean): Checked {
  const piped = (read: string): string => {
    const { pipelines, obstacle } = splitLine(read.replace(/^cd \S+ && /, ""));
    const isOne = pipelines.length === 1 && obstacle?.reason !== "syntax" && !read.includes("\n");
    return [isOne ? read : `(${read})`, ...filters.map(joinWords)].join(" | ");
  };
  if (checked.kind === "incomplete") return checked;
  if (checked.kind === "refused") return { ...checked, preview: checked.preview && piped(checked.preview) };
  const text = piped(checked.text);
  if (checked.kind === "provisional" || checked.unmet || !("text" in checked.command)) return { ...checked, text };
  const command = clear({ ...checked.command, text: framePipe(checked.command.text, filters, streams) });
  // What is left of the output may look like a table, and would give wrong numbers.
  const parse = checked.parse && { ...checked.parse, command: text, parser: undefined, table: undefined };
  const wasWorded = !["none", "pipeline"].includes(checked.parse?.parser ?? "none");
  const note = t("The filter reads what this command prints, not the summary that you would get without a filter.");
  return { ...checked, text, command, parse, ...(wasWorded && { notes: [...(checked.notes ?? []), note] }) };
}
