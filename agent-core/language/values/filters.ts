import type { SaidFilter } from "../../rules/form-filters";
import { isHan } from "../words/fold";
import { has, hasAny, isContent, isVerb, type Token } from "../words/token";

/** Words that may narrow the output of a read. Whether they do depends on the rule, which may have another use for them. */
export interface FilterPhrase {
  filter: SaidFilter;
  /** The text to look for, or the count. */
  subject: Token[];
  /** Those, and the words that make them a filter. */
  tokens: Token[];
  /** "containing X" can mean nothing else, where "about X" and "only X" can. */
  sure: boolean;
}

const PADDING =
  /^(?:the|an?|any|stuff|noise|spam|things?|those|ones|me|for|by|on|to|that|的|了|一下|下|出|那|那些|一个|几|看|看看|显示)$/;
const OF_LINES = ["line", "log"];

function isPadding(token: Token | undefined): boolean {
  return (
    token !== undefined &&
    (PADDING.test(token.key) || (token.kind === "word" && /^(?:word|keyword|string|关键[字词])$/.test(token.key)))
  );
}

/** What could be looked for in output: anything quoted, and words in Latin letters. */
function isText(token: Token | undefined): token is Token {
  if (!token || token.borrowed || token.placed || token.unit) return false;
  if (token.kind === "quoted") return true;
  if (token.kind === "path") return token.source === "devices";
  return (
    isContent(token) &&
    !isHan(token.key) &&
    token.kind !== "flag" &&
    !hasAny(token, ["line", "last", "first", "contain", "ask"])
  );
}

function step(tokens: Token[], at: number, way: 1 | -1): number {
  let next = at + way;
  while (isPadding(tokens[next])) next += way;
  return next;
}

/** "the last 20 lines", "前十行". */
function countAt(tokens: Token[], at: number): FilterPhrase | undefined {
  const token = tokens[at]!;
  if (!token.number || token.unit || !/^-?\d+$/.test(token.number) || token.kind === "name") return undefined;
  const cue = tokens
    .slice(Math.max(0, at - 2), at)
    .findLast((one) => one.kind === "word" && hasAny(one, ["first", "last"]));
  const unit = has(tokens[at + 1], "line") ? [tokens[at + 1]!] : [];
  if (!cue) return undefined;
  const count = Math.abs(Number(token.number));
  const filter = has(cue, "first") ? { head: count } : { tail: count };
  return { filter, subject: [token], tokens: [cue, token, ...unit], sure: true };
}

/** What the words before a text say about it. */
function cueBefore(tokens: Token[], at: number): { keeps: boolean; sure: boolean; cue: Token[] } | undefined {
  const from = step(tokens, at, -1);
  const cue = tokens[from];
  if (!cue || cue.borrowed || tokens[from - 2]?.key === cue.key) return undefined;
  const earlier = tokens[step(tokens, from, -1)];
  // "without the usb lines", "not containing usb", "filter out usb", "grep -v usb".
  if (hasAny(cue, ["except", "without"]) || (cue.key === "out" && has(earlier, "search")) || /^-i?vi?$/.test(cue.key))
    return { keeps: false, sure: true, cue: [cue] };
  // In "search dmesg for usb" the text is the second.
  if (has(cue, "search") && tokens.slice(at + 1, at + 4).some(({ key }) => key === "for")) return undefined;
  const keeps = !hasAny(earlier, ["no", "not", "except", "without"]);
  const inLines = hasAny(earlier, OF_LINES) || (has(tokens[at + 1], "in") && !isContent(tokens[at + 2] ?? cue));
  if (has(cue, "contain") || (/^(?:with|has|have|say|有)$/.test(cue.key) && inLines))
    return { keeps, sure: true, cue: has(earlier, "line") ? [earlier!, cue] : [cue] };
  if (has(cue, "search") || cue.key === "-i") return { keeps, sure: /^(?:filter|过滤|筛)/.test(cue.key), cue: [cue] };
  const lists = /^(?:有没有|有无)$/.test(cue.key) && /^[里中]/.test(earlier?.key ?? "");
  const after = cue.key === "for" || tokens[at - 1]?.key === "for";
  return hasAny(cue, ["topic", "only"]) || lists || (after && tokens.some((one) => has(one, "search")))
    ? { keeps, sure: false, cue: has(earlier, "line") ? [earlier!, cue] : [cue] }
    : undefined;
}

function textAt(tokens: Token[], at: number): FilterPhrase | undefined {
  const token = tokens[at];
  if (
    !isText(token) ||
    tokens[at + 1]?.key === "=" ||
    (isVerb(token) && !token.ending && !has(tokens[at - 1], "contain"))
  )
    return undefined;
  const before = cueBefore(tokens, at);
  const subject = [token];
  // "containing link down" looks for both words.
  if (before?.sure && token.kind !== "quoted")
    for (
      let next = tokens[at + 1];
      isText(next) && !has(next, "log") && !isPadding(next);
      next = tokens[at + subject.length]
    )
      subject.push(next);
  const end = at + subject.length - 1;
  const next = tokens[step(tokens, end, 1)];
  // "usb lines", "i2c相关的", "eth0 only".
  const trails =
    has(next, "related") ||
    (has(next, "line") && token.kind !== "number" && !has(token, "gpio")) ||
    (next?.key === "only" && next === tokens.at(-1));
  if (!before && !trails) return undefined;
  const text = subject.map(({ value }) => value).join(" ");
  const said = token.kind === "word" && token.ending === "s" && subject.length === 1 ? text.replace(/s$/i, "") : text;
  return {
    filter: (before?.keeps ?? true) ? { keep: said } : { drop: said },
    subject,
    tokens: [
      ...(before?.cue ?? []),
      ...subject,
      ...(trails ? [next!] : []),
      ...tokens.slice(end + 1, end + 2).filter(isPadding),
    ],
    sure: before?.sure ?? false,
  };
}

function wholeAt(tokens: Token[], at: number): FilterPhrase | undefined {
  const [token, next] = [tokens[at]!, tokens[step(tokens, at, 1)]];
  const phrase = (filter: SaidFilter, words = [token]): FilterPhrase => ({
    filter,
    subject: [token],
    tokens: words,
    sure: true,
  });
  if (token.kind !== "word") return undefined;
  if (has(token, "amount") && has(next, "line") && !has(tokens[at + 2], "gpio"))
    return phrase({ count: true }, [token, next!]);
  if (token.key === "行数" || token.key === "line_count") return phrase({ count: true });
  // "sorted by size" is no alphabetical order.
  if (has(token, "sorted") && !tokens.some(({ key }) => key === "by" || key === "按")) return phrase({ sort: true });
  if (has(token, "unique")) return phrase({ uniq: true });
  const counted = tokens.slice(at + 1, at + 3).some(({ kind }) => kind === "number");
  return has(token, "first") && !counted ? phrase({ head: 10 }) : undefined;
}

const ORDER = ["keep", "drop", "sort", "uniq", "head", "tail", "count"];

/** In the order of a pipe: lines are chosen, then sorted, then cut. */
export function findFilters(tokens: Token[]): FilterPhrase[] {
  const found: FilterPhrase[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const phrase = tokens[at]!.borrowed
      ? undefined
      : (countAt(tokens, at) ?? wholeAt(tokens, at) ?? textAt(tokens, at));
    if (phrase) found.push(phrase);
    at += (phrase?.subject.length ?? 1) - 1;
  }
  const place = ({ filter }: FilterPhrase): number => ORDER.indexOf(Object.keys(filter)[0]!);
  return found.sort((a, b) => place(a) - place(b));
}
