import { isRequired } from "../../rules/rule";
import type { Argument } from "../../rules/schema";
import { isHan } from "../words/fold";
import { classOf } from "../words/lexicon";
import type { IndexedRule } from "../words/rule-words";
import { has, isAction, isContent, isOf, isState, type Token } from "../words/token";

export interface Found {
  name: string;
  value: string;
  tokens: Token[];
  /** From 0 to 3: how surely these words are this argument. */
  fit: number;
}

interface Search {
  owner: IndexedRule;
  tokens: Token[];
  name: string;
  argument: Argument;
  taken: Set<Token>;
}

const PROGRAMS = ["services", "processes"];

function neighbour(tokens: Token[], at: number, step: 1 | -1, markers: string[]): Token | undefined {
  for (let other = at + step; Math.abs(other - at) <= 3; other += step) {
    const token = tokens[other];
    if (!token || token.borrowed !== tokens[at]?.borrowed) return undefined;
    if ((isContent(token) && token.kind !== "flag") || markers.some((term) => has(token, term)) || has(token, "named"))
      return token;
  }
  return undefined;
}

/** Which of a token's neighbours is a marker. A preposition marks only what follows it. */
function marked({ owner, tokens, name, argument }: Search, at: number): "before" | "after" | undefined {
  const markers = [...(owner.words.markers[name] ?? []), ...(argument.type === "path" ? ["file", "folder"] : [])];
  const marks = (token: Token | undefined, grammar: boolean): boolean =>
    token?.kind !== "path" && markers.some((term) => has(token, term) && (grammar || classOf(term) !== "grammar"));
  const before = neighbour(tokens, at, -1, markers);
  if (marks(before, true) || has(before, "named")) return "before";
  return marks(neighbour(tokens, at, 1, markers), false) ? "after" : undefined;
}

function isOwn({ owner }: Search, token: Token | undefined): boolean {
  return token !== undefined && token.kind !== "path" && token.terms.some((term) => owner.keywordTerms.has(term));
}

function integerFit(search: Search, token: Token, at: number): number {
  if (token.number === undefined && token.kind !== "name") return 0;
  const side = marked(search, at);
  if (token.number === undefined) return token.kind === "name" && side && /^\d/.test(token.key) ? 0.5 : 0;
  if (token.kind === "name")
    return isOwn(search, token) || search.owner.words.markers[search.name]?.some((term) => has(token, term)) ? 2.25 : 0;
  // "one" and 一 are seldom numbers.
  if (/^(?:one|一)$/.test(token.key) && !side) return 0;
  return (side === "before" ? 2 : side ? 1.75 : 1) - (token.kind === "flag" ? 0.5 : 0);
}

/** "restart -rf" gives the gate a name to refuse, where "ls -l" only has an option. */
function flagFit({ argument, tokens }: Search, token: Token, at: number): number {
  const option = has(tokens[at - 1], "program") && token.number === undefined && !token.key.startsWith("--");
  return token.kind === "flag" && isRequired(argument) && !option ? 0.25 : 0;
}

function pathFit(search: Search, token: Token, at: number): number {
  if (token.kind === "word") return 0;
  const side = marked(search, at);
  if (token.kind === "path" || token.kind === "quoted") return (token.terms.length > 0 ? 2 : 1) + (side ? 0.25 : 0);
  if (token.kind === "name" && !isOwn(search, token)) return side ? 1.5 : token.source ? 0 : 0.5;
  if (token.kind === "plain" && !isHan(token.key) && !token.ending)
    return side === "before" && at === search.tokens.length - 1 ? 0.5 : 0;
  return flagFit(search, token, at);
}

