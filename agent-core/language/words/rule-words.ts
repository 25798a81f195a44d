import type { Rule } from "../../rules/rule";
import { isHan, sentenceKey } from "./fold";
import { weightOf } from "./lexicon";
import { joinKey, spell } from "./segment";
import { has, type Token } from "./token";
import { atomsOf, PLAIN_DIALECT, tokenize } from "./tokenize";

/** A keyword is found when all its terms are, in any order, and all the arguments that it names. */
export interface Keyword {
  text: string;
  terms: string[];
  slots: string[];
  /** Its words as spelt, to tell them from their synonyms. */
  keys: string[];
}

/** A rule's words as terms. Plain data, and independent of other rules, so that it can be kept or precomputed. */
export interface RuleWords {
  keywords: Keyword[];
  /** For each term, the number of examples, keywords and titles that hold it. */
  counts: [term: string, count: number][];
  /** The terms of each example. */
  lessons: { text: string; terms: string[] }[];
  examples: string[];
  counterExamples: string[];
  /** What the keywords add to the vocabulary. */
  phrases: [phrase: string, terms: string[]][];
  /** For each argument, the terms of its markers, and of each of its values. */
  markers: Record<string, string[]>;
  values: Record<string, [value: string, terms: string[]][]>;
}

export interface IndexedRule {
  rule: Rule;
  words: RuleWords;
  /** From 0 to 1: how strongly each term of its examples points to this rule and to no other. */
  shares: Map<string, number>;
  keywordTerms: Set<string>;
  markerTerms: Set<string>;
  /** Its keywords tell the board to do something, so a question is never meant for it. */
  commands: boolean;
}

const SLOT = /\{([\w-]+)\}/g;
const BREAKS = ["and", "then", "pause", "not", "aside", "later", "cancel", "without"];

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
function taught(text: string, args: Record<string, string | number> = {}): string[] {
  const values = Object.values(args).map(String);
  const terms = read(text).flatMap(({ kind, value, terms, source, number }) => {
    if (kind === "name" && (source || number || values.includes(value))) return terms.slice(0, -1);
    return kind === "path" || !values.includes(value) ? terms : [];
  });
  return [...new Set(terms)].filter((term) => weightOf(term) > 0);
}

export function valueTerms(values: string[], words: Record<string, string[]> = {}): [string, string[]][] {
  return values.flatMap((value) =>
    [value, ...(words[value] ?? [])].map((word): [string, string[]] => [value, termsOf(read(word))]),
  );
}

export function readRule(rule: Rule): RuleWords {
  const phrases: RuleWords["phrases"] = [];
  const keywords = rule.keywords
    .map((text) => readKeyword(text, phrases))
    .filter(({ terms, slots }) => terms.length + slots.length > 0);
  const examples = (rule.examples ?? []).map((example) =>
    typeof example === "string" ? { text: example, args: {} } : example,
  );
  const titles = typeof rule.title === "object" ? Object.values(rule.title) : [rule.title ?? ""];
  const counts = new Map<string, number>();
  const lessons = examples.map(({ text, args }) => ({ text, terms: taught(text, args) }));
  const sources = [...keywords, ...lessons, ...titles.map((title) => ({ terms: taught(title) }))];
  for (const term of sources.flatMap(({ terms }) => terms)) counts.set(term, (counts.get(term) ?? 0) + 1);
  const markers: RuleWords["markers"] = {};
  const values: RuleWords["values"] = {};
  for (const [name, argument] of Object.entries(rule.args)) {
    markers[name] = (argument.markers ?? [name]).flatMap((marker) => termsOf(read(marker)));
    const words = argument.words ?? {};
    values[name] = valueTerms(argument.type === "enum" ? argument.values : Object.keys(words), words);
  }
  return {
    keywords,
    counts: [...counts],
    lessons,
    examples: examples.map(({ text }) => sentenceKey(text)),
    counterExamples: (rule.counterExamples ?? []).map(sentenceKey),
    phrases,
    markers,
    values,
  };
}
