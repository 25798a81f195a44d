import { any, pointerIn } from "./clauses/mood";
import { asks } from "./clauses/relate";
import { isJoinedBy, type Clause } from "./clauses/split";
import { dropFragments } from "./fragments";
import { isSettled, join, joinFragments, LONGEST_LOAN, splitRow, type Ranker } from "./join-clauses";
import { rank, type Ranking } from "./ranking/rank";
import type { RuleIndex } from "./ranking/rule-index";
import { IMPLIED_SET, toUtterance } from "./ranking/utterance";
import type { Reading } from "./reading";
import { demands } from "./restrictions";
import type { Found } from "./values/arguments";
import { fold, isHan } from "./words/fold";
import { has, isAction, isContent, isOf, isState, isThing, isValue, isVerb, type Token } from "./words/token";

/** How many clauses away a clause looks for words that it lacks. */
const NEIGHBOURS = 4;

/** After "upload out/app to /tmp", the file on the board is /tmp/app. */
function withUploadedFile(tokens: Token[]): Token[] {
  const [source, target, further] = tokens.filter(({ kind }) => kind === "path");
  if (!any(tokens, "upload") || further || !has(source, "file") || !has(target, "folder")) return tokens;
  const value = `${target!.value.replace(/\/$/, "")}/${source!.value.split(/[/\\]/).at(-1)}`;
  return tokens.map((token) =>
    token === target ? { ...token, key: fold(value), value, terms: source!.terms } : token,
  );
}

/** What a clause is about, without what it does. */
function topic({ tokens }: Clause): Token[] {
  const about = withUploadedFile(tokens).filter(
    (token) => (isContent(token) || has(token, "to")) && !isOf(token, "look") && !token.placed && token.kind !== "flag",
  );
  // 传到 and 复制到 hold the "to" that tells where a file went.
  const bare = about.map((token) =>
    isAction(token) && token.key.endsWith("到") ? { ...token, terms: ["to"] } : token,
  );
  return bare.filter((token) => !isState(token) && (!isAction(token) || token.source)).slice(0, LONGEST_LOAN);
}

/** In "stop bluetooth and disable it", a word that has named a service is lent as that name, and not as the radio. */
function asNamedIn({ leaders: [leader] }: Ranking, token: Token): Token {
  const isServiceName = token.source === "services" && leader?.args.some(({ tokens }) => tokens.includes(token));
  return isServiceName && isThing(token) ? { ...token, kind: "name", terms: [] } : token;
}

function hasVerb({ tokens }: Clause): boolean {
  return tokens.some(isVerb) || any(tokens, "ask", "be");
}

const isName = (token: Token): boolean => isValue(token) || token.source !== undefined;

