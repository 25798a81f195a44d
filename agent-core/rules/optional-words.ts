import type { Argument } from "./schema";
import { readScript } from "./shell-words";

/** Words in brackets, as a manual page writes them: `dmesg [| tail -n {{lines}}]`. */
export interface OptionalWords {
  start: number;
  end: number;
  /** The optional arguments that must all be given for these words to stay. */
  names: string[];
}

// With no quote or bracket inside, leaving them out cannot change how the rest is quoted.
const BRACKETS = /(?<= )\[[-|][^[\]()\n'"`\\#]*\](?= |$)/g;
const MOST = 6;

export function isOptional(argument: Argument | undefined): boolean {
  return argument?.optional === true || argument?.type === "flag";
}

export function optionalWordsIn(template: string, args: Record<string, Argument>): OptionalWords[] {
  const brackets = [...template.matchAll(BRACKETS)];
  const placeholders = brackets.length > 0 ? readScript(template).placeholders : [];
  return brackets
    .map(({ 0: whole, index: start }) => {
      const end = start + whole.length;
      const inside = placeholders.filter((one) => one.start > start && one.end < end);
      const names = inside.filter(
        ({ name, quoting, construct }) => quoting === "none" && !construct && isOptional(args[name]),
      );
      return { start, end, names: names.map(({ name }) => name) };
    })
    .filter(({ names }) => names.length > 0)
    .slice(0, MOST);
}

/** The template with its optional words kept or left out. With `padded`, all else stays at its offset. */
export function chooseWords(
  template: string,
  groups: OptionalWords[],
  keeps: (group: OptionalWords) => boolean,
  padded = false,
): string {
  return groups.reduceRight((text, group) => {
    const kept = keeps(group) ? ` ${text.slice(group.start + 1, group.end - 1)}` : "";
    const middle = padded ? ` ${kept}`.padEnd(group.end - group.start + 1) : kept;
    return text.slice(0, group.start - 1) + middle + text.slice(group.end);
  }, template);
}

/** Every choice of groups to keep, starting with all of them. */
export function choicesOf(groups: OptionalWords[]): OptionalWords[][] {
  return Array.from({ length: 2 ** groups.length }, (_, left) => groups.filter((_, at) => !(left & (1 << at))));
}
