import { isRequired } from "../../rules/rule";
import { isHan } from "../words/fold";
import { classOf } from "../words/lexicon";
import { isPercentage } from "../words/quantities";
import type { IndexedRule } from "../words/rule-words";
import { isWindowsPath } from "../words/shapes";
import { has, hasAny, isAction, isContent, isOf, isThing, type Token } from "../words/token";
import { offerOf } from "./fit";
import { isOwn, marked, neighbour, type Search } from "./markers";

export interface Found {
  name: string;
  value: string;
  tokens: Token[];
  /** From 0 to 3: how surely these words are this argument. */
  fit: number;
}

/** A value that the rule lists, in the rule's own words or their synonyms. */
function byWords({ owner, tokens, name, argument, taken }: Search): Found | undefined {
  const listed = owner.words.values[name] ?? [];
  if (listed.length === 0) return undefined;
  const open = tokens.filter(
    (token) => !taken.has(token) && token.kind !== "path" && (!token.borrowed || isAction(token)),
  );
  let best: (Found & { start: number }) | undefined;
  const spellings: Found[] = [];
  for (const [value, keys, terms = []] of listed) {
    const from = open.findLastIndex(
      (_, at) =>
        keys.every((key, step) => open[at + step]?.key === key) || (keys.length > 1 && open[at]!.key === keys.join("")),
    );
    // The verb of "kill it" is not the signal KILL.
    const isVerb =
      !isRequired(argument) &&
      argument.type !== "flag" &&
      terms.length > 0 &&
      terms.every((term) => owner.keywordTerms.has(term) && classOf(term) === "action");
    const spelt =
      from >= 0 && (!isVerb || open[from]!.value === value)
        ? open.slice(from, from + (open[from]!.key === keys[0] ? keys.length : 1))
        : [];
    const holders =
      spelt.length > 0 || isVerb ? spelt : terms.map((term) => open.findLast((token) => has(token, term)));
    if (holders.length === 0 || !holders.every((one) => one !== undefined)) continue;
    const found = {
      name,
      value,
      tokens: [...new Set(holders)],
      fit: spelt.length > 0 ? 1.25 : 1,
      start: Math.max(...holders.map(({ start }) => start)),
    };
    spellings.push(found);
    // A value that is said by its own name beats a word for another: "the heartbeat blink".
    const isNamed = (one: Found): boolean => one.tokens[0]!.key === one.value;
    if (best && isNamed(best) !== isNamed(found) && argument.type === "name") {
      if (isNamed(found)) best = found;
      continue;
    }
    if (best && isNamed(best) && !found.tokens.some(({ key }) => key === value)) continue;
    // The last one said is the one wanted: "from high to low".
    if (
      !best ||
      found.start > best.start ||
      (found.start === best.start && found.tokens.length + found.fit > best.tokens.length + best.fit)
    )
      best = found;
  }
  // "force kill it with -9" says one value twice.
  const again = spellings.filter(({ value }) => value === best?.value).flatMap(({ tokens }) => tokens);
  return best && { ...best, tokens: [...new Set([...best.tokens, ...again])] };
}

