import { isHan } from "../words/fold";
import { isDuration } from "../words/quantities";
import {
  has,
  hasAny,
  isAction,
  isCommand,
  isContent,
  isDeterminer,
  isLook,
  isOf,
  isState,
  isThing,
  isValue,
  isVerb,
  type Token,
} from "../words/token";

/** What a clause does. Only an order can change a board. */
export type Mood =
  /** "restart nginx" */
  | "order"
  /** "show the load" */
  | "look"
  /** "memory", "kernel log": a thing, and no verb. */
  | "topic"
  /** "what is the load", "is nginx up" */
  | "question"
  /** "did it restart", "why did it stop": asks about what happened, which a look may answer. */
  | "doubt"
  /** "should I reboot": an action is thought of, and nothing is asked for. */
  | "musing"
  /** "if it hangs", "after the update": says when another clause holds. */
  | "condition"
  /** "reboot tomorrow": an order, but not for now. */
  | "postponed"
  /** "it feels slow", "I flashed it": the background of a request. */
  | "remark"
  /** "the board keeps rebooting": a whole request that says what is wrong, and asks for nothing else. */
  | "complaint"
  | "negated";

export function any(tokens: Token[], ...terms: string[]): boolean {
  return tokens.some((token) => hasAny(token, terms));
}

const NEGATORS = ["not", "no", "without", "cancel"];

export function negates(tokens: Token[], at: number): boolean {
  const token = tokens[at];
  if (!token || !hasAny(token, NEGATORS)) return false;
  // "see what that leaves free" forbids nothing.
  if (token.key === "leave" && token.ending) return false;
  const before = tokens.slice(Math.max(0, at - 6), at);
  const next = tokens.slice(at + 1, at + 5).find(isContent);
  const forbids = next !== undefined && isVerb(next);
  // Many of these words describe as well as forbid: "names don't resolve", "no space left", "nginx is not up", "网不通".
  if (token.key === "dont") return before.at(-1)?.ending !== "s" && !(any(before, "subject") && next && isLook(next));
  // "dmesg without the usb lines" narrows what is asked for.
  if (token.key === "without") return forbids || !before.some(isContent);
  // "nobody is using it" tells, and "nobody touch it" forbids.
  if (token.key === "nobody") return !tokens.slice(at + 1, at + 4).some((one) => has(one, "be") || one.ending);
  // "不能上网" complains, and "不能重启" forbids.
  if (token.key === "不能") return next === undefined || isAction(next);
  if (!has(token, "no")) return true;
  if (isHan(token.key)) return forbids && (token.key === "不" || !before.some(isContent));
  if (any(before, "be", "ask")) return false;
  if (token.key === "no") return next === undefined ? tokens.length === 1 : isAction(next);
  return !before.some(isContent) || (forbids && !next.ending);
}

/** "the reboot", "last restart", "重启原因": the word of an action, used as the name of a thing. */
function isNoun(tokens: Token[], at: number): boolean {
  const [before, token, next] = [tokens[at - 1], tokens[at]!, tokens[at + 1]];
  // "a test is running", "irq counts".
  if (
    isLook(token) &&
    !isHan(token.key) &&
    before &&
    (has(next, "be") || (token.ending === "s" && isContent(before) && !(next && (isDeterminer(next) || isValue(next)))))
  )
    return !has(before, "subject");
  if (isHan(token.key))
    return (
      isAction(token) &&
      (/^(?:的|我)$/.test(next?.key ?? "") ||
        (/^[配设]置$/.test(token.key) && !next && tokens.some(({ key }) => key === "的")) ||
        /^上一?次|^从$/.test(before?.key ?? "") ||
        has(next, "cause"))
    );
  return (
    (isDeterminer(before) && !/^an?$/.test(before!.key) && !has(before, "it")) ||
    (!next && isDeterminer(tokens[at - 2]) && has(tokens[at - 3], "from")) ||
    has(before, "last") ||
    has(next, "cause")
  );
}

