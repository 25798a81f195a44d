import { findArguments } from "./values/arguments";
import type { RuleCall } from "../model/rule-call";
import type { RuleIndex } from "./ranking/rule-index";
import { nameShape, pathShape } from "./words/shapes";
import { has, isContent, type Token } from "./words/token";
import { sourceTerms } from "./words/vocabulary/names";

/** The arguments of the last step, as tokens that "it" can stand for. They have no place in this request. */
export function recall(previous: RuleCall[], index: RuleIndex): Token[] {
  const step = previous.findLast(({ args }) => Object.keys(args).length > 0);
  const owner = step && index.byId.get(step.rule);
  if (!owner) return [];
  return Object.entries(step.args).flatMap(([name, value]): Token[] => {
    const argument = owner.rule.args[name];
    const token = { start: 0, end: 0, key: value, value };
    if (argument?.type === "path") return [{ ...token, ...pathShape(value) }];
    if (argument?.type === "integer") {
      return argument.default === undefined && !argument.optional
        ? [{ ...token, kind: "name", number: value, terms: owner.words.markers[name] ?? [] }]
        : [];
    }
    if (argument?.type !== "name") return [];
    const { source } = argument;
    return [{ ...token, ...(source ? { kind: "name", source, terms: sourceTerms[source] ?? [] } : nameShape(value)) }];
  });
}

/** "again", "same on evk-2", "what about eth1": the last steps once more, perhaps with other arguments. */
export function repeat(tokens: Token[], previous: RuleCall[], index: RuleIndex): RuleCall[] | undefined {
  const last = previous.at(-1);
  const owner = last && index.byId.get(last.rule);
  if (!owner || !previous.every(({ rule }) => index.byId.has(rule))) return undefined;
  if (
    tokens.some((token) =>
      ["not", "no", "cancel", "doubt", "suppose", "if", "later", "be"].some((term) => has(token, term)),
    )
  )
    return undefined;
  if (
    !tokens.some((token) => has(token, "again") || has(token, "about") || (token.kind === "board" && tokens.length > 1))
  )
    return undefined;
  const content = tokens.filter(
    (token) => isContent(token) && !has(token, "run") && !has(token, "board") && !has(token, "try"),
  );
  const looks =
    content.every((token) => has(token, "show")) &&
    previous.every(({ rule }) => index.byId.get(rule)?.rule.risk === "read");
  if (content.length === 0 || looks) {
    return tokens.some((token) => has(token, "again") || token.kind === "board") ? previous : undefined;
  }
  const found = findArguments(owner, tokens);
  const used = new Set(found.flatMap((one) => one.tokens));
  const markers = Object.values(owner.words.markers).flat();
  if (
    found.length === 0 ||
    !content.every((token) => (used.has(token) && token.kind !== "word") || markers.some((term) => has(token, term)))
  )
    return undefined;
  return [{ ...last, args: { ...last.args, ...Object.fromEntries(found.map(({ name, value }) => [name, value])) } }];
}
