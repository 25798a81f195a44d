// A part of a request that would be a step if it stood alone, but belongs to its neighbour. It gives none, and is unread.
import type { Scored } from "./ranking/score";
import { isChange, type Reading } from "./reading";
import { demands } from "./restrictions";
import { has, hasAny, isThing, isValue, isVerb, type Token } from "./words/token";

const LIKEWISE = /^(?:too|as_well|another|也|都)$/;

/** Only the shape of a path speaks for it, or no keyword at all. */
function isImplied({ keyed, holders }: Scored): boolean {
  return [...keyed].every((term) => holders.get(term)!.borrowed === true || holders.get(term)!.kind === "path");
}

/** "copy a to /data, and b as well" leaves out its verb, and asks for no look at b. */
function isElliptical({ clause: { tokens }, leaders: [leader] }: Reading): boolean {
  const asks = (token: Token): boolean =>
    (isVerb(token) && !/^来|^测/.test(token.key)) || hasAny(token, ["ask", "program", "query"]);
  if (!leader || tokens.some(asks)) return false;
  const likewise = tokens.some((token) => LIKEWISE.test(token.key) || hasAny(token, ["again", "named", "it"]));
  return isImplied(leader) || (likewise && tokens.some(isValue));
}

export function dropFragments(readings: Reading[]): void {
  for (const [at, reading] of readings.entries()) {
    const [before, next, { clause, utterance }] = [readings[at - 1], readings[at + 1], reading];
    const trails =
      clause.mood === "topic" &&
      !has(clause.tokens[0], "program") &&
      clause.joiners.every((one) => has(one, "pause")) &&
      before?.clause.tokens.some((token) => isValue(token) || isThing(token));
    // "sniff eth1, port 502 only", where the first part is not understood.
    const isOrphan =
      before?.leaders.length === 0 &&
      (before.clause.mood !== "topic" || before.clause.tokens.some(isValue) || utterance.content.some(isValue));
    // A change must not run as though "channel 6" or "for this host only" had not been said.
    const [thing, number, more] = utterance.content;
    const isSetting = number?.kind === "number" && isThing(thing!) && !more && !isChange(reading);
    const qualifies = isChange(before) && (demands(clause) || isSetting);
    const isListed = isChange(next) && next!.clause.joiners.some((one) => has(one, "and"));
    const lacksVerb = !isChange(reading) && (isChange(before) || isListed) && isElliptical(reading);
    if ((trails && (isOrphan || qualifies)) || lacksVerb) reading.leaders = [];
  }
}
