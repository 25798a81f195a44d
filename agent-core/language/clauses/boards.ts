import type { Context } from "../plan";
import { nameShape, sourceOf } from "../words/shapes";
import { has, hasAny, isContent, type Token } from "../words/token";
import { sourceTerms } from "../words/vocabulary/names";

const BOARD_LIKE =
  /^(?:rack|board|node|dut|evk|evb|kit|rig|bench|unit|target|device|box|sbc|r?pi|lab|station)[-_]?\w?\d+$/;
const BREAKS = ["pause", "then", "and", "afterwards"];
const stemOf = (name: string): string => name.toLowerCase().replace(/[-_]?\d+$/, "");

/** "on evk", "在evk上", "evk: …", "the evk board". */
function isPointedAt(tokens: Token[], at: number): boolean {
  const [before, after] = [tokens[at - 1], tokens[at + 1]];
  return (
    before?.key === "on" ||
    (/^(?:the|both)$/.test(before?.key ?? "") && tokens[at - 2]?.key === "on") ||
    /^(?:上|上面|上面的|那边|board|板|板子|板上)$/.test(after?.key ?? "") ||
    (/^[:：]$/.test(after?.key ?? "") && at === 0) ||
    /^(?:board|板子)$/.test(before?.key ?? "")
  );
}

function asName(token: Token): Token {
  return { ...token, ...nameShape(token.key), boards: undefined };
}

/** "evk and evk2", "evk、evk2 和 evk3". */
function joinLists(tokens: Token[]): Token[] {
  const result: Token[] = [];
  const joiner = /^(?:compare|diff)$/.test(tokens[0]?.key ?? "") ? /^(?:with|to|against)$/ : /^(?:[,，]|on)$/;
  for (const [at, token] of tokens.entries()) {
    const words = result.slice(-4);
    const from = words.findLastIndex(({ kind }) => kind === "board");
    const between = words.slice(from + 1);
    const listed =
      between.some(({ key }) => key !== "on") && between.every((one) => has(one, "and") || joiner.test(one.key));
    // In "memory on evk and evk2 uptime" the second board has its own request.
    const goesOn = words[from - 1]?.key === "on" && tokens[at + 1] !== undefined && isContent(tokens[at + 1]!);
    const opens = result.length - words.length + from <= 1;
    if (token.kind !== "board" || from < 0 || !listed || (goesOn && !opens) || has(tokens[at + 1], "be")) {
      result.push(token);
      continue;
    }
    const [first] = result.splice(from - words.length) as [Token];
    result.push({ ...first, end: token.end, boards: [...new Set([...(first.boards ?? [first.value]), token.value])] });
  }
  return result;
}

/** In "restart sensord on evk" sensord is no board, even if a board has that name. */
function withNamesakes(tokens: Token[], { names }: Context): Token[] {
  return tokens.map((token, at) => {
    if (token.kind !== "board" || token.boards || /\s/.test(token.key) || isPointedAt(tokens, at)) return token;
    const sameClause = (step: 1 | -1): boolean => {
      for (let other = at + step; tokens[other] && Math.abs(other - at) < 12; other += step) {
        if (hasAny(tokens[other], BREAKS)) return false;
        if (tokens[other]!.kind === "board" && isPointedAt(tokens, other)) return true;
      }
      return false;
    };
    const isProgram = [tokens[at - 1], tokens[at + 1]].some((near) => near?.key === "service" || near?.key === "服务");
    const listed = names?.services?.includes(token.value) && !has(tokens[at + 1], "service");
    return sameClause(1) || sameClause(-1) || listed || (isProgram && sourceOf(token.key)) ? asName(token) : token;
  });
}

/** A name that no board has, where the sentence has the place for one. */
function looksLikeBoard(tokens: Token[], at: number, stems: Set<string>): boolean {
  const token = tokens[at]!;
  const [before, after] = [tokens[at - 1], tokens[at + 1]];
  if (token.kind === "name" && !token.source && (BOARD_LIKE.test(token.key) || stems.has(stemOf(token.key))))
    return true;
  const listed = has(before, "and") && (tokens[at - 2]?.kind === "board" || tokens[at - 2]?.placed === true);
  // i2c1 and gpio5 have the term of a thing, beside their own.
  const unknown =
    token.kind === "name"
      ? token.source === "hosts" || (!token.source && token.terms.every((term) => /^~|\d/.test(term)))
      : token.kind === "plain" &&
        /^[a-z]/.test(token.key) &&
        (before?.key === "on" || listed) &&
        !(after && isContent(after));
  if (!unknown) return false;
  return (
    (isPointedAt(tokens, at) && before?.key !== "the") ||
    (listed && !(after && isContent(after))) ||
    (/\d/.test(token.key) && (before?.key === "reboot" || has(before, "shutdown")) && token.source !== "hosts")
  );
}

const lists = new WeakMap<object, Map<string, string>>();

function sourcesOf(names: NonNullable<Context["names"]>): Map<string, string> {
  if (!lists.has(names)) {
    // Later entries win, and a name that is both is asked about as a service.
    const order = Object.keys(names).sort((a, b) => Number(a === "services") - Number(b === "services"));
    lists.set(names, new Map(order.flatMap((source) => (names[source] ?? []).map((name) => [name, source]))));
  }
  return lists.get(names)!;
}

/** What is on the board's own lists is a name, however much it looks like a word or a slip. */
function withListedNames(tokens: Token[], { names }: Context): Token[] {
  if (!names) return tokens;
  const sources = sourcesOf(names);
  return tokens.map((token) => {
    const source = ["word", "plain", "name"].includes(token.kind) ? sources.get(token.value) : undefined;
    if (!source || !isContent(token)) return token;
    if (token.kind === "word" && !token.corrected) return { ...token, source };
    const key = token.value.toLowerCase();
    const terms = [...(sourceTerms[source] ?? []), nameShape(key).terms.at(-1) ?? key];
    return { ...token, kind: "name", key, terms, source, corrected: undefined };
  });
}

/** Settles which words name boards, known or not, and which name something on the board. */
export function withBoards(all: Token[], context: Context): Token[] {
  const named = all.some(({ kind }) => kind === "board");
  const tokens = withListedNames(named ? withNamesakes(joinLists(all), context) : all, context);
  if (!tokens.some(({ kind }) => kind === "name" || kind === "plain")) return tokens;
  const stems = new Set(context.boards.map(stemOf));
  for (const [at, token] of tokens.entries())
    if (!context.boards.includes(token.value) && looksLikeBoard(tokens, at, stems)) token.placed = true;
  return tokens;
}
