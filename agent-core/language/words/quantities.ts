import { has, type Token } from "./token";

const SPANS: Record<string, string> = { second: "s", minute: "m", hour: "h", day: "d" };
const SUFFIXES: [RegExp, string][] = [
  [/^(?:s|secs?|seconds?)$/, "second"],
  [/^(?:m|mins?|minutes?)$/, "minute"],
  [/^(?:h|hrs?|hours?)$/, "hour"],
  [/^(?:d|days?)$/, "day"],
  [/^(?:M|[kKgG]|[kKmMgG]i?[bB])$/, "byte"],
];

export function isDuration({ unit }: Token): boolean {
  return unit !== undefined && unit in SPANS;
}

/** As a `duration` argument takes it: 10m, 2h. */
export function durationOf({ number, unit }: Token): string {
  return `${number}${SPANS[unit!]}`;
}

function unitOf(token: Token | undefined): string | undefined {
  if (token?.kind !== "word" && token?.kind !== "name") return undefined;
  if (token.kind === "name") return SUFFIXES.find(([suffix]) => suffix.test(token.value))?.[1];
  return token.key === "day" ? "day" : token.terms.find((term) => term in SPANS || term === "byte");
}

function quantity(first: Token, last: Token, number: string, unit: string): Token {
  return { ...first, end: last.end, kind: "number", key: number, value: number, terms: [unit], number, unit };
}

/** Makes one token of a number and its unit, so that ten minutes are never ten lines. */
export function withQuantities(tokens: Token[]): Token[] {
  const result: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const [token, next] = [tokens[at]!, tokens[at + 1]];
    const joined = token.kind === "name" ? /^(\d+)-?([a-z]+)$/i.exec(token.value) : null;
    const suffix = joined && SUFFIXES.find(([pattern]) => pattern.test(joined[2]!))?.[1];
    const unit = unitOf(next);
    const isSpan = unit !== undefined && unit in SPANS && next!.kind === "word";
    if (suffix) result.push({ ...quantity(token, token, joined[1]!, suffix), value: token.value });
    else if (unit && token.kind === "number") result.push(quantity(token, tokens[++at]!, token.number!, unit));
    else if (isSpan && unit === "hour" && /^(?:half|half_an|半)$/.test(token.key))
      result.push(quantity(token, tokens[++at]!, "30", "minute"));
    else if (isSpan && !next!.ending && /^an?$/.test(token.key)) result.push(quantity(token, tokens[++at]!, "1", unit));
    else if (isSpan && !next!.ending && has(token, "last"))
      result.push(token, quantity(next!, tokens[++at]!, "1", unit));
    else result.push(token);
  }
  return result;
}