/** The verb that the clause turns on. */
export function verbOf(tokens: Token[]): Token | undefined {
  return tokens.find((token, at) => isVerb(token) && !isNoun(tokens, at));
}

function isQuestion(tokens: Token[]): boolean {
  const opening = tokens.find(
    (token) =>
      isContent(token) ||
      hasAny(token, ["be", "subject", "it"]) ||
      /^(?:this|that|these|those|there|nobody)$/.test(token.key),
  );
  if (opening && /^(?:is|are|was|were|am|isnt|arent|wasnt|has|hasnt|doesnt|didnt)$/.test(opening.key)) return true;
  if (tokens[0]!.key === "does" || (tokens[0]!.key === "any" && !tokens.some(isCommand))) return true;
  if (tokens[0]!.key === "have" && /^(?:we|i|you|they|any)$/.test(tokens[1]?.key ?? "")) return true;
  if (tokens.some(({ key, kind }) => kind === "word" && /多少|多久|多长|几[点度号]|哪[款家一]/.test(key))) return true;
  if (tokens.some(({ key }, at) => key.startsWith("怎么") && tokens[at - 1]?.key === "是")) return true;
  // "high or low", "通不".
  if (any(tokens, "or") && (tokens.filter(isState).length > 1 || tokens.some(({ key }) => key === "还是"))) return true;
  if (tokens.length > 1 && tokens.at(-1)?.key === "不") return true;
  const verb = tokens.findIndex(isAction);
  return tokens.some((token, at) => {
    // "can you restart it?" and "能重启一下吗" are orders.
    if (has(token, "query")) return !any(tokens, "please") && !(verb >= 0 && has(tokens[verb + 1], "briefly"));
    // In "delete the file which I copied" the question word only begins a description.
    if (!has(token, "ask") || (has(token, "able") && verb > at && any(tokens, "please", "briefly", "dispose")))
      return false;
    // "没反应" denies, where "连上没" asks.
    if (
      /^没有?$/.test(token.key) &&
      tokens.slice(at + 1).some(isContent) &&
      tokens[at - 1]?.key !== tokens[at + 1]?.key
    )
      return false;
    return verb !== 0 || at === 0 || isHan(token.key) || has(tokens[0], "show");
  });
}

/** "on shutdown, init stops…", 设备将关机: as a manual tells what happens. */
function narrates(tokens: Token[]): boolean {
  const [first, second] = tokens;
  if (/^(?:on|at|during|upon)$/.test(first?.key ?? "") && second && isCommand(second)) return true;
  const at = tokens.findIndex(({ key }) => key === "将");
  const rest = tokens.slice(at + 1);
  return (
    at > 0 &&
    isContent(tokens[at - 1]!) &&
    rest.some(isCommand) &&
    !rest.some((one) => isValue(one) || (isThing(one) && !isAction(one)))
  );
}

/** Someone or something stands before the verb as the one who does it: "it shuts down", "the boards reboot", 我重启了. */
function hasSubject(lead: Token[], verb: Token): boolean {
  if (any(lead, "please", "want") || lead[0]?.key === "让")
    return lead.some((one) => has(one, "past") && one.key !== "自己");
  // 是 at the start of a clause only stresses: "不是关机，是重启".
  if (any(lead[0]?.key === "是" ? lead.slice(1) : lead, "be", "subject", "past", "period")) return true;
  if (isHan(verb.key)) return lead[0]?.key === "我" && !lead.some(({ key }) => key === "的") && isCommand(verb);
  const nouns = lead.filter(isContent);
  return (
    isAction(verb) &&
    (lead.some(({ key }) => key === "i" || key === "it") ||
      (nouns.length > 0 && (isDeterminer(lead[0]) || nouns.at(-1)!.ending === "s")))
  );
}

