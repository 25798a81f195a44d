import type { Found } from "../values/arguments";
import type { Mood } from "../clauses/mood";
import type { Range, ScorePart } from "../plan";
import type { IndexedRule } from "../words/rule-words";
import type { Keyword } from "../words/rule-words";
import { has, isContent, rangeOf, type Token } from "../words/token";

/** One clause, with any words that it borrows. */
export interface Utterance extends Range {
  tokens: Token[];
  mood: Mood;
  /** The `sentenceKey` of the clause, and of the whole request. */
  sentences: string[];
}

/** One rule's score for one clause, as it is added up. */
export class Tally {
  score = 0;
  readonly parts: ScorePart[] = [];
  /** The token that holds each term. Words inside an argument hold none, but the argument's shape does. */
  readonly holders = new Map<string, Token>();
  /** The keywords found, and all their terms. */
  readonly keywords: Keyword[];
  readonly keyed = new Set<string>();
  private readonly given: number[] = [];

  constructor(
    readonly owner: IndexedRule,
    readonly utterance: Utterance,
    readonly args: Found[],
  ) {
    const { holders } = this;
    const inside: Token[] = [];
    for (const { name, tokens } of args) {
      for (const { start } of tokens) this.given.push(start);
      // "Turn off" gives the value of an LED's state, and is a verb all the same.
      if (!owner.words.values[name]?.length) inside.push(...tokens);
    }
    for (const token of utterance.tokens) {
      if (inside.includes(token) && (token.kind === "word" || token.kind === "plain")) continue;
      for (const term of token.terms) if (!holders.has(term)) holders.set(term, token);
    }
    const filled = (slot: string): boolean => args.some(({ name, fit }) => name === slot && fit >= 1);
    this.keywords = owner.words.keywords.filter(
      ({ terms, slots }) => terms.every((term) => holders.has(term)) && slots.every(filled) && this.asksOf(terms),
    );
    for (const { terms } of this.keywords) for (const term of terms) this.keyed.add(term);
  }

  /** "what board" asks about the board, and "what runs on this board" does not. */
  private asksOf(terms: string[]): boolean {
    if (!terms.includes("ask")) return true;
    const [thing, ...others] = terms.filter((term) => term !== "ask");
    if (thing !== "board" || others.some((term) => term !== "system")) return true;
    const content = this.utterance.tokens.filter(isContent);
    return content.some(
      (token, at) =>
        has(token, thing) &&
        [at - 1, at + 1].some((near) => has(content[near], "ask") && !/^does/.test(content[near]!.key)),
    );
  }

  isArgument(token: Token): boolean {
    return this.given.includes(token.start);
  }

  tokensOf(terms: string[]): Token[] {
    const tokens: Token[] = [];
    for (const term of terms) {
      const token = this.holders.get(term);
      if (token && !tokens.includes(token)) tokens.push(token);
    }
    return tokens;
  }

  /** Points are kept in sixteenths, which add up exactly in any order. */
  add(kind: string, label: string, amount: number, words: Range[]): void {
    const points = Math.round(amount * 16) / 16;
    if (points === 0) return;
    // A word recalled from the last request has no place in this one, so the clause stands for it.
    const placed = words.filter(({ start, end }) => end > start);
    this.parts.push({ kind, label, points, words: (placed.length > 0 ? placed : [this.utterance]).map(rangeOf) });
    this.score += points;
  }
}
