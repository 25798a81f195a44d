import { isRequired } from "../../rules/rule";
import { isHan } from "../words/fold";
import { classOf } from "../words/lexicon";
import { isWindowsPath } from "../words/shapes";
import {
  has,
  hasAny,
  isAction,
  isContent,
  isDeterminer,
  isLook,
  isOf,
  isState,
  isThing,
  type Token,
} from "../words/token";
import { fileKinds } from "../words/vocabulary/names";
import { isOwn, marked, neighbour, type Search } from "./markers";

const PROGRAMS = ["services", "processes"];
/** With a number, as in cpu3, these name a part of the board and no program. */
const PARTS = ["gpio", "cpu", "i2c", "spi", "pwm", "adc", "serial", "usb", "port", "coprocessor"];

/** "restart -rf" gives the gate a name to refuse, where "ls -l" only has an option. */
function flagFit({ argument, tokens }: Search, token: Token, at: number): number {
  const option = has(tokens[at - 1], "program") && token.number === undefined && !token.key.startsWith("--");
  return token.kind === "flag" && isRequired(argument) && !option ? 0.25 : 0;
}

export function pathFit(search: Search, token: Token, at: number): number {
  if (token.kind === "word" || token.placed) return 0;
  if (isWindowsPath(token.key)) {
    const { upload, download } = search.owner.rule;
    return (upload?.from ?? download?.to)?.includes(`{{${search.name}}}`) ? 2.5 : 0;
  }
  // Another machine is no file.
  if (token.kind === "name" && /^\d+(?:\.\d+){3}$|@/.test(token.key)) return 0;
  const side = marked(search, at);
  // A module may be given by its name where its file would do as well.
  if (token.source === "modules" && search.owner.words.markers[search.name]?.includes("module")) return 1.5;
  if (token.kind === "name" && token.source && token.source !== "hosts" && !has(search.tokens[at - 1], "file"))
    return 0;
  // A rule for a package is no rule for an update image.
  const kinds = fileKinds.map(([term]) => term).filter((term) => search.owner.keywordTerms.has(term));
  if (token.kind === "path" && !token.source && token.terms.length > 1 && kinds.length > 0 && !hasAny(token, kinds))
    return 0;
  if (token.kind === "path" || token.kind === "quoted")
    return (token.terms.length > 0 ? 2 : 1) + (side && marked(search, at, false) === "before" ? 0.25 : 0);
  // "to" alone does not make a file of a bare word, unless another file is named as well.
  const isBare =
    token.kind === "name" &&
    !search.tokens.some(
      (one) => one.kind === "path" || (one.kind === "word" && hasAny(one, ["file", "folder", "log"])),
    );
  if (isBare && token.source !== "devices" && token.source !== "locators")
    return token.source || isOwn(search, token) ? 0 : 0.5;
  if (token.kind === "name" && !isOwn(search, token))
    return token.source === "devices" || token.source === "locators" ? 0 : side ? 1.5 : token.source ? 0 : 0.5;
  if (token.kind === "plain" && !isHan(token.key) && !token.ending)
    return side === "before" && at === search.tokens.length - 1 ? 0.5 : 0;
  return flagFit(search, token, at);
}

