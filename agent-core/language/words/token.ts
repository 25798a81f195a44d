import { classOf, type TermClass } from "./lexicon";
import type { Range } from "../plan";

export type TokenKind =
  /** In the vocabulary. */
  | "word"
  /** An ordinary English word or a Chinese character that the vocabulary lacks. */
  | "plain"
  /** No word of the language: nginx, eth0, example.com. */
  | "name"
  | "number"
  | "path"
  | "quoted"
  | "flag"
  | "mark"
  | "board";

export interface Token extends Range {
  kind: TokenKind;
  /** Folded, and for an English word its base form. */
  key: string;
  /** What it gives as an argument. */
  value: string;
  /** What it means. Synonyms share terms; an argument has only the terms of its shape. */
  terms: string[];
  /** The number that it is, or ends in: 23 for GPIO23. */
  number?: string;
  ending?: "s" | "ed" | "ing";
  /** Of a plain English word: from 0 for the commonest, to 2. */
  rarity?: number;
  /** The word that a misspelling was read as. */
  corrected?: string;
  /** The kind of thing that a name looks like: an argument's `source`, or "hosts". */
  source?: string;
  /** What a number counts: second, minute, hour, day or byte. */
  unit?: string;
  /** All the boards of "evk and evk2". */
  boards?: string[];
  /** An unknown name that stands where a board's would: "on rack-3". */
  placed?: boolean;
  /** Lent by another clause or by the last request. It can help a rule, and never counts against one. */
  borrowed?: boolean;
}

export function has(token: Token | undefined, term: string): boolean {
  return token?.terms.includes(term) ?? false;
}

export function hasAny(token: Token | undefined, terms: readonly string[]): boolean {
  return token?.terms.some((term) => terms.includes(term)) ?? false;
}

export function isOf(token: Token, termClass: TermClass): boolean {
  return token.terms.some((term) => classOf(term) === termClass);
}

export function isAction(token: Token): boolean {
  return token.kind === "word" && isOf(token, "action");
}

/** An action that cannot be read as a look, as "get" can, or as a noun, as "mount" can. */
export function isCommand(token: Token): boolean {
  return isAction(token) && !has(token, "show") && classOf(token.terms[0] ?? "") !== "thing";
}

export function isState(token: Token): boolean {
  return token.kind === "word" && ["up", "down", "on", "off", "high", "low"].some((term) => has(token, term));
}

export function isLook(token: Token): boolean {
  return (
    token.kind === "word" &&
    (has(token, "show") || has(token, "list") || has(token, "search") || has(token, "scan") || has(token, "follow"))
  );
}

export function isVerb(token: Token): boolean {
  return isAction(token) || isLook(token);
}

export function isThing(token: Token): boolean {
  return token.kind === "word" && (isOf(token, "thing") || isOf(token, "foreign"));
}

export function isDeterminer(token: Token | undefined): boolean {
  return /^(?:the|an?|my|our|your|this|that|these|those|each|every)$/.test(token?.key ?? "");
}

export function isContent(token: Token): boolean {
  if (token.kind === "word") return token.terms.some((term) => classOf(term) !== "grammar" && term !== "every");
  return token.kind !== "mark" && token.kind !== "board";
}

export function isValue({ kind }: Token): boolean {
  return kind === "name" || kind === "path" || kind === "quoted" || kind === "number";
}

export function before(tokens: Token[], token: Token): Token | undefined {
  return tokens[tokens.indexOf(token) - 1];
}

export function rangeOf({ start, end }: Range): Range {
  return { start, end };
}
