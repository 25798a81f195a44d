import {
  has,
  isAction,
  isCommand,
  isContent,
  isDeterminer,
  isLook,
  isState,
  isThing,
  isValue,
  isVerb,
  type Token,
} from "../words/token";
import { any, verbOf, type Mood } from "./mood";
import { CLOSERS, isJoinedBy, type Clause } from "./split";

const ASKING: Mood[] = ["order", "look", "topic", "question", "doubt"];
const SUBORDINATORS = ["aside", "before", "after", "if", "while"];

export function asks({ mood }: Clause): boolean {
  return ASKING.includes(mood);
}

function isSubordinate(clause: Clause): boolean {
  return isJoinedBy(clause, ...SUBORDINATORS) || CLOSERS.some((term) => has(clause.closer, term));
}

/** "stop it before you reboot" leans on the clause before it, and "before you reboot, stop it" on the next. */
function mainOf(clauses: Clause[], at: number): Clause | undefined {
  const clause = clauses[at]!;
  const leads =
    at === 0 || CLOSERS.some((term) => has(clause.closer, term)) || isJoinedBy(clause, "pause", "then", "and");
  return leads ? (clauses[at + 1] ?? clauses[at - 1]) : clauses[at - 1];
}

/** "you reboot", "stopping nginx": something for Boardsay to do, and not for the speaker or the board. */
function isDeed({ tokens }: Clause): boolean {
  const opening = tokens.find(({ key }) => !/^(?:you|youve|在)$/.test(key));
  const spoken =
    any(tokens, "be", "last", "past") ||
    (opening?.ending !== undefined && opening.ending !== "ing" && opening === tokens[0]);
  return opening !== undefined && isCommand(opening) && (opening.ending === "ing" || opening !== tokens[0]) && !spoken;
}

const isPast = (token: Token): boolean =>
  has(token, "past") || token.ending === "ed" || /^(?:was|were|came|went|got|did|didnt|said|了)$/.test(token.key);

/** What a clause that leans on another does: it is a step before or after that one, a condition for it, or background. */
function subordinate(clause: Clause, main: Clause | undefined): { mood: Mood; place?: "before" | "after" } {
  const { mood, tokens, closer } = clause;
  const ordered = main?.mood === "order";
  if (mood === "negated") return { mood };
  if (isJoinedBy(clause, "if")) return { mood: "condition" };
  // "insert foo before bar in a.txt" says where, and gives no reason.
  if (ordered && mood === "topic" && isJoinedBy(clause, "before") && tokens.some(isValue)) return { mood: "condition" };
  if (isJoinedBy(clause, "aside") || !main || main.mood === "remark" || main.mood === "negated")
    return { mood: "remark" };
  if (isJoinedBy(clause, "before") || has(closer, "beforehand")) {
    const told = tokens[0]!.key === "you" ? asks(main) : ordered && !has(closer, "beforehand");
    return told && isDeed(clause) ? { mood: "order", place: "after" } : { mood: "remark" };
  }
  if (isJoinedBy(clause, "after") && isDeed(clause) && (ordered || tokens[0]!.key.startsWith("you")))
    return { mood: "order", place: "before" };
  // "配置改完了，重启一下" reports, where "改完了再重启" waits.
  if (closer?.key === "完了" && isJoinedBy(main, "pause")) return { mood: "remark" };
  if (has(closer, "afterwards") && !isJoinedBy(clause, "while") && (mood === "order" || mood === "look")) {
    // "插入模组后，用以下命令确认": a manual says when, and then what to do.
    const manual = main.tokens.some(({ key }) => /命令|以下|如下|^可以?$|^即可$/.test(key));
    const looks =
      (main.mood === "look" && !any(main.tokens, "be")) || (main.mood === "question" && isLook(main.tokens[0]!));
    return { mood: !manual && (ordered || looks) ? mood : "remark" };
  }
  const happened =
    main.start < clause.start || has(closer, "meanwhile") ? false : tokens.some(isPast) && !has(closer, "afterwards");
  return {
    mood: ordered && !happened ? "condition" : isJoinedBy(clause, "while") && !happened ? "condition" : "remark",
  };
}

/** "eth0 down, check dmesg" and "要对时了，启动chronyd" may only say how things stand. */
function onlyLeadsUp({ tokens }: Clause, next: Clause): Mood | undefined {
  if (/^(?:要|快要)$/.test(tokens[0]!.key) && has(tokens.at(-1), "done")) return "remark";
  if (next.joiners.some((one) => !has(one, "pause")) || !["look", "question", "doubt"].includes(next.mood))
    return undefined;
  if (any(tokens, "please", "want", "dispose", "briefly") || tokens[0]!.key === "先" || any(next.tokens, "again"))
    return undefined;
  const verb = verbOf(tokens);
  return !verb || (verb === tokens.findLast(isContent) && verb !== tokens.find(isContent) && !verb.key.endsWith("掉"))
    ? "musing"
    : undefined;
}

const joinsNouns = ({ joiners }: Clause): boolean => joiners.some(({ key }) => /^[和跟与及]$/.test(key));

