import { isHan } from "./fold";
import { classOf } from "./lexicon";
import { has, isAction, isCommand, isContent, isOf, isState, type Token } from "./token";

/** "1. stop it 2. reboot": the numbers of a list only put its steps in order. */
function withListNumbers(tokens: Token[]): Token[] {
  let due = 1;
  return tokens.map((token, at) => {
    const next = tokens[at + 1];
    if ((due === 1 && at > 0) || token.key !== `${due}` || next?.start !== token.end || !/^[.)、]$/.test(next.key))
      return token;
    if (at + 2 >= tokens.length) return token;
    due++;
    return { ...token, kind: "mark", terms: ["then"] };
  });
}

/** Settles the words whose meaning depends on their neighbours. */
export function inContext(tokens: Token[]): Token[] {
  for (const [at, token] of tokens.entries()) {
    // In "tail -20" the dash marks an option, not a negative number.
    if (token.kind === "flag" && token.number && tokens[at - 1]?.key === "tail")
      tokens[at] = { ...token, kind: "number", number: token.value.slice(1), value: token.value.slice(1) };
    // In "give nginx a restart" and "给我停掉" the giving asks for no look.
    if (/^(?:give|给我)$/.test(token.key) && tokens.slice(at + 1, at + 6).some(isCommand)) token.terms = ["please"];
    // "bring it back up" makes no backup.
    if (
      token.key === "back_up" &&
      tokens.slice(Math.max(0, at - 6), at).some((one) => has(one, "down") || (isAction(one) && !has(one, "copy"))) &&
      tokens[at + 1]?.kind !== "path"
    )
      token.terms = ["up"];
    // What was unloaded is loaded again, and not restarted.
    if (
      /^(?:reload|重新加载)$/.test(token.key) &&
      tokens.slice(Math.max(0, at - 12), at).some((one) => has(one, "unload"))
    )
      token.terms = ["load"];
    if (token.key === "输出" && !tokens.some((one) => isState(one) || has(one, "gpio")))
      token.terms = ["show", "printing"];
    // As the first word these are verbs, and elsewhere a version and a disk.
    const opens = at === 0 || ["then", "please", "pause"].some((term) => has(tokens[at - 1], term));
    const object = tokens
      .slice(at + 1, at + 4)
      .find((one) => isContent(one) || has(one, "then") || has(one, "and") || has(one, "pause"));
    const bare =
      opens &&
      (!object ||
        !isContent(object) ||
        has(object, "os") ||
        has(object, "board") ||
        object.key === "project" ||
        object.key === "项目");
    if (bare && (token.key === "build" || token.key === "编译")) token.terms = ["compile"];
    if (bare && token.key === "flash" && !isHan(tokens[at + 1]?.key ?? "")) token.terms = ["reflash"];
    // What follows "make" is the name of a target, whatever else it could mean.
    const isLast =
      !tokens[at + 1] ||
      ["then", "and", "pause"].some((term) => has(tokens[at + 1], term)) ||
      tokens[at + 1]!.kind === "board" ||
      tokens[at + 1]!.key === "on";
    if (token.key === "make" && tokens.length === 1) token.terms = ["make"];
    if (tokens[at - 1]?.key === "make" && isLast && /^[a-z][\w.-]*$/.test(token.key) && isContent(token)) {
      tokens[at] = { ...token, kind: "name", terms: [], source: undefined };
      tokens[at - 1]!.terms = ["make"];
    }
    // cat is given a file, however much its name looks like a folder's.
    if (token.kind === "path" && tokens[at - 1]?.key === "cat" && !token.key.endsWith("/")) token.terms = ["file"];
    // In "top 5 processes" it ranks, and is not the program.
    if (token.key === "top" && tokens.slice(at + 1, at + 3).some((one) => has(one, "process") && one.ending === "s"))
      token.terms = ["largest"];
    if (token.key === "unit" && tokens[at + 1]?.kind === "name") token.terms = ["service"];
    // "load / memory" is a list, where "size of /" has a path.
    const isTopic = (one: Token | undefined): boolean =>
      one?.kind === "word" && (isOf(one, "thing") || has(one, "status"));
    if (
      token.key === "/" &&
      isTopic(tokens[at - 1]) &&
      isTopic(tokens[at + 1]) &&
      !has(tokens[at + 1], "folder") &&
      !has(tokens[at + 1], "partition") &&
      !has(tokens[at + 1], "filesystem")
    )
      tokens[at] = { ...token, kind: "mark", terms: ["and"] };
    // "turn it on" switches, where "on the board" only places.
    const next = tokens[at + 1];
    const placed =
      next &&
      next.kind !== "mark" &&
      (next.kind !== "word" ||
        /^(?:the|my|this|that|an?|our|each)$/.test(next.key) ||
        next.terms.some((term) => classOf(term) !== "grammar"));
    if (token.key === "on" && placed) token.terms = ["in"];
  }
  return withListNumbers(tokens);
}
