import { has, hasAny, isContent, isValue, type Token } from "./token";

const COURTESY = ["please", "want", "briefly", "dispose"];
const BREAKS = ["pause", "and", "then", "afterwards"];

export function isBoard(token: Token | undefined): boolean {
  return token?.kind === "board" || token?.placed === true;
}

/**
 * What is left of a sentence without its courtesy, its board and its values, with the words of each clause in any
 * order. "please restart webui on evk" and "nginx restart" have the same wording.
 */
export function wordingOf(tokens: Token[]): string {
  const clauses: string[][] = [[]];
  const polite = tokens.some((token) => has(token, "please"));
  for (const [at, token] of tokens.entries()) {
    const { kind, key, terms, ending, borrowed } = token;
    const isFiller = kind === "word" && terms.every((term) => term === `${key}.`) && !isContent(token);
    const placesBoard = hasAny(token, ["in", "on", "board"]) && (isBoard(tokens[at - 1]) || isBoard(tokens[at + 1]));
    if (hasAny(token, BREAKS) && !has(token, "again")) clauses.push([]);
    else if (borrowed || isValue(token) || isBoard(token) || placesBoard || isFiller || hasAny(token, COURTESY))
      continue;
    else if (has(token, "query") && (polite || tokens.some((one) => has(one, "ask")))) continue;
    // "from live to test" is not "from test to live".
    else clauses.at(-1)!.push((has(tokens[at - 1], "to") ? ">" : "") + key + (ending && ending !== "s" ? "+" : ""));
  }
  return clauses
    .filter((words) => words.length > 0)
    .map((words) => words.sort().join(" "))
    .join("|");
}
