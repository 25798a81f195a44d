import type { ExportedRule } from "./exported-rule";
import { bareEndings, characters, commonWords, doubts, quoteForms } from "./fixed-lists";
import { knownText, SOME_WORD, type Meaning } from "./keywords";
import { bytesOf, LONGEST_LINE, lowerAscii, marks, matchOne, textOfBytes } from "./pattern";
import { choicesOf } from "./table";

type Values = (string | undefined)[];

/** The rule and the arguments that the agent would take from a request. A test holds this to the agent itself. */
export function simulate(
  request: string,
  rules: ExportedRule[],
  meanings: Meaning[],
): { rule: string; args: Record<string, string> } | undefined {
  const typed = ` ${bytesOf(request)} `;
  if (typed.length > LONGEST_LINE + 2) return undefined;
  for (let at: number | undefined = 0; at !== typed.length; at = matchOne(characters, typed, at))
    if (at === undefined) return undefined;
  const taken = takeValues(typed);
  if (!taken || matchOne(doubts, lowerAscii(taken.line)) !== undefined) return undefined;
  const read = meaningsIn(lowerAscii(taken.line), meanings);
  const meant = read.found.join("") + (read.unknown > 0 ? SOME_WORD : "");
  const winner = choose(lowerAscii(taken.line), rules, meant, meanings.length > 0);
  const values = winner?.command && takeWords(winner, taken.line, taken.values);
  if (values && winner.known.length > 0) {
    const known = knownText(winner.known);
    const words = [1, 2, 3].filter((kind) => values[kind] && !taken.values[kind]);
    const isKnown = (terms: string): boolean => terms.split(/(?=<)/).every((term) => known.includes(term));
    if (!read.found.every(isKnown) || read.unknown > words.length || read.unknown < Number(words.includes(1)))
      return undefined;
  }
  if (!values || [0, 1, 2, 3].some((kind) => (values[kind] ? !winner.slots[kind] : winner.slots[kind]?.required)))
    return undefined;
  const args = winner.slots.flatMap((slot, kind) =>
    slot && values[kind] ? [[slot.name, textOfBytes(values[kind])] as const] : [],
  );
  return { rule: winner.rule.id, args: Object.fromEntries(args) };
}

/** The pattern of this whole request, as the agent holds it once its paths and quoted values are taken out. */
export function patternOfRequest(request: string): string {
  return lowerAscii(takeValues(` ${bytesOf(request)} `)!.line);
}

function takeValues(typed: string): { line: string; values: Values } | undefined {
  const values: Values = [];
  let line = typed;
  for (let at = 0; at < line.length;) {
    const [opening, ...endings] = quoteForms.find(([form]) => matchOne([form], lowerAscii(line), at)) ?? [
      undefined,
      ...bareEndings,
    ];
    const start = opening ? matchOne([opening], lowerAscii(line), at)! : ++at;
    if (!opening && (/[!-\x7f]/.test(line[at - 1]!) || line[at] !== "/")) continue;
    const kind = line[start] === "/" ? 0 : 1;
    for (at = start; at < line.length && matchOne(endings, lowerAscii(line), at) === undefined;) at++;
    if (values[kind] || ++at > line.length) return undefined;
    values[kind] = line.slice(start, at);
    line =
      line.slice(0, start) +
      (kind ? marks.A_NAME : marks.A_PATH).repeat(at - start) +
      (opening ? " " : line.charAt(at)) +
      line.slice(at + 1);
  }
  return { line, values };
}

type Phrase = { phrase: string; terms: string; place: number };
const byStart = new WeakMap<Meaning[], Map<string, Phrase[]>>();

/** Most phrases differ from the line in their first letter, and need no closer look. The rest keep their order. */
function phrasesAt(line: string, at: number, meanings: Meaning[]): Phrase[] {
  let index = byStart.get(meanings);
  if (!index) {
    byStart.set(meanings, (index = new Map<string, Phrase[]>()));
    for (const [place, { terms, phrases }] of meanings.entries()) {
      for (const phrase of phrases) {
        const start = phrase.slice(0, phrase[0] === marks.GAP ? 2 : 1);
        (index.get(start) ?? index.set(start, []).get(start)!).push({ phrase, terms, place });
      }
    }
  }
  return [line[at]!, marks.GAP + line[at + 1]]
    .flatMap((start) => index.get(start) ?? [])
    .sort((a, b) => a.place - b.place);
}

/** `unknown` counts the words that are in no phrase. Each must be a value, which a Chinese character never is. */
function meaningsIn(line: string, meanings: Meaning[]): { found: string[]; unknown: number } {
  const read = { found: [] as string[], unknown: 0 };
  for (let at = 0; at < line.length;) {
    let [longest, found] = [at, ""];
    for (const { phrase, terms } of phrasesAt(line, at, meanings)) {
      const end = matchOne([phrase], line, at) ?? 0;
      if (end > longest) [longest, found] = [end, terms];
    }
    if (found) read.found.push(found);
    if (found ? found.endsWith("-device>") : /^[ \x80-\xbf][a-z\d-]/.test(line.slice(at, at + 2))) read.unknown++;
    else if (!found && /[\xe4-\xe9]/.test(line[at]!)) read.unknown += LONGEST_LINE;
    at = longest === at ? at + 1 : longest - 1;
  }
  return read;
}

function choose(line: string, rules: ExportedRule[], meant: string, refusesTies: boolean): ExportedRule | undefined {
  const said = new Map<string, boolean>();
  const isSaid = (term: string): boolean =>
    said.get(term) ??
    said.set(term, meant.includes(term) || matchOne([marks.ANY + term], line) !== undefined).get(term)!;
  const scores = rules.map(({ keywords }) =>
    keywords.reduce((sum, { terms, points }) => sum + (terms.every(isSaid) ? points : 0), 0),
  );
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  const isTie = refusesTies && scores.indexOf(best) !== scores.lastIndexOf(best);
  return best > 0 && !isTie ? rules[scores.indexOf(best)] : undefined;
}

function takeWords(rule: ExportedRule, line: string, given: Values): Values | undefined {
  const values = [...given];
  const [path, name, number] = rule.slots;
  const wantsName = name && !values[1];
  for (const { 0: run, index } of line.matchAll(/[!-\x7f]+|[^]/g)) {
    const word = /[!-\x7f]/.test(run) ? run.replace(/[?!,.]+$/, "") : "";
    const choice = choicesOf(rule).find(([one]) => (word ? one === lowerAscii(word) : line.startsWith(one, index)));
    const isOwn = [...rule.ownWords, ...commonWords].includes(lowerAscii(word));
    if (!choice && path && word.includes("/")) return undefined;
    const kind = choice ? 3 : !word || isOwn ? undefined : number && /^-?\d/.test(word) ? 2 : wantsName ? 1 : undefined;
    if (kind === undefined) continue;
    if (values[kind] || (!choice && word.startsWith("-")) || (kind === 2 && !/^(\d+|0x[\da-f]+)$/i.test(word)))
      return undefined;
    values[kind] = choice?.[1] ?? word;
  }
  return values;
}
