import { has, type Token } from "./token";

type Dimension = "time" | "size" | "frequency" | "rate";

/** By term: what a unit measures, how many of the smallest usual one it is, and how it is written after digits. */
const UNITS: Record<string, [Dimension, factor: number, suffix: RegExp]> = {
  nanosecond: ["time", 1e-9, /^ns$/i],
  microsecond: ["time", 1e-6, /^us$/i],
  millisecond: ["time", 1e-3, /^ms$/i],
  second: ["time", 1, /^(?:s|secs?|seconds?)$/i],
  minute: ["time", 60, /^(?:m|mins?|minutes?)$/],
  hour: ["time", 3600, /^(?:h|hrs?|hours?)$/i],
  day: ["time", 86_400, /^(?:d|days?)$/],
  byte: ["size", 1, /^bytes?$/i],
  kilobyte: ["size", 2 ** 10, /^ki?b$/i],
  megabyte: ["size", 2 ** 20, /^mi?b$/i],
  gigabyte: ["size", 2 ** 30, /^gi?b$/i],
  hertz: ["frequency", 1, /^hz$/i],
  kilohertz: ["frequency", 1e3, /^khz$/i],
  megahertz: ["frequency", 1e6, /^mhz$/i],
  gigahertz: ["frequency", 1e9, /^ghz$/i],
  megabit: ["rate", 1e6, /^megabits?$/i],
};

/** 250k and 64M say how much, and not of what. */
const PREFIXES: [unit: string, suffix: RegExp][] = [
  ["kilo", /^(?:k|kbps|kbit|kbaud)$/i],
  ["mega", /^(?:M|[Mm]bps|[Mm]bit|兆)$/],
  ["giga", /^(?:g|gbps|gbit)$/i],
];
const SPANS: Record<string, string> = { second: "s", minute: "m", hour: "h", day: "d" };

export function isUnit(term: string): boolean {
  return Object.hasOwn(UNITS, term);
}

export function isDuration({ unit }: Token): boolean {
  return unit !== undefined && unit in SPANS;
}

/** As a `duration` argument takes it: 10m, 2h. */
export function durationOf({ number, unit }: Token): string {
  return `${number}${SPANS[unit!]}`;
}

const powerOf = (unit: string | undefined): number => PREFIXES.findIndex(([name]) => unit?.startsWith(name)) + 1;

/** As a `size` argument takes it: 512, 64M. Nothing for a number of something else. */
export function sizeOf({ number, unit, value }: Token): string | undefined {
  // Where a size is wanted, 50m is no time.
  if (unit === "minute" && /^\d+m$/.test(value)) return `${number}M`;
  if (unit !== undefined && isUnit(unit) && UNITS[unit]![0] !== "size") return undefined;
  return `${number}${" KMG"[powerOf(unit)]!.trim()}`;
}

/** The number in the unit that an argument counts, or with none as a plain count. Nothing if it is no whole number of those. */
export function amountIn({ number, unit }: Token, wanted: string | undefined): string | undefined {
  const [dimension, each = 1] = wanted === undefined ? [] : UNITS[wanted]!;
  if (unit === undefined || unit === wanted) return number;
  if (isUnit(unit) ? wanted !== undefined && UNITS[unit]![0] !== dimension : dimension === "time") return undefined;
  const factor = isUnit(unit) ? UNITS[unit]![1] : (dimension === "size" ? 1024 : 1000) ** powerOf(unit);
  const amount = Number(((Number(number) * factor) / each).toPrecision(14));
  return Number.isSafeInteger(amount) ? String(amount) : undefined;
}

/** A frequency as the length of its period, to the nearest of the unit of time that is wanted. */
export function periodIn({ number, unit = "" }: Token, wanted: string): string | undefined {
  const [[given, hertz] = [], [dimension, each] = []] = [UNITS[unit], UNITS[wanted]];
  if (given !== "frequency" || dimension !== "time") return undefined;
  const period = Math.round(1 / (Number(number) * hertz!) / each!);
  return Number.isSafeInteger(period) && period > 0 ? String(period) : undefined;
}

/** 50%, "50 percent", 百分之50. */
export function isPercentage(tokens: Token[], at: number): boolean {
  return tokens[at]!.key.endsWith("%") || tokens[at + 1]?.key === "percent" || tokens[at - 1]?.key === "百分之";
}

function unitBySuffix(suffix: string): string | undefined {
  return (
    PREFIXES.find(([, form]) => form.test(suffix))?.[0] ??
    Object.keys(UNITS).find((unit) => UNITS[unit]![2].test(suffix))
  );
}

function unitOf(token: Token | undefined): string | undefined {
  if (!token || token.kind === "quoted" || token.key === "us") return undefined;
  return (
    (token.kind === "word" ? token.terms.find(isUnit) : undefined) ??
    (token.key === "day" ? "day" : unitBySuffix(token.value))
  );
}

function quantity(first: Token, last: Token, number: string, unit: string): Token {
  return {
    ...first,
    end: last.end,
    kind: "number",
    key: number,
    value: number,
    terms: isUnit(unit) ? [unit] : [],
    number,
    unit,
  };
}

/** Makes one token of a number and its unit, so that ten minutes are never ten lines. */
export function withQuantities(tokens: Token[]): Token[] {
  const result: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const [token, next] = [tokens[at]!, tokens[at + 1]];
    const joined = token.kind === "name" ? /^(\d+(?:\.\d+)?)-?([a-z]+)$/i.exec(token.value) : null;
    const suffix = joined && unitBySuffix(joined[2]!);
    const unit =
      token.kind === "number"
        ? unitOf(next)
        : next?.kind === "word" && !next.ending
          ? next.terms.find((term) => term in SPANS)
          : undefined;
    if (/^\d+(?:\.\d+)?%$/.test(token.key))
      result.push({
        ...token,
        kind: "number",
        number: token.key.slice(0, -1),
        value: token.key.slice(0, -1),
        terms: [],
      });
    else if (suffix) result.push({ ...quantity(token, token, joined[1]!, suffix), value: token.value });
    else if (!unit) result.push(token);
    else if (token.kind === "number") result.push(quantity(token, tokens[++at]!, token.number!, unit));
    else if (unit === "hour" && /^(?:half|half_an|半)$/.test(token.key))
      result.push(quantity(token, tokens[++at]!, "30", "minute"));
    else if (/^an?$/.test(token.key)) result.push(quantity(token, tokens[++at]!, "1", unit));
    else if (has(token, "last")) result.push(token, quantity(next!, tokens[++at]!, "1", unit));
    else result.push(token);
  }
  return result;
}
