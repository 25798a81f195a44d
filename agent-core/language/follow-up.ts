import type { RuleCall } from "../model/rule-call";
import { any } from "./clauses/mood";
import type { RuleIndex } from "./ranking/rule-index";
import { findArguments } from "./values/arguments";
import { nameShape, pathShape } from "./words/shapes";
import { has, hasAny, isContent, type Token } from "./words/token";
import { sourceTerms } from "./words/vocabulary/names";
import { isBoard } from "./words/wording";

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

const DOUBTS = [
  "not",
  "no",
  "cancel",
  "doubt",
  "suppose",
  "if",
  "while",
  "after",
  "later",
  "be",
  "subject",
  "past",
  "done",
];

/** "again", "same on evk-2", "what about eth1": the last steps once more, perhaps with other arguments. */
export function repeat(tokens: Token[], previous: RuleCall[], index: RuleIndex): RuleCall[] | undefined {
  const last = previous.at(-1);
  const owner = last && index.byId.get(last.rule);
  if (!owner || !previous.every(({ rule }) => index.byId.has(rule)) || any(tokens, ...DOUBTS)) return undefined;
  const onBoard = tokens.some(isBoard) && any(tokens, "in", "on", "and", "about", "then");
  if (!onBoard && !any(tokens, "again", "about")) return undefined;
  const content = tokens.filter((token) => isContent(token) && !token.placed && !hasAny(token, ["run", "board", "on"]));
  const reads = previous.every(({ rule }) => index.byId.get(rule)!.rule.risk === "read");
  // "again?" wonders that a change is needed, and does not order it.
  if (!reads && any(tokens, "query") && !any(tokens, "please", "about")) return undefined;
  if (content.length === 0 || (reads && content.every((token) => has(token, "show"))))
    return onBoard || any(tokens, "again") ? previous : undefined;
  const found = findArguments(owner, tokens, []);
  const used = new Set(found.flatMap((one) => (one.fit >= 1 ? one.tokens : [])));
  const markers = Object.values(owner.words.markers).flat();
  if (
    used.size === 0 ||
    !content.every((token) => (used.has(token) && token.kind !== "word") || hasAny(token, markers))
  )
    return undefined;
  const args = { ...last.args, ...Object.fromEntries(found.map(({ name, value }) => [name, value])) };
  return [{ rule: last.rule, args, ...(last.board !== undefined && { board: last.board }) }];
}
