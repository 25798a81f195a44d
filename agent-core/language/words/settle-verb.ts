import { classOf } from "./lexicon";
import { has, hasAny, isAction, isCommand, isDeterminer, isLook, isThing, type Token } from "./token";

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
export function settleVerb(tokens: Token[], at: number): void {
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
  // "what clock are the cores at" asks for no time of day.
  else if (token.key === "clock" && tokens.some((one) => has(one, "core"))) token.terms = ["frequency"];
  // "输出写到…" names the output.
  else if (token.key === "输出" && has(rest[0], "into")) [token.terms, rest[0]!.terms] = [["printing"], ["to"]];
  // "power on the radio" orders, where "since power on" gives a time.
  else if (token.key === "power_on" && opens && rest.some((one) => isThing(one) && !has(one, "board")))
    token.terms = ["switch", "on"];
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
