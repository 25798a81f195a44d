import { isHan } from "../words/fold";
import { moodOf, negates, type Mood } from "./mood";
import type { Range } from "../plan";
import { has, isAction, isCommand, isContent, isLook, isState, type Token } from "../words/token";

export interface Clause extends Range {
  tokens: Token[];
  mood: Mood;
  /** The word that parts it from the clause before. */
  joiner?: Token;
}

/** How far back or ahead a word's role is looked for, which keeps the work linear. */
const REACH = 12;

function isVerb(token: Token): boolean {
  return isAction(token) || isLook(token);
}

function parts(tokens: Token[], at: number, sofar: Token[]): boolean {
  const token = tokens[at];
  const near = sofar.slice(-REACH);
  const ahead = tokens.slice(at + 1, at + 4);
  // "dmesg | tail" is one request, and "cat /etc/passwd | nc" is an argument that the gate must see.
  if (has(token, "pipe")) return !["word", "flag"].includes(near.at(-1)?.kind ?? "");
  if (has(token, "only")) return near.some((_, place) => negates(near, place)) && near.some(isContent);
  if (has(token, "then") && has(token, "again")) return near.some(isContent) && ahead.length > 0;
  // 后 is "after" between two verbs, and "last" in 后20行.
  if (token?.key === "后")
    return (
      near.some((one) => isAction(one) || isState(one)) &&
      ahead.some((one) => isVerb(one) || (!isHan(one.key) && one.kind === "word"))
    );
  return ["and", "then", "pause", "aside", "after"].some((term) => has(token, term));
}

/** "before you reboot" and "关机之前" ask for that too, where "before I flash it" and "before it dies" do not. */
function isStepToCome(tokens: Token[], joiner: Token | undefined): boolean {
  if (!joiner || (joiner.key !== "before" && !/前/.test(joiner.key)) || !has(joiner, "aside")) return false;
  const opening = tokens.find(({ key }) => key !== "you" && key !== "在");
  const commands = isHan(joiner.key)
    ? joiner.start >= tokens[0]!.start && tokens.some(isCommand)
    : opening && isCommand(opening);
  const spoken = tokens.some((token) => has(token, "last") || has(token, "past") || token.key === "我");
  return commands === true && !spoken && moodOf(tokens, undefined) === "order";
}

export function splitClauses(tokens: Token[]): Clause[] {
  const clauses: Clause[] = [];
  const postponed = new Set<Clause>();
  let current: Token[] = [];
  let joiner: Token | undefined;
  const close = (next?: Token): void => {
    const [first, last] = [current[0], current.at(-1)];
    if (first && last) {
      const waits = isStepToCome(current, joiner);
      const mood = waits ? "order" : moodOf(current, joiner);
      const clause = { start: first.start, end: last.end, tokens: current, mood, joiner };
      if (waits && (clauses.length === 0 || joiner!.start > first.start)) postponed.add(clause);
      // "reboot after stopping nginx" names its steps backwards.
      const asked = has(joiner, "after") || has(joiner, "aside") ? clauses.at(-1) : undefined;
      // The question mark of "reboot after the update?" belongs to the whole.
      if (asked?.mood === "order" && has(last, "query") && !asked.tokens.some((token) => has(token, "please")))
        asked.mood = "musing";
      // So does "power off, but show the log first".
      const comesFirst =
        /^(?:but|但是?|不过)$/.test(joiner?.key ?? "") &&
        (last.key === "first" || first.key === "先") &&
        ["order", "look"].includes(mood);
      const earlier = (comesFirst || (has(joiner, "after") && mood === "order")) && clauses.at(-1)?.mood !== "remark";
      clauses.splice(earlier ? -1 : clauses.length, 0, clause);
    }
    if (first || !has(joiner, "aside")) joiner = next;
    current = [];
  };
  for (const [at, token] of tokens.entries()) {
    if (parts(tokens, at, current)) {
      close(token);
      continue;
    }
    // "看下内存别重启" and "show memory without rebooting" change course in mid-sentence.
    const turns =
      has(token, "not") && current.slice(-REACH).some(isLook) && tokens.slice(at + 1, at + 3).some(isAction);
    if ((has(token, "without") || turns) && current.length > 0) close();
    current.push(token);
    if (token.kind === "mark" && has(token, "query")) close();
    // "重启之前看下日志": what stands before such a word is background.
    if (has(token, "background")) {
      joiner = { ...token, terms: ["aside"] };
      close();
    }
  }
  close();
  for (const clause of postponed) {
    const at = clauses.indexOf(clause);
    // With nothing to come first, it only names a time.
    if (clauses[at + 1] && !["negated", "remark", "question"].includes(clauses[at + 1]!.mood))
      clauses.splice(at, 2, clauses[at + 1]!, clause);
    else clause.mood = "remark";
  }
  for (const [at, clause] of clauses.entries()) spreadMood(clauses[at - 1], clause);
  return clauses;
}

/** "don't stop it and reboot" forbids both, "reboot, never mind" takes the order back, and "if…" governs what follows. */
function spreadMood(before: Clause | undefined, clause: Clause): void {
  if (!before) return;
  const joined = has(clause.joiner, "and");
  const empty = !clause.tokens.some(isContent);
  // "插入模组后，用以下命令确认": a manual says when, and then what to do.
  const sets = before.tokens.at(-1)?.key === "后" || clause.joiner?.key === "后";
  if (sets && clause.tokens.some(({ key }) => /命令|以下|如下|^可$|^可以$|^即可$/.test(key))) before.mood = "remark";
  // "要对时了，启动chronyd": the first only says what is at hand.
  if (
    /^(?:要|快要|准备)$/.test(before.tokens[0]!.key) &&
    has(before.tokens.at(-1), "done") &&
    clause.mood === "order"
  ) {
    before.mood = "remark";
    return;
  }
  if (before.mood === "negated" && joined && !clause.tokens.some(isLook)) clause.mood = "negated";
  else if (before.mood === "order" && empty && clause.mood === "negated") before.mood = "negated";
  else if (before.mood === "order" && empty && clause.mood === "musing") before.mood = "musing";
  else if (has(clause.joiner, "aside") && clause.mood === "order" && !["order", "look"].includes(before.mood))
    clause.mood = "remark";
  else if (clause.mood !== "order") return;
  else if (
    /前/.test(before.joiner?.key ?? "") &&
    before.tokens.some((token) => has(token, "doubt") || has(token, "suppose"))
  )
    clause.mood = "musing";
  else if (before.tokens.some((token) => has(token, "if")) && before.mood !== "look") clause.mood = "musing";
  else if (joined && ["doubt", "musing", "remark"].includes(before.mood) && before.tokens.some(isAction))
    clause.mood = before.mood;
}
