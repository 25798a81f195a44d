import type { Argument } from "../../rules/schema";
import { valueTerms } from "../words/rule-words";
import { has } from "../words/token";
import { PLAIN_DIALECT, tokenize } from "../words/tokenize";

/** Reads a bare answer as a request's argument would be read: quotes off, 五十 as 50, "high" as 1. */
export function givenValue(text: string, argument: Argument): string {
  const [token, ...more] = tokenize(text, PLAIN_DIALECT);
  if (!token || more.length > 0) return text;
  const values = argument.type === "enum" ? argument.values : Object.keys(argument.words ?? {});
  const exact = values.find((value) => value.toLowerCase() === token.value.toLowerCase());
  const said = valueTerms(values, argument.words).find(
    ([, keys, terms]) => keys.join() === token.key || (terms?.every((term) => has(token, term)) ?? false),
  );
  // "10 minutes" and "64M" are for the gate to read whole.
  if (token.unit) return text.trim();
  if (argument.type === "integer" && token.number !== undefined) return token.number;
  return (
    exact ??
    said?.[0] ??
    (token.kind === "quoted"
      ? token.value
      : token.kind === "number" && argument.type !== "integer"
        ? text.trim()
        : token.value)
  );
}
