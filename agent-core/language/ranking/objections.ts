import { t } from "../../locale";
import { isHan } from "../words/fold";
import { isDeterminer } from "../clauses/mood";
import { points, unexplainedWordCost } from "./weights";
import type { Tally } from "./tally";
import { has, isAction, isCommand, isContent, isOf, isState, isValue, type Token } from "../words/token";

function ownTokens({ utterance }: Tally): Token[] {
  return utterance.tokens.filter(({ borrowed }) => !borrowed);
}

function isKeyed(tally: Tally, token: Token): boolean {
  return tally.isArgument(token) || token.terms.some((term) => tally.keyed.has(term));
}

function isExplained(tally: Tally, token: Token): boolean {
  if (token.kind === "path") return tally.isArgument(token);
  const { shares, markerTerms } = tally.owner;
  return isKeyed(tally, token) || token.terms.some((term) => shares.has(term) || markerTerms.has(term));
}

function costOf(token: Token): number {
  if (token.kind === "path" || token.kind === "quoted") return points.strayPath;
  if (token.kind === "name") return token.source ? points.strayThing : points.strayName;
  if (token.kind === "number") return points.strayWord;
  if (token.kind === "plain")
    return token.rarity ? points.strayRareWord : isHan(token.key) ? points.strayCharacter : points.strayWord;
  if (isOf(token, "off-topic")) return points.offTopic;
  if (isOf(token, "foreign") || has(token, "computer")) return points.foreignThing;
  if (isCommand(token)) return points.strayAction;
  if (isOf(token, "thing") && !has(token, "board")) return points.strayThing;
  return isOf(token, "quality") ? points.strayQuality : 0;
}

/** What the verb of an order is done to, where no argument was found that could be it. */
function objectOf(tally: Tally): Token | undefined {
  const { owner, utterance } = tally;
  const takesSome = Object.keys(owner.rule.args).length > 0;
  if (utterance.mood !== "order" || !owner.commands || owner.rule.risk === "read" || tally.args.length > 0)
    return undefined;
  const content = ownTokens(tally).filter(isContent);
  const verb = content.findIndex(isAction);
  const object = content[verb + 1] ?? (isHan(content[verb]?.key ?? "") ? content[verb - 1] : undefined);
  if (takesSome && (object?.kind !== "plain" || isHan(object.key))) return undefined;
  return object && !has(object, "board") && !/ly$/.test(object.key) && (object.kind !== "word" || isOf(object, "thing"))
    ? object
    : undefined;
}

export function addStrayWords(tally: Tally): void {
  const { owner, utterance } = tally;
  const object = objectOf(tally);
  const tokens = ownTokens(tally);
  // The verbs of "…for the changes to take effect" order nothing.
  const purpose =
    tokens.find(
      (token, at) => at > 1 && (token.key === "for" || token.key === "to") && tokens.slice(0, at).some(isCommand),
    )?.start ?? Infinity;
  // "symlink /a to /b", "tcpdump -i eth0", "用iperf3测": the request opens with a verb or a tool that no rule has.
  const [first, second, third] = /^(?:用|跑个|run)$/.test(tokens[0]?.key ?? "") ? tokens.slice(1) : tokens;
  const opener =
    first !== undefined &&
    !isHan(first.key) &&
    !first.ending &&
    (first.kind === "plain" || isOf(first, "foreign") || (first.kind === "name" && !first.source)) &&
    (first !== tokens[0] ||
      isDeterminer(second) ||
      second?.kind === "path" ||
      second?.kind === "flag" ||
      (second?.kind === "name" && third?.kind === "name"));
  if (
    opener &&
    owner.rule.origin.layer === "built-in" &&
    !first.terms.some((term) => owner.shares.has(term)) &&
    !(first !== tokens[0] && tally.isArgument(first) && tally.keywords.length > 0)
  )
    tally.add("against", t("The rule does not “{0}”", first.value), points.strayOpener, [first]);
  // A remark that complains of nothing is only a request if the rule explains nearly all of it.
  const idle = utterance.mood === "remark" && !tokens.some((token) => isOf(token, "symptom") || has(token, "error"));
  let unknown = 0;
  for (const token of tokens) {
    if (isExplained(tally, token)) continue;
    const usual = token.start > purpose && isCommand(token) ? points.strayQuality : costOf(token);
    const cost = token === object ? Math.min(points.strayObject, usual) : usual * (idle ? 3 : 1);
    // A chatty request has many unknown words, and is no less clear for that.
    if (token.kind === "plain" && token !== object && !idle && (unknown += cost) < points.strayWordsAtMost) continue;
    tally.add("against", t("“{0}” is not explained", token.value), cost * unexplainedWordCost[owner.rule.risk], [
      token,
    ]);
  }
  const folder =
    owner.rule.risk === "read" &&
    owner.keywordTerms.has("file") &&
    !owner.keywordTerms.has("folder") &&
    tokens.find(
      (token, at) =>
        tally.isArgument(token) &&
        (token.value.endsWith("/") ||
          (token.kind === "path" && tokens[at + 1]?.kind === "word" && has(tokens[at + 1], "folder"))),
    );
  if (folder) tally.add("against", t("“{0}” is a folder", folder.value), points.strayPath, [folder]);
  // "gpio 5 high" has no verb, and still asks for more than a look.
  const state =
    utterance.mood === "order" && owner.rule.risk === "read" && !tokens.some(isCommand) && tokens.find(isState);
  if (state) tally.add("against", t("“{0}” asks for a change", state.value), points.strayState, [state]);
}

/** Why a rule cannot win this clause, whatever its points. */
export function vetoOf(tally: Tally): string | undefined {
  const { owner, utterance, keywords } = tally;
  const { mood } = utterance;
  const { risk } = owner.rule;
  const tokens = ownTokens(tally);
  const unordered = t("The request speaks of an action, and does not order it");
  if (mood === "musing") return unordered;
  // A rule whose keywords only name a thing, such as "fan", may well be the one that changes it.
  const verb = mood === "order" && (owner.commands || risk === "read") ? tokens.find(isCommand) : undefined;
  const known =
    verb &&
    (risk === "read"
      ? isKeyed(tally, verb)
      : isKeyed(tally, verb) ||
        verb.terms.some((term) => owner.shares.has(term) && isOf({ ...verb, terms: [term] }, "action")));
  if (verb && !known && !(owner.rule.origin.layer !== "built-in" && risk === "read" && isExplained(tally, verb)))
    return t("The rule does not “{0}”", verb.value);
  if (risk === "read") return undefined;
  // "把PPT第三页删掉": a guessed value will do only where nothing else is left unexplained.
  const guessed = tally.args.find(({ fit, tokens: [token] }) => fit < 1 && token?.kind === "name" && !token.borrowed);
  if (guessed && tokens.some((token) => isContent(token) && !isExplained(tally, token)))
    return t("The rule has no use for “{0}”", guessed.value);
  if (keywords.length === 0) return t("A change needs one of its keywords");
  // "set the date to 2030-01-01" must not set it to something else.
  const goal = tokens.find(
    (token, at) =>
      has(tokens[at - 1], "to") && isValue(token) && /[\d/]/.test(token.value) && !isExplained(tally, token),
  );
  if (goal) return t("The rule has no use for “{0}”", goal.value);
  const looks =
    mood === "look" && tokens.some((token) => has(token, "show") && !isAction(token) && !isKeyed(tally, token));
  const spoken = mood === "question" || mood === "remark" || looks;
  return mood === "doubt" || (spoken && (owner.commands || risk === "destructive")) ? unordered : undefined;
}
