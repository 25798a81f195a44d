import { WORD } from "../../rules/words";
import { pathShape } from "../words/shapes";
import { has, hasAny, type Token } from "../words/token";
import { marked, type Search } from "./markers";

/** The `source` of a token that holds all of a program's arguments, or all of its variables. */
export const PROGRAM_WORDS = ["arguments", "environment"];

const ASSIGNMENT = String.raw`[A-Za-z_]\w*=(?:'[^']*'|"[^"]*"|[^\s,;'"\p{Script=Han}，。])*`;
const ASSIGNMENTS = new RegExp(String.raw`(?<![\w./=-])${ASSIGNMENT}(?:(?: +and +|,? +)${ASSIGNMENT})*`, "gu");
const ENVIRONMENT_LEAD =
  /(?:\b(?:and )?with (?:the )?)?(?:\b(?:env(?:ironment)?(?: var(?:iable)?s?)?:? )|[,，]? *(?:设置|带上?|加上?|用)?环境变量[是为]?[:：]? *)?$/i;
const ARGUMENTS_LEAD =
  /^(?:,? +(?:(?:with|passing)(?: the)?(?: (?:arg(?:ument)?|option|flag|param(?:eter)?)s?:?| (?=-))|(?:arg(?:ument)?s|params):?(?= )|passing)|[,，]? *(?:(?:带上?|加上?|传入?)? *(?:参数|选项)[是为用]?[:：]?|(?:带上?|加上?) *(?=-)))/i;
const ARGUMENTS_TAIL = /^ *(?:这个|这些)?(?:参数|选项)/;
/** Where the sentence goes on. What follows is then understood, or reported as unread, and never passed to the program. */
const SENTENCE =
  /^(?:(?:and|then|but|so|in|inside|from|with|without|under|using|as|for|to|at|if|when|whenever|while|unless|until|after|before|every|each|because|log|logging|writing|on(?= (?:the|my|port|cpu|core|both|all|every|boot|start\w*)\b))\s+\S|(?:please|pls|thanks|now|again|once|twice|later|tomorrow|tonight|instead|too|detached|\w+ times)\b(?![./=-]\w))/i;
const FILLER = /^(?:the|my|program|binary|script|一下|下|程序|脚本)$/;
const PUNCTUATION = /[\p{Script=Han}，。；！？、].*|(?<=[^.,;])[,;.?!]$/su;

function isOrder(token: Token | undefined): boolean {
  if (token?.kind !== "word" || token.ending) return false;
  return hasAny(token, ["run", "start", "debug.", "调试."]) || /^(?:nohup$|后台[运跑启执])/.test(token.key);
}

/** "run /data/app -v" is a sentence for a rule, where "run foo -v" announces a shell line. */
export function ordersProgram(tokens: Token[]): boolean {
  const words = tokens.filter(({ source, key }) => source !== "environment" && !FILLER.test(key));
  return words.some((token, at) => isOrder(token) && words[at + 1]?.kind === "path");
}

function tokenFor(source: string, start: number, end: number, value: string): Token {
  return { start, end, kind: "quoted", key: source, value, terms: [], source };
}

