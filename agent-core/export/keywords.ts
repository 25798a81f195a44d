import { vocabulary, weightOf } from "../language/words/lexicon";
import { readRule } from "../language/words/rule-words";
import { isRequired, type Rule } from "../rules/rule";
import { fillerWords } from "./fixed-lists";
import { bytesOf, lowerAscii, marks, phrasePattern } from "./pattern";

/** It counts where all its terms are found. A term is a pattern, or a meaning such as `<memory>`. */
export interface TableKeyword {
  terms: string[];
  points: number;
}

export interface Meaning {
  /** Such as `<kernel><log>`. No request can hold this, since `<` is refused. */
  terms: string;
  phrases: string[];
}

const SLOT = /\{([\w-]+)\}/g;
const MOST_POINTS = 70;
const POINTS_A_WORD = 8;
const FILLER = "-";
/** These ask for no more than any read gives. */
const LOOKS = ["show", "list", "what", "how", "status"];
/** Stands for every meaning that no rule has. A word with such a meaning is still no name. */
const OTHER = "?";
/** Said by a request that has a word in no phrase, which may be a name. score.h has it too. */
export const SOME_WORD = "<word>";
/** A network interface is not a service or a host, and can0 has rules of its own. */
const DEVICES = { interfaces: ["eth", "wlan", "usb", "end", "enp", "br"], can: ["can", "vcan"] };

const meaningOf = (term: string): string => bytesOf(`<${lowerAscii(term)}>`);
const wordsOf = (text: string): string[] => text.replace(SLOT, " ").match(/[^\s\p{Cc}]+/gu) ?? [];

let phrasesByTerm: Map<string, string[]> | undefined;

function phrasesOf(term: string): string[] {
  if (!phrasesByTerm) {
    phrasesByTerm = new Map();
    for (const [phrase, terms] of vocabulary)
      for (const one of terms) phrasesByTerm.set(one, [...(phrasesByTerm.get(one) ?? []), phrase]);
  }
  return phrasesByTerm.get(term) ?? [];
}

/** The built-in packs count on the vocabulary for their Chinese. It is large, so other rules go by their own words. */
function needsVocabulary(rule: Rule): boolean {
  return rule.origin.layer === "built-in";
}

export function keywordsOf(rule: Rule): TableKeyword[] {
  const read = needsVocabulary(rule)
    ? readRule(rule)
        .keywords.filter(({ terms }) => terms.some((term) => weightOf(term) > 0))
        .map(({ text, terms }) => ({
          text,
          terms: terms.map(meaningOf),
          points: terms.reduce((sum, term) => sum + Math.max(1, 2 * weightOf(term)), 0),
        }))
    : rule.keywords.map((text) => ({
        text,
        terms: wordsOf(text).map(phrasePattern),
        points: POINTS_A_WORD * wordsOf(text).length,
      }));
  const keywords = read
    .filter(({ terms }) => terms.length > 0)
    .map(({ text, terms, points }) => {
      const hasPath = [...text.matchAll(SLOT)].some(([, name]) => rule.args[name!]?.type === "path");
      return {
        terms: hasPath ? [...terms, marks.A_PATH] : terms,
        points: Math.min(points + (hasPath ? 4 : 0), MOST_POINTS),
      };
    });
  const distinct = [...new Map(keywords.map((keyword) => [keyword.terms.toSorted().join(), keyword])).values()];
  const needsName =
    needsVocabulary(rule) && Object.values(rule.args).some((one) => one.type === "name" && isRequired(one));
  // "restart" alone is the board, and "restart webui" a service: a rule that needs a name leads only where one is said.
  return needsName
    ? distinct.flatMap(({ terms, points }) => [
        { terms, points: points - 1 },
        { terms: [...terms, SOME_WORD], points: 2 },
      ])
    : distinct;
}

/** The English words that say what to do, and so cannot be the rule's name argument. */
export function ownWordsOf(rule: Rule): string[] {
  const terms = needsVocabulary(rule) ? readRule(rule).keywords.flatMap((keyword) => keyword.terms) : [];
  const markers = Object.values(rule.args).flatMap((argument) => argument.markers ?? []);
  const synonyms = terms.flatMap(phrasesOf).filter((phrase) => !phrase.includes("_"));
  const words = [...rule.keywords, ...markers, ...synonyms].flatMap(wordsOf).map(lowerAscii);
  return [...new Set(words.filter((word) => /^[!-~]+$/.test(word)))];
}

/** The terms that a request for this rule may have. None where the rule goes by its own words, and any may stand. */
export function knownTermsOf(rule: Rule): string[] {
  if (!needsVocabulary(rule)) return [];
  const own = readRule(rule).keywords.flatMap(({ terms }) => terms);
  const args = Object.values(rule.args);
  const choices = args.flatMap((one) =>
    one.type === "enum" ? [...one.values, ...Object.values(one.words ?? {}).flat()] : [],
  );
  const takesInterface = args.some((one) => "source" in one && one.source === "interfaces");
  const markers = args.flatMap((one) => one.markers ?? []);
  return [
    ...new Set([
      ...[...own, FILLER, ...(rule.risk === "read" ? LOOKS : [])],
      ...[...choices, ...markers].flatMap((word) => vocabulary.get(word) ?? []),
      ...(takesInterface ? [own.includes("can") ? "can-device" : "interfaces-device"] : []),
    ]),
  ];
}

export const knownText = (terms: string[]): string => terms.map(meaningOf).join("");

/** The part of the vocabulary that has these terms. */
export function meaningsFor(known: string[]): Meaning[] {
  const used = new Set(known);
  if (used.size === 0) return [];
  const unlisted = [...used].filter((term) => phrasesOf(term).length === 0).map((term) => [term, [term]] as const);
  const fillers = fillerWords.map((word) => [word, [FILLER]] as const);
  const groups = new Map<string, string[]>();
  for (const [phrase, all] of new Map<string, readonly string[]>([...unlisted, ...vocabulary, ...fillers])) {
    const terms = all.every((term) => used.has(term)) ? all.map(meaningOf) : [meaningOf(OTHER)];
    if (!/^[a-z\d\u3400-\u9fff]/.test(phrase) || (/^\w$/.test(phrase) && all[0] !== FILLER)) continue;
    const spelt = phrase.replaceAll("_", " ");
    const isNoun = all.some((term) => term === phrase) && /^[a-z]{3,}$/.test(phrase) && !vocabulary.has(`${phrase}s`);
    const forms = isNoun ? [spelt, spelt + (spelt.endsWith("s") ? "es" : "s")] : [spelt];
    groups.set(terms.join(""), [...(groups.get(terms.join("")) ?? []), ...forms.map(phrasePattern)]);
  }
  for (const [kind, starts] of Object.entries(DEVICES))
    groups.set(
      meaningOf(`${kind}-device`),
      starts.map((start) => `${marks.GAP}${start}0${marks.TO}9`),
    );
  return [...groups].map(([terms, phrases]) => ({ terms, phrases }));
}
