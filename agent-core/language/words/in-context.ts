import { classOf } from "./lexicon";
import { settleDirection, settleGrammar } from "./settle-grammar";
import { settleArgument, settleMention } from "./settle-name";
import { settleNoun } from "./settle-noun";
import { settleOrder, settleTask } from "./settle-order";
import { settlePath } from "./settle-path";
import { settleVerb } from "./settle-verb";
import { has, hasAny, isAction, isContent, type Token } from "./token";

const THEN = { kind: "mark", key: "然后", terms: ["then"] } satisfies Partial<Token>;

/** "1. stop it 2. reboot": the numbers of a list only put its steps in order. */
function withListNumbers(tokens: Token[]): Token[] {
  let due = 1;
  return tokens.map((token, at) => {
    const next = tokens[at + 1];
    if (token.key === "step" && next?.key === `${due}`) return { ...token, kind: "mark", terms: ["then"] };
    const isNamed = tokens[at - 1]?.key === "step";
    if (
      (due === 1 && at > 0 && !isNamed) ||
      token.key !== `${due}` ||
      next?.start !== token.end ||
      !/^[.):、]$/.test(next.key)
    )
      return token;
    if (at + 2 >= tokens.length) return token;
    due++;
    return { ...token, kind: "mark", terms: ["then"] };
  });
}

/** In "连上wifi，连上后ping" and "压测，结束后读温度" the middle only says "then". */
function withoutEchoes(tokens: Token[]): Token[] {
  return tokens.map((token, at) => {
    const after = /^(?:完|好)$/.test(tokens[at + 1]?.key ?? "") ? at + 2 : at + 1;
    const goesOn = [at + 1, after].some((near) => tokens[near]?.key === "后" || has(tokens[near], "afterwards"));
    if (at < 2 || !has(tokens[at - 1], "pause") || !goesOn) return token;
    const repeats = (earlier: Token): boolean => isAction(earlier) && hasAny(earlier, token.terms);
    const isEcho =
      /^(?:结束|醒来|起来|成功|搞定|弄|做|搞)$/.test(token.key) || tokens.slice(Math.max(0, at - 24), at).some(repeats);
    if (!isEcho) return token;
    for (const next of tokens.slice(at + 1, after + 1))
      if (/^[完好后]$/.test(next.key) || has(next, "afterwards")) Object.assign(next, THEN);
    return { ...token, ...THEN };
  });
}

/** In "change the MTU from 1500 to 9000", the first value only says how things stand. */
function withoutOldValues(tokens: Token[]): Token[] {
  const sets = tokens.some((token) => hasAny(token, ["set", "switch"])) && !tokens.some((one) => has(one, "route"));
  const isOld = (at: number): boolean => {
    const [from, old, to, wanted] = tokens.slice(at - 1, at + 3);
    const isTo = has(to, "to") || (has(to, "set") && /[到成为]$/.test(to!.key));
    return (
      at > 0 &&
      has(from, "from") &&
      isTo &&
      wanted !== undefined &&
      isContent(wanted) &&
      old!.kind !== "path" &&
      old!.source !== "devices"
    );
  };
  return tokens.map((token, at) =>
    sets && (isOld(at) || isOld(at + 1))
      ? { ...token, kind: "word", terms: ["via"], number: undefined, unit: undefined, source: undefined }
      : token,
  );
}

/** "turn it on" switches, where "on the board" only places. */
function isPlace(next: Token | undefined): boolean {
  if (!next || next.kind === "mark") return false;
  return (
    next.kind !== "word" ||
    /^(?:the|my|this|that|an?|our|each|it)$/.test(next.key) ||
    next.terms.some((term) => classOf(term) !== "grammar")
  );
}

/** Each sees the token as those before it have left it. */
const SETTLERS = [
  settleNoun,
  settlePath,
  settleOrder,
  settleTask,
  settleArgument,
  settleGrammar,
  settleVerb,
  settleDirection,
];

/** Settles the words whose meaning depends on their neighbours. */
export function inContext(tokens: Token[]): Token[] {
  for (const [at, token] of tokens.entries()) {
    if (settleMention(tokens, at)) continue;
    for (const settle of SETTLERS) settle(tokens, at);
    if (token.key === "on" && isPlace(tokens[at + 1])) token.terms = ["in"];
  }
  return withoutOldValues(withoutEchoes(withListNumbers(tokens)));
}
