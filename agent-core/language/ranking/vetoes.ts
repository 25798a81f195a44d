import { t } from "../../locale";
import { complains } from "../clauses/mood";
import type { Found } from "../values/arguments";
import { classOf } from "../words/lexicon";
import { before, has, hasAny, isAction, isCommand, isLook, isOf, isState, type Token } from "../words/token";
import { isSpelt, type Match } from "./match";
import type { RuleIndex } from "./rule-index";

/** Why a rule cannot win a clause, whatever its points. It is worded only if someone reads the trace. */
export type Veto = () => string;

const MANY_EXAMPLES = 8;

const unordered: Veto = () => t("The request speaks of an action, and does not order it");

/** What no amount of training may overrule: an order goes to a rule that has its verb, and only an order changes. */
export function vetoOf({
  owner,
  utterance,
  keywords,
  keyed,
  holders,
  used,
  unexplained,
  args,
}: Match): Veto | undefined {
  const { mood, content, verb } = utterance;
  const { risk } = owner.rule;
  if (mood === "complaint") {
    // What each of many examples speaks of is what the diagnosis is for: a complaint about eth0 is none about CAN.
    const { examples } = owner.words;
    const always = (term: string): boolean =>
      classOf(term) === "thing" && examples.every(({ terms }) => terms.includes(term));
    const lacked =
      examples.length >= MANY_EXAMPLES && examples[0]!.terms.some((term) => always(term) && !holders.has(term));
    return lacked ? () => t("No word points to a rule.") : undefined;
  }
  const isKeyed = (token: Token): boolean => used.includes(token) || token.terms.some((term) => keyed.has(term));
  // A rule whose keywords only name a thing, such as "fan", may well be the one that changes it.
  const command = mood === "order" && (owner.commands || risk === "read") && verb && isCommand(verb) ? verb : undefined;
  const knows = (term: string): boolean =>
    classOf(term) === "action" && (risk === "read" ? owner.words.verbs.includes(term) : owner.shares.has(term));
  const lacks =
    (token: Token): Veto =>
    () =>
      t("The rule does not “{0}”", token.value);
  const isDone = (term: string): boolean =>
    knows(term) || (keyed.has(term) && (risk !== "read" || classOf(term) === "other"));
  if (command && !used.includes(command) && !command.terms.some(isDone)) return lacks(command);
  if (command && risk === "read" && keywords.length === 0 && !used.includes(command)) return lacks(command);
  // One look is no stream, and no scan.
  const streams = unexplained.find(
    (token) => hasAny(token, ["follow", "scan"]) && !token.ending && (token === verb || has(token, "follow")),
  );
  if (streams && !owner.rule.streams) return lacks(streams);
  const isWholeKeyword =
    unexplained.length === 0 && keywords.some((keyword) => keyword.terms.length > 1 && isSpelt(keyword, utterance));
  if (mood === "remark" && !complains(utterance.tokens) && !isWholeKeyword)
    return () => t("This tells of something, and asks for nothing.");
  // A path alone asks to see the file. After a verb that nobody knows, it does not.
  const { opener } = utterance;
  const isImplied = content.every((token) => token === opener || token.kind === "path");
  if (opener && isImplied && content.length > 1 && unexplained.includes(opener)) return lacks(opener);
  if (risk === "read") return undefined;
  if (keywords.length === 0) return () => t("A change needs one of its keywords");
  // What follows "except" is the one thing to leave alone.
  const spared = utterance.tokens.find((token, at) => used.includes(token) && has(utterance.tokens[at - 1], "except"));
  if (spared) return () => t("The rule has no use for “{0}”", spared.value);
  // "copy a.img to /dev/sda1" must not back the disk up to a.img.
  const leadsTo = (name: string): boolean =>
    owner.words.markers[name]?.includes("to") === true || "overwrites" in owner.rule.args[name]!;
  const follows = ({ tokens: [first] }: Found): boolean =>
    !first!.borrowed && /^(?:to|into|onto)$|到$/.test(before(utterance.tokens, first!)?.key ?? "");
  const isPlace = ({ name }: Found): boolean => /^(?:path|device)$/.test(owner.rule.args[name]!.type);
  const places = args.filter(isPlace);
  const reversed =
    places.some((one) => leadsTo(one.name) && !follows(one)) &&
    places.find((one) => !leadsTo(one.name) && follows(one));
  if (reversed) return () => t("The rule has no use for “{0}”", reversed.value);
  // "extract a.txt from x.tar" puts nothing into x.tar.
  const origin = places.find(
    ({ name, tokens: [first] }) =>
      leadsTo(name) && !owner.words.markers[name]?.includes("from") && has(before(utterance.tokens, first!), "from"),
  );
  if (origin) return () => t("The rule has no use for “{0}”", origin.value);
  // "drop a.png into /data" deletes nothing: a rule that destroys its one file is given no place to put it.
  const into = places.length === 1 && risk === "destructive" && !leadsTo(places[0]!.name) && places[0]!.tokens.at(-1)!;
  if (into && into.kind === "path" && !into.source && follows({ ...places[0]!, tokens: [into] }))
    return () => t("The rule has no use for “{0}”", into.value);
  if (mood === "order") return undefined;
  if (mood === "doubt") return unordered;
  if (!owner.commands && risk !== "destructive") return undefined;
  const looks = content.some((token) => isLook(token) && has(token, "show") && !isAction(token) && !isKeyed(token));
  // In "the last reboot" the word of the action is a noun.
  const named =
    !verb &&
    !content.some(isState) &&
    [...keyed].some((term) => isCommand(holders.get(term)!) && !holders.get(term)!.borrowed);
  // 时区现在是UTC gives the value that it has.
  const be = utterance.tokens.find((token) => has(token, "be"));
  const states = !verb && be !== undefined && used.every(({ start }) => start > be.start);
  return mood === "question" || mood === "remark" || states || looks || named ? unordered : undefined;
}

/** Rules are read file by file, and a keyword that a later file uses again is that file's. */
export function redefinitionOf(match: Match, others: Match[], { order }: RuleIndex): Veto | undefined {
  const { owner, keywords, keyed, utterance } = match;
  for (const other of others) {
    const isLater =
      order.get(other.owner)! > order.get(owner)! && other.owner.rule.origin.file !== owner.rule.origin.file;
    if (
      other === match ||
      other.unexplained.some((token) => !isOf(token, "look") && !match.unexplained.includes(token))
    )
      continue;
    const shared = other.keywords.find(
      (theirs) =>
        keywords.some(
          ({ terms, slots }) => `${terms.join()}|${slots.length}` === `${theirs.terms.join()}|${theirs.slots.length}`,
        ) &&
        (other.owner.literal.has(theirs)
          ? !keywords.some((own) => isSpelt(own, utterance)) || isLater
          : isLater && isSpelt(theirs, utterance)),
    );
    if (
      shared &&
      match.used.every((token) => other.used.includes(token)) &&
      [...keyed].every((term) => other.keyed.has(term) || classOf(term) === "look")
    )
      return () => t("The keyword “{0}” now belongs to {1}", shared.text, other.owner.rule.id);
  }
  return undefined;
}
