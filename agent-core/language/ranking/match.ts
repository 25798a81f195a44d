import { takesFilters } from "../../rules/form-filters";
import { findArguments, type Found } from "../values/arguments";
import type { FilterPhrase } from "../values/filters";
import { isHan } from "../words/fold";
import { classOf } from "../words/lexicon";
import type { IndexedRule, Keyword } from "../words/rule-words";
import { has, isContent, isOf, isThing, isValue, type Token } from "../words/token";
import type { Utterance } from "./utterance";

/** What one rule makes of each word of a clause. No weight has a part in it. */
export interface Match {
  owner: IndexedRule;
  utterance: Utterance;
  args: Found[];
  filters: FilterPhrase[];
  /** The tokens of those arguments and filters. */
  used: Token[];
  /** The token that holds each term. Words inside an argument hold none, but the argument's shape does. */
  holders: Map<string, Token>;
  /** The keywords found, and all their terms. */
  keywords: Keyword[];
  keyed: Set<string>;
  /** The clause's own words for which the rule has no use. */
  unexplained: Token[];
}

/** "what board" asks about the board, and "what runs on this board" does not. */
function asksOf(terms: string[], { content }: Utterance): boolean {
  if (!terms.includes("ask")) return true;
  const [thing, ...others] = terms.filter((term) => term !== "ask");
  if (thing !== "board" || others.some((term) => term !== "system")) return true;
  return content.some(
    (token, at) =>
      has(token, thing) &&
      [at - 1, at + 1].some((near) => has(content[near], "ask") && !/^does/.test(content[near]!.key)),
  );
}

/** "dump partition" makes a file, so "show partition" is no way to say it. */
function keepsVerb({ rule }: IndexedRule, { terms, keys }: Keyword, { tokens }: Utterance): boolean {
  if (rule.risk === "read" || !terms.includes("show")) return true;
  if (terms.some((term) => classOf(term) === "action" || classOf(term) === "nuance")) return true;
  return tokens.some((token) => has(token, "show") && keys.includes(token.key));
}

/** A rule that takes a text to look for has it in "only ERROR lines" too. */
function withText(owner: IndexedRule, { filters }: Utterance, args: Found[]): Found[] {
  const phrase = owner.rule.risk === "read" ? filters.find(({ filter }) => "keep" in filter) : undefined;
  const name = phrase && Object.keys(owner.rule.args).find((one) => owner.rule.args[one]!.type === "text");
  if (!name || args.some((one) => (one.name === name ? one.fit >= 1.25 : one.tokens.includes(phrase.subject[0]!))))
    return args;
  const found = { name, value: (phrase.filter as { keep: string }).keep, tokens: phrase.subject, fit: 1.5 };
  return [...args.filter((one) => one.name !== name), found];
}

/** "only usb" and "about imx219" narrow a read, where "just the total" and "only curious" do not. */
function isSearchable(token: Token): boolean {
  if (token.kind === "plain") return token.rarity! > 0 || /^[A-Z]+$/.test(token.value);
  return isValue(token) || has(token, "error") || isOf(token, "symptom") || (isThing(token) && !has(token, "board"));
}

function spareFilter({ unexplained }: Match, filterBy: "names" | "words"): FilterPhrase | undefined {
  const [token, ...others] = unexplained.filter(
    (one) =>
      !isHan(one.key) &&
      (one.kind === "quoted" ||
        (one.kind === "name" && (filterBy === "words" || /^\w+$/.test(one.key))) ||
        (filterBy === "words" && !isOf(one, "foreign") && isThing(one) && !has(one, "board") && !/ /.test(one.value))),
  );
  return token && others.length === 0
    ? { filter: { keep: token.value }, subject: [token], tokens: [token], sure: false }
    : undefined;
}

function addFilters(match: Match): void {
  const { owner, utterance, used, keyed } = match;
  for (const phrase of utterance.filters) {
    const [first] = phrase.subject as [Token];
    const isText = "keep" in phrase.filter || "drop" in phrase.filter;
    const given = match.args.find(({ tokens }) => tokens.includes(first));
    // The last 15 of the usb lines are not the usb lines of the last 15.
    const cutsFiltered =
      given && "tail" in phrase.filter && match.filters.length > 0 && owner.rule.args[given.name]!.optional;
    if (cutsFiltered) match.args = match.args.filter((one) => one !== given);
    if (given && !cutsFiltered) {
      if (!("drop" in phrase.filter)) used.push(...phrase.tokens);
      continue;
    }
    // "its log, errors only" narrows a rule that also answers "any errors?".
    const narrows =
      has(first, "error") &&
      phrase.tokens.some((one) => has(one, "only")) &&
      !owner.words.keywords.every(({ terms }) => terms.includes("error"));
    const isKeyed =
      !narrows && first.terms.some((term) => (keyed.has(term) && term !== "show") || owner.markerTerms.has(term));
    if (
      !takesFilters(owner.rule) ||
      (isKeyed && !(isText && phrase.sure)) ||
      (isText && !phrase.sure && (!isSearchable(first) || keyed.size === 0))
    )
      continue;
    match.filters.push(phrase);
    used.push(...phrase.tokens);
  }
}