/** The verb tells of what happened or happens, and asks for nothing. */
function tells(tokens: Token[], verb: Token): boolean {
  const at = tokens.indexOf(verb);
  const [lead, rest] = [tokens.slice(0, at), tokens.slice(at + 1)];
  // "日志我看过了" tells, and "dmesg filtered by usb" does not.
  if (isLook(verb) && (rest[0]?.key === "过" || (has(rest.at(-2), "error") && has(rest.at(-1), "done")))) return true;
  // "the RAM test failed".
  if (lead.some(isContent) && rest[0]?.ending === "ed" && isOf(rest[0], "symptom") && has(verb, "testing")) return true;
  if (isLook(verb) && (!verb.ending || has(verb, "search")))
    return any(lead, "be") && !isHan(verb.key) && any(lead, "subject", "it");
  if (hasSubject(lead, verb)) return true;
  // "升级完又回滚了".
  if (rest.some(({ key }) => key === "又") && /了$/.test(rest.at(-1)!.key)) return true;
  // "文件系统变成只读了".
  if (verb.key.startsWith("变") && lead.some(isContent) && !any(tokens, "please", "dispose")) return true;
  // "脚本里有句删除X的".
  if (lead.some(({ key }) => key === "有") && isCommand(verb) && !any(tokens, "please", "dispose")) return true;
  if (any(lead, "please", "want")) return false;
  // "edited a unit file" tells, and "loaded modules" names a thing.
  if (verb.ending) return lead.some(isContent) || any(lead, "it") || isCommand(verb) || any(rest, "be");
  // "restart failed", "a reboot fixed it", 卸载不掉, 重启过.
  const [next, further] = rest;
  if (has(next, "be") || (next && isOf(next, "symptom") && (rest.length === 1 || isHan(next.key)))) return true;
  // "rmmod foo hangs".
  const last = rest.findLast(isContent);
  if (
    last &&
    isOf(last, "symptom") &&
    (last.ending !== undefined || isHan(last.key)) &&
    last === rest.at(any(rest.slice(-1), "done", "again") ? -2 : -1) &&
    !any(rest, "be", "ask")
  )
    return true;
  if (next?.ending === "ed" && (isDeterminer(further) || has(further, "it") || !further)) return true;
  if (lead.some(isContent) && /^(?:好了|完了?|成功)$/.test(next?.key ?? "")) return true;
  // "the mount OK", 放行完毕, 蓝牙关闭中, "open ports are 22 and 80".
  const end = rest.at(-1);
  if (end && (end.value === "OK" || /^(?:完毕|通过|成功|不管用)$/.test(end.key) || (end.key === "中" && end === next)))
    return true;
  if (next?.ending === "s" && isThing(next) && further?.key === "are") return true;
  // "连上就掉".
  if (next?.key === "就" && further && !rest.some(isCommand)) return true;
  if (next?.key === "过" || (next?.key === "不" && /^[掉了上下成起进动]/.test(further?.key ?? ""))) return true;
  if (any(tokens, "please", "dispose", "briefly")) return false;
  // "nginx重启了" reports, where "nginx停掉" and "删了它" order.
  const done =
    (has(next, "done") || /^[起启]来?了$/.test(verb.key) || (verb.key === "停了" && isContent(lead.at(-1) ?? verb))) &&
    !rest.some((one) => isContent(one) || has(one, "it"));
  return done && lead.some(isContent) && !any([verb], "delete", "kill", "unload") && /^.[^掉]/.test(verb.key);
}

/** "tomorrow", "in 5 minutes", "at 6", 五分钟后, 六点. */
export function timeWordIn(tokens: Token[]): Token | undefined {
  return tokens.find((token, at) => {
    const [before, next] = [tokens[at - 1], tokens[at + 1]];
    if (has(token, "later")) return true;
    if (isDuration(token)) return /^(?:in|after|within|过|等)$/.test(before?.key ?? "") || /后/.test(next?.key ?? "");
    if (/^\d\d?(?::\d\d)?[ap]m$/.test(token.key) || (before?.key === "at" && /^\d\d?:\d\d$/.test(token.key)))
      return true;
    const hour = token.kind === "number" && Number(token.number) <= 24 && !/^0x/.test(token.key);
    return hour && (/^(?:点|点钟|[ap]m|oclock)$/.test(next?.key ?? "") || (before?.key === "at" && !next));
  });
}

