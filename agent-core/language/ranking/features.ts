import { missingOf, type Found } from "../values/arguments";
import { isHan } from "../words/fold";
import { classOf, weightOf } from "../words/lexicon";
import { contrastTerms } from "../words/rule-words";
import {
  has,
  isAction,
  isCommand,
  isDeterminer,
  isOf,
  isState,
  isThing,
  isValue,
  isVerb,
  type Token,
} from "../words/token";
import { isSpelt, type Match } from "./match";
import type { Evidence } from "./model";
import type { RuleIndex } from "./rule-index";

const ASKS_FOR = ["who", "where", "why", "when"];
const CUES = ["be", "subject", "past", "done", "query", "suppose", "no", "please", "want", "it", "to", "dispose", "or"];

function keywordEvidence(match: Match, all: Evidence[]): void {
  const { keywords, keyed, holders, used, owner, utterance } = match;
  if (keywords.length === 0) return;
  const longest = keywords.reduce((best, one) => (one.terms.length > best.terms.length ? one : best));
  const tokens = [...keyed].map((term) => holders.get(term)!);
  // A bare path looks like a file, which is less than a word that asks for it.
  const said = tokens.some(
    (token) => !token.borrowed && !(isValue(token) && (token.kind === "path" || token.terms.length > 1)),
  );
  const features = [said ? "keyword:said" : "keyword:implied"];
  if (keywords.some((keyword) => isSpelt(keyword, utterance))) features.push("keyword:spelt");
  if (keywords.some(({ slots }) => slots.length > 0)) features.push("keyword:with-argument");
  if (longest.terms.length > 1) features.push("keyword:several-words");
  const telling = utterance.content.filter((token) => !used.includes(token) && !isOf(token, "look") && !token.placed);
  if (said && telling.every((token) => token.terms.some((term) => keyed.has(term))))
    features.push("keyword:whole-clause");
  if (said && match.unexplained.length === 0 && missingOf(owner, match.args).length === 0)
    features.push(owner.rule.risk === "read" ? "keyword:complete:read" : "keyword:complete:change");
  all.push({
    kind: "keyword",
    features,
    amount: 1,
    words: longest.terms.map((term) => holders.get(term)!),
    subject: longest.text,
  });
  for (const term of keyed) {
    const token = holders.get(term)!;
    const how = token.borrowed
      ? "borrowed"
      : isValue(token) && token.terms.at(-1) !== term
        ? "shape"
        : token.kind === "path"
          ? "shape"
          : classOf(term);
    const features = [`keyed:${how}`];
    if (owner.shares.get(term)! > 0.7) features.push("keyed:telling");
    if (token.corrected) features.push("corrected");
    all.push({
      kind: "keyed",
      features,
      amount: isHan(term) && term.length === 1 ? 0.5 : 1,
      words: [token],
      subject: token.value,
    });
  }
}

function exampleEvidence({ owner, holders, keyed, used, keywords, filters }: Match, all: Evidence[]): void {
  const weights = new Map<string, number>();
  const weigh = (term: string): number => weightOf(term) * (classOf(term) === "other" ? 0.5 : 1);
  let said = 0;
  for (const [term, token] of holders) {
    if (weightOf(term) === 0 || filters.some(({ tokens }) => tokens.includes(token))) continue;
    weights.set(term, weigh(term));
    if (!token.borrowed && !(token.kind === "name" && term === token.terms.at(-1) && used.includes(token)))
      said += weigh(term);
    const share = owner.shares.get(term);
    if (share === undefined || keyed.has(term) || (token.kind === "path" && !used.includes(token))) continue;
    const how = token.borrowed ? "borrowed" : token.kind === "plain" && isHan(term) ? "character" : classOf(term);
    all.push({ kind: "known", features: [`known:${how}`], amount: share, words: [token], subject: token.value });
  }
  // The example or keyword that has most in common with the clause, in proportion to both.
  let best = { text: "", terms: [] as string[], likeness: 0 };
  const compare = ({ text, terms }: { text: string; terms: string[] }): void => {
    let shared = 0;
    for (const term of terms) shared += weights.get(term) ?? 0;
    if (shared === 0 || shared / said <= best.likeness) return;
    let whole = 0;
    for (const term of terms) whole += weigh(term);
    const likeness = (shared / whole) * Math.min(1, shared / said);
    if (likeness > best.likeness) best = { text, terms, likeness };
  };
  keywords.forEach(compare);
  owner.words.examples.forEach(compare);
  if (best.likeness === 0) return;
  const words = best.terms.flatMap((term) => holders.get(term) ?? []);
  all.push({
    kind: "like",
    features: [keywords.length > 0 ? "likeness" : "likeness:alone"],
    amount: best.likeness,
    words,
    subject: best.text,
  });
}

