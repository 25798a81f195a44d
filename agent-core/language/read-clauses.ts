import { isRequired } from "../rules/rule";
import type { Clause } from "./clauses/split";
import { isHan, sentenceKey } from "./words/fold";
import { rank, type Ranking } from "./ranking/rank";
import type { RuleIndex } from "./ranking/rule-index";
import { has, isAction, isContent, isLook, isOf, isValue, type Token } from "./words/token";

/** The most tokens that one clause borrows, and how many clauses away it looks. Both keep the work linear. */
const BORROWED = 24;
const NEIGHBOURS = 4;

type Ranker = (clause: Clause, borrowed?: Token[]) => Ranking;

/** What a clause is about, without what it does. */
function topic({ tokens }: Clause): Token[] {
  return tokens.filter((token) => isContent(token) && !isAction(token) && !isOf(token, "look")).slice(0, BORROWED);
}

function isVerb(token: Token): boolean {
  return isAction(token) || isLook(token) || has(token, "ask") || has(token, "be");
}

function isSettled({ leaders: [leader, runnerUp] }: Ranking): boolean {
  if (!leader || runnerUp) return false;
  const given = (name: string): boolean => leader.args.some((found) => found.name === name);
  return Object.entries(leader.owner.rule.args).every(([name, argument]) => !isRequired(argument) || given(name));
}

function join(first: Clause, second: Clause): Clause {
  const mood = first.mood === "look" ? second.mood : first.mood;
  return { ...first, end: second.end, tokens: [...first.tokens, ...second.tokens], mood };
}

/** "dmesg, last 25 lines", "is it high or low, gpio 4": a piece that only completes its neighbour is part of it. */
function joinFragments(clauses: Clause[], ranked: Ranker): Clause[] {
  const result: Clause[] = [];
  for (const clause of clauses) {
    const before = result.at(-1);
    const short = before && before.tokens.length < BORROWED && before.end <= clause.start;
    if (!short || has(clause.joiner, "then") || clause.tokens.some((token) => isAction(token) || isLook(token))) {
      result.push(clause);
      continue;
    }
    const both = join(before, clause);
    const [[first], [second], [whole]] = [ranked(before).leaders, ranked(clause).leaders, ranked(both).leaders];
    const adds =
      whole !== undefined &&
      whole.rule === (first ?? second ?? whole).rule &&
      whole.args.length > (first ?? second ?? { args: [] }).args.length;
    const refers =
      whole &&
      whole.rule === first?.rule &&
      has(clause.joiner, "pause") &&
      !isSettled(ranked(before)) &&
      !whole.parts.some(({ kind }) => kind === "against");
    // "show the difference between a process and a thread" is no list of steps.
    const astray =
      (!first && [...before.tokens, ...clause.tokens].some((token) => isOf(token, "off-topic"))) ||
      (has(clause.joiner, "and") &&
        clause.tokens.some((token) => isOf(token, "off-topic")) &&
        before.mood === "look" &&
        !before.tokens.some(isVerb));
    if (
      (adds &&
        (!has(clause.joiner, "and") || !first) &&
        (!second || !first || second.args.length > 0 || !clause.tokens.some((token) => isOf(token, "thing")))) ||
      refers ||
      astray
    )
      result[result.length - 1] = both;
    else result.push(clause);
  }
  return result;
}

/** "cpu mem disk", "负载 温度": things in a row with only spaces between, which no one rule explains. */
function splitRow(clause: Clause, ranked: Ranker): Clause[] {
  const things = clause.tokens.filter((token) => token.kind === "word" && isOf(token, "thing") && !has(token, "board"));
  const simple =
    clause.mood === "look" &&
    clause.tokens.every(
      (token) =>
        things.includes(token) ||
        isLook(token) ||
        isOf(token, "quality") ||
        has(token, "briefly") ||
        has(token, "please"),
    );
  if (!simple || things.length < (things.some(({ key }) => isHan(key)) ? 2 : 3) || things.length > BORROWED)
    return [clause];
  if (ranked(clause).scores[0]?.parts.every(({ kind }) => kind !== "against")) return [clause];
  const row: Clause[] = [];
  for (const token of clause.tokens) {
    const last = row.at(-1);
    const alone = { start: token.start, end: token.end, tokens: [token], mood: clause.mood };
    if (
      last &&
      (last.end === token.start || !things.includes(token) || !last.tokens.some((one) => things.includes(one)))
    )
      row[row.length - 1] = join(last, alone);
    else row.push(alone);
  }
  return row;
}