function namesAThing({ tokens }: Clause): boolean {
  return tokens.length <= 3 && isThing(tokens.at(-1)!) && !any(tokens, "be", "subject", "past", "no");
}

/** A mood that reaches from one clause into its neighbour. */
function spread(before: Clause, clause: Clause): void {
  const joined = isJoinedBy(clause, "and");
  const empty = !clause.tokens.some((token) => isContent(token) || token.kind === "board");
  // "don't stop it and reboot" forbids both, and "reboot, never mind" takes the order back.
  // "leave the network alone" is whole in itself, and forbids nothing that follows.
  const forbids = before.mood === "negated" && !/^(?:leave|keep)/.test(before.tokens[0]!.key);
  if (forbids && joined && !clause.tokens.some(isLook)) clause.mood = "negated";
  else if (before.mood === "order" && empty && (clause.mood === "negated" || clause.mood === "musing"))
    before.mood = clause.mood;
  // "晚点要重启，先停掉nginx": the plan for later is only the reason.
  else if (
    before.mood === "postponed" &&
    asks(clause) &&
    (clause.mood !== "order" || clause.tokens.some(({ key }) => /^(?:先|first|now|for_now|现在)$/.test(key)))
  )
    before.mood = "remark";
  else if (clause.mood === "order" && before.mood === "postponed" && isJoinedBy(clause, "and", "then"))
    clause.mood = "postponed";
  // "I stopped it and reboot…" goes on telling.
  else if (
    clause.mood === "order" &&
    joined &&
    ["doubt", "musing", "remark"].includes(before.mood) &&
    (before.tokens.some(isAction) || any(before.tokens, "later"))
  )
    clause.mood = before.mood;
  // "it keeps going up and down".
  else if (before.mood === "remark" && joined && [before.tokens.at(-1)!, ...clause.tokens].every(isState))
    clause.mood = "remark";
  // "reboot and it still hangs", 断电再上电就不对.
  else if (
    before.mood === "order" &&
    clause.mood === "remark" &&
    !isSubordinate(clause) &&
    isJoinedBy(clause, "and", "again") &&
    !isJoinedBy(clause, "pause")
  )
    before.mood = "musing";
  // In 列出录音和播放设备 both verbs describe the devices.
  else if (before.mood === "look" && clause.mood === "order" && joinsNouns(clause) && isAction(before.tokens.at(-1)!))
    clause.mood = "look";
  // "scan the bus (the pmic should be at 0x4b)".
  else if (
    clause.mood === "topic" &&
    clause.joiners.some(({ key }) => key === "(") &&
    any(clause.tokens, "to") &&
    isDeterminer(clause.tokens[0])
  )
    clause.mood = "remark";
  // "uptime and failed units" lists two things.
  else if (["topic", "look"].includes(before.mood) && clause.mood === "remark" && joined && namesAThing(clause))
    clause.mood = "topic";
  else if (before.mood === "order") before.mood = onlyLeadsUp(before, clause) ?? "order";
}

/** Settles each clause's mood by its neighbours, and puts the clauses in the order in which they are to be done. */
export function relateClauses(clauses: Clause[]): Clause[] {
  if (clauses.length === 1 && !isSubordinate(clauses[0]!)) return clauses;
  const ranks = new Map(clauses.map((clause, at) => [clause, at]));
  for (const [at, clause] of clauses.entries()) {
    const main = mainOf(clauses, at);
    // "测试跑完再重启": a statement with a "then" straight after it is waited for.
    const states = clause.mood === "remark" || (clause.mood === "topic" && any(clause.tokens, "attached", "later"));
    const awaited = states && clause.closer?.key === "再" && main?.mood === "order";
    if (awaited) clause.mood = "condition";
    else if (isSubordinate(clause)) {
      // The question mark of "reboot after the update?" belongs to the whole.
      if (main?.mood === "order" && has(clause.tokens.at(-1), "query") && !any(main.tokens, "please"))
        main.mood = "musing";
      const { mood, place } = subordinate(clause, main);
      clause.mood = mood;
      if (place) ranks.set(clause, ranks.get(main!)! + (place === "before" ? -0.5 : 0.5));
    }
    if (clause.mood === "condition") {
      const governed = isSubordinate(clause) ? main : (clauses[at + 1] ?? clauses[at - 1]);
      // "跑一会就关机，看看温度" tells of a habit.
      const habit = clause.closer?.key === "就" && at === 0 && clauses.length > 2 && !isJoinedBy(clause, "if", "while");
      if (governed?.mood === "order") governed.mood = habit ? "remark" : "postponed";
      if (habit) clause.mood = "remark";
    }
    // "power off, but show the log first".
    const comesFirst =
      clause.joiners.some(({ key }) => /^(?:but|但是?|不过)$/.test(key)) &&
      clause.tokens.some(({ key }) => key === "first" || key === "先") &&
      clause.tokens.some(isVerb);
    if (comesFirst) ranks.set(clause, at - 1.5);
  }
  for (let at = 1; at < clauses.length; at++) spread(clauses[at - 1]!, clauses[at]!);
  return clauses.toSorted((a, b) => ranks.get(a)! - ranks.get(b)!);
}