function cueOf({ fit, tokens }: Found): string {
  if (tokens[0]!.borrowed) return "borrowed";
  return fit >= 2 ? "sure" : fit >= 1.5 ? "likely" : fit >= 1 ? "possible" : fit >= 0.5 ? "guessed" : "misfit";
}

function argumentEvidence(
  { owner, args, keywords, utterance, filters, unexplained }: Match,
  index: RuleIndex,
  all: Evidence[],
): void {
  const missing = missingOf(owner, args);
  for (const [name, argument] of Object.entries(owner.rule.args)) {
    const found = args.find((one) => one.name === name);
    if (!found) {
      const features = [owner.rule.risk === "read" ? "missing:read" : "missing:change"];
      if (unexplained.some((token) => isThing(token) || isValue(token))) features.push("missing:beside-unexplained");
      if (missing.includes(name)) all.push({ kind: "missing", features, amount: 1, words: [utterance], subject: name });
      continue;
    }
    const token = found.tokens[0]!;
    const features = [`argument:${cueOf(found)}`];
    if (keywords.length === 0) features.push("argument:no-keyword");
    if (token.borrowed && utterance.pointer) features.push("argument:pointed-at");
    if (token.source === "devices" && argument.type === "path") features.push("argument:device");
    if (token.kind === "name" && index.keyed.has(token.terms.at(-1)!)) features.push("argument:keyword-of-a-rule");
    if (token.kind === "word" && argument.type === "name" && !token.source) features.push("argument:everyday-word");
    if (
      token.kind === "path" &&
      token.terms[0] === "folder" &&
      owner.keywordTerms.has("file") &&
      !owner.shares.has("folder")
    )
      features.push("argument:folder-for-file");
    features.push(`argument:of-type-${argument.type}`);
    all.push({ kind: "argument", features, amount: 1, words: found.tokens, subject: name });
  }
  for (const { tokens, subject, sure } of filters) {
    const features = [sure ? "filter:sure" : tokens.length > 1 ? "filter:likely" : "filter:spare-word"];
    if (keywords.length === 0) features.push("filter:no-keyword");
    all.push({ kind: "filter", features, amount: 1, words: tokens, subject: subject[0]!.value });
  }
}

function kindOf(token: Token, index: RuleIndex): string {
  if (token.kind === "name")
    return token.source === "hosts" || token.source === "locators"
      ? "address"
      : token.terms.length > 1
        ? "device"
        : "name";
  if (token.kind === "plain") return isHan(token.key) ? "character" : token.rarity ? "rare-word" : "word";
  if (token.kind !== "word") return token.unit ? "quantity" : token.kind;
  if (isOf(token, "off-topic")) return "off-topic";
  if (isCommand(token)) return "action";
  if (has(token, "board") || isState(token)) return has(token, "board") ? "board" : "state";
  if (isThing(token)) return token.terms.some((term) => index.keyed.has(term)) ? "thing" : "thing-of-no-rule";
  return classOf(token.terms[0]!);
}

/** "set the date to 2030", "governor to performance": what something is to become. */
export function isGoal(token: Token, { utterance }: Match): boolean {
  return (
    has(utterance.tokens[utterance.tokens.indexOf(token) - 1], "to") &&
    !isAction(token) &&
    !isOf(token, "look") &&
    !has(token, "board")
  );
}

/** Where a word stands tells how much is lost without it. */
function roleOf(token: Token, match: Match): string | undefined {
  const { content, verb, opener, mood } = match.utterance;
  if (token === opener) return "opener";
  if (token.kind === "flag" || has(token, "board") || isOf(token, "look")) return undefined;
  if (mood !== "question" && mood !== "doubt" && isGoal(token, match)) return "goal";
  const at = content.indexOf(token);
  const [before, next] = [content[at - 1], content[at + 1]];
  if (verb && isAction(verb) && match.args.length === 0 && (before === verb || (next === verb && !content[at + 2])))
    return "object";
  const isTopic = (one: Token | undefined): one is Token =>
    one !== undefined && isThing(one) && one.terms.some((term) => match.keyed.has(term));
  if (isTopic(before) && token.start - before.end <= 1) return "head";
  return isTopic(next) && next.start - token.end <= 1 ? "modifier" : undefined;
}

/** Words that say what an answer is for, or guess at it: "for the bug report", "is it 5.10 or 6.1". */
function asideKindOf(token: Token, { utterance: { tokens, mood } }: Match): string | undefined {
  const at = tokens.indexOf(token);
  const from = tokens.findLastIndex(({ key }, place) => key === "for" && place < at);
  if (from > 1 && isDeterminer(tokens[from + 1]) && at - from < 5 && !isValue(token)) return "purpose";
  return mood === "question" &&
    tokens.some((one) => has(one, "or")) &&
    (token.kind === "number" || token.kind === "name" || token.kind === "plain")
    ? "alternative"
    : undefined;
}

