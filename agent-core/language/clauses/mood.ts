import { isHan } from "../words/fold";
import { has, isAction, isCommand, isContent, isLook, isOf, isState, isValue, type Token } from "../words/token";

export type Mood =
  /** "restart nginx" */
  | "order"
  /** "show the load", "memory" */
  | "look"
  /** "what is the load", "is nginx up" */
  | "question"
  /** "did it restart", "why did it stop": asks about what happened, which a look may answer. */
  | "doubt"
  /** "should I reboot", "reboot tomorrow": an action is thought of, and nothing is asked for now. */
  | "musing"
  /** "it feels slow", "before I flash it": the background of a request. */
  | "remark"
  | "negated";

function any(tokens: Token[], ...terms: string[]): boolean {
  return tokens.some((token) => terms.some((term) => has(token, term)));
}

export function negates(tokens: Token[], at: number): boolean {
  const token = tokens[at];
  if (!token || !any([token], "not", "no", "without", "cancel")) return false;
  const before = tokens.slice(Math.max(0, at - 6), at);
  const next = tokens.slice(at + 1, at + 5).find(isContent);
  const forbids = next !== undefined && (isAction(next) || isLook(next));
  // Many of these words describe as well as forbid: "names don't resolve", "no space left", "nginx is not up", "网不通".
  if (token.key === "dont") return before.at(-1)?.ending !== "s" && !(any(before, "subject") && next && isLook(next));
  if (!has(token, "no")) return true;
  if (isHan(token.key)) return forbids && (token.key === "不" || !before.some(isContent));
  if (any(before, "be", "ask")) return false;
  if (token.key === "no") return next === undefined ? tokens.length === 1 : isAction(next);
  return !before.some(isContent) || (forbids && !next.ending);
}

function isQuestion(tokens: Token[]): boolean {
  const opening = tokens.find((token) => isContent(token) || any([token], "be", "subject", "it"));
  if (opening && has(opening, "be") && !has(opening, "it") && !isHan(opening.key)) return true;
  // "high or low", "通不".
  if (any(tokens, "or") && tokens.filter(isState).length > 1) return true;
  if (tokens.length > 1 && tokens.at(-1)?.key === "不") return true;
  const verb = tokens.findIndex(isAction);
  return tokens.some((token, at) => {
    // "can you restart it?" and "能重启一下吗" are orders.
    if (has(token, "query")) return !any(tokens, "please") && !(verb >= 0 && has(tokens[verb + 1], "briefly"));
    // In "delete the file which I copied" the question word only begins a description.
    if (!has(token, "ask") || (has(token, "able") && verb > at && any(tokens, "please", "briefly", "dispose")))
      return false;
    return verb !== 0 || at === 0 || isHan(token.key) || has(tokens[0], "show");
  });
}

export function isDeterminer(token: Token | undefined): boolean {
  return /^(?:the|an?|my|our|your|this|that|these|each|every)$/.test(token?.key ?? "");
}

/** "the tool removes a module", "powers the unit down", "on shutdown", 设备将关机: as a manual tells what happens. */
function narrates(tokens: Token[]): boolean {
  const [first, second] = tokens;
  if (/^(?:on|at|during|upon)$/.test(first?.key ?? "") && second && isCommand(second)) return true;
  return tokens.some((token, at) => {
    const next = tokens[at + 1];
    if (token.key === "将")
      return (
        at > 0 &&
        isContent(tokens[at - 1]!) &&
        tokens.slice(at + 1).some(isCommand) &&
        !tokens.slice(at + 1).some((one) => isValue(one) || (isOf(one, "thing") && !isAction(one)))
      );
    return (
      token.ending === "s" &&
      isDeterminer(next) &&
      (isAction(token) || has(token, "power")) &&
      !tokens.slice(0, at).some(isLook)
    );
  });
}

function isRemark(tokens: Token[]): boolean {
  const at = tokens.findIndex((token) => isAction(token) || isLook(token));
  const verb = tokens[at];
  const [before, after] = verb ? [tokens.slice(0, at), tokens.slice(at + 1)] : [tokens, []];
  if (verb && isCommand(verb) && before.some(({ key }) => key === "已经" || key === "already")) return true;
  if (any(tokens, "please", "want", "dispose", "briefly") || (verb && isLook(verb) && !verb.ending)) return false;
  // 是 at the start of a clause only stresses: "不是关机，是重启".
  if (any(before[0]?.key === "是" ? before.slice(1) : before, "be", "subject", "past")) return true;
  if (!verb) return any(tokens, "done") || tokens.some((token) => isOf(token, "symptom"));
  if (verb.ending) return before.some(isContent) || (verb.ending === "ed" && isAction(verb)) || any(after, "be");
  // "restart failed", "reboot is slow".
  if (after[0] && (has(after[0], "be") || (isOf(after[0], "symptom") && after.length === 1))) return true;
  // "nginx重启了" reports, where "nginx停掉" and "删了它" order.
  const reports = has(after[0], "done") && !after.some((token) => isContent(token) || has(token, "it"));
  return reports && before.some(isContent) && !any([verb], "delete", "kill") && /^.[^掉]/.test(verb.key);
}

export function moodOf(tokens: Token[], joiner: Token | undefined): Mood {
  const keeps =
    tokens[0]?.key === "keep" && (tokens[1]?.kind === "path" || isDeterminer(tokens[1])) && !any(tokens, "show");
  if (keeps || tokens.some((_, at) => negates(tokens, at))) return "negated";
  const verb = tokens.find((token) => isAction(token) || isLook(token));
  const acts = verb !== undefined && isCommand(verb);
  // "once you've stopped it, delete the file" orders both.
  if (has(joiner, "after") && acts && /^you(?:ve)?$/.test(tokens[0]!.key) && verb === tokens.find(isContent))
    return "order";
  if (has(joiner, "aside") || (has(joiner, "after") && (!acts || verb !== tokens.find(({ key }) => key !== "you"))))
    return "remark";
  if (
    any(tokens, "suppose", "later") &&
    (acts || (!verb && tokens.some(isState) && tokens.some(isValue)) || !tokens.some(isContent))
  )
    return "musing";
  if (narrates(tokens) && !isQuestion(tokens)) return "musing";
  if (any(tokens, "doubt")) return "doubt";
  if (any(tokens.slice(0, 1), "if")) return "remark";
  if (isQuestion(tokens)) return "question";
  if (isRemark(tokens)) return "remark";
  if (verb ? !isAction(verb) : !(tokens.some(isState) && tokens.some(isValue))) return "look";
  return any(tokens, "if") ? "musing" : "order";
}
