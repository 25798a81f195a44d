const ENGLISH =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety";

const NUMERALS = new Map<string, number>([
  ...ENGLISH.split(" ").map((word, index) => [word, index] as const),
  ...TENS.split(" ").map((word, index) => [word, 20 + index * 10] as const),
  ...[..."零一二三四五六七八九"].map((word, index) => [word, index] as const),
  ...Object.entries({ dozen: 12, hundred: 100, thousand: 1e3, million: 1e6 }),
  ...Object.entries({ 〇: 0, 两: 2, 十: 10, 百: 100, 千: 1e3, 万: 1e4, 亿: 1e8 }),
]);

export function isNumeral(word: string): boolean {
  return NUMERALS.has(word);
}

/** The digits for a run of English or Chinese number words. */
export function numberOf(words: string[]): string {
  const values = words.map((word) => NUMERALS.get(word) ?? 0);
  if (values.every((value) => value < 10)) return values.join("");
  let total = 0;
  let group = 0;
  let units = 0;
  for (const [index, value] of values.entries()) {
    if (value >= 1000 && words[index] !== "千") {
      total += (group + units || 1) * value;
      group = units = 0;
    } else if (value >= 100 || words[index] === "十") {
      group += (units || 1) * value;
      units = 0;
    } else units += value;
  }
  // 两百五 is 250: a last digit takes the place below the one named before it.
  const place = /^[百千万]$/.test(words.at(-2) ?? "") ? (values.at(-2) ?? 10) / 10 : 1;
  return String(total + group + units * place);
}
