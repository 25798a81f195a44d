import { t } from "../../locale";
import { isHan } from "../words/fold";
import { classOf, weightOf } from "../words/lexicon";
import { points } from "./weights";
import type { Keyword } from "../words/rule-words";
import type { Tally } from "./tally";
import { has, type Token } from "../words/token";

function shareOf(token: Token): number {
  return token.borrowed ? points.borrowedShare : 1;
}

function isSpelt({ keys, terms }: Keyword, tokens: Token[]): boolean {
  const said = (key: string): boolean =>
    tokens.some((token) => token.key === key || has(token, key) || (isHan(key) && token.key.includes(key)));
  return keys.every(said) || terms.every((term) => classOf(term) === "other");
}

export function addKeywords(tally: Tally): void {
  const { keywords, owner, utterance } = tally;
  const longest = keywords.toSorted((a, b) => b.terms.length - a.terms.length)[0];
  if (!longest) return;
  const words = tally.tokensOf(longest.terms);
  // A bare path looks like a file, which is less than a word that asks for it.
  const said = tally
    .tokensOf([...tally.keyed])
    .some((token) => !token.borrowed && token.kind !== "path" && !(token.source && tally.isArgument(token)));
  tally.add("keyword", t("Keyword “{0}”", longest.text), said ? points.keyword : points.keywordByShape, words);
  for (const term of tally.keyed) {
    const token = tally.holders.get(term) as Token;
    const label =
      tally.isArgument(token) && token.kind !== "word"
        ? t("The form of “{0}” fits a keyword", token.value)
        : t("“{0}” is in a keyword", token.value);
    tally.add("keyword", label, weightOf(term) * shareOf(token), [token]);
  }
  if (owner.rule.origin.layer === "built-in") return;
  // Whoever writes a rule means its own words for it, and does not mean to take over all their synonyms.
  const spelt = keywords.find((keyword) => isSpelt(keyword, utterance.tokens));
  if (spelt) tally.add("keyword", t("Your own keyword"), points.ownKeyword, tally.tokensOf(spelt.terms));
  else tally.add("keyword", t("Only a synonym of your keyword"), points.ownSynonym, words);
}

export function addExampleWords(tally: Tally): void {
  const { shares, keywordTerms } = tally.owner;
  for (const [term, token] of tally.holders) {
    const share = shares.get(term);
    if (share === undefined || tally.keyed.has(term) || (token.kind === "path" && !tally.isArgument(token))) continue;
    const listed = classOf(term) !== "other" || keywordTerms.has(term) ? 1 : points.unlistedShare;
    tally.add("example", t("“{0}” is among its words", token.value), weightOf(term) * share * listed * shareOf(token), [
      token,
    ]);
  }
}

function likenessWeight(term: string): number {
  return weightOf(term) * (classOf(term) === "other" ? points.unlistedShare : 1);
}

/** The example or keyword that has most in common with the clause, in proportion to both. */
export function addLikeness(tally: Tally): void {
  const weights = new Map<string, number>();
  let said = 0;
  for (const [term, token] of tally.holders) {
    const weight = likenessWeight(term);
    weights.set(term, weight);
    const ownName = token.kind === "name" && term === token.terms.at(-1) && tally.isArgument(token);
    if (!token.borrowed && !ownName) said += weight;
  }
  let best = { text: "", terms: [] as string[], likeness: 0 };
  const compare = ({ text, terms }: { text: string; terms: string[] }): void => {
    let shared = 0;
    for (const term of terms) shared += weights.get(term) ?? 0;
    // It can be no more alike than its share of what was said.
    if (shared === 0 || shared / said <= best.likeness) return;
    let all = 0;
    for (const term of terms) all += likenessWeight(term);
    const likeness = (shared / all) * Math.min(1, shared / said);
    if (likeness > best.likeness) best = { text, terms, likeness };
  };
  const { keywords, lessons } = tally.owner.words;
  tally.keywords.forEach(compare);
  for (const keyword of keywords) if (keyword.slots.length === 0) compare(keyword);
  lessons.forEach(compare);
  tally.add("example", t("Like “{0}”", best.text), best.likeness ** 2 * points.likeness, tally.tokensOf(best.terms));
}
