import { isHan } from "../words/fold";
import { classOf } from "../words/lexicon";
import { has, isContent, isValue, isVerb, type Token } from "../words/token";
import { isJoinedBy, type Clause } from "./split";

/** Small words tell how a sentence is meant, so each counts as itself. Any other counts as its kind. */
function sortOf(token: Token): string {
  if (token.kind === "board" || token.placed) return "#board";
  if (token.kind === "plain") return token.rarity === 0 || isHan(token.key) ? token.key : `#plain${token.ending ?? ""}`;
  if (token.kind !== "word" && token.kind !== "mark") return `#${token.unit ? "quantity" : token.kind}`;
  if (!isContent(token) || has(token, "ask") || has(token, "show")) return token.key;
  return `#${has(token, "board") ? "board" : classOf(token.terms[0]!)}${token.ending ?? ""}`;
}

/** What speaks for or against a clause being background. No rule has a part in it. */
export function backgroundFeatures(clause: Clause, before: Clause | undefined, next: Clause | undefined): string[] {
  const { tokens, mood, joiners } = clause;
  const sorts = ["^", ...tokens.map(sortOf), "$"];
  const place = next ? (before ? "middle" : "first") : before ? "last" : "alone";
  const unknown = tokens.filter(({ kind }) => kind === "plain").length;
  const features = [
    `place:${place}`,
    `mood:${mood}`,
    `mood:${mood}:${place}`,
    `unknown:${Math.min(unknown, 4)}`,
    `values:${tokens.some(isValue)}:${place}`,
    `length:${Math.min(tokens.length >> 1, 5)}`,
    `verb-first:${isVerb(tokens.find(isContent) ?? tokens[0]!)}:${place}`,
    ...joiners.map(({ key }) => `after:${key}`),
    ...(next?.joiners ?? []).map(({ key }) => `before:${key}`),
    ...(next ? [`before:${next.mood}`, `before:${isJoinedBy(next, "and", "then") ? "step" : "pause"}`] : []),
    ...tokens.flatMap(({ kind, terms }) =>
      kind === "word" ? terms.filter((term) => classOf(term) === "grammar") : [],
    ),
    ...sorts.slice(1, -1),
    ...sorts.slice(1).map((sort, at) => `${sorts[at]} ${sort}`),
  ];
  return [...new Set(features)].map((name) => `background:${name}`);
}

/** What speaks for or against a whole request being a complaint. Here the words of things and symptoms count too. */
export function complaintFeatures(tokens: Token[]): string[] {
  const sorts = ["^", ...tokens.map(sortOf), "$"];
  const features = [
    "any",
    ...tokens.flatMap(({ kind, terms, key }) => (kind === "word" ? [...terms, key] : kind === "plain" ? terms : [])),
    ...sorts.slice(1, -1),
    ...sorts.slice(1).map((sort, at) => `${sorts[at]} ${sort}`),
  ];
  return [...new Set(features)].map((name) => `complaint:${name}`);
}