/** Free text is the run of words after a marker or a keyword, up to the next thing that the rule knows. */
function byRun(search: Search): Found | undefined {
  const { tokens, name, taken } = search;
  const others = Object.entries(search.owner.words.markers).flatMap(([other, terms]) =>
    other === name ? [] : terms.filter((term) => classOf(term) !== "grammar"),
  );
  const free = (token: Token | undefined): token is Token =>
    token !== undefined &&
    !taken.has(token) &&
    !token.borrowed &&
    token.kind !== "board" &&
    token.source !== "secrets" &&
    (token.source !== "devices" || search.owner.rule.risk === "read") &&
    token.kind !== "mark" &&
    !token.placed &&
    !hasAny(token, ["in", "query", "only", "line", "to"]) &&
    !(isHan(token.key) && !isContent(token)) &&
    !isOwn(search, token) &&
    !/^(?:with|using|out_of|on)$/.test(token.key) &&
    !(token.kind === "word" && others.some((term) => has(token, term))) &&
    !(
      token.kind === "word" &&
      search.owner.words.markers[name]?.some((term) => term !== name && classOf(term) !== "thing" && has(token, term))
    );
  const isOwnMarker = (token: Token): boolean =>
    hasAny(token, search.owner.words.markers[name] ?? []) ||
    (search.argument.optional === true && !isThing(token) && !/^[A-Z]+$/.test(token.value));
  let best: Found | undefined;
  for (let at = 0; at < tokens.length; at++) {
    const first = tokens[at];
    if (
      !free(first) ||
      !isContent(first) ||
      first.kind === "flag" ||
      hasAny(first, ["show", "file", "contain", "be", "on"]) ||
      (/^(?:text|message|文本|字符串|消息)$/.test(first.key) &&
        free(tokens[at + 1]) &&
        tokens[at + 1]!.kind !== "word") ||
      (first.kind === "word" && tokens[at + 1]?.key !== "=" && isOwnMarker(first))
    )
      continue;
    // A date and "debug=1" are texts by their very form.
    const formed = tokens[at + 1]?.key === "=" || /^\d{4}[-/]\d\d?[-/]\d/.test(first.key);
    const led =
      formed || marked(search, at) === "before" ? 1.5 : isOwn(search, neighbour(tokens, at, -1, [])) ? 1.25 : 0.5;
    if (led < 1 && isAction(first)) continue;
    const run = [first];
    // In "名字 Lab_AP 信道 6" and "to 10 permanently" the sentence goes on.
    const resumes = (next: Token): boolean =>
      next.kind === "word" && (first.kind === "number" || (isHan(next.key) && !isHan(first.key)));
    const goesOn = (next: Token | undefined): next is Token =>
      (free(next) && !resumes(next)) ||
      (tokens[at + 1]?.key === "=" && tokens[at + 1]!.start === run.at(-1)!.end) ||
      (run.at(-1)!.key === "=" && tokens[at + 1]?.start === run.at(-1)!.end);
    for (let next = tokens[at + 1]; goesOn(next); next = tokens[++at + 1]) run.push(next);
    while (!isContent(run.at(-1) ?? first) && run.at(-2)?.key !== "=") run.pop();
    if (led < 1.5 && search.argument.optional) continue;
    const value = run
      .map((token, place) => (token.start > (run[place - 1]?.end ?? Infinity) ? " " : "") + token.value)
      .join("");
    const previous = tokens[tokens.indexOf(first) - 1]?.key ?? "";
    // A Chinese word of the vocabulary is seldom what is to be written.
    // Nor is "hex 01 02" or "a break", which describe it, or the 2 of "加 2".
    const describes =
      run.some((one) => hasAny(one, ["hex", "byte", "content"]) || (run.length > 1 && isOf(one, "off-topic"))) ||
      ((isHan(first.key) || (first.kind === "word" && !/^[A-Z]/.test(first.value))) && led < 1.5) ||
      run.some(({ unit, value, number }) => unit && value === number) ||
      /^an?$/.test(previous) ||
      (first.kind === "number" && /^(?:by|[加减])$/.test(previous));
    const guessed = (describes || (first.kind === "word" && isHan(first.key))) && search.owner.rule.risk !== "read";
    const fit = guessed ? 0.75 : led + (first.kind === "name" ? 0.25 : 0);
    if (fit > (best?.fit ?? 0)) best = { name, value, tokens: run, fit };
  }
  return best;
}

function offers(search: Search): Found[] {
  const { tokens, name, argument } = search;
  const found: Found[] = [];
  for (const [at, token] of tokens.entries()) {
    const [fit, value = token.value] = offerOf(search, token, at);
    if (fit <= (token.borrowed ? 0.9 : 0)) continue;
    // "stop it and check the disk" lends nothing that the rule can do without, and no clause lends a value twice.
    const isSaid = (other: Token): boolean => !other.borrowed && other.value === token.value;
    if (
      token.borrowed &&
      (tokens.some(isSaid) ||
        (!isRequired(argument) &&
          (token.kind === "number" || (token.kind === "path" && !tokens.some((one) => has(one, "it"))))))
    )
      continue;
    // Of borrowed words the nearest is meant, and any word of the clause itself comes first.
    found.push({
      name,
      value,
      tokens: [token],
      fit: token.borrowed ? 1 + (fit - 1) / 8 + (has(tokens[at - 1], "to") ? 0.1 : 0) : fit,
    });
  }
  return found;
}