function unexplainedEvidence(match: Match, index: RuleIndex, all: Evidence[]): void {
  const risk = match.owner.rule.risk === "read" ? "read" : "change";
  let unknown = 0;
  for (const token of match.unexplained) {
    // A chatty request has many unknown words, and is no less clear for that.
    const kind =
      asideKindOf(token, match) ?? (token.kind === "plain" && ++unknown > 3 ? "further-word" : kindOf(token, index));
    const features = [`unexplained:${kind}`, `unexplained:${kind}:${risk}`];
    const role = kind === "purpose" ? undefined : roleOf(token, match);
    if (role) features.push(`unexplained:as-${role}`);
    if (token.kind === "word" && !token.terms[0]!.endsWith(".")) features.push(`term:${token.terms[0]}`);
    if (match.utterance.mood === "remark") features.push("unexplained:in-remark");
    all.push({ kind: "unexplained", features, amount: 1, words: [token], subject: token.value });
  }
}

/** What a rule leaves out of words that it does explain: the kernel of "dmesg", and whatever "it" stands for. */
function partEvidence({ owner, utterance, used, keyed, unexplained }: Match, all: Evidence[]): void {
  const add = (feature: string, token: Token): void =>
    void all.push({ kind: "unexplained", features: [feature], amount: 1, words: [token], subject: token.value });
  const isLost = (term: string): boolean =>
    !keyed.has(term) && !owner.shares.has(term) && (classOf(term) === "thing" || ASKS_FOR.includes(term));
  for (const token of utterance.content)
    if (
      token.kind === "word" &&
      token.terms.length > 1 &&
      !used.includes(token) &&
      !unexplained.includes(token) &&
      token.terms.some(isLost)
    )
      add("unexplained:in-part", token);
  const lent = utterance.tokens.filter((token) => token.borrowed && (token.kind === "name" || token.kind === "path"));
  const needsOne =
    utterance.pointer !== undefined || !utterance.content.some((token) => isThing(token) || isValue(token));
  if (needsOne && lent[0] && !lent.some((token) => used.includes(token))) add("unexplained:antecedent", lent[0]);
}

/** How much of a counter-example the clause holds, if it holds something that sets that one apart from the rule. */
function contrastEvidence({ owner, utterance, used, filters }: Match, all: Evidence[]): void {
  if (owner.words.counterExamples.length === 0) return;
  const words = utterance.content.filter(
    (token) => !token.placed && !filters.some(({ sure, tokens }) => sure && tokens.includes(token)),
  );
  const said = contrastTerms(words);
  const spare = contrastTerms(words.filter((token) => !used.includes(token)));
  let best = { text: "", share: 0 };
  for (const { text, terms } of owner.words.counterExamples) {
    const own = terms.filter((term) => !owner.shares.has(term));
    if (!own.some((term) => spare.includes(term))) continue;
    const weigh = (some: string[]): number =>
      some.reduce((sum, term) => sum + (own.includes(term) ? 2 : weightOf(term)), 0);
    const share = weigh(terms.filter((term) => said.includes(term))) / weigh(terms);
    if (share > best.share) best = { text, share };
  }
  if (best.share > 0)
    all.push({
      kind: "unlike",
      features: ["counter-example"],
      amount: best.share ** 2,
      words: [utterance],
      subject: best.text,
    });
}

/** The form of the clause, which bears alike on all the rules that look, and on all that command. */
function grammarEvidence({ owner, utterance, used }: Match): Evidence {
  const side = owner.rule.risk !== "read" && owner.commands ? "change" : "read";
  const { mood, tokens, leadsUp, content, verb } = utterance;
  const features = [`mood:${mood === "order" && !verb ? "verbless-order" : mood}:${side}`];
  const goal =
    mood === "question" || mood === "doubt" ? -1 : tokens.findIndex((token) => has(token, "to") && !token.borrowed) + 1;
  if (
    goal > 1 &&
    tokens[goal] &&
    content.includes(tokens[goal]) &&
    !isVerb(tokens[goal]) &&
    !used.includes(tokens[goal])
  )
    features.push(`goal-not-taken:${side}`);
  if (leadsUp) features.push("leads-up");
  if (content.length === 1) features.push(`one-word:${side}`);
  for (const token of tokens)
    if (!token.borrowed)
      for (const term of token.terms)
        if (CUES.includes(term) && !features.includes(`cue:${term}:${side}`)) features.push(`cue:${term}:${side}`);
  return { kind: "grammar", features, amount: 1, words: [utterance], subject: mood };
}

export function evidenceOf(match: Match, index: RuleIndex): Evidence[] {
  const all: Evidence[] = [];
  keywordEvidence(match, all);
  exampleEvidence(match, all);
  argumentEvidence(match, index, all);
  unexplainedEvidence(match, index, all);
  partEvidence(match, all);
  contrastEvidence(match, all);
  all.push(grammarEvidence(match));
  return all;
}
