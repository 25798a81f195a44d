// Steps run in the order of their clauses. These words cast doubt on that order, or on what one step takes from the last.
import { any } from "./clauses/mood";
import type { Clause } from "./clauses/split";
import type { Range } from "./plan";
import { isChange, type Reading } from "./reading";
import { has, hasAny, isCommand, isValue, type Token } from "./words/token";

/** "first", "before that", 先, 之前. "the first 20 lines" only counts. */
function saysEarlier(tokens: Token[], at: number): boolean {
  const [token, next] = [tokens[at]!, tokens[at + 1]];
  if (token.key === "first") return !has(token, "first") && tokens[at - 1]?.key !== "the";
  // "…，但要在那之后".
  if (/^having$/i.test(token.value) || (token.key === "之后" && !next)) return true;
  const isOwn = has(token, "before") && /^(?:i|we|it|they|the|my|our|he|she|someone)$/.test(next?.key ?? "");
  return !isOwn && (/^(?:先|前提|ahead)$/.test(token.key) || hasAny(token, ["before", "beforehand"]));
}

/** "format sda1, and remember to unmount it first": a word that puts something before a step which still comes first. */
export function outOfOrder(tokens: Token[], clauses: Clause[], readings: Reading[]): Range[] {
  const steps = readings.filter(({ leaders, calls }) => leaders[0] ?? calls);
  if (!steps.some(isChange)) return [];
  const isMarked = steps[0]!.clause.tokens.some(({ key }) => key === "先" || key === "first");
  return tokens.filter((token, at) => {
    const earlier = steps.findLast(({ clause }) => clause.end <= token.start);
    if (!earlier) return false;
    const [own, next] = [clauses.find(({ end }) => end > token.start), tokens[at + 1]];
    // "flash a.bin to mtd0 after saving it" has no verb of order for the second part to lean on.
    if (has(token, "after")) return isChange(earlier) && own?.mood === "remark" && earlier.clause.mood === "topic";
    if (!saysEarlier(tokens, at)) return false;
    // "stop it before you reboot" says its steps in their order.
    if (has(token, "before") && next && (next.key.startsWith("you") || (next.ending === "ing" && isCommand(next))))
      return false;
    const isBackground = own && (any(own.tokens, "subject", "past") || own.mood === "negated");
    const isMoved = steps[0]!.clause.start > earlier.clause.start;
    return !isBackground && !(isMoved && isMarked);
  });
}

/** "gpiochip2 line 3 high, line 5 low": the second step lacks a name that the first has, and would go elsewhere. */
export function lostNames(readings: Reading[]): Range[] {
  return readings.flatMap((reading, at) => {
    const [own, earlier] = [reading.leaders[0], readings[at - 1]?.leaders[0]];
    if (!own || own.rule !== earlier?.rule || !isChange(reading)) return [];
    const isLost = ({ name }: { name: string }): boolean =>
      own.owner.rule.args[name]!.type === "name" && !own.args.some((one) => one.name === name);
    return earlier.args.some(isLost) ? [reading.clause] : [];
  });
}

/** 关eth0之前先开eth1 may order both, where "before the demo" only gives a reason. */
export function isDeferredOrder({ tokens, closer, mood }: Clause): boolean {
  const isOwn = any(tokens, "subject") || tokens.some(({ key }) => key === "我");
  return mood === "remark" && has(closer, "beforehand") && !isOwn && tokens.some(isCommand) && tokens.some(isValue);
}
