import { escaped, isPath, slotsOf, type Form, type Operand, type Option, type Slot, type Spelling } from "./form";
import type { TypedWord } from "./form-line";

/** The part of a typed word that a placeholder took. */
export interface Filling {
  slot: Slot;
  value: string;
  /** Which word, and where in its value. */
  word: number;
  at: number;
  /** The form takes any number of words here. */
  repeats: boolean;
  /** It is an option's value. */
  ofOption: boolean;
}

export interface Match {
  /** In the order typed. */
  fillings: Filling[];
  /** The words that are neither an option nor an option's value. The first is the program. */
  operands: number[];
  /** How much of the line the form itself spells out. The form that says most is the one that was meant. */
  fixed: number;
}

/** No form covers this word. Without one, the line ends too early. */
export interface Mismatch {
  word?: number;
}

type Found = Pick<Match, "fillings" | "fixed">;

const SYSTEM_FOLDER = /^(\/usr)?\/s?bin\/(?=[^/]+$)/;
const patterns = new WeakMap<Spelling, RegExp>();

/** `/sbin/ip` is `ip`. */
export function programName(word: string): string {
  return word.replace(SYSTEM_FOLDER, "");
}

export function matchForm(form: Form, words: TypedWord[]): Match | Mismatch {
  const values = words.map(({ value }, i) => (i === 0 ? programName(value) : value));
  const options = takeOptions(form, values);
  if (!("operands" in options)) return options;
  const { operands, given, end } = options;
  const found = matchOperands(form.operands, values, operands, end);
  if (!("fillings" in found)) return found;
  const required = form.options.filter((option) => option.required);
  if (!required.every(({ names }) => names.some((name) => given.has(name)))) return {};
  const fillings = [...options.fillings, ...found.fillings].sort((a, b) => a.word - b.word || a.at - b.at);
  return { fillings, operands, fixed: found.fixed + required.length };
}

function matchWord(
  spellings: Spelling[],
  text: string,
  place: Omit<Filling, "slot" | "value">,
  isNoOption: boolean,
): Found | undefined {
  for (const pieces of spellings) {
    // Only the form itself can put a dash first in an operand, so no unknown option passes as a value.
    if (typeof pieces[0] !== "string" && text.startsWith("-") && !isNoOption) continue;
    if (!patterns.has(pieces)) {
      const source = pieces.map((piece) => `(${typeof piece === "string" ? escaped(piece) : piece.shape})`).join("");
      patterns.set(pieces, new RegExp(`^${source}$`, "s"));
    }
    const parts = patterns.get(pieces)!.exec(text)?.slice(1);
    if (!parts) continue;
    const found: Found = { fillings: [], fixed: 0 };
    let at = place.at;
    pieces.forEach((piece, i) => {
      if (typeof piece === "string") found.fixed += piece.length;
      else found.fillings.push({ ...place, at, slot: piece, value: parts[i]! });
      at += parts[i]!.length;
    });
    return found;
  }
  return undefined;
}

/** Reads options as getopt does: combined, in any place, with a value joined or apart, and none after `--`. */
function takeOptions(
  form: Form,
  values: string[],
): { operands: number[]; fillings: Filling[]; given: Set<string>; end: number } | Mismatch {
  const [operands, fillings, given] = [[0], [] as Filling[], new Set<string>()];
  const named = (name: string): Option[] => form.options.filter(({ names }) => names.includes(name));
  const takesPaths = slotsOf(form.operands).some(isPath);
  // The place of `--`.
  let end = Infinity;

  /** How many words the options in this one take up, or 0 if the form does not have them. */
  function take(word: number): number {
    const text = values[word]!;
    const isLong = text[1] === "-";
    const names = isLong ? [text.split("=")[0]!] : [...text.slice(1)].map((letter) => `-${letter}`);
    for (const [i, name] of names.entries()) {
      const at = isLong ? name.length + 1 : i + 2;
      const isJoined = isLong ? text.length > name.length : at < text.length;
      const valued = named(name).filter(({ value, joined }) => value && (isJoined || !joined));
      if (valued.length === 0) {
        if (!named(name).some(({ value }) => !value) || (isLong && isJoined)) return 0;
        continue;
      }
      const value = isJoined ? text.slice(at) : values[word + 1];
      const place = { word: isJoined ? word : word + 1, at: isJoined ? at : 0, repeats: false, ofOption: true };
      const spellings = valued.flatMap((option) => option.value!);
      const found = value === undefined ? undefined : matchWord(spellings, value, place, true);
      if (!found || (isJoined && found.fillings.some(({ slot }) => isPath(slot)))) return 0;
      // Some C libraries see no option after an operand, and would open this word as a file that no gate saw.
      if (!isJoined && takesPaths && operands.length > 1 && found.fillings.some(({ slot }) => slot.type !== "integer"))
        return 0;
      fillings.push(...found.fillings);
      for (const one of names.slice(0, i + 1)) given.add(one);
      return isJoined ? 1 : 2;
    }
    for (const one of names) given.add(one);
    return 1;
  }

  for (let word = 1; word < values.length;) {
    const text = values[word]!;
    const isOption = word < end && form.options.length > 0 && /^-./.test(text);
    if (isOption && text === "--") end = word;
    const taken = word === end ? 1 : isOption ? take(word) : 0;
    if (taken === 0) operands.push(word);
    word += taken || 1;
  }
  return { operands, fillings, given, end };
}

/** Keeps one way of reaching each word, so time grows with the words times the form's length, whatever the form. */
function matchOperands(all: Operand[], values: string[], words: number[], end: number): Found | Mismatch {
  type Reached = Map<number, Found>;
  let furthest = 0;

  function once(operand: Operand, from: Reached, repeats: boolean): Reached {
    if (operand.kind === "group") return operand.operands.reduce((now, inner) => step(inner, now, repeats), from);
    const next: Reached = new Map();
    for (const [i, before] of from) {
      const word = words[i];
      if (word === undefined) continue;
      const place = { word, at: 0, repeats, ofOption: false };
      const found = matchWord(operand.spellings, values[word]!, place, word > end);
      if (!found) continue;
      furthest = Math.max(furthest, i + 1);
      next.set(i + 1, { fillings: [...before.fillings, ...found.fillings], fixed: before.fixed + found.fixed });
    }
    return next;
  }

  function step(operand: Operand, from: Reached, inRepeated: boolean): Reached {
    const reached: Reached = new Map();
    let fresh = from;
    do {
      fresh = new Map([...once(operand, fresh, inRepeated || operand.repeats)].filter(([i]) => !reached.has(i)));
      for (const [i, found] of fresh) reached.set(i, found);
    } while (operand.repeats && fresh.size > 0);
    const skipped = operand.kind === "group" && operand.optional ? from : [];
    for (const [i, found] of skipped) if (found.fixed >= (reached.get(i)?.fixed ?? 0)) reached.set(i, found);
    return reached;
  }

  const start: Reached = new Map([[0, { fillings: [], fixed: 0 }]]);
  return all.reduce((now, operand) => step(operand, now, false), start).get(words.length) ?? { word: words[furthest] };
}
