import { isHan } from "./fold";
import { has, hasAny, isAction, isCommand, isContent, isState, isVerb, type Token } from "./token";

/** Verbs whose neighbours decide what they order, or that they order nothing. */
export function settleOrder(tokens: Token[], at: number): void {
  const token = tokens[at]!;
  // 移过去 moves a file there, where 过去10分钟 looks back.
  if (token.key === "过去" && at > 0 && (isAction(tokens[at - 1]!) || !tokens.slice(at + 1, at + 3).some(isContent)))
    token.terms = ["please"];
  const after = tokens[at + 1];
  // 取消nginx自启 is an order, and takes nothing back.
  const automatic = has(token, "cancel") && tokens.slice(at + 1, at + 4).find((one) => has(one, "automatic"));
  if (automatic) [token.terms, automatic.terms] = [["disable"], automatic.terms.filter((term) => term !== "enable")];
  // "start dumping" and 开始跑 order only what follows.
  if (after && isVerb(after) && (token.key === "开始" || (token.key === "start" && after.ending === "ing")))
    [token.kind, token.terms, after.ending] = ["word", ["please"], undefined];
  // A service is restarted, and a file is run again.
  if (/^(?:重新?(?:运行|跑)|relaunch|rerun)$/.test(token.key) && after?.kind === "path") token.terms = ["run"];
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
}

/** As the first word "build" and "flash" are verbs, and elsewhere a version and a disk. */
export function settleTask(tokens: Token[], at: number): void {
  const token = tokens[at]!;
  const opens = at === 0 || hasAny(tokens[at - 1], ["then", "please", "pause"]);
  const object = tokens.slice(at + 1, at + 4).find((one) => isContent(one) || hasAny(one, ["then", "and", "pause"]));
  const bare =
    opens &&
    (!object ||
      !isContent(object) ||
      has(object, "os") ||
      has(object, "board") ||
      object.kind === "path" ||
      object.key === "project" ||
      object.key === "项目");
  if (bare && (token.key === "build" || token.key === "编译")) token.terms = ["compile"];
  if (bare && token.key === "flash" && object?.kind !== "path" && !isHan(tokens[at + 1]?.key ?? ""))
    token.terms = ["reflash"];
}
