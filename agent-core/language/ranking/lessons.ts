import { moodOf, type Mood } from "../clauses/mood";
import { findArguments, type Found } from "../values/arguments";
import type { Example, IndexedRule } from "../words/rule-words";
import { before, has, isValue, type Token } from "../words/token";
import { PLAIN_DIALECT, tokenize } from "../words/tokenize";
import { wordingOf } from "../words/wording";
import type { RuleIndex } from "./rule-index";

/** What a rule's author said of a sentence: the rules that it is an example of, and those that it must not go to. */
export interface Lessons {
  taught: IndexedRule[];
  barred: (owner: IndexedRule) => boolean;
}

interface Sentence {
  wording?: string;
  mood: Mood;
  values: Token[];
  args: Found[];
  /** "a and b" lists two things, where "a to b" gives each a part. */
  lists: boolean;
  /** The arguments that follow a "to". */
  goals: string[];
  /** "copy" uploads, downloads or stays on the board, by its paths. */
  direction?: string;
}

const PLAIN_REQUESTS: Mood[] = ["order", "look", "topic"];
const parsed = new WeakMap<Example, Sentence>();

function sentenceOf(owner: IndexedRule, tokens: Token[], mood = moodOf(tokens)): Sentence {
  const args = findArguments(owner, tokens, []);
  const isGoal = ({ tokens: [first] }: Found): boolean =>
    /^(?:in|on)?to$|[到入进]$/.test(before(tokens, first!)?.key ?? "");
  return {
    mood,
    goals: args.filter(isGoal).map(({ name }) => name),
    direction: ["upload", "download"].find((term) => tokens.some((token) => has(token, term))),
    values: tokens.filter((token) => isValue(token) && !token.borrowed),
    args,
    lists: tokens.some(
      (token, at) => has(token, "and") && [at - 1, at + 1].every((near) => tokens[near]?.kind === "path"),
    ),
  };
}

function parse(owner: IndexedRule, example: Example): Sentence {
  if (!parsed.has(example))
    parsed.set(example, { ...sentenceOf(owner, tokenize(example.text, PLAIN_DIALECT)), wording: example.wording });
  return parsed.get(example)!;
}

function keysOf(tokens: Token[]): string {
  return tokens.map(({ key }) => key).join(" ");
}

const unplaced = (tokens: Token[], others: Token[]): Token[] =>
  tokens.filter(({ placed, key }) => !placed || others.some((other) => other.key === key));

/** 2 for the example's own values, 1 for others of the same kind, and 0 for a sentence that only shares its words. */
function closeness(said: Sentence, example: Sentence, index: RuleIndex): number {
  if (!PLAIN_REQUESTS.includes(said.mood) && said.mood !== example.mood) return 0;
  if (said.lists && !example.lists) return 0;
  // "write mtd3 to a.bin" is not "write a.bin to mtd3".
  if (said.goals.length > 0 && example.goals.length > 0 && said.goals.join() !== example.goals.join()) return 0;
  if (keysOf(unplaced(said.values, example.values)) === keysOf(example.values)) return 2;
  if (example.wording === "" || said.direction !== example.direction) return 0;
  const fixed = ({ values, args }: Sentence): Token[] =>
    values.filter((value) => !args.some(({ tokens }) => tokens.includes(value)));
  const isAlike = (given: Found): boolean => {
    const found = said.args.find(({ name }) => name === given.name);
    const [token, model] = [found?.tokens[0], given.tokens[0]!];
    if (!found || !token || token.borrowed || found.fit < Math.min(given.fit, 1.5)) return false;
    // A folder is no file, and a name in some rule's keywords is that rule's to claim.
    return token.kind === "path"
      ? token.terms[0] === model.terms[0]
      : token.key === model.key || !index.dialect.spelt.has(token.key);
  };
  const same = keysOf(unplaced(fixed(said), example.values)) === keysOf(fixed(example));
  return same && example.args.every(isAlike) ? 1 : 0;
}

/** An example holds with courtesy, on any board, in any word order, and with other values for its arguments. */
export function lessonsFor(tokens: Token[], index: RuleIndex, mood?: Mood): Lessons {
  const wording = wordingOf(tokens);
  const fitting = (index.byExample.get(wording) ?? [])
    .map(({ owner, example }) => ({
      owner,
      example,
      closeness: closeness(sentenceOf(owner, tokens, mood), parse(owner, example), index),
    }))
    .filter(({ closeness }) => closeness > 0);
  // A counter-example reaches as far as the example that was taught in its place.
  const barred = (owner: IndexedRule): boolean =>
    owner.words.counterExamples.some(
      (counter) =>
        counter.wording === wording &&
        (closeness(sentenceOf(owner, tokens, mood), parse(owner, counter), index) === 2 ||
          fitting.some((one) => one.owner !== owner && one.example.text === counter.text)),
    );
  const open = fitting.filter(({ owner }) => !barred(owner));
  const closest = open.filter(({ closeness }) => open.every((other) => other.closeness <= closeness));
  return { taught: [...new Set(closest.map(({ owner }) => owner))], barred };
}
