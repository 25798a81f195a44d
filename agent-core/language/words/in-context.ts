import { stemOf } from "./english";
import { isHan } from "./fold";
import { classOf } from "./lexicon";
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
  isVerb,
  type Token,
} from "./token";

const THEN = { kind: "mark", key: "然后", terms: ["then"] } satisfies Partial<Token>;

/** "1. stop it 2. reboot": the numbers of a list only put its steps in order. */
function withListNumbers(tokens: Token[]): Token[] {
  let due = 1;
  return tokens.map((token, at) => {
    const next = tokens[at + 1];
    if (token.key === "step" && next?.key === `${due}`) return { ...token, kind: "mark", terms: ["then"] };
    const isNamed = tokens[at - 1]?.key === "step";
    if (
      (due === 1 && at > 0 && !isNamed) ||
      token.key !== `${due}` ||
      next?.start !== token.end ||
      !/^[.):、]$/.test(next.key)
    )
      return token;
    if (at + 2 >= tokens.length) return token;
    due++;
    return { ...token, kind: "mark", terms: ["then"] };
  });
}

const isQuotable = (token: Token): boolean =>
  token.kind === "word" && (hasAny(token, ["testing", "times", "past"]) || token.key === "ping");
const isFinite = (token: Token): boolean => has(token, "be") || token.ending === "ed";

/** In "连上wifi，连上后ping" and "压测，结束后读温度" the middle only says "then". */
function withoutEchoes(tokens: Token[]): Token[] {
  return tokens.map((token, at) => {
    const after = /^(?:完|好)$/.test(tokens[at + 1]?.key ?? "") ? at + 2 : at + 1;
    const goesOn = [at + 1, after].some((near) => tokens[near]?.key === "后" || has(tokens[near], "afterwards"));
    if (at < 2 || !has(tokens[at - 1], "pause") || !goesOn) return token;
    const repeats = (earlier: Token): boolean => isAction(earlier) && hasAny(earlier, token.terms);
    const isEcho =
      /^(?:结束|醒来|起来|成功|搞定|弄|做|搞)$/.test(token.key) || tokens.slice(Math.max(0, at - 24), at).some(repeats);
    if (!isEcho) return token;
    for (const next of tokens.slice(at + 1, after + 1))
      if (/^[完好后]$/.test(next.key) || has(next, "afterwards")) Object.assign(next, THEN);
    return { ...token, ...THEN };
  });
}

/** Which way a file goes is told by where this computer stands: "传到我电脑", "copy it from my laptop". */
function settleDirection(tokens: Token[], at: number): void {
  const token = tokens[at]!;
  if (token.kind !== "word" || !(hasAny(token, ["upload", "download", "copy"]) || token.key === "drop")) return;
  const ahead = tokens.slice(at + 1, at + 8);
  const ends = ahead.findIndex((one) => hasAny(one, ["pause", "and", "then"]));
  const rest = ends < 0 ? ahead : ahead.slice(0, ends);
  if (token.key === "drop") {
    if (rest.some(({ key }) => key === "into" || key === "onto") && rest[0]?.kind === "path") token.terms = ["upload"];
    return;
  }
  const computer = rest.findIndex((one) => has(one, "computer"));
  const way = [token, ...rest.slice(0, computer)].findLast((one) => hasAny(one, ["to", "from"]) || /到$/.test(one.key));
  if (computer >= 0 && way && !rest.slice(0, computer).some((one) => has(one, "time")))
    token.terms = [has(way, "from") ? "upload" : "download"];
}

