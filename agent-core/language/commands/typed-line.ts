import { posix } from "node:path";
import type { RuleCall } from "../../model/rule-call";
import { isPath, slotsOf } from "../../rules/form";
import { addFilter, filterProgram, readFilter, takesFilters, type Filter } from "../../rules/form-filters";
import { argsOf, fitOf, withoutSudo, type Fit } from "../../rules/form-fit";
import { spelt, splitLine, type Pipeline, type TypedWord } from "../../rules/form-line";
import { programName } from "../../rules/form-match";
import type { Rule } from "../../rules/rule";
import { isListed, isProse, looksLikeCommand, readsAsSentence } from "./evidence";
import { formIndex, type FormIndex } from "./form-index";
import {
  obstructed,
  uncovered,
  unfilterable,
  unknownFilter,
  unknownProgram,
  type ShellLine,
  type Why,
} from "./shell-line";
import { halfWidth, unwrap, type NamedBoard, type Unwrapped } from "./wrapping";

export type { ShellLine };

export interface TypedStep extends RuleCall {
  typed?: string;
  start: number;
  end: number;
}

/** A request that is a shell line. Either all of it runs, or `shellLine` says why none of it does. */
export interface TypedLine {
  steps: TypedStep[];
  boards: NamedBoard[];
  shellLine?: ShellLine;
}

/** Nothing where the request is a sentence, even one that begins with the name of a program. */
export function readTypedLine(
  request: string,
  rules: readonly Rule[],
  boards: readonly string[],
): TypedLine | undefined {
  const index = formIndex(rules);
  if (index.isOwnPhrase(request)) return undefined;
  const unwrapped = unwrap(request, boards);
  const read = readLine(unwrapped, index, boards);
  if (!read?.shellLine) return read;
  const own = index.ownCommand(read.shellLine.line);
  const { length } = unwrapped.text;
  if (own)
    return onBoards([{ rule: own.id, args: {}, start: length - read.shellLine.line.length, end: length }], read.boards);
  if (!unwrapped.spoken) return read;
  // The last word was no courtesy after all: `dmesg | grep please`.
  const whole = readLine(unwrap(request, boards, true), index, boards);
  return whole?.steps.length ? whole : read;
}

/** For a request that no rule matched: it may still be a command that the console could run. */
export function asShellLine(request: string, boards: readonly string[]): ShellLine | undefined {
  const { text, announced } = unwrap(request, boards);
  const { pipelines, obstacle } = splitLine(text);
  const words = pipelines.flat(2);
  const [first] = withoutSudo(words);
  const isMarked = announced || obstacle !== undefined || pipelines.flat().length > 1 || first !== words[0];
  if (!first || !/^[a-z./][\w./+-]*$/.test(first.value) || words.some(isProse)) return undefined;
  if (!isMarked && !/[\d./_-]/.test(first.value)) return undefined;
  return { line: text.trim(), ...(obstacle ? obstructed(obstacle) : unknownProgram(first.value)) };
}

/** The filters that are piped after a sentence, as in "kernel log | grep usb", and where the first `|` stands. */
export function pipedFilters(request: string): { filters: Filter[]; start: number } | undefined {
  const text = halfWidth(request);
  const start = text.search(/\|\s*([ef]?grep|head|tail|wc|sort|uniq)\b/);
  if (start < 0) return undefined;
  const { pipelines, obstacle } = splitLine(text.slice(start + 1));
  const filters = (pipelines[0] ?? []).map(readFilter);
  if (obstacle || pipelines.length !== 1 || !filters.every((one) => "program" in one)) return undefined;
  return { filters, start };
}

