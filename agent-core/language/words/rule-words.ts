import type { Rule } from "../../rules/rule";
import { isHan } from "./fold";
import { classOf, weightOf } from "./lexicon";
import { isUnit } from "./quantities";
import { joinKey, spell } from "./segment";
import { has, isCommand, isContent, isValue, type Token } from "./token";
import { atomsOf, PLAIN_DIALECT, tokenize } from "./tokenize";
import { wordingOf } from "./wording";

/** A keyword is found when all its terms are, in any order, and all the arguments that it names. */
export interface Keyword {
  text: string;
  terms: string[];
  slots: string[];
  /** Its words as spelt, to tell them from their synonyms. */
  keys: string[];
}

export interface Example {
  text: string;
  /** Without those of its arguments. */
  terms: string[];
  wording: string;
}

/** One way to say a value. Without `terms`, only these very words will do. */
export type ValueWords = [value: string, keys: string[], terms?: string[]];

/** A rule's words as terms. Plain data, and independent of other rules, so that it can be kept or precomputed. */
export interface RuleWords {
  keywords: Keyword[];
  /** For each term, the number of examples, keywords and titles that hold it. */
  counts: [term: string, count: number][];
  examples: Example[];
  counterExamples: Example[];
  /** The actions with which its keywords and examples open. */
  verbs: string[];
  /** What the keywords add to the vocabulary. */
  phrases: [phrase: string, terms: string[]][];
  /** For each argument, the terms of its markers, and of each of its values. */
  markers: Record<string, string[]>;
  values: Record<string, ValueWords[]>;
  /** The names and texts that its examples give, each as `argument=value`. */
  seen: string[];
  /** The unit that a number counts, where its name or a marker is one. */
  units: Record<string, string>;
}

export interface IndexedRule {
  rule: Rule;
  words: RuleWords;
  /** From 0 to 1: how strongly each term of its examples points to this rule and to no other. */
  shares: Map<string, number>;
  /** The keywords that count only as spelt, since their synonyms are another rule's: "meminfo" beside "memory". */
  literal: Set<Keyword>;
  keywordTerms: Set<string>;
  markerTerms: Set<string>;
  /** Its keywords tell the board to do something, so a question is never meant for it. */
  commands: boolean;
}

const SLOT = /\{([\w-]+)\}/g;
const BREAKS = [
  "and",
  "then",
  "pause",
  "not",
  "aside",
  "before",
  "after",
  "while",
  "if",
  "afterwards",
  "beforehand",
  "later",
  "cancel",
  "without",
];

function read(text: string): Token[] {
  return tokenize(text, PLAIN_DIALECT);
}

/** The terms that carry meaning, or where there are none, all of them. */
export function termsOf(tokens: Token[]): string[] {
  const all = tokens.flatMap(({ kind, terms, key }) => {
    if (kind === "name") return terms.slice(-1);
    return ["number", "flag", "path", "quoted"].includes(kind) ? [key] : terms;
  });
  const meaningful = all.filter((term) => weightOf(term) > 0);
  return [...new Set(meaningful.length > 0 ? meaningful : all)];
}

function readKeyword(text: string, phrases: RuleWords["phrases"]): Keyword {
  const slots = [...text.matchAll(SLOT)].map(([, name]) => name ?? "");
  const words = text.replace(SLOT, " ");
  const tokens = read(words);
  const terms = termsOf(tokens);
  const keys = tokens.filter((token) => token.terms.some((term) => terms.includes(term))).map(({ key }) => key);
  const whole = atomsOf(words, PLAIN_DIALECT).map(spell).reduce(joinKey, "");
  // Such a keyword would be cut apart, or read as grammar, unless it is known as one phrase.
  const grammatical = tokens.some((token) => BREAKS.some((term) => has(token, term)));
  const fragile = tokens.some(
    ({ kind, key }) => kind !== "word" && (isHan(key) || (kind !== "plain" && kind !== "name")),
  );
  if (slots.length === 0 && (grammatical || fragile || terms.every((term) => weightOf(term) === 0))) {
    const own = grammatical || terms.every((term) => weightOf(term) === 0) ? [`${whole}!`] : terms;
    phrases.push([whole, own]);
    return { text, terms: own, slots, keys: isHan(whole) && !grammatical ? keys : [whole] };
  }
  for (const { kind, key, terms } of tokens)
    if (kind === "name" || kind === "plain") phrases.push([key, terms.slice(0, 0)]);
  return { text, terms, slots, keys };
}

/** The terms of an example, without the words of its arguments. */
function taught(tokens: Token[], takesNames: boolean, args: Record<string, string | number> = {}): string[] {
  const values = Object.values(args).map(String);
  const terms = tokens.flatMap(({ kind, value, terms, source, number }) => {
    if (kind === "name" && (takesNames || source || number || values.includes(value))) return terms.slice(0, -1);
    return kind === "path" || !values.includes(value) ? terms : [];
  });
  return [...new Set(terms)].filter((term) => weightOf(term) > 0);
}

