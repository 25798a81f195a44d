import { parseForm, type Form } from "./form";
import { readFilter, takesFilters, type Filter } from "./form-filters";
import type { Pipeline, TypedWord } from "./form-line";
import { matchForm, type Filling, type Match, type Mismatch } from "./form-match";
import type { Rule } from "./rule";

/** A typed command and the form of a rule that covers it. */
export interface Fit extends Match {
  rule: Rule;
  form: Form;
  /** The command, without `sudo` and its filters. */
  words: TypedWord[];
  sudo: boolean;
  /** The fillings of each of the rule's arguments. The words of a repeated text are one value. */
  named: Map<string, Filling[]>;
  /** The filter whose value is an argument of the rule, as in `dmesg | tail -n 20`. */
  piped?: { name: string; filter: Filter };
}

const parsed = new WeakMap<Rule, Form[]>();

/** A faulty form is left out here, and reported by `formFindings`. */
export function formsOf(rule: Rule): Form[] {
  if (!parsed.has(rule)) {
    const forms = (rule.forms ?? []).map((text) => parseForm(text, rule.args));
    parsed.set(
      rule,
      forms.filter((form) => typeof form !== "string"),
    );
  }
  return parsed.get(rule)!;
}

export function withoutSudo(words: TypedWord[]): TypedWord[] {
  return words[0]?.value === "sudo" && words.length > 1 ? words.slice(1) : words;
}

/** The best of the rules' forms for the first command of a pipeline, or the word that the nearest one stopped at. */
export function fitOf(rules: readonly Rule[], [typed = [], next]: Pipeline): Fit | { word?: TypedWord } {
  const words = withoutSudo(typed);
  const filter = next && readFilter(next);
  let best: Fit | undefined;
  let nearest: Mismatch = { word: 0 };
  for (const rule of rules) {
    for (const form of formsOf(rule)) {
      const match = matchForm(form, words);
      if (!("fillings" in match)) {
        if ((match.word ?? words.length) > (nearest.word ?? words.length)) nearest = match;
        continue;
      }
      const piped = filter && "program" in filter && takesFilters(rule) ? pipedOf(form, filter) : undefined;
      if (form.piped && !piped) continue;
      const fit = { ...match, rule, form, words, sudo: words !== typed, named: namedOf(match.fillings), piped };
      if (!best || isBetter(fit, best)) best = fit;
    }
  }
  return best ?? { word: words[nearest.word ?? words.length] };
}

/** The rule's arguments, as the line gives them. */
export function argsOf({ named, piped }: Fit): Record<string, string> {
  const values = [...named].map(([name, fillings]) => [name, fillings.map(({ value }) => value).join(" ")] as const);
  return Object.fromEntries(piped ? [...values, [piped.name, piped.filter.value]] : values);
}

function pipedOf({ piped }: Form, filter: Filter): Fit["piped"] {
  if (piped?.program !== filter.program || !piped.slot.argument) return undefined;
  // `grep -v x` does not look for x, and `tail -n +5` or `tail -c 5` is not five lines.
  const meansIt =
    filter.program === "grep"
      ? !/(^| )(-[a-zA-Z]*v|--invert)/.test(filter.options ?? "")
      : !filter.options && /^[1-9]\d*$/.test(filter.value);
  return meansIt ? { name: piped.slot.name, filter } : undefined;
}

function namedOf(fillings: Filling[]): Fit["named"] {
  const named: Fit["named"] = new Map();
  for (const filling of fillings.filter(({ slot }) => slot.argument)) {
    const { name, type } = filling.slot;
    if (type === "text" && filling.repeats && named.get(name)?.push(filling)) continue;
    let free = name;
    for (let count = 2; named.has(free); count++) free = `${name}${count}`;
    named.set(free, [filling]);
  }
  return named;
}

/** A team's own rule comes before a built-in one. On a tie the rule that asks for more care is taken. */
function isBetter(one: Fit, other: Fit): boolean {
  const rank = ({ rule, piped, fixed, form }: Fit): number[] => [
    ["built-in", "user", "project"].indexOf(rule.origin.layer),
    Number(piped !== undefined),
    fixed,
    Number(!form.alias),
    ["read", "change", "destructive"].indexOf(rule.risk),
    rule.priority ?? 0,
  ];
  const theirs = rank(other);
  return (
    (rank(one)
      .map((value, i) => value - theirs[i]!)
      .find(Boolean) ?? 0) > 0
  );
}
