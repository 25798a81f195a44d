import { t } from "../locale";
import { parseForm, type Form } from "./form";
import { plainWord, spelt, splitLine, type TypedWord } from "./form-line";
import { matchForm, programName, type Match, type Mismatch } from "./form-match";
import type { Rule } from "./rule";
import type { Argument } from "./schema";

const GREP =
  "[-aciEFnoqsvwx] [--ignore-case] [--invert-match] [--count] [--line-number] [--only-matching] [--word-regexp] " +
  "[--extended-regexp] [--fixed-strings] [--line-buffered] [--color] [--color=auto|never|always] " +
  "[-A|-B|-C|-m {{count:integer}}]";

/** No filter takes a file, or has an option that reads or writes one. */
const NOTATIONS = {
  grep: [`grep|egrep|fgrep ${GREP} {{value:pattern}}`, `grep|egrep|fgrep ${GREP} (-e {{value:pattern}})`],
  head: ["head [-n|--lines {{value:integer}}]", "head -{{value:integer}}", "head (-c|--bytes {{value:integer}})"],
  tail: [
    "tail [-n|--lines {{value:integer}}|+{{value:integer}}]",
    "tail -{{value:integer}}",
    "tail (-c|--bytes {{value:integer}})",
  ],
  wc: ["wc [-lwcmL] [--lines]"],
  sort: ["sort [-bdfghnrsuV] [--reverse] [--unique] [--numeric-sort] [-k {{key:text}}] [-t {{separator:pattern}}]"],
  uniq: ["uniq [-cdiu] [--count] [-f|-s|-w {{count:integer}}]"],
};

export type FilterProgram = keyof typeof NOTATIONS;

export const FILTER_PROGRAMS = Object.keys(NOTATIONS) as FilterProgram[];

/** A filter as two arguments hold it. For `wc`, `sort` and `uniq` the value is their options, or "yes". */
export interface Filter {
  program: FilterProgram;
  value: string;
  options?: string;
}

/** A filter as a sentence asks for it. */
export type SaidFilter =
  | { keep: string }
  | { drop: string }
  | { head: number }
  | { tail: number }
  | { count: true }
  | { sort: true }
  | { uniq: true };

type Args = Record<string, string>;

const FILTER_ARGUMENT = /^(grep|head|tail|wc|sort|uniq)([2-9]|[1-9]\d+)?(Options)?$/;
const WITHOUT_OPTIONS = "yes";
const forms = new Map<FilterProgram, Form[]>();

export function takesFilters(rule: Rule): boolean {
  return rule.risk === "read" && rule.shell === "posix" && rule.command !== undefined;
}

export function filterProgram(word: string): FilterProgram | undefined {
  const name = programName(word).replace(/^[ef]grep$/, "grep");
  return FILTER_PROGRAMS.find((one) => one === name);
}

export function matchFilter(program: FilterProgram, words: TypedWord[]): Match | Mismatch {
  if (!forms.has(program))
    forms.set(
      program,
      NOTATIONS[program].map((text) => parseForm(text, {}) as Form),
    );
  const results = forms.get(program)!.map((form) => matchForm(form, words));
  return results.find((result) => "fillings" in result) ?? results[0]!;
}

/** Reads a command that follows a `|`. */
export function readFilter(words: TypedWord[]): Filter | Mismatch {
  const program = filterProgram(words[0]?.value ?? "");
  const match = program ? matchFilter(program, words) : { word: 0 };
  if (!program || !("fillings" in match)) return match as Mismatch;
  const values = words.map(({ value }) => value);
  const filling = match.fillings.findLast(({ slot }) => slot.name === "value");
  if (program === "head" || program === "tail") {
    const fromStart = filling && values[filling.word]![filling.at - 1] === "+";
    const value = filling ? (fromStart ? "+" : "") + filling.value : "10";
    return { program, value, options: values.some((one) => /^-(c|-bytes)/.test(one)) ? "-c" : undefined };
  }
  if (!filling) return { program, value: values.slice(1).map(spelt).join(" ") || WITHOUT_OPTIONS };
  // The pattern goes last, and an `-e` that brought it stays just before it.
  const { word, at, ofOption, value } = filling;
  const own = ofOption && at === 0 ? word - 1 : word;
  const dialect = { egrep: ["-E"], fgrep: ["-F"] }[programName(values[0]!)] ?? [];
  const others = values.filter((_, i) => i > 0 && (i < own || i > word));
  const before = ofOption ? [at > 0 ? values[word]!.slice(0, at) : values[own]!] : [];
  return { program, value, options: [...dialect, ...others, ...before].map(spelt).join(" ") || undefined };
}