/** Small words that order, count or ask, by what stands next to them. */
function settleGrammar(tokens: Token[], at: number): void {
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

/** To capture or record anything else is only to look at it. */
const CAPTURED = [
  "packet",
  "frame",
  "interface",
  "port",
  "canbus",
  "camera",
  "audio",
  "microphone",
  "coredump",
  "screen",
  "os",
];
const RESULTS = ["writable", "readonly", "executable", "loaded", "deleted"];

/** Words that are a verb in one place and a noun in another. */
function settleVerb(tokens: Token[], at: number): void {
  const token = tokens[at]!;
  if ((token.kind !== "word" && !/^(?:keep|挂)$/.test(token.key)) || (token.ending && !has(token, "want"))) return;
  const ahead = tokens.slice(at + 1, at + 9);
  const ends = ahead.findIndex((one) => one.kind === "mark" || hasAny(one, ["and", "then"]));
  const rest = ends < 0 ? ahead : ahead.slice(0, ends);
  const behind = tokens.slice(Math.max(0, at - 6), at);
  const opens =
    !tokens[at - 1] ||
    tokens[at - 1]!.kind === "mark" ||
    hasAny(tokens[at - 1], ["and", "then", "please", "want", "to"]);
  // "mount the card" and "把U盘挂载一下" order, where "mount" and "mount points" ask.
  if (token.key === "mount" || token.key === "挂载") {
    const governs =
      isDeterminer(rest[0]) ||
      has(rest[0], "it") ||
      rest[0]?.kind === "path" ||
      (rest[0] !== undefined && hasAny(rest[0], ["disk", "usb", "nfs", "partition", "debugfs"]));
    if ((opens && governs) || behind.some((one) => has(one, "dispose"))) token.terms = ["attach", "mount"];
  } else if (token.key === "hit") token.terms = opens && rest.some(({ key }) => key === "with") ? ["send"] : ["reach"];
  else if (
    /^(?:capture|record|抓|抓取|采集)$/.test(token.key) &&
    !tokens.some((one) => hasAny(one, CAPTURED) || one.unit)
  )
    token.terms = tokens.some(isThing) && !tokens.some(({ kind }) => kind === "path") ? ["show"] : token.terms;
  else if (/^(?:lock|pin)$/.test(token.key) && opens && rest.some(({ key }) => key === "to" || key === "at"))
    token.terms = isDeterminer(rest[0]) || rest[0]?.kind === "path" || rest[0]?.source ? ["set"] : token.terms;
  else if (token.key === "make" && has(rest[0], "ping")) token.terms = ["please"];
  else if (token.key === "挂" && (rest[0]?.source === "devices" || hasAny(rest[0], ["debugfs", "nfs", "usb", "disk"])))
    Object.assign(token, { kind: "word", terms: ["attach", "mount"] });
  else if (token.key === "format" && opens) token.terms = ["format"];
  else if (
    /^(?:open|开放)$/.test(token.key) &&
    opens &&
    rest.some(({ kind }) => kind === "number") &&
    rest.some((one) => has(one, "port")) &&
    !rest.some((one) => hasAny(one, ["query", "ask"]))
  )
    token.terms = ["allow"];
  else if (token.key === "强制" && !tokens.slice(at + 1, at + 6).some(isAction)) token.terms = ["set"];
  // "down to 10" only says which way.
  else if (/^(?:up|down)$/.test(token.key) && has(rest[0], "to") && rest[1]?.kind === "number")
    token.terms = ["briefly"];
  // "keep it from starting" and "stop it from starting".
  else if (
    /^(?:keep|stop|prevent)$/.test(token.key) &&
    rest.some(({ key }) => key === "from") &&
    rest.some((one) => hasAny(one, ["boot", "automatic"]))
  )
    Object.assign(token, { kind: "word", key: "prevent", terms: ["disable"] });
  // "take the module out".
  else if (
    /^(?:take|pull|get|rip|kick)$/.test(token.key) &&
    rest.slice(1).some(({ key }) => key === "out" || key === "out_of") &&
    !rest.some(({ kind }) => kind === "path")
  )
    token.terms = ["unload"];
  // "drive the pin low".
  else if (
    opens &&
    isAction(token) &&
    !isCommand(token) &&
    !has(token, "show") &&
    (isDeterminer(rest[0]) || has(rest[0], "gpio"))
  )
    token.terms = token.terms.filter((term) => classOf(term) === "action");
  // "uptime and load".
  else if (token.key === "load" && rest.length === 0 && opens && at > 0 && !behind.some((one) => has(one, "unload")))
    token.terms = ["workload"];
  // "I need the rootfs writable" and "get it loaded" name the result.
  else if (
    /^(?:need|want|get)$/.test(token.key) &&
    rest.length > 1 &&
    hasAny(rest.at(-1), RESULTS) &&
    !rest.some((one) => isLook(one) || hasAny(one, ["ask", "be", "list"]) || one.ending === "s")
  )
    token.terms = ["set"];
}

/** Settles the words whose meaning depends on their neighbours. */
export function inContext(tokens: Token[]): Token[] {
  for (const [at, token] of tokens.entries()) {
    // Among small letters, a word in capitals is quoted from somewhere: "write PASS to the file".
    if (/^[A-Z]{4,}$/.test(token.value) && isQuotable(token) && tokens.some(({ value }) => /[^ -`]/.test(value))) {
      tokens[at] = { ...token, kind: "name", terms: [stemOf(token.key)], ending: undefined };
      continue;
    }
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
    // "under /opt/x" and "/opt/x下" are said of a folder.
    const holds =
      /^(?:下|下面|底下)$/.test(tokens[at + 1]?.key ?? "") ||
      (has(tokens[at + 1], "in") &&
        isHan(tokens[at + 1]!.key) &&
        tokens.slice(at + 2, at + 7).some((one) => has(one, "file")));
    if (
      token.kind === "path" &&
      !token.source &&
      !/\.\w+$/.test(token.key) &&
      (holds || /^(?:under|below)$/.test(tokens[at - 1]?.key ?? ""))
    )
      token.terms = ["folder"];
    // "what's in /mnt/sd/record". The system's own folders are full of files with no ending.
    const isAsked =
      /^(?:in|inside)$/.test(tokens[at - 1]?.key ?? "") && at === tokens.length - 1 && has(tokens[0], "ask");
    if (
      token.kind === "path" &&
      isAsked &&
      !token.source &&
      !/\.\w+$|^\/(?:proc|sys|etc|dev|var\/log)\//.test(token.key)
    )
      token.terms = ["folder"];
    if (token.key === "top" && /^(?:on|at|the)$/.test(tokens[at - 1]?.key ?? "")) token.terms = ["largest"];
    // In "top 5 processes" it ranks, and is not the program.
    if (token.key === "top" && tokens.slice(at + 1, at + 3).some((one) => has(one, "process") && one.ending === "s"))
      token.terms = ["largest"];
    if (token.key === "unit" && [at - 1, at + 1].some((near) => tokens[near]?.kind === "name" && !tokens[near].number))
      token.terms = ["service"];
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
    settleGrammar(tokens, at);
    settleVerb(tokens, at);
    settleDirection(tokens, at);
    // "turn it on" switches, where "on the board" only places.
    const next = tokens[at + 1];
    const placed =
      next &&
      next.kind !== "mark" &&
      (next.kind !== "word" ||
        /^(?:the|my|this|that|an?|our|each|it)$/.test(next.key) ||
        next.terms.some((term) => classOf(term) !== "grammar"));
    if (token.key === "on" && placed) token.terms = ["in"];
  }
  return withoutEchoes(withListNumbers(tokens));
}