function nameFit(search: Search, token: Token, at: number): number {
  const { tokens, argument } = search;
  const source = "source" in argument ? argument.source : undefined;
  const side = marked(search, at);
  const follows = isOwn(search, neighbour(tokens, at, -1, []));
  const known =
    token.source !== undefined &&
    (token.source === source || (PROGRAMS.includes(token.source) && PROGRAMS.includes(source ?? "")));
  if (token.kind === "quoted") return token.terms.length > 0 && source ? 0.75 : 2;
  if (known && token.kind === "name") return token.source === source ? 2.25 : 1.75;
  // An optional name must be unmistakable.
  if (source && !isRequired(argument))
    return token.kind === "name" && side && !token.corrected && !token.source ? 1 : 0;
  if (token.kind === "flag") return token.key.startsWith("+") ? 1.5 : flagFit(search, token, at);
  if (token.kind === "number" && !source && /^0x|^\d{7}/.test(token.key)) return 1.5;
  if (token.kind === "number")
    return source === "processes" ? (/^\d/.test(token.key) ? 1.75 : 0) : side ? 1 : source ? 0 : 0.5;
  if (token.kind === "path")
    return token.value.includes("/") ? (follows ? 0.25 : 0) : source === "processes" || side ? 1.5 : 0.5;
  if (token.kind === "name") {
    if (source && /^\d+-\d/.test(token.key)) return 0;
    if (PROGRAMS.includes(source ?? "") && has(token, "gpio")) return 0;
    if (token.source && source) return side && token.source !== "interfaces" ? 1.5 : 0;
    if (isOwn(search, token) && !token.number) return 0;
    // "the foo driver" is no service.
    const head = tokens[at + 1];
    if (
      source &&
      !side &&
      head?.kind === "word" &&
      (has(head, "module") || has(head, "file") || has(head, "led") || isOf(head, "foreign"))
    )
      return 0;
    return side || token.source === "hosts" ? 2 : source && !PROGRAMS.includes(source) ? 1 : 1.5;
  }
  if (!isContent(token) || isHan(token.key)) return 0;
  if (
    token.corrected &&
    !isOwn(search, token) &&
    (side || (follows && !isAction(token) && tokens.some(isAction))) &&
    !token.terms.some((term) => classOf(term) === "look")
  )
    return 1;
  if (known) return side ? 2 : isOwn(search, token) ? 0 : 1;
  if (isOwn(search, token) || /\s/.test(token.value) || (source === "interfaces" && token.kind === "word")) return 0;
  const named = has(tokens[at - 1], "named");
  if (token.kind === "word") {
    const noun = token.terms.every((term) => ["thing", "foreign"].includes(classOf(term)));
    // An LED is named for its purpose: the status LED, the power LED.
    if (
      named ||
      (noun && has(tokens[at - 1], "program")) ||
      ((noun || (source === "leds" && !isAction(token))) && side === "after" && !has(token, "board"))
    )
      return 1.5;
    return !has(token, "board") &&
      !has(token, "kernel") &&
      ((noun && side && at === tokens.length - 1) || (!source && follows))
      ? 0.5
      : 0;
  }
  if (/ly$/.test(token.key) || token.terms.some((term) => search.owner.shares.has(term))) return 0;
  // "the lights in the lab" says where they are.
  if (has(tokens[at - 2], "in") && tokens[at - 1]?.key === "the" && side !== "after") return 0;
  // An English word in a Chinese sentence is a name.
  const foreign = isHan(tokens[at - 1]?.key ?? "") || isHan(tokens[at + 1]?.key ?? "");
  if (named || (side && (!token.ending || (side === "after" && token.ending === "s"))))
    return token.rarity || side === "after" || named ? 1.5 : 1;
  if (foreign) return 1;
  // "is weston running", but not "is the kettle on".
  if (
    token.rarity === 2 &&
    !/^(?:the|an?|my|your|our)$/.test(tokens[at - 1]?.key ?? "") &&
    token.ending !== "ing" &&
    token.ending !== "ed"
  )
    return 1;
  if (!source) return follows && (has(tokens[at - 1], "program") || !isState(neighbour(tokens, at, -1, [])!)) ? 1 : 0.5;
  // "restart camera" names something, where "stop the music" and "stop worrying" do not.
  return !token.ending && isOwn(search, tokens[at - 1]) && !tokens.slice(at + 1, at + 3).some(isContent) ? 1 : 0;
}

function byWords({ owner, tokens, name, taken }: Search): Found | undefined {
  let best: Found | undefined;
  for (const token of tokens) {
    if (taken.has(token) || (token.borrowed && !isAction(token))) continue;
    for (const [value, terms] of owner.words.values[name] ?? []) {
      const exact = token.value.toLowerCase() === value.toLowerCase() && token.kind !== "word";
      if (!exact && (token.kind === "path" || terms.length === 0 || !terms.every((term) => has(token, term)))) continue;
      const fit = exact ? 1.25 : 1;
      // The last one said is the one wanted: "from high to low".
      if (!best || fit >= best.fit || value !== best.value) best = { name, value, tokens: [token], fit };
    }
  }
  return best;
}

