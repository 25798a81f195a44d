import { distance } from "fastest-levenshtein";
import { isHan } from "./fold";
import characters from "./vocabulary/characters.json";

/** Finds the known word that a misspelling stands for. Its tables are built on first use, since most requests need none. */
export class Speller {
  private byInitial?: Map<string, string[]>;
  private bySound?: Map<string, string>;

  constructor(private readonly words: () => Iterable<string>) {}

  /** One slip in a short word or two in a long one. Swapped neighbours are one slip, and the likeliest. */
  english(typed: string): string | undefined {
    this.byInitial ??= this.groupByInitial();
    const allowed =
      typed.length >= 8 ? 2 : typed.length >= 4 ? 1 : /[aeiouy]/.test(typed) && !/[ls]$/.test(typed) ? 0.5 : 0.7;
    let best: string | undefined;
    let least = allowed + 0.25;
    for (let length = typed.length - 2; length <= typed.length + 2; length++) {
      for (const initial of new Set([typed[0], typed[1]])) {
        for (const word of this.byInitial.get(`${initial}${length}`) ?? []) {
          const cost = typed.length > 3 && word.length === 3 ? Infinity : slips(typed, word);
          if (cost < least && (initial === typed[0] || cost < 1)) [best, least] = [word, cost];
        }
      }
    }
    return best;
  }

  /** A pinyin keyboard gives the wrong characters for the right sounds. */
  chinese(typed: string): string | undefined {
    this.bySound ??= this.groupBySound();
    return this.bySound.get(soundOf(typed));
  }

  private groupByInitial(): Map<string, string[]> {
    const groups = new Map<string, string[]>();
    for (const word of this.words()) {
      if (word.length < 3 || isHan(word) || word.includes("_")) continue;
      const key = `${word[0]}${word.length}`;
      if (!groups.get(key)?.push(word)) groups.set(key, [word]);
    }
    return groups;
  }

  private groupBySound(): Map<string, string> {
    const groups = new Map<string, string>();
    for (const word of this.words()) {
      if (word.length < 2 || word.length > 4 || !isHan(word)) continue;
      const sound = soundOf(word);
      if (!groups.has(sound)) groups.set(sound, word);
    }
    return groups;
  }
}

function slips(typed: string, word: string): number {
  const edits = distance(typed, word);
  if (edits === 2 && typed.length === word.length) {
    const at = [...typed].findIndex((letter, index) => letter !== word[index]);
    if (typed[at] === word[at + 1] && typed[at + 1] === word[at]) return 0.5;
  }
  // A letter left out is likelier than a wrong one.
  return word.length > typed.length ? edits - 0.1 : edits;
}

let sounds: Map<string, string> | undefined;

function soundOf(word: string): string {
  if (!sounds) {
    sounds = new Map();
    for (const [sound, alike] of Object.entries(characters.sounds)) for (const one of alike) sounds.set(one, sound);
  }
  let result = "";
  // 重 is listed as zhong, but in commands it is the chong of 重启.
  for (const character of word) result += `${character === "重" ? "cong" : (sounds.get(character) ?? character)} `;
  return result;
}