/** "stop nginx and webui", "把nginx和webui停掉": the verb is said once. */
function withSharedVerb(clause: Clause, neighbours: Clause[], alone: Ranking, ranked: Ranker): Ranking | undefined {
  const content = clause.tokens.filter(isContent);
  const named = (token: Token): boolean => isValue(token) || token.source !== undefined || token.kind === "plain";
  // In "md5 /a and /b" a noun stands for the verb.
  const bare = has(clause.joiner, "and") && content.every(({ kind }) => kind === "path");
  const lender = neighbours.find(
    ({ tokens }) => tokens.some(isVerb) || (bare && tokens.some((token) => !isValue(token) && isContent(token))),
  );
  if (
    !lender ||
    clause.tokens.some(isVerb) ||
    !content.some(named) ||
    !content.every((token) => named(token) || isOf(token, "thing"))
  )
    return undefined;
  if (
    !has(clause.joiner, "and") &&
    !has(lender.joiner, "and") &&
    lender.mood === "order" &&
    content.some(({ kind }) => kind === "plain")
  )
    return undefined;
  const shared = ranked(
    { ...clause, mood: lender.mood },
    lender.tokens.filter((token) => !isValue(token) || token.kind === "number"),
  );
  const takes = shared.leaders[0]?.args.some(({ tokens }) => !tokens[0]?.borrowed);
  return isSettled(shared) && takes && (lender.mood === "order" || !isSettled(alone) || content.every(named))
    ? shared
    : undefined;
}

/** The first set of borrowed words that settles a clause, to which the clause adds something of its own. */
function withContext(clause: Clause, offers: Token[][], alone: Ranking, ranked: Ranker): Ranking {
  let best = alone;
  for (const borrowed of offers.filter((tokens) => tokens.length > 0)) {
    const ranking = ranked(clause, borrowed);
    const [leader] = ranking.leaders;
    const own = leader?.parts.some(
      ({ points, words }) => points > 0 && words.some(({ start }) => start >= clause.start && start < clause.end),
    );
    if (own && isSettled(ranking)) return ranking;
    if (own && best.leaders.length === 0) best = ranking;
  }
  return best;
}

/** "/tmp/a is junk, delete it", "no label here, which board is this": what leads up to a request is no step. */
function withoutPreambles(rankings: Ranking[], clauses: Clause[]): Ranking[] {
  return rankings.filter(({ leaders: [leader] }, at) => {
    const [clause, next, nextLeader] = [clauses[at]!, clauses[at + 1], rankings[at + 1]?.leaders[0]];
    if (
      at > 0 &&
      rankings[at - 1]!.leaders[0] &&
      clause.tokens.every((token) => !isContent(token) || has(token, "show"))
    )
      return false;
    // "…before removing the supply" is a step only if it is a whole one.
    if (has(clause.joiner, "aside") && !isSettled(rankings[at]!)) return false;
    if (!leader || !nextLeader || !has(next!.joiner, "pause") || leader.owner.rule.risk !== "read") return true;
    if (clause.mood !== "look" || clause.tokens.some((token) => isLook(token) || has(token, "ask"))) return true;
    const lent = nextLeader.args.some(({ tokens }) =>
      tokens.some(({ borrowed, start }) => borrowed && start >= clause.start && start < clause.end),
    );
    // A path and some chatter is not a wish to see the file.
    const onlyMentions =
      leader.parts.some(({ kind }) => kind === "against") ||
      clause.tokens.some((token) => has(token, "no") || has(token, "done"));
    const doubtful =
      (leader.score < 2 * leader.threshold ||
        (onlyMentions && clause.tokens.some(({ kind }) => kind === "path")) ||
        clause.tokens.some((token) => has(token, "want"))) &&
      next!.tokens.some(isVerb);
    return !((lent && next!.mood === "order") || doubtful);
  });
}

