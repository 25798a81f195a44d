import { has, hasAny, isCommand, isDeterminer, type Token } from "./token";

function isSource(tokens: Token[], at: number): boolean {
  const isTo = ({ key }: Token): boolean => /^(?:in|time_)?to$|[到给]$/.test(key);
  const lead = tokens.slice(0, at).findLast((one) => !isDeterminer(one));
  const goal = tokens.slice(at + 1, at + 6);
  const moves = tokens.some((one) => hasAny(one, ["copy", "sync", "load"]) || /^(?:write|写)/.test(one.key));
  if (/^(?:from|用|从)$/.test(lead?.key ?? "")) return tokens.some(isCommand);
  return moves && goal.some(isTo) && goal.some((one) => has(one, "board")) && !tokens.slice(0, at).some(isTo);
}

/** Words that name one thing in one place, and another elsewhere. */
export function settleNoun(tokens: Token[], at: number): void {
  const token = tokens[at]!;
  // "bit 3" is a part of a register, where "a bit" says nothing.
  if (token.key === "bit" && tokens[at + 1]?.kind === "number" && tokens[at - 1]?.kind !== "number") {
    token.terms = ["bitfield"];
    tokens[at + 1] = { ...tokens[at + 1]!, kind: "word", terms: ["bitfield"], number: undefined };
  }
  // The RTC as the source of the time is not the RTC that is set.
  if (has(token, "rtc") && token.kind === "word" && isSource(tokens, at)) token.terms = ["rtcsource"];
  // Beside scl, sda is a pin and no disk.
  if (token.key === "sda" && tokens.some(({ key }) => key === "scl"))
    tokens[at] = { ...token, kind: "word", terms: ["sda"], source: undefined };
  // "scl 9 and sda 8" names the pins of one bus.
  if (token.key === "and" && [at - 2, at + 1].every((near) => /^(?:scl|sda)$/.test(tokens[near]?.key ?? "")))
    token.terms = ["please"];
  if (token.key === "top" && /^(?:on|at|the)$/.test(tokens[at - 1]?.key ?? "")) token.terms = ["largest"];
  // In "top 5 processes" it ranks, and is not the program.
  if (token.key === "top" && tokens.slice(at + 1, at + 3).some((one) => has(one, "process") && one.ending === "s"))
    token.terms = ["largest"];
  if (token.key === "unit" && [at - 1, at + 1].some((near) => tokens[near]?.kind === "name" && !tokens[near].number))
    token.terms = ["service"];
}
