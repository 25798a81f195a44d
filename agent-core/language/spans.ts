import { t } from "../locale";
import type { Clause } from "./clauses/split";
import type { Span } from "./plan";
import type { Ranking } from "./ranking/rank";
import { rangeOf, type Token } from "./words/token";

/** What each word did, as the best rule of its clause saw it. */
export function spansOf(tokens: Token[], clauses: Clause[], rankings: Ranking[]): Span[] {
  const roles = new Map<number, Pick<Span, "role" | "note">>();
  for (const { joiner, mood, tokens } of clauses) {
    if (joiner) roles.set(joiner.start, { role: "joiner" });
    if (mood === "negated") for (const { start } of tokens) roles.set(start, { role: "negation" });
  }
  for (const { scores } of rankings) {
    for (const { kind, points, words } of scores[0]?.parts ?? []) {
      if (points > 0 && kind !== "argument") for (const { start } of words) roles.set(start, { role: "keyword" });
    }
    for (const { name, tokens } of scores[0]?.args ?? []) {
      for (const { start, end } of tokens) if (end > start) roles.set(start, { role: "argument", note: name });
    }
  }
  return tokens.map((token) => {
    const role = token.kind === "board" ? { role: "board" as const } : (roles.get(token.start) ?? { role: "ignored" });
    const spelling = token.corrected && role.role === "keyword" ? { note: t("Read as “{0}”", token.corrected) } : {};
    return { ...rangeOf(token), ...role, ...spelling };
  });
}
