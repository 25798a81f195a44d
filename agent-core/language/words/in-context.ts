import { stemOf } from "./english";
import { isHan } from "./fold";
import { classOf } from "./lexicon";
import { settleDirection, settleGrammar } from "./settle-grammar";
import { settleVerb } from "./settle-verb";
import {
  has,
  hasAny,
  isAction,
  isCommand,
  isContent,
  isDeterminer,
  isOf,
  isThing,
  isVerb,
  isState,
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

/** In "change the MTU from 1500 to 9000", the first value only says how things stand. */
function withoutOldValues(tokens: Token[]): Token[] {
  const sets = tokens.some((token) => hasAny(token, ["set", "switch"])) && !tokens.some((one) => has(one, "route"));
  const isOld = (at: number): boolean => {
    const [from, old, to, wanted] = tokens.slice(at - 1, at + 3);
    const isTo = has(to, "to") || (has(to, "set") && /[到成为]$/.test(to!.key));
    return (
      at > 0 &&
      has(from, "from") &&
      isTo &&
      wanted !== undefined &&
      isContent(wanted) &&
      old!.kind !== "path" &&
      old!.source !== "devices"
    );
  };
  return tokens.map((token, at) =>
    sets && (isOld(at) || isOld(at + 1))
      ? { ...token, kind: "word", terms: ["via"], number: undefined, unit: undefined, source: undefined }
      : token,
  );
}

function isSource(tokens: Token[], at: number): boolean {
  const isTo = ({ key }: Token): boolean => /^(?:in|time_)?to$|[到给]$/.test(key);
  const lead = tokens.slice(0, at).findLast((one) => !isDeterminer(one));
  const goal = tokens.slice(at + 1, at + 6);
  const moves = tokens.some((one) => hasAny(one, ["copy", "sync", "load"]) || /^(?:write|写)/.test(one.key));
  if (/^(?:from|用|从)$/.test(lead?.key ?? "")) return tokens.some(isCommand);
  return moves && goal.some(isTo) && goal.some((one) => has(one, "board")) && !tokens.slice(0, at).some(isTo);
}

/** Settles the words whose meaning depends on their neighbours. */
export function inContext(tokens: Token[]): Token[] {
  for (const [at, token] of tokens.entries()) {
    // Among small letters, a word in capitals is quoted from somewhere: "write PASS to the file".
    if (/^[A-Z]{4,}$/.test(token.value) && isQuotable(token) && tokens.some(({ value }) => /[^ -`]/.test(value))) {
      tokens[at] = { ...token, kind: "name", terms: [stemOf(token.key)], ending: undefined };
      continue;
    }
    // "bit 3" is a part of a register, where "a bit" says nothing.
    if (token.key === "bit" && tokens[at + 1]?.kind === "number" && tokens[at - 1]?.kind !== "number") {
      token.terms = ["bitfield"];
      tokens[at + 1] = { ...tokens[at + 1]!, kind: "word", terms: ["bitfield"], number: undefined };
    }
    // "out of /data" says where from, and "out of memory" complains.
    if (token.key === "out_of" && tokens[at + 1]?.kind === "path") token.terms = ["from"];
    // The RTC as the source of the time is not the RTC that is set.
    if (has(token, "rtc") && token.kind === "word" && isSource(tokens, at)) token.terms = ["rtcsource"];
    // A folder may be called "delete".
    if (isAction(token) && !isHan(token.key) && /^(?:叫做?|名[叫为]|named|called)$/.test(tokens[at - 1]?.key ?? "")) {
      tokens[at] = { ...token, kind: "name", terms: [stemOf(token.key)] };
      continue;
    }
    // "point a at b" gives a link's target. "symlink a as b" can be read both ways, so it is asked about.
    if (/^a[st]$/.test(token.key) && tokens.some((one) => has(one, "symlink"))) {
      if (token.key === "as") token.terms = ["alias."];
      else if (tokens.slice(0, at).some(({ key }) => key === "point")) token.terms = ["to"];
    }
    if (token.key === "去" && tokens[at + 1]?.kind === "path" && at > 0 && isAction(tokens[at - 1]!))
      token.terms = ["to"];
    // Beside scl, sda is a pin and no disk.
    if (token.key === "sda" && tokens.some(({ key }) => key === "scl"))
      tokens[at] = { ...token, kind: "word", terms: ["sda"], source: undefined };
    // "scl 9 and sda 8" names the pins of one bus.
    if (token.key === "and" && [at - 2, at + 1].every((near) => /^(?:scl|sda)$/.test(tokens[near]?.key ?? "")))
      token.terms = ["please"];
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
    // What is installed is a package, whatever the program is for.
    const lead = tokens[at - (/^一?个$/.test(tokens[at - 1]?.key ?? "") ? 2 : 1)];
    const isInstalled = has(lead, "install") || lead?.key === "uninstall";
    // A service is restarted, and a file is run again.
    if (/^(?:重新?(?:运行|跑)|relaunch|rerun)$/.test(token.key) && after?.kind === "path") token.terms = ["run"];
    const isProgram = token.source === "processes" || /^(?:h?top|rsync|vim|nano|curl|wget|lsof)$/.test(token.key);
    if (isProgram && isInstalled && !(after && isThing(after)))
      tokens[at] = { ...token, kind: "name", terms: [], source: "packages" };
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
        object.kind === "path" ||
        object.key === "project" ||
        object.key === "项目");
    if (bare && (token.key === "build" || token.key === "编译")) token.terms = ["compile"];
    if (bare && token.key === "flash" && object?.kind !== "path" && !isHan(tokens[at + 1]?.key ?? ""))
      token.terms = ["reflash"];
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
  return withoutOldValues(withoutEchoes(withListNumbers(tokens)));
}
