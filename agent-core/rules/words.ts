import { spelt } from "./form-line";

/** One word as a shell would cut it, with its quotes still on. */
export const WORD = /(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s'"\\])+/gsu;
const QUOTED = /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)/gsu;

/** The words of a value of the type words. Nothing is expanded. Gives nothing where a quote is left open. */
export function splitWords(value: string): string[] | undefined {
  if (value.replace(WORD, "").trim() !== "") return undefined;
  return (value.match(WORD) ?? []).map((word) =>
    word.replace(
      QUOTED,
      (_, single?: string, double?: string, escaped?: string) =>
        single ?? escaped ?? double!.replace(/\\(["\\])/g, "$1"),
    ),
  );
}

/** The value that `splitWords` reads back as these words. A shell reads it the same way. */
export function joinWords(words: readonly string[]): string {
  return words.map(spelt).join(" ");
}
