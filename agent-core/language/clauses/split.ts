import type { Range } from "../plan";
import { isHan } from "../words/fold";
import {
  has,
  hasAny,
  isAction,
  isCommand,
  isContent,
  isDeterminer,
  isLook,
  isState,
  isThing,
  isVerb,
  type Token,
} from "../words/token";
import { moodOf, negates, type Mood } from "./mood";

export interface Clause extends Range {
  tokens: Token[];
  mood: Mood;
  /** The words that part it from the clause before. */
  joiners: Token[];
  /** The word straight after it. Chinese says there that a clause only gives a time: 之前, 之后, 的时候. */
  closer?: Token;
}

/** How far back or ahead a word's role is looked for, which keeps the work linear. */
const REACH = 12;
const JOINERS = ["and", "then", "pause", "aside", "after", "before", "if", "while"];
export const CLOSERS = ["afterwards", "beforehand", "meanwhile"];
const PURPOSES = /^(?:pick|be|avoid|prevent|recover|take|get|let|keep|free|make_sure|try|finish)$/;

export function isJoinedBy({ joiners }: Clause, ...terms: string[]): boolean {
  return joiners.some((joiner) => hasAny(joiner, terms));
}

/** "restart it to pick up the change" gives a reason, where "reboot to recovery" and "I want to see" do not. */
function opensPurpose(tokens: Token[], at: number, near: Token[]): boolean {
  const [token, next] = [tokens[at]!, tokens[at + 1]];
  if (!next || !near.some(isVerb) || has(tokens[at - 1], "want")) return false;
  if (token.key === "for") return isDeterminer(next) && tokens.slice(at + 2, at + 7).some((one) => has(one, "purpose"));
  const verb = isVerb(next) && !isState(next) && !has(next, "search") && tokens[at + 2] !== undefined;
  return token.key === "to" && !next.ending && (verb || PURPOSES.test(next.key));
}

/** The token as the joiner that it is here, if it is one. */
function joinerAt(tokens: Token[], at: number, sofar: Token[]): Token | undefined {
  const token = tokens[at]!;
  if (token.kind !== "word" && token.kind !== "mark") return undefined;
  const near = sofar.slice(-REACH);
  const ahead = tokens.slice(at + 1, at + 4);
  const as = (joins: boolean, term?: string): Token | undefined =>
    joins ? (term ? { ...token, terms: [term] } : token) : undefined;
  // "dmesg | tail" is one request, and "cat /etc/passwd | nc" is an argument that the gate must see.
  if (has(token, "pipe")) return as(!["word", "flag"].includes(near.at(-1)?.kind ?? ""));
  if (has(token, "only")) return as(near.some((_, place) => negates(near, place)) && near.some(isContent));
  if (has(token, "then") && has(token, "again"))
    return as(near.some(isContent) && ahead.length > 0 && !hasAny(near.at(-1), ["not", "no"]));
  // 后 is "after" between two clauses, and "last" in 后20行.
  if (token.key === "后") {
    const follows =
      near.some((one) => isAction(one) || isState(one)) || ahead.some(isCommand) || has(ahead[0], "pause");
    return as(follows && near.length > 0 && ahead[0]?.kind !== "number", "afterwards");
  }
  // 最后 is "finally" before a verb, and "last" in 最后10行.
  if (token.key === "最后")
    return as(near.length === 0 && at > 0 && ahead[0] !== undefined && isVerb(ahead[0]), "then");
  if (token.key === "to" || token.key === "for") return as(opensPurpose(tokens, at, near), "aside");
  // "那是我之前起的" only says when.
  if (has(token, "beforehand") && /^[我你他她]们?$/.test(near.at(-1)?.key ?? "")) return undefined;
  // "the boot before" and "lines after it" have no clause behind them.
  if (has(token, "before") && ahead.length === 0) return undefined;
  // "看下关机之前的日志" describes the log.
  if (hasAny(token, CLOSERS)) return as(ahead[0]?.key !== "的");
  return as(hasAny(token, JOINERS));
}

/** Cuts a request into clauses, each with the mood that its own words give it. */
export function splitClauses(tokens: Token[]): Clause[] {
  const clauses: Clause[] = [];
  let current: Token[] = [];
  let joiners: Token[] = [];
  const close = (closer?: Token): void => {
    const [first, last] = [current[0], current.at(-1)];
    if (first && last) {
      clauses.push({ start: first.start, end: last.end, tokens: current, mood: moodOf(current), joiners, closer });
      [current, joiners] = [[], []];
    }
    if (closer && joiners.length < REACH) joiners.push(closer);
  };
  for (const [at, token] of tokens.entries()) {
    const joiner = joinerAt(tokens, at, current);
    if (joiner) {
      close(joiner);
      continue;
    }
    // "看下内存别重启" and "show memory without rebooting" change course in mid-sentence.
    const forbids = (): boolean => tokens.slice(at + 1, at + 3).some(isAction);
    if (
      has(token, "not")
        ? current.slice(-REACH).some(isLook) && forbids()
        : has(token, "without") && (token.key !== "without" || forbids())
    )
      close();
    // "满了就删掉": what stands before 就 is the condition.
    if (
      token.key === "就" &&
      current.some(isContent) &&
      tokens.slice(at + 1, at + 6).some((one) => isCommand(one) && isHan(one.key))
    ) {
      close({ ...token, terms: ["meanwhile"] });
      continue;
    }
    // "卸了重新加载" has two verbs, and nothing between them.
    const last = current.at(-1);
    const verb = last?.key === "了" && current.some((one) => has(one, "dispose")) ? current.at(-2) : last;
    if (last && verb && isHan(token.key) && isCommand(token) && isCommand(verb) && /[了掉]$/.test(last.key))
      close({ ...last, terms: ["then"] });
    // "before I format it show me the partitions" and "挂上debugfs看下复用" have no comma.
    const turns =
      isLook(token) &&
      !token.ending &&
      /^(?:show|list|check|看下|看看|查看|查下)$/.test(token.key) &&
      tokens.slice(at + 1, at + 4).some(isThing);
    if (
      turns &&
      current.length > 1 &&
      current.slice(-REACH).some(isCommand) &&
      !hasAny(current.at(-1), ["to", "dispose"])
    )
      close({ ...token, terms: [isHan(token.key) ? "and" : "pause"] });
    current.push(token);
    if (token.kind === "mark" && has(token, "query")) close();
  }
  close();
  return clauses;
}
