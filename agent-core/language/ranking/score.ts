import { t } from "../../locale";
import { isRequired } from "../../rules/rule";
import { findArguments, type Found } from "../values/arguments";
import { addLikeness, addKeywords, addExampleWords } from "./evidence";
import { addStrayWords, vetoOf } from "./objections";
import type { RuleScore } from "../plan";
import { points, thresholds } from "./weights";
import type { IndexedRule } from "../words/rule-words";
import { Tally, type Utterance } from "./tally";

export interface Scored extends RuleScore {
  owner: IndexedRule;
  args: Found[];
}

function addArguments(tally: Tally): void {
  // An argument alone says little, since most rules would take it.
  const share = tally.keywords.length > 0 ? points.argumentShare : points.argumentShare / 3;
  for (const [name, argument] of Object.entries(tally.owner.rule.args)) {
    const found = tally.args.find((one) => one.name === name);
    if (found) tally.add("argument", t("Argument {0}", name), found.fit * share, found.tokens);
    else if (isRequired(argument))
      tally.add("argument", t("Argument {0} is missing", name), points.missingArgument, [tally.utterance]);
  }
}

/** What the rule's author said of this very sentence outweighs all else. */
function addLastWord(tally: Tally, isExample: boolean): void {
  const { owner, utterance } = tally;
  const { rule, words } = owner;
  if (utterance.sentences.some((sentence) => words.counterExamples.includes(sentence))) {
    tally.add("against", t("One of its counter-examples"), -Math.max(tally.score, 0) - 1, [utterance]);
  } else if (utterance.mood !== "musing" && isExample) {
    const edited = rule.origin.layer !== "built-in" || rule.extendedBy.length > 0;
    tally.add("example", t("One of its examples"), points.example * (edited ? 2 : 1) - Math.min(tally.score, 0), [
      utterance,
    ]);
  } else {
    const veto = vetoOf(tally);
    if (veto) tally.add("against", veto, -Math.max(tally.score, 0), [utterance]);
  }
}

export function scoreRule(owner: IndexedRule, utterance: Utterance, isExample: boolean): Scored {
  const tally = new Tally(owner, utterance, findArguments(owner, utterance.tokens));
  addKeywords(tally);
  addExampleWords(tally);
  addLikeness(tally);
  addArguments(tally);
  addStrayWords(tally);
  addLastWord(tally, isExample);
  const { score, parts, args } = tally;
  return { rule: owner.rule.id, score, threshold: thresholds[owner.rule.risk], parts, owner, args };
}
