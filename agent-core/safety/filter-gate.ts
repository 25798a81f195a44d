import { t } from "../locale";
import { filterWords, matchFilter, type Filter } from "../rules/form-filters";
import { argumentGate, argumentRefusal, shown } from "./argument-gate";
import type { Refusal } from "./refusal";

/** A filter that passed its gate: its words, the program first. */
export type FilterCommand = string[];

/** What a regular expression needs, and a text may not hold: `|`, `<`, `>`, and a `$` that starts no variable. */
const PATTERN_SYNTAX = /[|<>]|\$(?![\w({])/g;

/** The argument gate for a search pattern, which is only ever one quoted word. */
export function patternGate(name: string, value: string, mayStartWithDash: boolean): Refusal | undefined {
  const plain = value.replace(PATTERN_SYNTAX, "·").replace(/^-/, mayStartWithDash ? "·" : "-");
  const verdict = argumentGate(name, { type: "text" }, plain);
  if (typeof verdict === "string") return undefined;
  return { ...verdict, message: verdict.message.replace(shown(plain), () => shown(value)) };
}

/** A filter passes only if its words fit one of the filters' forms, and so name no file. */
export function filterGate(filter: Filter & { name: string }): FilterCommand | Refusal {
  const { name, program, value, options } = filter;
  const refuse = (argument: string, text: string, reason: string): Refusal => argumentRefusal(argument, text, reason);
  const counts = program === "head" || program === "tail";
  if (counts && !(program === "tail" ? /^\+?\d{1,9}$/ : /^\d{1,9}$/).test(value))
    return refuse(name, value, t("it must be a whole number."));
  const unsafe = program === "grep" && patternGate(name, value, /(^| )(-[a-zA-Z]*e|--)$/.test(options ?? ""));
  if (unsafe) return unsafe;

  const words = filterWords(filter) ?? [];
  const match = matchFilter(program, words);
  const takesValue = counts || program === "grep";
  const last = "fillings" in match ? match.fillings.at(-1) : undefined;
  if (!("fillings" in match) || (takesValue && (last?.word !== words.length - 1 || last.slot.name !== "value"))) {
    const reason = t("{0} does not take that as a filter. Use options that name no file.", program);
    return options ? refuse(`${name}Options`, options, reason) : refuse(name, value, reason);
  }
  const odd = match.fillings.map((filling) => patternGate(name, filling.value, true)).find(Boolean);
  return odd ?? words.map((word) => word.value);
}

/** Why a filter would hold back the lines of a command that never ends. */
export function streamRefusal(name: string, [program, ...words]: FilterCommand): Refusal | undefined {
  const options =
    program === "grep" ? words.slice(0, -1).filter((_, i) => !/^-[a-zA-Z]*e$/.test(words[i - 1] ?? "")) : [];
  const works =
    program === "grep"
      ? !options.some((option) => /^(-[a-zA-Z]*[ABCcmnq]|--count|--line-number)/.test(option))
      : (program === "head" && words[0] === "-n") || (program === "uniq" && words.length === 0);
  if (works) return undefined;
  return {
    gate: "argument",
    argument: name,
    message: t(
      "The argument gate refused {0}: this command never ends, so a filter must judge each line as it comes. Use grep with no counts or context, head or uniq.",
      shown([program, ...words].join(" ")),
    ),
  };
}
