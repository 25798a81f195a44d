import { baseForms } from "./english";
import { isHan } from "./fold";
import { classOf, vocabulary, type Phrases } from "./lexicon";
import { isNumeral } from "./numbers";
import type { Atom } from "./scan";
import type { Speller } from "./spelling";
import type { Token } from "./token";

/** The words that an index adds to the vocabulary. */
export interface Dialect {
  phrases: Phrases;
  /** The words of keywords, which are never taken for misspellings. */
  spelt: Set<string>;
  spellers: Speller[];
}

/** A run of atoms, with its terms if it is a known phrase. */
export interface Piece extends Pick<Token, "key" | "ending" | "corrected"> {
  first: number;
  count: number;
  terms?: string[];
}

type Lone = "unknown" | "known" | undefined;

const LONGEST_PHRASE = 8;

/** An atom as the vocabulary spells it: don't as dont, read-only as read_only. */
export function spell({ kind, text }: Atom): string {
  return kind === "latin" ? text.replace(/['’]/g, "").replace(/[-,]/g, "_") : text;
}

export function joinKey(phrase: string, word: string): string {
  if (word.startsWith("-") && word.length > 1 && phrase !== "")
    return `${phrase}_${word.replace(/^-+/, "").replaceAll("-", "_")}`;
  return phrase === "" || isHan(word) || isHan(phrase.slice(-1)) ? phrase + word : `${phrase}_${word}`;
}

function formsOf(atom: Atom): Pick<Token, "key" | "ending">[] {
  const key = spell(atom);
  if (atom.kind !== "latin") return [{ key }];
  const { forms, ending } = baseForms(key);
  const base = forms.find((form) => vocabulary.has(form));
  return base
    ? [
        { key, ending },
        { key: base, ending },
      ]
    : [{ key, ending }];
}

/** Every known phrase that begins at an atom. Its first or its last word may have an ending. */
function piecesAt(first: number, forms: ReturnType<typeof formsOf>[], dialect: Dialect): Piece[] {
  const pieces: Piece[] = [];
  for (const head of forms[first] ?? []) {
    let phrase = "";
    for (let count = 1; count <= LONGEST_PHRASE; count++) {
      const words = count === 1 ? [head] : forms[first + count - 1];
      if (!words?.[0]) break;
      for (const word of words) {
        const key = joinKey(phrase, word.key);
        const terms = dialect.phrases.get(key) ?? vocabulary.get(key);
        if (terms) pieces.push({ first, count, key, terms, ending: head.ending });
      }
      phrase = joinKey(phrase, words[0].key);
    }
  }
  return pieces;
}

/** 打个包, 对一下时: a verb of two characters with a measure word between them. */
function splitVerbsAt(first: number, atoms: Atom[]): Piece[] {
  if (atoms[first]!.kind !== "han") return [];
  const ahead = atoms.slice(first, first + 4).map(({ kind, text }) => (kind === "han" ? text : " "));
  const [whole, verb, object] = /^(.)(?:一?[个下段]|一次)(\S)/.exec(ahead.join("")) ?? [];
  const terms = whole && vocabulary.get(verb! + object!);
  // In 装个包管理器 the object only begins a longer word.
  const goesOn = terms && vocabulary.has(object! + (atoms[first + whole.length]?.text ?? " "));
  return terms && !goesOn && terms.some((term) => classOf(term) === "action")
    ? [{ first, count: whole.length, key: verb! + object!, terms }]
    : [];
}

function homophonesAt(first: number, atoms: Atom[], lone: Lone[], dialect: Dialect): Piece[] {
  const pieces: Piece[] = [];
  let typed = "";
  for (let count = 1; count <= 4 && atoms[first + count - 1]?.kind === "han"; count++) {
    typed += atoms[first + count - 1]?.text;
    const run = Array.from({ length: count }, (_, at) => lone[first + at]);
    const byChance = count === 2 && run.every((one) => one === "known");
    if (count === 1 || !(byChance || run.includes("unknown"))) continue;
    for (const speller of dialect.spellers) {
      const key = speller.chinese(typed);
      const terms = key && (dialect.phrases.get(key) ?? vocabulary.get(key));
      if (!key || !terms || key === typed) continue;
      // Two wrong characters out of two may as well be another word, so they never make an action.
      const alike = count > 2 || [...key].some((character) => typed.includes(character));
      const things = terms.every((term) => classOf(term) === "thing");
      if (byChance ? alike && (things || typed.endsWith("启")) : alike || things)
        pieces.push({ first, count, key, terms, corrected: key });
    }
  }
  return pieces;
}

let dictionary: Intl.Segmenter | undefined;
/** These follow a verb and tell how it ends, as in 拷回 and 传完. They make no new word of it. */
const COMPLEMENT = /^.[完好掉回出进走成满住上下到个了]$/;

/**
 * The everyday words that the vocabulary lacks. Left as characters, 级别 would hold a "don't" and 宣传 an "upload".
 * `lone` has the characters that stand alone in the best cut so far.
 */
function everydayWords(atoms: Atom[], lone: Lone[], cut: Piece[]): Piece[] {
  const text = atoms.map(({ kind, text }) => (kind === "han" ? text : " ")).join("");
  const verbs = new Set(
    cut.flatMap(({ first, count, terms }) =>
      count === 1 && terms?.some((term) => ["action", "look"].includes(classOf(term))) ? [first] : [],
    ),
  );
  dictionary ??= new Intl.Segmenter("zh", { granularity: "word" });
  return [...dictionary.segment(text)].flatMap(({ segment: key, index: first }) =>
    key.length > 1 &&
    isHan(key) &&
    lone.slice(first, first + key.length).includes("unknown") &&
    !(verbs.has(first) && COMPLEMENT.test(key))
      ? [{ first, count: key.length, key }]
      : [],
  );
}

function worth({ count, key, terms, corrected }: Piece): number {
  if (!terms) return count > 1 ? count + 0.5 : 0;
  // 一下 follows any verb, so 听一下 must not take the end of 监听.
  if (count === 3 && key.endsWith("一下")) return 5.5;
  return corrected ? count * count - 2 : count * count;
}

/** The cut that covers most with the longest phrases. */
function bestCut(choices: Piece[][]): Piece[] {
  const totals = new Array<number>(choices.length + 1).fill(0);
  const best: Piece[] = [];
  for (let at = choices.length - 1; at >= 0; at--) {
    for (const piece of choices[at] ?? []) {
      // Of two equal cuts, the one that begins with the longer phrase.
      const total = worth(piece) + (totals[at + piece.count] ?? 0);
      const held = best[at];
      if (held && (total < (totals[at] ?? 0) || (total === totals[at] && piece.count <= held.count))) continue;
      [best[at], totals[at]] = [piece, total];
    }
  }
  const cut: Piece[] = [];
  for (let piece = best[0]; piece; piece = best[piece.first + piece.count]) cut.push(piece);
  return cut;
}

export function segment(atoms: Atom[], dialect: Dialect): Piece[] {
  const forms = atoms.map(formsOf);
  const choices = atoms.map((atom, first): Piece[] => [
    ...piecesAt(first, forms, dialect),
    ...splitVerbsAt(first, atoms),
    { first, count: 1, key: atom.text, ending: forms[first]?.[0]?.ending },
  ]);
  const cut = bestCut(choices);
  // A slip leaves an unknown character, or two in a row that are words only by chance.
  const lone: Lone[] = [];
  for (const [at, { first, terms, key }] of cut.entries()) {
    if (key.length > 1 || !isHan(key) || isNumeral(key)) continue;
    if (!terms) lone[first] = "unknown";
    else if ([cut[at - 1], cut[at + 1]].some((near) => near?.key.length === 1 && isHan(near.key)))
      lone[first] = "known";
  }
  if (lone.length === 0) return cut;
  if (lone.includes("unknown")) for (const word of everydayWords(atoms, lone, cut)) choices[word.first]!.push(word);
  return bestCut(choices.map((pieces, first) => [...pieces, ...homophonesAt(first, atoms, lone, dialect)]));
}
