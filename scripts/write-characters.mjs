// Writes the vocabulary's characters.json, so that no start has to load these two large libraries.
import { writeFileSync } from "node:fs";
import { Converter } from "opencc-js/t2cn";
import { pinyin } from "pinyin-pro";

const simplify = Converter({ from: "tw", to: "cn" });
const table = { traditional: "", simplified: "", sounds: /** @type {Record<string, string>} */ ({}) };

// The first level of GB 2312 holds the 3,755 characters in everyday use.
const decoder = new TextDecoder("gbk");
for (let row = 0xb0; row <= 0xd7; row++) {
  for (let cell = 0xa1; cell <= (row === 0xd7 ? 0xf9 : 0xfe); cell++) {
    const character = decoder.decode(Uint8Array.of(row, cell));
    // Many speakers do not tell z from zh, or -in from -ing.
    const sound = pinyin(character, { toneType: "none" })
      .replace(/^([zcs])h/, "$1")
      .replace(/([ie]n)g$/, "$1");
    table.sounds[sound] = (table.sounds[sound] ?? "") + character;
  }
}

const everyday = Object.values(table.sounds).join("").replace("著", "");
for (let code = 0x4e00; code <= 0x9fff; code++) {
  const character = String.fromCharCode(code);
  const simple = simplify(character);
  // 么 is a traditional form of 幺 too, and must stay.
  if (simple === character || simple.length !== 1 || everyday.includes(character)) continue;
  table.traditional += character;
  table.simplified += simple;
}

writeFileSync(
  new URL("../agent-core/language/words/vocabulary/characters.json", import.meta.url),
  JSON.stringify(table, null, 2) + "\n",
);