/** The words after a program, up to where the sentence goes on. */
function argumentsAt(text: string, from: number, tokens: Token[], needsLead: boolean): Token | undefined {
  const lead = ARGUMENTS_LEAD.exec(text.slice(from))?.[0] ?? "";
  const start = from + lead.length;
  if (!lead && !(needsLead ? /^ +-/ : /^ /).test(text.slice(from))) return undefined;
  let end = start;
  let follows = "";
  for (const { 0: word, index } of text.slice(start).matchAll(WORD)) {
    const at = start + index;
    // An open quote stays in the value, for the gate to refuse.
    if (text.slice(end, at).trim() !== "") return tokenFor("arguments", from, text.length, text.slice(start).trim());
    const next = tokens.find((token) => token.start > at + word.length);
    const namesBoard = word === "on" && (next?.kind === "board" || (next?.placed && !follows.startsWith("-")));
    if (namesBoard || /^(?:&&|;|\|)$/.test(word) || SENTENCE.test(text.slice(at)) || text.slice(end, at).includes("\n"))
      break;
    const kept = /['"]$/.test(word) || /^\.+$/.test(word) ? word : word.replace(PUNCTUATION, "");
    if (kept !== "") end = at + kept.length;
    if (kept !== word) break;
    follows = word;
  }
  if (end === start) return undefined;
  const tail = ARGUMENTS_TAIL.exec(text.slice(end))?.[0] ?? "";
  return tokenFor("arguments", from, end + tail.length, text.slice(start, end).trim());
}

/** What "run it" runs after "upload build/app to /data/bin": the program of the workspace. */
function uploadedBefore(tokens: Token[], at: number): Token | undefined {
  const earlier = tokens.slice(0, at);
  const paths = earlier.filter(({ kind, value }) => kind === "path" && !/^[/~]/.test(value));
  const isSent = earlier.some(
    (token) => hasAny(token, ["upload", "send", "copy"]) || /^(?:deploy|put|部署|放)/.test(token.key),
  );
  // In "stop app, upload out/app, then start it", what is started is what was stopped.
  if (has(tokens[at], "start") && earlier.some((token) => has(token, "stop"))) return undefined;
  return isSent && new Set(paths.map(({ value }) => value)).size === 1 ? paths[0] : undefined;
}

function replacing(tokens: Token[], made: Token): Token[] {
  const [before, after] = [
    tokens.filter(({ end }) => end <= made.start),
    tokens.filter(({ start }) => start >= made.end),
  ];
  return [...before, made, ...after];
}

/** In "run /data/app --log debug", the words after the program are its own. They become one token, and mean nothing here. */
export function withProgramWords(text: string, given: Token[]): Token[] {
  if (!given.some(isOrder)) return given;
  let tokens = given;
  for (const order of given.filter(isOrder)) {
    const at = tokens.indexOf(order);
    if (at < 0) continue;
    const prefix = new RegExp(`^ +(?:${ASSIGNMENT} +)+`, "u").exec(text.slice(order.end))?.[0] ?? "";
    const isFiller = (token: Token): boolean => token.start < order.end + prefix.length || FILLER.test(token.key);
    let program = tokens.slice(at + 1).find((token) => !isFiller(token));
    const isNamed = program?.kind === "path" || (program?.kind === "quoted" && program.value.includes("/"));
    if (!isNamed) {
      const isPointer = has(program, "it");
      if (!isPointer && program && program.kind !== "mark" && !hasAny(program, ["and", "then"])) continue;
      const meant = uploadedBefore(tokens, at);
      const range = isPointer ? program! : { start: order.end, end: order.end };
      if (!meant && !isPointer) continue;
      if (meant) {
        program = { start: range.start, end: range.end, key: meant.key, value: meant.value, ...pathShape(meant.key) };
        tokens = replacing(tokens, program);
      }
    }
    // Elsewhere "run" is hardly a verb: "run dmesg" is a look.
    if (has(order, "run")) tokens = tokens.map((one) => (one === order ? { ...one, terms: ["invoke", "run"] } : one));
    // "run /data/app in the background with --verbose" gives them later.
    const ends = [program!, ...tokens.filter(({ start }) => start >= program!.end).slice(0, 6)].map(({ end }) => end);
    const from = ends.find(
      (end, nth) => (nth === 0 || ARGUMENTS_LEAD.test(text.slice(end))) && argumentsAt(text, end, tokens, !isNamed),
    );
    const own = from === undefined ? undefined : argumentsAt(text, from, tokens, !isNamed);
    if (own) tokens = replacing(tokens, { ...own, start: own.start + /^ */.exec(text.slice(own.start))![0].length });
    for (const { 0: all, index } of text.matchAll(ASSIGNMENTS)) {
      const holder = tokens.find(({ start, end }) => start <= index && index < end);
      if (!holder || holder.kind === "quoted" || holder.kind === "path") continue;
      const lead = ENVIRONMENT_LEAD.exec(text.slice(0, index))![0];
      const isPrefix = index >= order.end && index < program!.start;
      if (!isPrefix && lead === "") continue;
      const value = all.match(new RegExp(ASSIGNMENT, "gu"))!.join(" ");
      tokens = replacing(tokens, tokenFor("environment", index - lead.length, index + all.length, value));
    }
  }
  return tokens;
}

/** A program's log or working folder is only ever a path that the sentence calls so. */
export function isSpareForProgram(search: Search, token: Token, at: number): boolean {
  const { program, backtrace } = search.owner.rule;
  if (!(program ?? backtrace)) return false;
  // "start it", after a word about nginx, is no order to run a file of that name.
  // Nor is "start it with a.elf".
  const isMeans = /^(?:with|用)$/.test(search.tokens[at - 1]?.key ?? "") && program !== undefined;
  if (!search.argument.optional) return isMeans || (token.borrowed === true && token.kind !== "path");
  return token.borrowed === true || !["path", "quoted"].includes(token.kind) || !marked(search, at, false);
}
