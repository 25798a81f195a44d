import { stripVTControlCharacters } from "node:util";

/** One line of a board's output, fit for a message. */
export function oneLine(text: string): string {
  const line = stripVTControlCharacters(text.slice(0, 2000)).replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ");
  return [...line.trim()].slice(0, 300).join("");
}

/** The line that holds this place, or as much of it as is near. */
export function lineAt(text: string, at: number): string {
  return oneLine(/.*/.exec(text.slice(Math.max(text.lastIndexOf("\n", at) + 1, at - 100)))![0]);
}