/** The filter's command, or nothing if its options are not plain words. Whether it is allowed is for the gates. */
export function filterWords({ program, value, options }: Filter): TypedWord[] | undefined {
  const takesValue = program === "grep" || program === "head" || program === "tail";
  const usual = program === "head" || program === "tail" ? "-n" : "";
  const bare = !takesValue && [WITHOUT_OPTIONS, "true"].includes(value.toLowerCase());
  const { pipelines, obstacle } = splitLine(`${program} ${options ?? usual} ${takesValue || bare ? "" : value}`);
  const [words, ...others] = pipelines.flat();
  if (obstacle || others.length > 0) return undefined;
  return takesValue ? [...words!, plainWord(value)] : words;
}

/** Parts the rule's own arguments from its filters, which are in the order of their keys. */
export function partFilters(rule: Rule, args: Args): { own: Args; filters: (Filter & { name: string })[] } {
  const isFilter = (name: string): boolean =>
    takesFilters(rule) && FILTER_ARGUMENT.test(name) && !Object.hasOwn(rule.args, name);
  const filters = Object.entries(args).flatMap(([name, value]) => {
    if (!isFilter(name) || !value || name.endsWith("Options")) return [];
    const program = FILTER_ARGUMENT.exec(name)![1] as FilterProgram;
    return [{ name, program, value, options: args[`${name}Options`] || undefined }];
  });
  // Options whose filter was never given stay behind, for the template gate to name.
  const isTaken = (name: string): boolean => isFilter(name) && Object.hasOwn(args, name.replace(/Options$/, ""));
  return { own: Object.fromEntries(Object.entries(args).filter(([name]) => !isTaken(name))), filters };
}

/** Adds a filter after those that are there. `rule` keeps it from taking the name of one of the rule's arguments. */
export function addFilter(args: Args, { program, value, options }: Filter, rule?: Rule): Args {
  let name: string = program;
  for (let count = 2; Object.hasOwn(args, name) || Object.hasOwn(rule?.args ?? {}, name); count++)
    name = `${program}${count}`;
  return { ...args, [name]: value, ...(options && { [`${name}Options`]: options }) };
}

/** Words are looked for as they stand, in either case. */
export function withFilter(args: Args, said: SaidFilter, rule?: Rule): Args {
  const add = (program: FilterProgram, value: string, options?: string): Args =>
    addFilter(args, { program, value, options }, rule);
  if ("keep" in said || "drop" in said) {
    const text = "keep" in said ? said.keep : said.drop;
    return add("grep", text, `-i${"drop" in said ? "v" : ""}${/[\\.*^$[]/.test(text) ? "F" : ""}`);
  }
  if ("head" in said) return add("head", String(said.head));
  if ("tail" in said) return add("tail", String(said.tail));
  return "count" in said ? add("wc", "-l") : add("sort" in said ? "sort" : "uniq", WITHOUT_OPTIONS);
}

/** The rule's arguments, and those that `args` adds to them: filters, and the `path2` of `cat a b`. */
export function argumentsOf(rule: Rule, args: Args): Record<string, Argument> {
  const all = { ...rule.args };
  for (const name of Object.keys(args).filter((one) => !Object.hasOwn(all, one))) {
    const [, program, count = "", options] = FILTER_ARGUMENT.exec(name) ?? [];
    const first = name.replace(/\d+$/, "");
    if (program && takesFilters(rule)) {
      const title = options ? t("Options of {0}", program + count) : `| ${program}`;
      all[name] = { type: "text", optional: true, title };
    } else if (Object.hasOwn(rule.args, first)) all[name] = { ...rule.args[first]!, title: name };
  }
  return all;
}