export function nameFit(search: Search, token: Token, at: number): number {
  const { tokens, argument } = search;
  const source = "source" in argument ? argument.source : undefined;
  const side = marked(search, at);
  const follows = isOwn(search, neighbour(tokens, at, -1, []));
  const known =
    token.source !== undefined &&
    (token.source === source || (PROGRAMS.includes(token.source) && PROGRAMS.includes(source ?? "")));
  if (hasAny(token, search.owner.words.markers[""] ?? [])) return 0;
  if (token.key.startsWith("%")) return 0.5;
  if (token.unit || (token.placed && source)) return 0;
  // "reboot to fastboot" says where to, and names no service.
  if (source === "services" && !known && /^(?:to|into)$/.test(tokens[at - 1]?.key ?? "") && side !== "after") return 0;
  if (token.source === "variables" && search.owner.words.markers[search.name]?.includes("variable")) return 2.25;
  if (token.source === "devices" && !source && hasAny(token, search.owner.words.markers[search.name] ?? [])) return 2;
  // gpiochip3 is the chip, and nothing else is.
  if (token.kind === "name" && token.number && !source && hasAny(token, search.owner.words.markers[search.name] ?? []))
    return 2.25;
  if (token.kind === "quoted") return token.terms.length > 0 && source ? 0.75 : 2;
  if (source === "packages" && token.source === "processes" && follows) return 1.5;
  if (source === "packages" && token.source === "services" && tokens.some(({ key }) => key === "包")) return 1.5;
  // Modules have underscores in their names, and a distribution's packages have none.
  if (token.kind === "name" && !token.source && token.key.includes("_") && follows) {
    if (source === "modules") return side ? 2 : 1.5;
    if (source === "packages" && has(neighbour(tokens, at, -1, []), "unload")) return 0;
  }
  if (known && token.kind === "name") return token.source === source ? 2.25 : 1.75;
  if (search.owner.rule.diagnose && token.kind === "name" && side && !source && token.source !== "interfaces") return 2;
  // An optional name must be unmistakable.
  if (argument.optional && (source || argument.markers)) {
    if (token.kind === "number") return !source && side === "before" ? 2.25 : 0;
    if (token.kind === "path") return !token.key.includes("/") && side ? 2.375 : 0;
    const isProgram = PROGRAMS.includes(source ?? "") && token.terms.length === 1 && token.kind === "name";
    const isCapital = token.kind !== "name" && /^[A-Z][a-z]/.test(token.value) && token.start > 0;
    return ((token.kind === "name" || isCapital) && side && !token.corrected && !token.source) ||
      (isProgram && !token.source)
      ? 1
      : 0;
  }
  if (token.kind === "flag") return token.key.startsWith("+") ? 1.5 : flagFit(search, token, at);
  if (token.kind === "number" && search.name === "mode" && /^[0-7]{3,4}$/.test(token.key)) return 2;
  if (token.kind === "number" && !source && /^0x|^\d{7}/.test(token.key)) return search.name === "value" ? 1.5 : 0.5;
  if (token.kind === "number")
    return source === "processes" ? (/^\d/.test(token.key) ? 1.75 : 0) : side ? 1 : source ? 0 : 0.5;
  if (token.kind === "path")
    return token.value.includes("/") ? (follows ? 0.25 : 0) : source === "processes" || side ? 1.5 : 0.5;
  if (token.kind === "name") {
    if (source && /^\d+-\d/.test(token.key)) return 0;
    if (PROGRAMS.includes(source ?? "") && hasAny(token, PARTS) && !side) return 0;
    if (token.source === "locators" && !source && /:\/(?!\/)/.test(token.key)) return 2;
    if (token.source === "devices" || token.source === "locators") return source ? 0 : 0.5;
    if (
      token.source === "interfaces" &&
      !source &&
      Object.values(search.owner.rule.args).some((one) => "source" in one && one.source === "interfaces")
    )
      return 0;
    if (token.source === "interfaces" && !source && !side) return 0.5;
    if (token.source && source) return side && token.source !== "interfaces" ? 1.5 : 0;
    if (isOwn(search, token) && token.key.includes(".")) return 2;
    if (isOwn(search, token) && (!token.number || source === "packages")) return 0;
    // "the foo driver" is no service.
    const head = tokens[at + 1];
    if (
      source &&
      !side &&
      head?.kind === "word" &&
      isThing(head) &&
      !head.terms.some((term) => search.owner.shares.has(term))
    )
      return 0;
    return side || token.source === "hosts" ? 2 : source && !PROGRAMS.includes(source) ? 1 : 1.5;
  }
  if (!isContent(token) || isHan(token.key)) return 0;
  if (
    token.corrected &&
    !isOwn(search, token) &&
    (side || (follows && !isAction(token) && tokens.some(isAction))) &&
    !token.terms.some((term) => classOf(term) === "look")
  )
    return 1;
  // "restart bluetooth" may mean the service, where "turn bluetooth on" means the radio.
  if (known && PROGRAMS.includes(source!) && isOwn(search, token) && token.source === "processes") return 0;
  if (known)
    return side
      ? 2
      : isOwn(search, token) || tokens.some((one) => hasAny(one, ["switch", "enable", "disable", "on", "off"]))
        ? 0
        : 1;
  if (token.source === "governors" && !source) return 2;
  // A package or a program may be called anything: gdb, vim, tcpdump.
  const isMarker = hasAny(token, search.owner.words.markers[search.name] ?? []);
  if (
    token.kind === "word" &&
    (source === "packages" || search.name === "program") &&
    !isOwn(search, token) &&
    !isMarker &&
    !has(token, "board")
  )
    return !token.ending && !/\s/.test(token.value) && !isLook(token) && !isOf(token, "quality") && !has(token, "ask")
      ? side || follows
        ? 1.5
        : 1
      : 0;
  if (isMarker || isOwn(search, token) || /\s/.test(token.value) || (source === "interfaces" && token.kind === "word"))
    return 0;
  const named = has(tokens[at - 1], "named");
  if (token.kind === "word") {
    const noun = token.terms.every((term) => ["thing", "foreign"].includes(classOf(term)));
    // An LED is named for its purpose: the status LED, the power LED.
    if (
      named ||
      (noun && has(tokens[at - 1], "program")) ||
      ((noun || (source === "leds" && !isAction(token))) && side === "after" && !has(token, "board"))
    )
      return 1.5;
    return !has(token, "board") &&
      !has(token, "kernel") &&
      ((noun && side && at === tokens.length - 1) || (!source && follows))
      ? 0.5
      : 0;
  }
  if (/ly$/.test(token.key) || (!side && token.terms.some((term) => search.owner.shares.has(term)))) return 0;
  // "the lights in the lab" says where they are.
  if (has(tokens[at - 2], "in") && tokens[at - 1]?.key === "the" && side !== "after") return 0;
  // An English word in a Chinese sentence is a name.
  const foreign = isHan(tokens[at - 1]?.key ?? "") || isHan(tokens[at + 1]?.key ?? "");
  if (named || (side && (!token.ending || (side === "after" && token.ending === "s"))))
    return token.rarity || side === "after" || named ? 1.5 : 1;
  if (foreign) return 1;
  // "is weston running", but not "is the kettle on".
  if (token.rarity === 2 && !isDeterminer(tokens[at - 1]) && token.ending !== "ing" && token.ending !== "ed") return 1;
  if (!source) return follows && (has(tokens[at - 1], "program") || !isState(neighbour(tokens, at, -1, [])!)) ? 1 : 0.5;
  // "restart telemetry" may name something, where "stop the music" and "stop worrying" do not.
  return !token.ending && isOwn(search, tokens[at - 1]) && !tokens.slice(at + 1, at + 3).some(isContent) ? 0.75 : 0;
}

/** A snapshot may be called anything, even a word of grammar such as "good". */
export function namesSnapshot(search: Search, token: Token, at: number): boolean {
  const { owner, tokens } = search;
  const [before, next] = [tokens[at - 1], tokens[at + 1]];
  if (!owner.rule.snapshot || !before || token.kind !== "word" || isHan(token.key) || isOwn(search, token))
    return false;
  const isCalled = has(before, "named") || (isOwn(search, before) && (isThing(before) || before.kind === "plain"));
  const endsSentence = (!next || isHan(next.key)) && !/^(?:now|again|please|pls|thanks|board)$/.test(token.key);
  return isCalled && endsSentence && marked(search, at) === "before";
}