/** "stop nginx and webui", "把nginx和webui停掉", "md5 /a and /b": what to do is said once. */
function withSharedVerb(
  clause: Clause,
  { earlier, later }: Neighbourhood,
  alone: Ranking,
  ranked: Ranker,
): Ranking | undefined {
  const content = alone.utterance.content.filter((token) => !has(token, "show") && !token.placed);
  const named = (token: Token): boolean => isName(token) || token.kind === "plain";
  // A clause that wants something of its own shares no verb.
  if (any(clause.tokens, "want") || demands(clause) || clause.tokens[0]!.key === "再") return undefined;
  if (alone.utterance.pointer ?? alone.utterance.opener) return undefined;
  if (!content.some(named) || !content.every((token) => named(token) || isThing(token) || isState(token)))
    return undefined;
  const says = ({ tokens }: Clause): boolean =>
    tokens.some((token) => isContent(token) && !named(token) && !has(token, "show"));
  // Chinese says it after the last of a list, and English before the first.
  const listEnd = later.findIndex((one) => !isJoinedBy(one, "and") || !isValue(one.tokens[0]!) || says(one));
  const last = later[listEnd];
  const behind =
    last && isJoinedBy(last, "and") && isName(last.tokens[0]!) && last.tokens.some(({ key }) => isHan(key))
      ? last
      : undefined;
  const inShell = clause.joiners.some(({ key }) => key === "&&" || key === ";");
  const ahead =
    hasVerb(clause) || inShell
      ? undefined
      : earlier.find((one) => hasVerb(one) || (says(one) && content.every(isValue)));
  const lender = behind ?? ahead;
  if (
    !lender ||
    (!behind &&
      !isJoinedBy(clause, "and", "then") &&
      lender.mood === "order" &&
      content.some(({ kind }) => kind === "plain"))
  )
    return undefined;
  // The number of "the last 20 lines" is shared, and that of "pin 5" is not.
  const isShared = (token: Token): boolean =>
    (!isValue(token) && !(isState(token) && content.some(isState))) ||
    (token.kind === "number" && !content.some(({ number }) => number));
  // "rename a to b and c to d" has a "to" of its own.
  const isRepeated = (token: Token): boolean => has(token, "to") && any(clause.tokens, "to");
  const said = lender.tokens.filter((token) => isShared(token) && token.kind !== "board" && !isRepeated(token));
  const shared = ranked({
    ...clause,
    mood: lender.mood,
    tokens: behind ? [...clause.tokens, ...said] : [...said, ...clause.tokens],
  });
  const [leader] = shared.leaders;
  if (
    !leader?.args.some(({ tokens }) => clause.tokens.includes(tokens[0]!)) ||
    !isSettled(shared) ||
    leader.unexplained.length > 0
  )
    return undefined;
  // "ping 10.0.0.1" is no name of a network.
  if (leader.args.some(({ tokens }) => tokens.length > 1 && clause.tokens.includes(tokens[0]!) && isThing(tokens[0]!)))
    return undefined;
  // In "hotspot Lab, channel 6" the number is a further setting, and no second name.
  const isNumber = ({ tokens }: Found): boolean => tokens[0]!.kind === "number";
  const lenders = ranked(lender).leaders[0]?.args ?? [];
  const differs = (own: Found): boolean =>
    lenders.some((one) => one.name === own.name && isNumber(one) !== isNumber(own));
  if (!isJoinedBy(clause, "and", "then") && leader.args.some(differs)) return undefined;
  // "set the DNS to a and b": a second step would only undo the first.
  if (leader.keyed.has("set") && Object.keys(leader.owner.rule.args).length === 1) return undefined;
  // A clause that is no step itself lends no change.
  if (leader.owner.rule.risk !== "read" && ranked(lender).leaders.length === 0) return undefined;
  return lender.mood === "order" || !isSettled(alone) || content.every(named) ? shared : undefined;
}

/** The first loan that settles a clause, to which the clause adds something of its own. */
function withLoan(clause: Clause, loans: Token[][], alone: Ranking, ranked: Ranker): Ranking {
  let best: Ranking | undefined;
  for (const lent of loans.filter((tokens) => tokens.length > 0)) {
    const ranking = ranked(clause, lent);
    const [leader] = ranking.leaders;
    if (leader?.rule === alone.leaders[0]?.rule && !leader?.args.some(({ tokens }) => tokens[0]!.borrowed))
      best ??= ranking;
    if (!leader || leader.unexplained.some((token) => isThing(token) && !has(token, "board"))) continue;
    const own = leader.utterance.content.some(
      (token) => leader.used.includes(token) || token.terms.some((term) => leader.keyed.has(term)),
    );
    const borrows = leader.args.some(({ tokens }) => tokens[0]!.borrowed);
    if (own && isSettled(ranking) && (borrows || !isSettled(alone))) return ranking;
    if (own && alone.leaders.length === 0) best = ranking;
  }
  return best ?? alone;
}

interface Neighbourhood {
  /** Nearest first. */
  earlier: Clause[];
  later: Clause[];
  /** The topics of remarks and prohibitions. */
  background: Token[];
  recalled: Token[];
}

