export interface SourcePlace {
  file: string;
  line: number;
}

const SOURCE = String.raw`(?<![\w./+-])[\w./+-]{1,300}\.(?:[chS]|cc|cpp|cxx|hpp|rs|go|zig|py|lua|js|sh)`;
/** As compilers, gdb and assert() write a place, and as Python does. */
const PLACE = new RegExp(String.raw`(${SOURCE})(?::|", line )(\d{1,7})`, "g");
/** Each link costs the page an element. */
const MOST_LINKS = 200;

/** Cuts text into plain pieces and the places in source files that it names. */
export function withPlaces(text: string): { text: string; place?: SourcePlace }[] {
  const pieces: { text: string; place?: SourcePlace }[] = [];
  let at = 0;
  for (const { 0: whole, 1: file, 2: line, index } of [...text.matchAll(PLACE)].slice(0, MOST_LINKS)) {
    pieces.push({ text: text.slice(at, index) }, { text: whole, place: { file: file!, line: Number(line) } });
    at = index + whole.length;
  }
  return [...pieces, { text: text.slice(at) }];
}
