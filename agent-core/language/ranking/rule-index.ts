import { isDiagnosis } from "../../rules/reads";
import type { Rule } from "../../rules/rule";
import { classOf, vocabulary, type Phrases } from "../words/lexicon";
import { shippedWeights, type Weights } from "./model";
import readAhead from "./read-ahead.json";
import { readRule, type Example, type IndexedRule, type Keyword, type RuleWords } from "../words/rule-words";
import type { Dialect } from "../words/segment";
import { Speller } from "../words/spelling";

export interface RuleIndex {
  byId: Map<string, IndexedRule>;
  /** Each keyword stands under its rarest term, so a request meets only the few that it could match. */
  keywords: Map<string, { owner: IndexedRule; keyword: Keyword }[]>;
  byTerm: Map<string, IndexedRule[]>;
  /** By wording. */
  byExample: Map<string, { owner: IndexedRule; example: Example }[]>;
  /** The rules that answer complaints. */
  diagnoses: IndexedRule[];
  /** The terms of all keywords. */
  keyed: Set<string>;
  /** The rules, and the place of each among them. */
  rules: Rule[];
  order: Map<IndexedRule, number>;
  dialect: Dialect;
  weights: Weights;
  /** How many rules a clause is scored against, at most. */
  mostScored: number;
}

const MEANINGFUL = ["thing", "action", "look", "quality", "symptom"];
const vocabularySpeller = new Speller(function* () {
  for (const [phrase, terms] of vocabulary) if (terms.some((term) => MEANINGFUL.includes(classOf(term)))) yield phrase;
});

/** The build fills this in with the words of the built-in rules, since reading them is a third of a cold start. */
const shipped = readAhead as Record<string, RuleWords>;
const remembered = new WeakMap<Rule, RuleWords>();

function wordsOf(rule: Rule): RuleWords {
  const asShipped = rule.origin.layer === "built-in" && rule.extendedBy.length === 0;
  const words = remembered.get(rule) ?? (asShipped ? shipped[rule.id] : undefined) ?? readRule(rule);
  remembered.set(rule, words);
  return words;
}

function file<Value>(map: Map<string, Value[]>, key: string, value: Value): void {
  if (!map.get(key)?.push(value)) map.set(key, [value]);
}

/** Of keywords with one meaning, that which uses the plain word for it has all the synonyms. */
function markLiteral(owners: IndexedRule[]): void {
  const isPlain = ({ terms, keys }: Keyword): boolean => terms.every((term) => keys.includes(term));
  const meaningOf = ({ terms, slots }: Keyword): string => `${terms.toSorted().join()}|${slots.length}`;
  const plain = new Map<string, IndexedRule[]>();
  for (const owner of owners)
    for (const keyword of owner.words.keywords) if (isPlain(keyword)) file(plain, meaningOf(keyword), owner);
  for (const owner of owners)
    for (const keyword of owner.words.keywords)
      if (!isPlain(keyword) && plain.get(meaningOf(keyword))?.includes(owner) === false) owner.literal.add(keyword);
}

export function buildIndex(rules: Rule[], weights = shippedWeights): RuleIndex {
  const phrases: Phrases = new Map();
  const spelt = new Set<string>();
  const index: RuleIndex = {
    byId: new Map(),
    keywords: new Map(),
    byTerm: new Map(),
    byExample: new Map(),
    diagnoses: [],
    keyed: new Set(),
    rules,
    order: new Map(),
    weights,
    mostScored: 8,
    dialect: { phrases, spellers: [new Speller(() => spelt), vocabularySpeller], spelt },
  };
  const totals = new Map<string, number>();
  for (const rule of rules) {
    const words = wordsOf(rule);
    const keywordTerms = new Set(words.keywords.flatMap(({ terms }) => terms));
    const commands = [...keywordTerms].some((term) => classOf(term) === "action");
    const entry: IndexedRule = {
      rule,
      words,
      shares: new Map(),
      literal: new Set(),
      keywordTerms,
      markerTerms: new Set(Object.values(words.markers).flat()),
      commands,
    };
    index.byId.set(rule.id, entry);
    if (isDiagnosis(rule)) index.diagnoses.push(entry);
    index.order.set(entry, index.order.size);
    for (const term of keywordTerms) index.keyed.add(term);
    for (const [term, count] of words.counts) {
      totals.set(term, (totals.get(term) ?? 0) + count);
      file(index.byTerm, term, entry);
    }
    for (const example of words.examples) file(index.byExample, example.wording, { owner: entry, example });
    for (const [phrase, terms] of words.phrases) {
      spelt.add(phrase);
      if (terms.length > 0) phrases.set(phrase, terms);
    }
  }
  markLiteral([...index.byId.values()]);
  const rarity = (term: string): number => index.byTerm.get(term)?.length ?? 0;
  for (const owner of index.byId.values()) {
    for (const [term, count] of owner.words.counts)
      owner.shares.set(term, Math.sqrt(count / ((totals.get(term) ?? 0) + (owner.keywordTerms.has(term) ? 1 : 3))));
    for (const keyword of owner.words.keywords) {
      const rarest = keyword.terms.reduce(
        (best, term) => (rarity(term) < rarity(best) ? term : best),
        keyword.terms[0] ?? "",
      );
      file(index.keywords, rarest, { owner, keyword });
    }
  }
  return index;
}