/** Free text is the run of words after a marker or a keyword, up to the next thing that the rule knows. */
function byRun(search: Search): Found | undefined {
  const { tokens, name, taken } = search;
  const free = (token: Token | undefined): token is Token =>
    token !== undefined &&
    !taken.has(token) &&
    !token.borrowed &&
    token.kind !== "board" &&
    token.kind !== "mark" &&
    !has(token, "in") &&
    !has(token, "query") &&
    !(isHan(token.key) && !isContent(token)) &&
    !isOwn(search, token) &&
    !(
      token.kind === "word" &&
      search.owner.words.markers[name]?.some((term) => term !== name && classOf(term) !== "thing" && has(token, term))
    );
  let best: Found | undefined;
  for (let at = 0; at < tokens.length; at++) {
    const first = tokens[at];
    if (!free(first) || !isContent(first) || first.kind === "flag" || has(first, "show")) continue;
    const led = marked(search, at) === "before" ? 1.5 : isOwn(search, neighbour(tokens, at, -1, [])) ? 1.25 : 0.5;
    if (led < 1 && isAction(first)) continue;
    const run = [first];
    for (let next = tokens[at + 1]; free(next); next = tokens[++at + 1]) run.push(next);
    while (!isContent(run.at(-1) ?? first)) run.pop();
    const value = run
      .map((token, place) => (token.start > (run[place - 1]?.end ?? Infinity) ? " " : "") + token.value)
      .join("");
    const fit = led + (first.kind === "name" ? 0.25 : 0);
    if (fit > (best?.fit ?? 0)) best = { name, value, tokens: run, fit };
  }
  return best;
}

function offers(search: Search): Found[] {
  const { tokens, name, argument } = search;
  if (argument.type === "enum" || argument.type === "duration") return [];
  const fitOf = {
    integer: integerFit,
    path: pathFit,
    name: nameFit,
    text: (_: Search, token: Token) => (token.kind === "quoted" ? 2 : 0),
  }[argument.type];
  const found: Found[] = [];
  tokens.forEach((token, at) => {
    // A word of grammar is no argument's value, and most of a request is such words.
    const fit = token.kind === "word" && !isContent(token) && token.number === undefined ? 0 : fitOf(search, token, at);
    const value = argument.type === "integer" ? (token.number ?? token.value) : token.value;
    // Of borrowed words the nearest is meant, and any word of the clause itself comes first.
    if (fit > (token.borrowed ? 0.9 : 0))
      found.push({ name, value, tokens: [token], fit: token.borrowed ? 1 + (fit - 1) / 8 : fit });
  });
  return found;
}

/** "test.log in /data/logs", "日志目录里的test.log". */
function withFolder(found: Found, tokens: Token[], taken: Set<Token>): Found {
  const [token] = found.tokens;
  const relative = (one: Token): boolean => !/^[/~]/.test(one.value);
  const isFolder = (one: Token): boolean => has(one, "folder") && !relative(one);
  const spare = tokens.filter(
    (one) => !taken.has(one) && (one.kind === "path" || one.kind === "quoted" || (one.kind === "name" && !one.source)),
  );
  if (!token) return found;
  const folder = relative(token)
    ? spare.find((one) => one.kind !== "name" && !relative(one) && !/\.\w+$/.test(one.value))
    : isFolder(token)
      ? token
      : undefined;
  const file = relative(token)
    ? token
    : spare.find(
        (one) =>
          relative(one) &&
          !one.borrowed &&
          (one.kind !== "name" ||
            tokens
              .slice(Math.max(0, tokens.indexOf(one) - 1), tokens.indexOf(one) + 2)
              .some((near) => has(near, "file"))),
      );
  if (!folder || !file) return found;
  taken.add(folder).add(file);
  const value = `${folder.value.replace(/\/$/, "")}/${file.value}`;
  return { ...found, value, tokens: [{ ...folder, terms: [] }, file].sort((a, b) => a.start - b.start) };
}

/** Gives each argument its best words. No word serves two arguments, and equal fits go in the order declared. */
export function findArguments(owner: IndexedRule, tokens: Token[]): Found[] {
  if (Object.keys(owner.rule.args).length === 0) return [];
  const taken = new Set<Token>();
  const searches = Object.entries(owner.rule.args)
    // The clock of this computer is never something that the text says.
    .filter(([, argument]) => argument.default !== "now" || argument.type !== "integer")
    .map(([name, argument]): Search => ({ owner, tokens, name, argument, taken }));
  const found = new Map<string, Found>();
  const accept = (one: Found | undefined): void => {
    if (!one || found.has(one.name) || one.tokens.some((token) => taken.has(token))) return;
    found.set(one.name, one);
    for (const token of one.tokens) taken.add(token);
  };
  const ranked = searches.flatMap(offers).sort((a, b) => b.fit - a.fit);
  for (const one of ranked) if (one.fit >= 1.5) accept(one);
  for (const one of ranked) if (one.fit >= 1 && owner.rule.args[one.name]?.type === "integer") accept(one);
  for (const search of searches) accept(byWords(search));
  for (const search of searches) if (search.argument.type === "text" && !found.has(search.name)) accept(byRun(search));
  ranked.forEach(accept);
  return searches.flatMap(({ name, argument }) => {
    const one = found.get(name);
    return one ? [argument.type === "path" ? withFolder(one, tokens, taken) : one] : [];
  });
}