function readLine(unwrapped: Unwrapped, index: FormIndex, boards: readonly string[]): TypedLine | undefined {
  const { announced, spoken } = unwrapped;
  // Most requests are sentences, and are turned away here with no parsing.
  if (!/^\s*[\w./~(-]+(?![^\s;&|<>=])/.test(unwrapped.text)) return undefined;
  const text = unwrapped.text.replace(/^(\s*)([A-Z]\w*)(?![^\s;&|])/, (whole, space: string, name: string) =>
    index.rulesFor(name.toLowerCase()).length > 0 || isListed(name.toLowerCase()) ? space + name.toLowerCase() : whole,
  );
  const first = /[\w./~-]+/.exec(text)?.[0] ?? "";
  const isKnown = index.rulesFor(first).length > 0 || isListed(programName(first)) || first === "sudo";
  if (!isKnown && !announced && !/\s-|^\s*[./(]|[=;$]/.test(text)) return undefined;

  const { pipelines, obstacle } = splitLine(text);
  const refuse = (why: Why): TypedLine => ({
    steps: [],
    boards: unwrapped.boards,
    shellLine: { line: text.trim(), ...why },
  });
  const isBroken = obstacle?.reason === "syntax" && !/^(&|\|\||\w+=)/.test(obstacle.text);
  if (isBroken && /^\s*(for \w+ in|while|until|if) .*; *(do|then) .*; *(done|fi)\b/s.test(text))
    return refuse(obstructed(obstacle));
  // The line may go on past the fault as a sentence does: "cat the file that's in /tmp".
  if (isBroken && !announced && !/\s-\w|\|/.test(text)) return undefined;
  if (pipelines.length === 0) return undefined;

  const steps: TypedStep[] = [];
  let why = obstacle && obstructed(obstacle);
  let folder: string | undefined;
  for (const pipeline of pipelines) {
    const typed = pipeline[0]!;
    const words = withoutSudo(typed);
    const program = programName(words[0]?.value ?? "");
    const rules = index.rulesFor(program);
    const fit = fitOf(rules, pipeline);
    const syntax = pipeline.length > 1 || (obstacle !== undefined && !isBroken);
    const certain = syntax || announced || folder !== undefined || (words !== typed && rules.length > 0);
    // "show uptime" is a sentence, and gets the rule's own command.
    if (spoken && !announced && "rule" in fit && pipelines.flat(2).length === 1) return undefined;
    const [, operand, surplus] = words;
    if (program === "cd" && operand && !operand.glob && !surplus && !syntax && pipeline !== pipelines.at(-1)) {
      if (isProse(operand)) return undefined;
      folder = within(folder, operand.value);
    } else if ("rule" in fit) {
      if (readsAsSentence(fit, certain, boards)) return undefined;
      const step = stepOf(fit, pipeline, text, folder);
      if (!step) return undefined;
      if ("reason" in step) why ??= step;
      else steps.push(step);
    } else {
      // To U-Boot or a microcontroller, a lone `ifconfig` is no command, only a word for what is wanted.
      if (!index.onLinux && !announced && pipelines.flat(2).length === 1) return undefined;
      const inChain = pipelines.length > 1 && program.startsWith("/") && pipeline !== pipelines[0];
      if (!looksLikeCommand(words, rules.length > 0, syntax || inChain, announced)) return undefined;
      why ??= rules.length > 0 && fit.word !== words[0] ? uncovered(program, fit.word) : unknownProgram(program);
    }
  }
  if (why) return refuse(why);
  return onBoards(steps, unwrapped.boards);
}

function onBoards(steps: TypedStep[], boards: NamedBoard[]): TypedLine {
  const named = [...new Set(boards.map(({ name }) => name))];
  return {
    steps: named.length > 0 ? named.flatMap((board) => steps.map((step) => ({ ...step, board }))) : steps,
    boards,
  };
}

function within(folder: string | undefined, path: string): string {
  return folder === undefined || /^(\/|~(\/|$))/.test(path) ? path : posix.join(folder, path);
}

/** Nothing where a sentence goes on after a filter. */
function stepOf(fit: Fit, pipeline: Pipeline, text: string, folder?: string): TypedStep | Why | undefined {
  const { rule, form, words, piped } = fit;
  let args = argsOf(fit);
  if (pipeline.length > 1 && !takesFilters(rule)) return unfilterable(words[0]!.value);
  for (const stage of pipeline.slice(piped ? 2 : 1)) {
    const filter = readFilter(stage);
    const program = stage[0]?.value ?? "";
    if ("program" in filter) args = addFilter(args, filter, rule);
    else if (!filterProgram(program)) return unknownFilter(program);
    else return stage.slice(2).some(isProse) ? undefined : uncovered(program, stage[filter.word ?? stage.length]);
  }
  const range = (all: TypedWord[]): { start: number; end: number } => ({ start: all[0]!.start, end: all.at(-1)!.end });
  if (form.alias) {
    for (const { name, usual } of slotsOf(form.operands).filter(isPath)) {
      const path = args[name] ?? usual;
      if (path !== undefined) args[name] = within(folder, path);
    }
    return { rule: rule.id, args, ...range(pipeline.flat()) };
  }
  const { start, end } = range(pipeline.slice(0, piped ? 2 : 1).flat());
  const typed = (folder === undefined ? "" : `cd ${spelt(folder)} && `) + text.slice(start, end);
  return { rule: rule.id, args, typed, ...range(pipeline.flat()) };
}
