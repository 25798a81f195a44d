// A change must be sure of what it is done to. These are the words that leave it unsure.
import { isRequired } from "../rules/rule";
import type { Context, Range } from "./plan";
import type { Scored } from "./ranking/score";
import type { Reading } from "./reading";
import type { Found } from "./values/arguments";
import { before, has, isDeterminer, isThing, type Token } from "./words/token";

/** The kinds of name that a board can list. */
const LISTED = ["services", "processes", "interfaces"];
/** Verbs that alter a part of a file. */
const ALTERS = /^(?:set|change|modify|update|configure|adjust|fix|correct|make|point)$|^[改设修更配调换]/;

const basename = ({ value }: Token): string => value.slice(value.lastIndexOf("/") + 1);

/** "copy a to b, then delete it". */
function hasTwoMeanings({ name, tokens: [token] }: Found, scored: Scored): boolean {
  const { owner, utterance, args } = scored;
  const alike = utterance.tokens.filter(
    (one) => one.borrowed && one.kind === token!.kind && one.source === token!.source,
  );
  const isCopy =
    has(before(utterance.tokens, token!), "to") &&
    owner.rule.risk === "change" &&
    // A backup is made in order to change the original.
    !/\.(?:bak|orig|old)$|backup/.test(token!.key) &&
    !args.some(({ tokens: [one] }) => one!.kind === "path" && !one!.borrowed) &&
    (has(token, "file") || alike.some((one) => one !== token && basename(one) === basename(token!)));
  return alike.some((one) => one.value !== token!.value) && owner.rule.args[name]!.type !== "enum" && !isCopy;
}

function isUnlisted({ name, value, fit, tokens }: Found, { owner }: Scored, { names }: Context): boolean {
  const argument = owner.rule.args[name]!;
  const source = "source" in argument ? (argument.source ?? "") : "";
  return (
    LISTED.includes(source) && fit < 2 && tokens[0]!.kind !== "number" && names?.[source]?.includes(value) === false
  );
}

/** "set debug=1 in app.conf" alters one line, where writing that text would replace them all. */
function altersLine({ name, value }: Found, { owner, utterance }: Scored): boolean {
  const isFile = owner.rule.args[name]!.type === "path" && !/^\/(?:sys|proc)\//.test(value);
  return isFile && owner.keywordTerms.has("append") && ALTERS.test(utterance.verb?.key ?? "");
}

/** In "move a from b" and 把sda写成a.img, the verb's own object is what is read, and not where to write. */
function isReversed({ name, tokens: [token] }: Found, scored: Scored): boolean {
  const { owner, utterance, args } = scored;
  const lead = before(utterance.tokens, token!);
  if ("overwrites" in owner.rule.args[name]!)
    return has(lead, "dispose") && args.some(({ tokens: [one] }) => has(one, "file") && one!.start > token!.start);
  const isTarget = token!.kind === "path" && owner.words.markers[name]?.includes("to") === true;
  const hasOrigin = args.some(({ tokens: [one] }) => has(before(utterance.tokens, one!), "from"));
  return isTarget && hasOrigin && lead !== undefined && lead === utterance.verb && !lead.key.endsWith("到");
}

/** "delete the files in /tmp" does not name them. */
function isOnlyPlace({ name, tokens: [token, more] }: Found, { owner }: Scored, tokens: Token[]): boolean {
  const isPlace = owner.words.markers[name]?.some((term) => term === "in" || term === "to");
  if (token!.kind !== "path" || more || isPlace) return false;
  if (owner.rule.args[name]!.type !== "path" || owner.rule.risk !== "destructive") return false;
  const at = tokens.indexOf(token!);
  const tells = (one: Token): boolean => !isDeterminer(one) && !has(one, "folder");
  const [lead, next] = [
    tokens.slice(Math.max(0, at - 3), at).findLast(tells),
    tokens.slice(at + 1, at + 3).find(tells),
  ];
  return (
    /^(?:in|inside|within|under|from)$/.test(lead?.key ?? "") || (has(next, "in") && /^[下里中底]/.test(next!.key))
  );
}

/** "write the value at 0x10 to 0x14" gives the place of a value, and no value. */
function isIndirect({ name, tokens: [token] }: Found, { utterance: { tokens } }: Scored): boolean {
  const at = tokens.indexOf(token!);
  const holds = (one: Token | undefined): boolean => has(one, "level") || has(one, "content");
  const isOwner = /^(?:of|at|in|from)$/.test(tokens[at - 1]?.key ?? "") && holds(tokens[at - 2]);
  return name === "value" && (isOwner || (tokens[at + 1]?.key === "的" && holds(tokens[at + 2])));
}

/** With no argument the object is the board. In "the modem hangs, restart it" that is not what was meant. */
function meansOtherThing({ clause, antecedents }: Reading, scored: Scored, { previous }: Context): boolean {
  const { args, owner, utterance, holders, keyed } = scored;
  const { pointer, verb } = utterance;
  const namesObject = ({ name }: Found): boolean => !["enum", "flag"].includes(owner.rule.args[name]!.type);
  if (args.some(namesObject) || Object.values(owner.rule.args).some(isRequired)) return false;
  const ofBoard = [...keyed]
    .map((term) => holders.get(term)!)
    .some((token) => !token.borrowed && (isThing(token) || has(token, "power")));
  const other = antecedents.some(
    (token) =>
      (isThing(token) || token.kind === "name" || token.kind === "path") &&
      !token.terms.some((term) => owner.shares.has(term)),
  );
  const reboots = verb?.key === "reboot";
  const adrift =
    has(pointer, "it") && antecedents.length === 0 && (previous?.length ?? 0) > 0 && clause.start === 0 && !reboots;
  const onBoard = clause.tokens.some(({ kind }) => kind === "board") || !owner.keywordTerms.has("board");
  return !ofBoard && !onBoard && ((other && (pointer !== undefined || !reboots)) || adrift);
}

export function doubtfulObjects(reading: Reading, scored: Scored, context: Context): Range[] {
  const { clause } = reading;
  const doubts = scored.args.flatMap((found): Range[] => {
    const token = found.tokens[0]!;
    if (altersLine(found, scored)) return [scored.utterance.verb!];
    if (token.borrowed) return hasTwoMeanings(found, scored) ? [scored.utterance.pointer ?? clause] : [];
    const isGuess = found.fit < 1 && found.fit >= 0.5 && !scored.taught;
    const isUnsure =
      isGuess ||
      isUnlisted(found, scored, context) ||
      isReversed(found, scored) ||
      isIndirect(found, scored) ||
      isOnlyPlace(found, scored, clause.tokens);
    return isUnsure ? [token] : [];
  });
  return meansOtherThing(reading, scored, context) ? [...doubts, clause] : doubts;
}