/** The terms by which a clause is compared with a counter-example. Any value stands for all of its kind. */
export function contrastTerms(tokens: Token[]): string[] {
  const terms = tokens.flatMap((token) => {
    if (!isValue(token)) return token.terms;
    return [token.kind === "name" && token.terms.length > 1 ? token.terms.at(-2)! : `#${token.kind}`];
  });
  return [...new Set(terms)].filter((term) => weightOf(term) > 0);
}

export function valueTerms(values: string[], words: Record<string, string[]> = {}): ValueWords[] {
  const all = values.flatMap((value) =>
    [value, ...(words[value] ?? [])].map((word) => {
      const tokens = read(word);
      return { value, tokens, keys: tokens.map(({ key }) => key), terms: termsOf(tokens) };
    }),
  );
  return all.map(({ value, tokens, keys, terms }): ValueWords => {
    const isNamed = (term: string): boolean => keys.includes(term);
    // tcp and udp are both "protocol", and "per cpu" is more than "cpu". "memory" may as well be said as RAM.
    const isShared = all.some((other) => other.value !== value && other.terms.join() === terms.join());
    const isWhole = tokens.every(
      (token) =>
        (isContent(token) || has(token, "every")) &&
        (!isValue(token) || (token.kind === "name" && token.terms.length === 1)),
    );
    const isGeneral = isWhole && terms.every((term) => isNamed(term) || (classOf(term) !== "thing" && !isShared));
    return isGeneral && terms.length > 0 ? [value, keys, terms] : [value, keys];
  });
}

export function readRule(rule: Rule): RuleWords {
  const phrases: RuleWords["phrases"] = [];
  const keywords = rule.keywords
    .map((text) => readKeyword(text, phrases))
    .filter(({ terms, slots }) => terms.length + slots.length > 0);
  const takesNames = Object.values(rule.args).some(({ type }) => type === "name" || type === "text");
  const verbs = new Set<string>();
  for (const {
    terms: [first],
  } of keywords)
    if (first && classOf(first) === "action") verbs.add(first);
  const readExample = (example: NonNullable<Rule["examples"]>[number]): Example => {
    const { text, args } = typeof example === "string" ? { text: example, args: {} } : example;
    const tokens = read(text);
    const opening = tokens.find(isContent);
    if (opening && isCommand(opening) && !opening.ending && !tokens.some((token) => has(token, "ask")))
      for (const term of opening.terms) verbs.add(term);
    // "ip link set eth0 down" does not teach a change anything about IP.
    const isAside = (term: string): boolean =>
      rule.risk !== "read" &&
      !keywords.some(({ terms }) => terms.includes(term)) &&
      tokens.every(
        (token) => !has(token, term) || (token.kind === "word" && token.terms.length > 1 && classOf(term) === "thing"),
      );
    return {
      text,
      terms: taught(tokens, takesNames, args).filter((term) => !isAside(term)),
      wording: wordingOf(tokens),
    };
  };
  const examples = (rule.examples ?? []).map(readExample);
  const titles = typeof rule.title === "object" ? Object.values(rule.title) : [rule.title ?? ""];
  const counts = new Map<string, number>();
  const sources = [...keywords, ...examples, ...titles.map((title) => ({ terms: taught(read(title), false) }))];
  for (const term of sources.flatMap(({ terms }) => terms)) counts.set(term, (counts.get(term) ?? 0) + 1);
  const markers: RuleWords["markers"] = {};
  // "in U-Boot" is no news to a rule for that shell.
  if (rule.shell !== "posix") markers[""] = [...termsOf(read(rule.shell)), ...termsOf(read("prompt side"))];
  const values: RuleWords["values"] = {};
  const units: RuleWords["units"] = {};
  const given = (rule.examples ?? []).flatMap((example) =>
    typeof example === "string" ? [] : Object.entries(example.args ?? {}),
  );
  const seen = [
    ...new Set(
      given
        .filter(([name]) => /^(?:name|text)$/.test(rule.args[name]?.type ?? ""))
        .map(([name, value]) => `${name}=${value}`),
    ),
  ];
  for (const [name, argument] of Object.entries(rule.args)) {
    markers[name] = (argument.markers ?? [name]).flatMap((marker) => termsOf(read(marker)));
    const words = argument.words ?? {};
    const listed = argument.type === "enum" ? argument.values : Object.keys(words);
    const said = argument.type === "flag" && (words.true ?? argument.markers ?? [name.replaceAll("_", " ")]);
    values[name] = said ? valueTerms(["true"], { true: said }).slice(1) : valueTerms(listed, words);
    const unit = [...termsOf(read(name.replaceAll("_", " "))), ...markers[name]].find(isUnit);
    if (unit) units[name] = unit;
  }
  return {
    keywords,
    counts: [...counts],
    examples,
    verbs: [...verbs],
    counterExamples: (rule.counterExamples ?? []).map((text) => ({
      text,
      terms: contrastTerms(read(text)),
      wording: wordingOf(read(text)),
    })),
    phrases,
    markers,
    seen,
    values,
    units,
  };
}
