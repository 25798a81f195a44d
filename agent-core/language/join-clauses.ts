import { isJoinedBy, type Clause } from "./clauses/split";
import type { Ranking } from "./ranking/rank";
import { missingOf } from "./values/arguments";
import { isHan } from "./words/fold";
import { has, hasAny, isCommand, isLook, isOf, isThing, isValue, isVerb, type Token } from "./words/token";

/** The most tokens that a clause borrows or is joined to, which keeps the work linear. */
export const LONGEST_LOAN = 24;

/** Ranks a clause, with any words that others lend it. */
export type Ranker = (clause: Clause, lent?: Token[]) => Ranking;

/** One rule wins, and has all the arguments that it needs. */
export function isSettled({ leaders: [leader, runnerUp] }: Ranking): boolean {
  return leader !== undefined && !runnerUp && missingOf(leader.owner, leader.args).length === 0;
}

export function join(first: Clause, second: Clause): Clause {
  const mood = first.mood === "topic" && second.mood !== "remark" ? second.mood : first.mood;
  return { ...first, end: second.end, closer: second.closer, tokens: [...first.tokens, ...second.tokens], mood };
}

function completes(before: Clause, clause: Clause, ranked: Ranker): boolean {
  const alone = ranked(clause);
  const narrows = alone.utterance.filters.length > 0 || clause.tokens.some((token) => has(token, "only"));
  const hasVerb = clause.tokens.some(isVerb);
  if (!narrows && (isJoinedBy(clause, "then") || (hasVerb && isJoinedBy(clause, "and")))) return false;
  const [[first], [second], [whole]] = [ranked(before).leaders, alone.leaders, ranked(join(before, clause)).leaders];
  // "show the difference between a process and a thread" is no list of steps.
  if (!whole) return !first && [...before.tokens, ...clause.tokens].some((token) => isOf(token, "off-topic"));
  const isOwn = ({ start }: Token): boolean => start >= clause.start;
  const isExplained = !whole.unexplained.some((token) => isOwn(token) && token.kind !== "plain" && !isLook(token));
  const adds =
    whole.rule === first?.rule &&
    whole.used.length > first.used.length &&
    first.used.every((token) => whole.used.includes(token));
  // In "kernel log, routes" the second is no text to look for in the first.
  const isSought = whole.filters.some(({ sure, subject }) => !sure && isOwn(subject[0]!) && isThing(subject[0]!));
  if (isSought && !narrows && isSettled(alone)) return false;
  if (
    isExplained &&
    adds &&
    !isJoinedBy(clause, "and", "then") &&
    !(hasVerb && isSettled(alone) && second!.args.some(({ fit }) => fit >= 2))
  )
    return true;
  if (!isExplained || (hasVerb && !narrows)) return false;
  if (first && second && second.rule !== whole.rule && isSettled(alone) && !narrows) return false;
  // In "pwmchip1 channel 0, period 50000" only the whole has a use for the chip.
  if (first?.unexplained.some(isValue) && whole.rule === second?.rule && whole.unexplained.length === 0) return true;
  if (!first) return !second || narrows || whole.used.length > second.used.length;
  // "dmesg, only the errors" is for another rule than "dmesg".
  const mayDiffer =
    whole.owner.rule.risk === "read" &&
    first.owner.rule.risk === "read" &&
    !isJoinedBy(clause, "then") &&
    first.args.every(({ name }) => whole.args.some((one) => one.name === name));
  if (narrows)
    return (
      (whole.rule === first.rule || mayDiffer) &&
      !whole.unexplained.some((token) => !isOwn(token) && !first.unexplained.includes(token))
    );
  return (
    whole.rule === first.rule &&
    whole.used.length > first.used.length &&
    !(isJoinedBy(clause, "and") && isSettled(ranked(before)))
  );
}

/** "reboot and stop in U-Boot" is one thing, which one keyword holds whole. */
function isOneOrder(before: Clause, clause: Clause, ranked: Ranker): boolean {
  if (
    before.mood !== "order" ||
    clause.mood !== "order" ||
    before.tokens.some(isValue) ||
    ranked(before).leaders[0]?.args.length
  )
    return false;
  const {
    leaders: [whole],
  } = ranked(join(before, clause));
  const isKeyed = (token: Token | undefined): boolean => token?.terms.some((term) => whole!.keyed.has(term)) ?? false;
  return (
    whole?.unexplained.length === 0 &&
    whole.args.length === 0 &&
    Boolean(whole.owner.rule.reboots ?? whole.owner.rule.stopsInUBoot) &&
    whole.rule !== ranked(before).leaders[0]?.rule &&
    isKeyed(ranked(before).utterance.verb)
  );
}