function readClause(clause: Clause, around: Neighbourhood, ranked: Ranker): Reading {
  const { earlier, later, background, recalled } = around;
  const alone = ranked(clause);
  const read = (ranking: Ranking, antecedents: Token[] = []): Reading => ({ ...ranking, clause, antecedents });
  if (earlier.length + later.length + background.length + recalled.length === 0) return read(alone);
  const shared = withSharedVerb(clause, around, alone, ranked);
  if (shared) return read(shared);
  const { content, pointer } = alone.utterance;
  // So does "gateway 10.0.0.1" among other settings.
  const amongOrders = [earlier[0], later[0]].some(
    (one) => one && (one.mood === "order" || (one.mood === "topic" && any(one.tokens, "to"))),
  );
  if (
    clause.mood === "topic" &&
    amongOrders &&
    content.some(isThing) &&
    content.some(({ kind, source }) => kind === "number" || source === "hosts")
  ) {
    const setting = ranked(clause, [IMPLIED_SET]);
    if (isSettled(setting) && setting.leaders[0]!.keyed.has("set")) return read(setting);
  }
  const valueless = !content.some((token) => isValue(token) && !token.placed);
  const objectless =
    valueless && !content.some(isThing) && !clause.tokens.some(({ kind, placed }) => kind === "board" || placed);
  // After another order, a bare "reboot" stands for itself. After "nginx hangs", a bare "restart" does not.
  const leans =
    objectless &&
    (background.length > 0 || (earlier[0] !== undefined && (earlier[0].mood !== "order" || clause.mood !== "order")));
  // "stop and start nginx" says the object once.
  const sharesObject =
    objectless &&
    !pointer &&
    content[0]?.key !== "reboot" &&
    later[0] &&
    isJoinedBy(later[0], "and") &&
    content.length === 1;
  // "restart nginx and show the log" means the log of nginx.
  const vague = valueless && content.filter((token) => !isOf(token, "look")).length === 1;
  const settled = isSettled(alone);
  if (settled && !leans && !sharesObject && !(valueless && pointer) && !(vague && !objectless)) return read(alone);
  // An order borrows what it is done to, and not how: "start it" after "enable it at boot" is for now.
  const isLent = (token: Token): boolean =>
    clause.mood !== "order" ||
    token.kind !== "word" ||
    isThing(token) ||
    has(token, "to") ||
    token.source !== undefined;
  // In "stop nvr, empty its log, then start it", what is started is what was stopped.
  const stopped = any(clause.tokens, "start") ? earlier.find(({ tokens }) => any(tokens, "stop")) : undefined;
  const nearest = stopped ?? earlier[0];
  // It is the radio that is turned on and off.
  const meansName = pointer && clause.mood === "order" && !content.some(isState);
  const lentBy = (one: Clause): Token[] =>
    topic(one).map((token) => (meansName ? asNamedIn(ranked(one), token) : token));
  const near = [...(nearest ? lentBy(nearest) : []), ...background].filter(isLent);
  const far = [...earlier.flatMap(lentBy), ...background].filter(isLent);
  const past = pointer && !near.some(isName) ? recalled : [];
  const ahead =
    later[0] && (sharesObject || (!settled && alone.leaders[0]?.owner.rule.risk === "read")) ? topic(later[0]) : [];
  // In "fetch a, unpack it in /opt, delete it", the second "it" may well be the first.
  const carriesOn = pointer && !stopped && earlier.length > 1 && pointerIn(nearest!.tokens) && near.some(isValue);
  const loans =
    settled && !objectless
      ? [far.filter((token) => isName(token) || has(token, "container")), past]
      : [carriesOn ? [] : near, earlier.length > 1 ? far : [], ahead, past];
  const meant = leans || pointer ? (near.length > 0 ? near : past) : [];
  return read(withLoan(clause, loans, alone, ranked), objectless || !settled ? meant : []);
}

