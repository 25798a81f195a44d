import { fold } from "../words/fold";
import type { Context, Range } from "../plan";
import { has, hasAny, type Token } from "../words/token";

interface Mention extends Range {
  token: Pick<Token, "kind" | "value" | "terms">;
}

function mentionsOf(name: string, text: string, token: Mention["token"]): Mention[] {
  const wanted = fold(name).trim();
  const found: Mention[] = [];
  if (wanted === "") return found;
  for (let start = text.indexOf(wanted); start >= 0; start = text.indexOf(wanted, start + wanted.length)) {
    const end = start + wanted.length;
    const before = /\w/.test(wanted.charAt(0)) && /[\w./-]/.test(text.charAt(start - 1));
    const after = /\w$/.test(wanted) && /^(?:[\w/]|[.-]\w)/.test(text.slice(end, end + 2));
    if (!before && !after) found.push({ start, end, token });
  }
  return found;
}

/** Turns the names of boards and places into single tokens, so that their words score for no rule. */
export function withReferences(
  request: string,
  { boards, places }: Context,
  tokenize: (text: string) => Token[],
): Token[] {
  const tokens = tokenize(request);
  if (boards.length + places.length === 0) return tokens;
  const text = fold(request);
  const mentions = [
    ...boards.flatMap((board) => mentionsOf(board, text, { kind: "board", value: board, terms: [] })),
    ...places.flatMap(({ path, names }) =>
      names.flatMap((name) =>
        mentionsOf(name, text, { kind: "path", value: path, terms: [/\.\w+$/.test(path) ? "file" : "folder"] }),
      ),
    ),
  ].sort((a, b) => a.start - b.start || b.end - a.end);
  const holders = new Map<number, number>();
  for (const [at, { start, end }] of tokens.entries()) for (let unit = start; unit < end; unit++) holders.set(unit, at);
  const kept: Token[] = [];
  let blanked = "";
  for (const { start, end, token } of mentions) {
    const at = holders.get(start) ?? 0;
    const holder = tokens[at];
    if (start < blanked.length || !holder || holder.kind === "quoted" || holder.kind === "path") continue;
    // A board called "local" or "gateway" is meant only in "on gateway" and "gateway:".
    const everyday = holder.end >= end && (holder.kind === "word" || holder.kind === "plain");
    const pointed =
      has(tokens[at - 1], "in") ||
      has(tokens[at - 1], "on") ||
      has(tokens[at - 1], "board") ||
      /^\s*(?:[:：上的和]|board)/.test(text.slice(end, end + 8)) ||
      (has(holder, "board") && !/^(?:the|this|my)$/.test(tokens[at - 1]?.key ?? "")) ||
      /^(?:reboot|both)$/.test(tokens[at - 1]?.key ?? "") ||
      (hasAny(tokens[at - 1], ["and", "then"]) && kept.at(-1)?.kind === "board");
    if (token.kind === "board" && everyday && holder.kind === "word" && !pointed) continue;
    // A place called "log" leaves "kernel log" alone.
    if (token.kind === "path" && holder.start < start && holder.end >= end) continue;
    kept.push({ start, end, key: text.slice(start, end), ...token });
    blanked += request.slice(blanked.length, start) + "\ufffc".repeat(end - start);
  }
  if (kept.length === 0) return tokens;
  const rest = tokenize(blanked + request.slice(blanked.length)).filter(({ key }) => key !== "\ufffc");
  // The "on" of "on evk-2" switches nothing on.
  return [...rest, ...kept]
    .sort((a, b) => a.start - b.start)
    .map((token, at, all) =>
      token.key === "on" && all[at + (/^(?:both|the)$/.test(all[at + 1]?.key ?? "") ? 2 : 1)]?.kind === "board"
        ? { ...token, terms: ["in"] }
        : token,
    );
}