/** "test.log in /data/logs", "日志目录里的test.log". */
function withFolder(found: Found, tokens: Token[], taken: Set<Token>): Found {
  const [token] = found.tokens;
  const relative = (one: Token): boolean => !/^[/~]/.test(one.value);
  const isFolder = (one: Token): boolean => has(one, "folder") && !relative(one);
  if (!token || token.borrowed || isWindowsPath(token.key)) return found;
  const spare = tokens.filter(
    (one) =>
      !taken.has(one) &&
      !isWindowsPath(one.key) &&
      (one.kind === "path" || one.kind === "quoted" || (one.kind === "name" && !one.source)),
  );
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
  return { ...found, value, tokens: [folder, file].sort((a, b) => a.start - b.start) };
}

/** "duty 25%" as a share of the period. Nothing while the whole is not known. */
function asShare(one: Found, { tokens, argument }: Search, found: Map<string, Found>): Found[] {
  const whole = "percentOf" in argument ? argument.percentOf : undefined;
  if (whole === undefined || !isPercentage(tokens, tokens.indexOf(one.tokens[0]!))) return [one];
  const share = Math.round((Number(found.get(whole)?.value) * Number(one.value)) / 100);
  return Number.isNaN(share) ? [] : [{ ...one, value: String(share) }];
}

/**
 * Gives each argument its best words. No word serves two arguments, and equal fits go in the order declared. `texts` are
 * the words that are said to be a text to look for.
 */
export function findArguments(owner: IndexedRule, tokens: Token[], texts: Token[]): Found[] {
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
  const ranked = searches
    .flatMap(offers)
    .filter((one) => !texts.includes(one.tokens[0]!) || owner.rule.args[one.name]!.type === "text")
    .sort((a, b) => b.fit - a.fit);
  // "give it a USR1", "signal 9": a value that the rule lists is no name or number for another argument.
  for (const search of searches) {
    const listed = search.argument.optional || search.argument.type === "flag" ? byWords(search) : undefined;
    const [token] = listed?.tokens ?? [];
    if (token && (token.kind !== "number" || token.unit || marked(search, tokens.indexOf(token)) === "before"))
      accept(listed);
  }
  for (const one of ranked) if (one.fit >= 1.5) accept(one);
  for (const one of ranked) if (one.fit >= 1 && owner.rule.args[one.name]?.type === "integer") accept(one);
  for (const search of searches) accept(byWords(search));
  for (const search of searches) if (search.argument.type === "text" && !found.has(search.name)) accept(byRun(search));
  ranked.forEach(accept);
  const all = searches.flatMap((search) => {
    const one = found.get(search.name);
    if (!one) return [];
    return search.argument.type === "path" ? [withFolder(one, tokens, taken)] : asShare(one, search, found);
  });
  // "rename /data/a.txt to b.txt" leaves it in its folder. A transfer's two paths are on two machines.
  const [source, target] = all.filter(({ name }) => owner.rule.args[name]!.type === "path");
  if (owner.rule.command && source?.value.startsWith("/") && target && !/[/~]|^\.+$/.test(target.value))
    target.value = source.value.replace(/[^/]*\/?$/, "") + target.value;
  return all;
}

/** The arguments that the rule needs and was not given. */
export function missingOf({ rule }: IndexedRule, found: Found[]): string[] {
  const isGiven = (name: string | undefined): boolean => found.some((one) => one.name === name);
  return Object.keys(rule.args).filter(
    (name) => isRequired(rule.args[name]!) && !isGiven(name) && !isGiven(rule.args[name]!.unless),
  );
}