/** Terms that turn an order around, whatever else their word means. */
const OPPOSED = ["off", "down", "disable", "readout"];

function isExplained({ owner, keyed }: Match, token: Token): boolean {
  // A value is explained by becoming an argument, or by being the very one that the rule names.
  if (isValue(token)) {
    const own = token.kind === "name" ? token.terms.at(-1)! : token.key;
    return keyed.has(own) || (token.kind === "name" && owner.shares.has(own));
  }
  const isKnown = (term: string): boolean => keyed.has(term) || owner.shares.has(term) || owner.markerTerms.has(term);
  if (owner.rule.risk !== "read") {
    // Knowing "switch eth0 to DHCP" is not knowing 关闭, and a rule that makes a folder makes no file.
    if (token.terms.some((term) => OPPOSED.includes(term) && !isKnown(term))) return false;
    if (token.terms.join() === "file" && owner.keywordTerms.has("folder") && !owner.keywordTerms.has("file"))
      return false;
  }
  return token.terms.some(isKnown);
}

export function matchRule(owner: IndexedRule, utterance: Utterance): Match {
  const barred = utterance.filters.flatMap(({ sure, filter, subject }) =>
    sure && ("keep" in filter || "drop" in filter) ? subject : [],
  );
  const found = findArguments(owner, utterance.tokens, barred);
  // Among a complaint's many words, a guess at an argument would mostly be wrong.
  const args = utterance.mood === "complaint" ? found.filter(({ fit }) => fit >= 1) : withText(owner, utterance, found);
  const used = args.flatMap(({ tokens }) => tokens);
  // "Turn off" gives the value of an LED's state, and is a verb all the same.
  const inside = args.flatMap(({ name, tokens }) =>
    owner.words.values[name]?.length || owner.rule.args[name]!.type === "device" ? [] : tokens,
  );
  const holders = new Map<string, Token>();
  for (const token of utterance.tokens) {
    if (token.placed && !used.includes(token)) continue;
    if (
      barred.includes(token) ||
      ((token.kind === "word" || token.kind === "plain") && token.source !== "governors" && inside.includes(token))
    )
      continue;
    // A word that says "folder" counts before a path that only looks like one.
    for (const term of token.terms)
      if (!holders.has(term) || (token.kind === "word" && !token.borrowed && holders.get(term)!.kind !== "word"))
        holders.set(term, token);
  }
  const filled = (slot: string): boolean => args.some(({ name, fit }) => name === slot && fit >= 0.75);
  const keywords = owner.words.keywords.filter(
    (keyword) =>
      keyword.terms.every((term) => holders.has(term)) &&
      keyword.slots.every(filled) &&
      asksOf(keyword.terms, utterance) &&
      keepsVerb(owner, keyword, utterance) &&
      (!owner.literal.has(keyword) || isSpelt(keyword, utterance)),
  );
  const keyed = new Set<string>();
  for (const { terms } of keywords) for (const term of terms) keyed.add(term);
  const match: Match = { owner, utterance, args, filters: [], used, holders, keywords, keyed, unexplained: [] };
  if (utterance.mood === "complaint") return match;
  addFilters(match);
  match.unexplained = utterance.content.filter(
    (token) => !token.placed && token.key !== "一" && !used.includes(token) && !isExplained(match, token),
  );
  // A read's optional text is such a filter too.
  const { rule } = owner;
  const text =
    rule.risk === "read" && keywords.length > 0
      ? Object.keys(rule.args).find(
          (name) => rule.args[name]!.type === "text" && !args.some((one) => one.name === name),
        )
      : undefined;
  const filterBy = text ? "words" : takesFilters(rule) ? rule.filterBy : undefined;
  const spare = filterBy && match.filters.every(({ filter }) => !("keep" in filter)) && spareFilter(match, filterBy);
  if (spare) {
    if (text)
      match.args = [...match.args, { name: text, value: spare.subject[0]!.value, tokens: spare.subject, fit: 1 }];
    else match.filters.unshift(spare);
    used.push(...spare.tokens);
    match.unexplained = match.unexplained.filter((token) => token !== spare.subject[0]);
  }
  return match;
}

/** The keyword is there in the words that its author wrote, and not only in their synonyms. */
export function isSpelt({ keys }: Keyword, { tokens }: Utterance): boolean {
  const said = (key: string): boolean =>
    tokens.some((token) => isContent(token) && (token.key === key || (isHan(key) && token.key.includes(key))));
  return keys.every(said);
}
