import characters from "./vocabulary/characters.json";

/** Chinese punctuation ends a path, and its ASCII twin may not, so it keeps its form. */
const KEPT = "，；：？！（）";
const folded = new Map<string, string>();

function foldCharacter(character: string): string {
  let result = folded.get(character);
  if (result === undefined) {
    const plain = KEPT.includes(character) ? character : character.normalize("NFKC").toLowerCase();
    result = characters.simplified[characters.traditional.indexOf(character)] ?? plain;
    if (result.length !== 1) result = character;
    folded.set(character, result);
  }
  return result;
}

/** Lower case, half width and simplified, unit for unit, so that an offset means the same in both texts. */
export function fold(text: string): string {
  return text.replace(/[A-Z\u0080-\ud7ff\ue000-\uffff]/g, foldCharacter);
}

/** What is left of a sentence when case, spacing and its closing mark do not count. */
export function sentenceKey(text: string): string {
  return fold(text)
    .replace(/\s+/g, " ")
    .replace(/[ .!?。！？]{1,4}$/, "")
    .trim();
}

export function isHan(text: string): boolean {
  return text >= "\u3400" && text < "\ua000";
}
