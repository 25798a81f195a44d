import { isHan } from "./fold";
import {
  has,
  hasAny,
  isAction,
  isCommand,
  isContent,
  isDeterminer,
  isLook,
  isThing,
  isVerb,
  type Token,
} from "./token";

const isFinite = (token: Token): boolean => has(token, "be") || token.ending === "ed";

/** "from the board", "从板子上". */
function saysFromBoard(tokens: Token[]): boolean {
  const words = tokens.filter((token) => !isDeterminer(token));
  return words.some((token, at) => has(token, "from") && has(words[at + 1], "board"));
}

/** Which way a file goes is told by where this computer stands: "传到我电脑", "copy it from my laptop". */
export function settleDirection(tokens: Token[], at: number): void {
  const token = tokens[at]!;
  if (token.kind !== "word" || !(hasAny(token, ["upload", "download", "copy"]) || token.key === "drop")) return;
  const ahead = tokens.slice(at + 1, at + 8);
  const ends = ahead.findIndex((one) => hasAny(one, ["pause", "and", "then"]));
  const rest = ends < 0 ? ahead : ahead.slice(0, ends);
  if (token.key === "drop") {
    if (rest.some(({ key }) => key === "into" || key === "onto") && rest[0]?.kind === "path") token.terms = ["upload"];
    return;
  }
  // The user has no folder that they stand in on the board, so ./app and out/app are in the workspace.
  // 拷进 is a plain copy otherwise.
  const [source, target] = tokens
    .slice(Math.max(0, at - 3), at + 1 + rest.length)
    .filter(({ kind }) => kind === "path");
  if (/^(?:copy|拷进|(?:拷贝?|复制)到?)$/.test(token.key) && source && target?.key.startsWith("/") && !target.source) {
    if (saysFromBoard(tokens.slice(Math.max(0, at - 7), at + 1 + rest.length))) token.terms = ["download"];
    else if (/^[^/~]+\//.test(source.key)) token.terms = ["upload"];
    else if (
      token.key === "拷进" &&
      source.key.startsWith("/") &&
      !tokens.some((one) => hasAny(one, ["computer", "board"]))
    )
      token.terms = ["copy", "to"];
  }
  // Firmware is "downloaded" to a board.
  const board = rest.findIndex((one) => has(one, "board"));
  const isToBoard = board >= 0 && [token, ...rest.slice(0, board)].some(({ key }) => /^(?:on|in)?to$|到$/.test(key));
  if (has(token, "download") && isToBoard && !tokens.some(({ source }) => source === "locators"))
    token.terms = ["upload"];
  const computer = rest.findIndex((one) => has(one, "computer"));
  const way = [token, ...rest.slice(0, computer)].findLast((one) => hasAny(one, ["to", "from"]) || /到$/.test(one.key));
  if (computer >= 0 && way && !rest.slice(0, computer).some((one) => has(one, "time")))
    token.terms = [has(way, "from") ? "upload" : "download"];
}

/** Small words that order, count or ask, by what stands next to them. */
export function settleGrammar(tokens: Token[], at: number): void {
  const [before, token, next] = [tokens[at - 1], tokens[at]!, tokens[at + 1]];
  const { key } = token;
  const opens = !before || before.kind === "mark";
  const reported = before !== undefined && (isLook(before) || has(before, "ask"));
  if (/^(?:first|top|前|头)$/.test(key) && next?.kind === "number")
    Object.assign(token, {
      kind: "word",
      terms: key === "first" || key === "头" || has(tokens[at + 2], "line") ? ["first"] : ["first", "largest"],
    });
  // "check if it is up" asks, where "reboot if it is up" sets a condition.
  else if (key === "if" && reported) token.terms = ["ask", "whether"];
  else if (key === "when" && !reported && next && !/^(?:did|was|is|does|will|were|has)$/.test(next.key))
    token.terms = ["while"];
  else if (key === "等" && tokens.some(({ kind }) => kind === "path") && tokens.some((one) => has(one, "contain")))
    token.terms = ["wait"];
  // "ip还有dns" is a list, where "还有多少" asks what is left.
  else if (key === "还有" && next && (isThing(next) || has(next, "boot")) && (opens || (before && isContent(before))))
    token.terms = before && has(before, "board") ? token.terms : ["and"];
  // "have it start at boot".
  else if (key === "have" && tokens.slice(at + 2, at + 4).some((one) => isCommand(one) && !one.ending))
    token.terms = !before || hasAny(before, ["and", "then", "pause", "please"]) ? ["please"] : token.terms;
  else if (key === "wait" && opens && (has(next, "ask") || has(next, "pause"))) token.terms = ["briefly"];
  // "传完校验下" has two steps.
  else if (key === "完" && before && isVerb(before) && next && (isVerb(next) || next.key === "直接"))
    Object.assign(token, { kind: "word", terms: ["afterwards"] });
  // "抓五秒就停" only says again when it ends.
  else if (key === "停" && before?.key === "就" && !next && tokens.slice(-5).some(({ kind }) => kind === "number"))
    token.terms = ["ended"];
  // "since the config changed" gives a reason, where "since the last boot" gives a time.
  else if (/^(?:since|as)$/.test(key) && before && isDeterminer(next) && tokens.slice(at + 3, at + 7).some(isFinite))
    token.terms = ["aside"];
  // "since I've copied it" gives one too.
  else if (key === "since" && before && has(next, "subject")) token.terms = ["aside"];
  // "every program but the logger".
  else if (key === "but" && tokens.slice(0, at).some((one) => has(one, "every")) && !tokens.slice(at + 1).some(isVerb))
    token.terms = ["except"];
  // "the hold on a package" asks nobody to wait.
  else if (key === "hold_on" && isDeterminer(before)) token.terms = ["held"];
  // "the build finally passed" has no second step.
  else if (key === "finally" && next?.ending === "ed") token.terms = ["past"];
  // "用strace跟一下" follows, and joins nothing.
  else if (key === "跟" && has(next, "briefly")) token.terms = ["follow"];
  else if (key === "its" && before && isVerb(before) && !has(before, "show")) token.terms = ["it"];
  else if (/^[回完]$/.test(key) && before && isAction(before)) Object.assign(token, { kind: "word", terms: ["ended"] });
  // "dhcp拿个地址".
  else if (/^[拿要]$/.test(key) && has(before, "dhcp")) token.terms = ["renew"];
  // "强不强" and "支不支持" ask.
  else if (key === "不" && before && next?.key.startsWith(before.key.at(-1)!) && isHan(next.key)) token.terms = ["ask"];
  else if (key === "mark" && opens && next && !next.ending) Object.assign(token, { kind: "word", terms: ["mark"] });
  else if (key === "等" && opens && next) token.terms = ["while"];
  else if (key === "前" && before && isAction(before)) Object.assign(token, { kind: "word", terms: ["beforehand"] });
  else if (key === "时" && before && isContent(before) && before.kind !== "number" && next?.kind !== "plain")
    Object.assign(token, { kind: "word", terms: ["meanwhile"] });
  // At the start of a clause these only say when.
  else if (has(token, "beforehand") && opens) token.terms = ["past"];
  else if (key === "以后" && opens) token.terms = ["later"];
  else if (has(token, "afterwards") && opens) token.terms = ["then"];
  else if (key === "once" && (!next || next.kind === "mark")) token.terms = ["briefly"];
  // "restart that", "that service".
  else if (/^(?:that|this)$/.test(key) && before && (isAction(before) || isLook(before) || before.key === "of"))
    token.terms = ["it"];
  // Without its apostrophe each is another word.
  else if (/^(?:we|i)['’](?:re|ll)$/i.test(token.value))
    Object.assign(token, { key: "we", terms: ["subject", /ll$/.test(token.value) ? "later" : "be"] });
  else if (
    key === "did" &&
    before &&
    !has(before, "ask") &&
    (isContent(before) || hasAny(before, ["subject", "it"])) &&
    !tokens.some((one) => has(one, "ask") && one !== token)
  )
    token.terms = ["past"];
  else if (key === "最后" && next && isCommand(next)) token.terms = ["then"];
  else if (key === "一" && before && before.key === next?.key)
    Object.assign(token, { kind: "word", terms: ["briefly"], number: undefined });
  else if (key === "起来" && before && isAction(before)) token.terms = ["briefly"];
  // "跟电脑同步" is "with", and not "and".
  else if (
    /^[跟和与]$/.test(key) &&
    tokens.slice(at + 2, at + 6).some((one) => hasAny(one, ["sync", "reach", "related"]))
  )
    token.terms = ["from"];
  else if (key === "呢" && /着$/.test(before?.key ?? "")) token.terms = ["be"];
  else if (key === "生效" && next?.key === "的") token.terms = ["alive"];
  else if (token.value === "AT" && !has(next, "boot") && tokens.some((one) => has(one, "send")))
    Object.assign(token, { kind: "name", terms: ["~at"] });
  // The bus, and not the verb.
  else if (key === "can" && (token.value === "CAN" || isHan(next?.key ?? "") || isHan(before?.key ?? "")))
    token.terms = ["canbus"];
  // "the display" is a thing.
  else if (/^(?:display|显示)$/.test(key) && before && (isDeterminer(before) || isLook(before) || token.ending === "s"))
    token.terms = before.key === "给我" || /^(?:这|那)$/.test(before.key) ? token.terms : ["screen"];
}