/** "upload a and b to /tmp": what follows the last of a list holds for each. */
function withSharedEnding(reading: Reading, next: Reading, ranked: Ranker): Reading {
  const [[own], [other]] = [reading.leaders, next.leaders];
  if (!own || own.rule !== other?.rule || isJoinedBy(next.clause, "then") || !isValue(next.clause.tokens[0]!))
    return reading;
  const ending = next.utterance.tokens.slice(next.utterance.tokens.indexOf(next.clause.tokens[0]!) + 1);
  if (!ending.some((token) => isValue(token) || isState(token)) || own.args.length >= other.args.length) return reading;
  const whole = ranked({
    ...reading.clause,
    mood: reading.utterance.mood,
    tokens: [...reading.utterance.tokens, ...ending],
  });
  const [leader] = whole.leaders;
  return leader?.rule === own.rule && leader.args.length === other.args.length ? { ...reading, ...whole } : reading;
}

/** "the board is slow": with no request in it, a complaint may still be answered by a look. */
function complaintOf(spoken: Clause[]): Clause | undefined {
  const remarks = spoken.filter(({ mood }) => mood === "remark" || mood === "topic");
  const others = spoken.filter((clause) => !remarks.includes(clause));
  // What stands beside a prohibition is the reason for it. "how bad is it" asks nothing of its own.
  const idle = ({ mood, tokens }: Clause): boolean =>
    mood === "negated"
      ? !any(tokens, "not", "cancel")
      : ["look", "question", "doubt"].includes(mood) && !tokens.some((token) => isThing(token) || isValue(token));
  if (!remarks.some(({ mood }) => mood === "remark") || !others.every(idle)) return undefined;
  return {
    ...remarks
      .toSorted((a, b) => a.start - b.start)
      .slice(0, NEIGHBOURS)
      .reduce(join),
    mood: "remark",
  };
}

/** "…, the password is x" and "…, 端口是502" go on with the request. */
function givesValue({ tokens }: Clause): boolean {
  return tokens.length <= 4 && isValue(tokens.at(-1)!) && /^(?:is|是)$/.test(tokens.at(-2)?.key ?? "");
}

/** Ranks no clause twice. `leadingUp` are those that may only prepare for the next. */
export function rankerOf(index: RuleIndex, leadingUp = new Set<Clause>()): Ranker {
  const known = new Map<Clause, Ranking>();
  return (clause, lent = []) => {
    const ranking =
      (lent.length === 0 && known.get(clause)) ||
      rank(toUtterance(clause, lent.slice(0, LONGEST_LOAN), leadingUp.has(clause)), index);
    if (lent.length === 0) known.set(clause, ranking);
    return ranking;
  };
}

/** Ranks each clause that asks for something. `recalled` holds the arguments of the last request. */
export function readClauses(clauses: Clause[], recalled: Token[], index: RuleIndex): Reading[] {
  const spoken = clauses.filter(({ tokens }) => tokens.some((token) => isContent(token) && !token.placed));
  const leadingUp = new Set(
    spoken.filter(({ mood }, at) => {
      const next = spoken[at + 1];
      return mood === "topic" && next && asks(next) && next.joiners.every((one) => has(one, "pause")) && hasVerb(next);
    }),
  );
  const ranked = rankerOf(index, leadingUp);
  // "dmesg, only what failed" has no remark in it.
  const counts = (clause: Clause): boolean =>
    asks(clause) ||
    (clause.mood === "remark" && (has(clause.tokens[0], "only") || (clause !== spoken[0] && givesValue(clause))));
  const asking = joinFragments(spoken.filter(counts), ranked).flatMap((clause) => splitRow(clause, ranked));
  const background = spoken
    .filter((clause) => !counts(clause))
    .slice(0, NEIGHBOURS)
    .flatMap(topic);
  const readings = asking.map((clause, at) => {
    const earlier = asking.slice(Math.max(0, at - NEIGHBOURS), at).reverse();
    return readClause(
      clause,
      { earlier, later: asking.slice(at + 1, at + 1 + NEIGHBOURS), background, recalled },
      ranked,
    );
  });
  for (let at = readings.length - 2; at >= 0; at--)
    readings[at] = withSharedEnding(readings[at]!, readings[at + 1]!, ranked);
  dropFragments(readings);
  const complaint = readings.some(({ leaders }) => leaders.length > 0) ? undefined : complaintOf(spoken);
  return complaint ? [{ ...ranked(complaint), clause: complaint, antecedents: [] }] : readings;
}
