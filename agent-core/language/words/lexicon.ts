import { actions, looks } from "./vocabulary/actions";
import { compounds } from "./vocabulary/compounds";
import { equipment, units } from "./vocabulary/equipment";
import { foreignActions, foreignThings, offTopic } from "./vocabulary/foreign";
import { fillers, grammar } from "./vocabulary/grammar";
import { qualities, nuances, symptoms } from "./vocabulary/qualities";
import { things } from "./vocabulary/things";
import { isHan } from "./fold";

export type TermClass =
  "thing" | "action" | "look" | "quality" | "symptom" | "nuance" | "grammar" | "foreign" | "off-topic" | "other";

/** Phrases, with `_` between two English words, and their terms. */
export type Phrases = Map<string, string[]>;

export const vocabulary: Phrases = new Map();
const classes = new Map<string, TermClass>();

function add(phrase: string, terms: string[]): void {
  const known = vocabulary.get(phrase);
  vocabulary.set(phrase, known ? [...new Set([...known, ...terms])] : terms);
}

function addSynonyms(table: Record<string, string>, termClass?: TermClass): void {
  for (const [meaning, phrases] of Object.entries(table)) {
    const terms = meaning.split(" ");
    if (termClass) classes.set(meaning, termClass);
    for (const phrase of phrases.split(/\s+/)) add(phrase, terms);
  }
}

/** These words share a class and no meaning, so a user's keyword among them matches only itself. */
function addList(phrases: string, termClass: TermClass): void {
  for (const phrase of phrases.split(/\s+/)) {
    classes.set(`${phrase}.`, termClass);
    add(phrase, [`${phrase}.`]);
  }
}

addSynonyms(things, "thing");
addSynonyms(equipment, "thing");
addSynonyms(units, "quality");
addSynonyms(actions, "action");
addSynonyms(looks, "look");
addSynonyms(qualities, "quality");
addSynonyms(symptoms, "symptom");
addSynonyms(grammar, "grammar");
addSynonyms(compounds);
addSynonyms(nuances, "nuance");
addList(fillers, "grammar");
addList(foreignActions, "action");
addList(foreignThings, "foreign");
addList(offTopic, "off-topic");

export function classOf(term: string): TermClass {
  return classes.get(term) ?? "other";
}

const WEIGHTS: Record<TermClass, number> = {
  thing: 2,
  action: 2,
  foreign: 2,
  "off-topic": 2,
  other: 2,
  quality: 1,
  symptom: 1,
  look: 0.5,
  nuance: 0.5,
  grammar: 0,
};

/** How much a term says about a request. One Chinese character is about half a word. */
export function weightOf(term: string): number {
  return term.length === 1 && isHan(term) ? 1 : WEIGHTS[classOf(term)];
}
