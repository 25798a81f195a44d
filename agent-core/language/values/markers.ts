import type { Argument } from "../../rules/schema";
import { isHan } from "../words/fold";
import { classOf } from "../words/lexicon";
import type { IndexedRule } from "../words/rule-words";
import { has, isContent, isThing, type Token } from "../words/token";

/** The search for one argument's value. */
export interface Search {
  owner: IndexedRule;
  tokens: Token[];
  name: string;
  argument: Argument;
  taken: Set<Token>;
}

export function neighbour(tokens: Token[], at: number, step: 1 | -1, markers: string[]): Token | undefined {
  for (let other = at + step; Math.abs(other - at) <= 3; other += step) {
    const token = tokens[other];
    if (!token || token.borrowed !== tokens[at]?.borrowed) return undefined;
    if ((isContent(token) && token.kind !== "flag") || markers.some((term) => has(token, term)) || has(token, "named"))
      return token;
  }
  return undefined;
}

/** Which of a token's neighbours is a marker. A preposition marks only what follows it. */
export function marked(
  { owner, tokens, name, argument }: Search,
  at: number,
  byKind = true,
): "before" | "after" | undefined {
  const markers = [
    ...(owner.words.markers[name] ?? []),
    ...(byKind && argument.type === "path" ? ["file", "folder"] : []),
  ];
  const marks = (token: Token | undefined, grammar: boolean): boolean =>
    token?.kind !== "path" && markers.some((term) => has(token, term) && (grammar || classOf(term) !== "grammar"));
  const before = neighbour(tokens, at, -1, markers);
  // 上 and 里 place what stands before them, and 传到 ends in its own "to".
  const trails = before !== undefined && has(before, "in") && isHan(before.key) && before.key !== "在";
  const leadsTo = markers.includes("to") && /[到至为成叫]$/.test(before?.key ?? "");
  // In "0x1e 器件的 0x02 寄存器" each number is named by the word after it.
  const isOwned = tokens[at - 1]?.key === "的" && tokens[at + 1] !== undefined && isThing(tokens[at + 1]!);
  if (leadsTo || (marks(before, true) && !trails && !isOwned) || (has(before, "named") && argument.type !== "path"))
    return "before";
  return marks(neighbour(tokens, at, 1, markers), false) ? "after" : undefined;
}

export function isOwn({ owner }: Search, token: Token | undefined): boolean {
  return token !== undefined && token.kind !== "path" && token.terms.some((term) => owner.keywordTerms.has(term));
}
