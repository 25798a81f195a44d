import type { RuleCall } from "../../model/rule-call";
import { isPath, slotsOf } from "../../rules/form";
import { addFilter, filterProgram, readFilter, takesFilters } from "../../rules/form-filters";
import { argsOf, fitOf, withoutSudo, type Fit } from "../../rules/form-fit";
import { spelt, type Pipeline } from "../../rules/form-line";
import { programName } from "../../rules/form-match";
import { typedProgram } from "./typed-program";
import { isProse, looksLikeCommand, readsAsSentence, type Setting } from "./evidence";
import type { FormIndex } from "./form-index";
import { uncovered, unfilterable, unknownFilter, unknownProgram, type Why } from "./shell-line";

export interface TypedStep extends RuleCall {
  start: number;
  end: number;
}

interface Place extends Setting {
  /** The whole line. */
  text: string;
  /** Where a `cd` earlier in the line went. */
  folder?: string;
  /** Another command stands before it. */
  follows: boolean;
}

/** The operand of a plain `cd`. */
export function folderOf([words = [], filter]: Pipeline): string | undefined {
  const [program, operand, surplus] = words;
  const isPlain = program?.value === "cd" && operand && !operand.glob && !isProse(operand) && !surplus && !filter;
  return isPlain ? operand.value : undefined;
}

export function within(folder: string | undefined, path: string): string {
  return folder === undefined || /^(\/|~(\/|$))/.test(path) ? path : `${folder.replace(/\/+$/, "")}/${path}`;
}

/** One command of a line, with its filters: its step, why it has none, or nothing if it is a sentence. */
export function readCommand(
  pipeline: Pipeline,
  place: Place,
  index: FormIndex,
  names: readonly string[],
): TypedStep | Why | undefined {
  const words = withoutSudo(pipeline[0]!);
  const program = programName(words[0]?.value ?? "");
  const rules = index.rulesFor(program);
  const fit = fitOf(rules, pipeline);
  if ("rule" in fit) return readsAsSentence(fit, place, names) ? undefined : stepOf(fit, pipeline, place);
  if (program.startsWith("-") && words !== pipeline[0]) return uncovered("sudo", words[0]);
  // In "show /etc/hosts | head", the path is a file to be shown.
  if (place.spoken && !place.announced && program.startsWith("/") && words.length === 1) {
    const stranger = pipeline.slice(1).find(([first]) => !filterProgram(first?.value ?? ""));
    if (stranger) return unknownFilter(stranger[0]?.value ?? "");
    if (pipeline.length > 1) return undefined;
  }
  const hasSyntax = place.hasSyntax || (place.follows && program.startsWith("/"));
  if (!looksLikeCommand(words, rules.length > 0, { ...place, hasSyntax })) return undefined;
  const range = { start: words[0]?.start ?? 0, end: words.at(-1)?.end ?? 0 };
  const isBare = rules.length === 0 && pipeline.length === 1 && words === pipeline[0] && !place.spoken;
  const own =
    isBare &&
    typedProgram(words[0]!.value, place.text.slice(words[0]!.end, range.end).trim(), place.folder, index.programs);
  if (own) return { ...own, ...range };
  return rules.length > 0 && fit.word !== words[0] ? uncovered(program, fit.word) : unknownProgram(program);
}

function stepOf(fit: Fit, pipeline: Pipeline, { text, folder }: Place): TypedStep | Why | undefined {
  const { rule, form, words, piped } = fit;
  if (pipeline.length > 1 && !takesFilters(rule)) return unfilterable(words[0]!.value);
  const own = piped ? 2 : 1;
  let args = argsOf(fit);
  for (const stage of pipeline.slice(own)) {
    const filter = readFilter(stage);
    const program = stage[0]?.value ?? "";
    if ("program" in filter) args = addFilter(args, filter, rule);
    else if (!filterProgram(program)) return unknownFilter(program);
    // A sentence goes on after the filter: "dmesg | grep usb, then reboot".
    else return stage.slice(2).some(isProse) ? undefined : uncovered(program, stage[filter.word ?? stage.length]);
  }
  const range = { start: pipeline[0]![0]!.start, end: pipeline.at(-1)!.at(-1)!.end };
  if (form.alias) {
    for (const { name, usual } of slotsOf(form.operands).filter(isPath)) {
      const path = args[name] ?? usual;
      if (path !== undefined) args[name] = within(folder, path);
    }
    return { rule: rule.id, args, ...range };
  }
  const command = text.slice(range.start, pipeline[own - 1]!.at(-1)!.end);
  return { rule: rule.id, args, typed: folder === undefined ? command : `cd ${spelt(folder)} && ${command}`, ...range };
}