/** "enable core dumps, store them in /data" and "can0起来，波特率250000": the second part only gives an argument. */
function givesArgument(before: Clause, clause: Clause, ranked: Ranker): boolean {
  if (isJoinedBy(clause, "then") || ranked(clause).leaders.length > 0) return false;
  const joined = ranked(join(before, clause));
  const [[first], [whole]] = [ranked(before).leaders, joined.leaders];
  return (
    isSettled(joined) &&
    whole!.unexplained.length === 0 &&
    (whole!.rule === first?.rule || !clause.tokens.some(isCommand)) &&
    (first?.used ?? []).every((token) => whole!.used.includes(token)) &&
    whole!.used.some((token) => clause.tokens.includes(token) && isValue(token)) &&
    !(isJoinedBy(clause, "and") && clause.tokens.every(isValue))
  );
}

/** "the UUID and label of sda1", "is HDMI plugged in, and at what resolution": one read answers both. */
function asksMore(before: Clause, clause: Clause, ranked: Ranker): boolean {
  const [first] = ranked(before).leaders;
  if (first?.owner.rule.risk !== "read" || isJoinedBy(clause, "then") || clause.tokens.some(isValue)) return false;
  const [[second], [whole]] = [ranked(clause).leaders, ranked(join(before, clause)).leaders];
  const isCovered = (token: Token): boolean => token.terms.some((term) => first.owner.keywordTerms.has(term));
  return (
    whole?.rule === first.rule &&
    clause.tokens.filter(isThing).every(isCovered) &&
    !whole.unexplained.some((token) => clause.tokens.includes(token) && !isLook(token)) &&
    (first.args.length > 0 || second?.rule === first.rule || before.mood === "question")
  );
}

/** "bus 0, chip 0x20, write 0xff to register 2": no part is a step, and each gives an argument of the whole. */
function isOneList(clauses: Clause[], ranked: Ranker): boolean {
  if (clauses.length < 3 || clauses.length > 5 || clauses.filter(({ tokens }) => tokens.some(isVerb)).length > 1)
    return false;
  if (clauses.slice(1).some((one, at) => isJoinedBy(one, "then") || one.start < clauses[at]!.end)) return false;
  const whole = ranked(clauses.reduce(join));
  const used = whole.leaders[0]?.used ?? [];
  return (
    isSettled(whole) &&
    whole.leaders[0]!.unexplained.length === 0 &&
    clauses.every(({ tokens }, at) => tokens.some((token) => used.includes(token) || (at === 0 && isVerb(token))))
  );
}

/** "dmesg, last 25 lines", "is it high or low, gpio 4": a piece that only completes its neighbour is part of it. */
export function joinFragments(clauses: Clause[], ranked: Ranker): Clause[] {
  if (isOneList(clauses, ranked)) return [clauses.reduce(join)];
  const result: Clause[] = [];
  for (const clause of clauses) {
    const before = result.at(-1);
    // In "…and blorp it", the unknown word is a verb.
    const isOrder = isJoinedBy(clause, "and") && clause.tokens.length === 2 && has(clause.tokens[1], "it");
    // In "upload a, b and c" the second is no place for the first.
    const isListed = clause.tokens.every(({ kind }) => kind === "path") && before?.tokens.at(-1)?.kind === "path";
    const near = before && before.tokens.length < LONGEST_LOAN && before.end <= clause.start && !isOrder && !isListed;
    const orders = clause.tokens.some((token) => isCommand(token) && !token.ending) && !has(clause.tokens[0], "only");
    const tests = orders ? [isOneOrder, givesArgument] : [completes, givesArgument, asksMore];
    if (near && tests.some((joins) => joins(before, clause, ranked))) result[result.length - 1] = join(before, clause);
    else result.push(clause);
  }
  return result;
}

/** "cpu mem disk", "负载 温度": things in a row with only spaces between, which no one rule explains. */
export function splitRow(clause: Clause, ranked: Ranker): Clause[] {
  const things = clause.tokens.filter((token) => isThing(token) && !has(token, "board"));
  if (things.length < (things.some(({ key }) => isHan(key)) ? 2 : 3) || things.length > LONGEST_LOAN) return [clause];
  const simple = (token: Token): boolean =>
    things.includes(token) ||
    isLook(token) ||
    isOf(token, "quality") ||
    hasAny(token, ["briefly", "please"]) ||
    token.key === "都";
  if (!["look", "topic"].includes(clause.mood) || !clause.tokens.every(simple)) return [clause];
  const spare = ranked(clause).scores.map(({ unexplained }) => unexplained.filter(isThing).length);
  if (spare.length === 0 || 2 * Math.min(...spare) < things.length) return [clause];
  const row: Clause[] = [];
  for (const token of clause.tokens) {
    const last = row.at(-1);
    if (
      last &&
      (last.end === token.start || !things.includes(token) || !last.tokens.some((one) => things.includes(one)))
    )
      row[row.length - 1] = { ...last, end: token.end, tokens: [...last.tokens, token] };
    else row.push({ ...clause, start: token.start, end: token.end, tokens: [token] });
  }
  return row.every((one) => ranked(one).leaders.length > 0) ? row : [clause];
}
