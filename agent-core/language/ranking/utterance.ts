import { pointerIn, verbOf, type Mood } from "../clauses/mood";
import type { Range } from "../plan";
import { findFilters, type FilterPhrase } from "../values/filters";
import { isHan } from "../words/fold";
import { has, isContent, isDeterminer, isOf, isVerb, type Token } from "../words/token";

/** One clause as every rule sees it. */
export interface Utterance extends Range {
  mood: Mood;
  /** Its own words, and then any that it borrows. */
  tokens: Token[];
  /** Its own words that carry meaning. */
  content: Token[];
  verb: Token | undefined;
  /** An unknown word where a verb would be: "frobnicate /data/a". */
  opener: Token | undefined;
  /** "it", "that file", 那个. */
  pointer: Token | undefined;
  filters: FilterPhrase[];
  /** A comma and a plain request follow, so this may only be leading up to that. */
  leadsUp: boolean;
}

export const IMPLIED_SET: Token = { start: 0, end: 0, kind: "word", key: "set", value: "set", terms: ["set"] };

/** "symlink /a to /b", "tcpdump -i eth0", "用iperf3测", "焊一下": a verb or a tool that the vocabulary lacks. */
function openerOf(tokens: Token[]): Token | undefined {
  const at = tokens.findIndex(isContent);
  const [before, first, second, third] = [tokens[at - 1], tokens[at], tokens[at + 1], tokens[at + 2]];
  if (!first || first.ending || first.placed || isDeterminer(before)) return undefined;
  if (isHan(first.key))
    return tokens.find(
      (one, place) =>
        one.kind === "plain" && isHan(one.key) && (has(tokens[place + 1], "briefly") || has(tokens[place + 1], "to")),
    );
  const unknown = first.kind === "plain" || isOf(first, "foreign") || (first.kind === "name" && !first.source);
  const governs =
    before?.key === "用" ||
    isDeterminer(second) ||
    has(second, "it") ||
    second?.kind === "path" ||
    second?.kind === "flag" ||
    (second?.kind === "name" && (first.kind === "plain" || third?.kind === "name"));
  return unknown && governs ? first : undefined;
}

export function toUtterance(
  clause: Range & { mood: Mood; tokens: Token[] },
  loan: Token[],
  leadsUp: boolean,
): Utterance {
  const { start, end, mood, tokens } = clause;
  // "governor to performance" leaves out its verb.
  const goal = tokens.findIndex((token) => has(token, "to") && token.key !== "as");
  const sets = (mood === "topic" || mood === "look") && goal > 0 && goal < tokens.length - 1 && !tokens.some(isVerb);
  const lent = sets ? [...loan, IMPLIED_SET] : loan;
  return {
    start,
    end,
    mood,
    tokens: lent.length > 0 ? [...tokens, ...lent.map((token) => ({ ...token, borrowed: true }))] : tokens,
    content: tokens.filter(isContent),
    verb: verbOf(tokens),
    opener: mood === "question" || mood === "doubt" ? undefined : openerOf(tokens),
    pointer: pointerIn(tokens),
    filters: findFilters(tokens),
    leadsUp,
  };
}