const GRUMBLES =
  /^(?:isnt|arent|cant|cannot|wont|doesnt|didnt|hasnt|dont|never|too|very|really|so|keeps|没有?|不能|太|很|好|好像|有点|一直|老是?|总是|快|怀疑|suspect)$/;

/** A remark that says that something is wrong, which a look may explain. */
export function complains(tokens: Token[]): boolean {
  const grumbles = (token: Token): boolean =>
    isOf(token, "symptom") ||
    hasAny(token, ["error", "no", "readonly"]) ||
    GRUMBLES.test(token.key) ||
    /^(?:wrong|不对|不准|不通)$/.test(token.key);
  return tokens.some(grumbles) && !any(tokens, "fine");
}

/** "it", "again", "that file", 那个: only such a word lets an earlier request count. */
export function pointerIn(tokens: Token[]): Token | undefined {
  return tokens.find((token, at) => {
    const next = tokens[at + 1];
    const shows = /^(?:that|this|那|这)$/.test(token.key) && next !== undefined && isThing(next);
    return (shows || (hasAny(token, ["it", "again"]) && !/^[再也]$/.test(token.key))) && !has(next, "board");
  });
}

/** The mood of a clause by its own words. */
export function moodOf(tokens: Token[]): Mood {
  const keeps =
    tokens[0]?.key === "keep" &&
    (tokens[1]?.kind === "path" || isDeterminer(tokens[1])) &&
    !any(tokens, "show", "follow");
  if (keeps || tokens.some((_, at) => negates(tokens, at))) return "negated";
  const verb = verbOf(tokens);
  // "gpio 5 high" and "wlan0 up" order with no verb.
  const detaches = any(tokens, "detached") && tokens.some(({ kind }) => kind === "path");
  const acts = verb
    ? isCommand(verb)
    : detaches || (tokens.some(isState) && (tokens.some(isValue) || tokens[0]!.key === "power"));
  const disposes = !verb && any(tokens, "dispose");
  const empty = !tokens.some((token) => isContent(token) && token.kind !== "number");
  if (any(tokens, "suppose") && (acts || empty)) return "musing";
  if (timeWordIn(tokens) && (acts || empty || disposes)) {
    const own =
      any(tokens, "subject") ||
      verb?.ending === "s" ||
      tokens.some(({ key }) => /^(?:i|ill|我|i_will|we_will)$|plan|remind/.test(key));
    return empty ? "condition" : own ? "remark" : "postponed";
  }
  if (narrates(tokens) && !isQuestion(tokens)) return "musing";
  if (any(tokens, "doubt")) return "doubt";
  if (isQuestion(tokens)) return "question";
  // "每台都会ping一遍", "the boards arrive tomorrow", "昨天报的".
  const foretells = tokens.some(({ key }) => key === "会" || key === "will") || (!verb && any(tokens, "later"));
  if (any(tokens, "purpose") || foretells || (tokens.at(-1)!.key === "的" && any(tokens.slice(0, 1), "past")))
    return "remark";
  if (verb) return tells(tokens, verb) ? "remark" : isAction(verb) ? "order" : "look";
  if (any(tokens, "please", "want", "dispose", "briefly") && !has(tokens.at(-1), "done"))
    return acts ? "order" : "look";
  const said = tokens[0]?.key === "是" ? tokens.slice(1) : tokens;
  const finite = (token: Token, at: number): boolean =>
    (token.kind === "plain" && token.ending === "ed" && (at > 0 || isDeterminer(said[1]))) ||
    (token.key === "就" && at > 0 && at < said.length - 1) ||
    (token.ending === "ed" && said[at - 1]?.key === "it") ||
    token.key === "i";
  if (any(said.slice(0, 1), "dispose")) return acts ? "order" : "look";
  if (
    any(said, "be", "subject", "past", "done", "fine", "no") ||
    said.some((one, at) => isOf(one, "symptom") || finite(one, at))
  )
    return "remark";
  return acts ? "order" : "topic";
}