/** Ranks each clause that asks for something. `recalled` holds the arguments of the last request. */
export function readClauses(request: string, clauses: Clause[], recalled: Token[], index: RuleIndex): Ranking[] {
  const whole = sentenceKey(request);
  const known = new Map<Clause, Ranking>();
  const ranked: Ranker = (clause, lent) => {
    const { start, end, mood } = clause;
    const tokens = [
      ...clause.tokens,
      ...(lent ?? []).slice(0, BORROWED).map((token) => ({ ...token, borrowed: true })),
    ];
    const ranking =
      (!lent && known.get(clause)) ||
      rank(
        {
          start,
          end,
          mood,
          tokens,
          sentences: [end - start === request.length ? whole : sentenceKey(request.slice(start, end)), whole],
        },
        index,
      );
    if (!lent) known.set(clause, ranking);
    return ranking;
  };
  const spoken = clauses.filter(({ tokens }) => tokens.some(isContent));
  const aside = ({ mood }: Clause): boolean => mood === "negated" || mood === "remark";
  const asking = joinFragments(
    spoken.filter((clause) => !aside(clause)),
    ranked,
  ).flatMap((clause) => splitRow(clause, ranked));
  const background = spoken.filter(aside).slice(0, NEIGHBOURS).flatMap(topic);

  const rankings = asking.map((clause, at) => {
    const earlier = asking.slice(Math.max(0, at - NEIGHBOURS), at).reverse();
    const later = asking.slice(at + 1, at + 1 + NEIGHBOURS);
    const alone = ranked(clause);
    const shared = withSharedVerb(clause, [...earlier, ...later], alone, ranked);
    if (shared) return shared;
    const pronoun = clause.tokens.some((token) => has(token, "it"));
    const valueless = !clause.tokens.some(isValue);
    const objectless = valueless && !clause.tokens.some((token) => isOf(token, "thing"));
    // After another order, a bare "reboot" stands for itself. After "nginx hangs", a bare "restart" does not.
    const leaning = objectless && (background.length > 0 || (earlier[0] !== undefined && earlier[0].mood !== "order"));
    // "restart nginx and show the log" means the log of nginx.
    const vague = valueless && clause.tokens.filter((token) => isContent(token) && !isOf(token, "look")).length === 1;
    const names = [...earlier.flatMap(topic), ...background];
    if (isSettled(alone) && !leaning && !(pronoun && valueless) && !vague) return alone;
    if (isSettled(alone) && !objectless) {
      const ranking = withContext(
        clause,
        [names.filter((token) => isValue(token) || token.source), pronoun ? recalled : []],
        alone,
        ranked,
      );
      return ranking.leaders[0]?.args.some(({ tokens }) => tokens[0]?.borrowed) ? ranking : alone;
    }
    const near = [...(earlier[0] ? topic(earlier[0]) : []), ...background];
    const settled = isSettled(alone);
    if (settled && !leaning && !pronoun) return alone;
    return withContext(
      clause,
      [
        near,
        earlier.length > 1 ? names : [],
        later[0] && !settled ? topic(later[0]) : [],
        pronoun || !settled ? recalled : [],
      ],
      alone,
      ranked,
    );
  });
  if (rankings.some(({ leaders }) => leaders.length > 0)) return withoutPreambles(rankings, asking);

  // No clause stands alone, so the request may be one long description of a symptom.
  const rest = spoken.filter(({ mood }) => mood !== "negated");
  const [first, last] = [rest[0], rest.at(-1)];
  if (!first || !last || (rest.length === asking.length && rest.length === 1)) return rankings;
  // What stands beside a prohibition is the reason for it.
  if (
    asking.length === 0 &&
    spoken.some(
      ({ mood, tokens }) => mood === "negated" && tokens.some((token) => !has(token, "no") && has(token, "not")),
    )
  )
    return rankings;
  if (
    asking.some(
      ({ mood, tokens }) =>
        mood === "musing" || (mood === "order" && tokens.some((token) => isAction(token) && !has(token, "load"))),
    )
  )
    return rankings;
  return [
    ranked({
      start: Math.min(first.start, last.start),
      end: Math.max(first.end, last.end),
      tokens: rest.flatMap(({ tokens }) => tokens),
      mood: "remark",
    }),
  ];
}
