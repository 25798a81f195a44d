import { isRequired } from "../../rules/rule";
import type { DeviceKind } from "../../rules/schema";
import { VALUE_TYPES } from "../../rules/value-types";
import { isHan } from "../words/fold";
import { amountIn, durationOf, isDuration, isPercentage, isUnit, periodIn, sizeOf } from "../words/quantities";
import { has, hasAny, isContent, isVerb, type Token } from "../words/token";
import { isOwn, marked, type Search } from "./markers";
import { nameFit, namesSnapshot, pathFit } from "./name-fit";
import { isSpareForProgram, PROGRAM_WORDS } from "./program-line";

/** A token as an argument. Its `fit` is from 0 to 3: below 1 is a guess, and from 2 the sentence says so. */
type Offer = [fit: number, value?: string];

const NONE: Offer = [0];
const COUNTED = ["line", "times"];

const DEVICES: Record<DeviceKind, RegExp> = {
  block: /^(?:mmcblk|nvme|[sv]d[a-z]|loop|mtdblock|md\d|dm-|mapper\/|disk\/)/,
  mtd: /^mtd\d/,
  serial: /^(?:tty|serial\/)/,
  input: /^(?:input\/)?event\d/,
  video: /^video\d/,
  media: /^media\d/,
  spi: /^spidev\d/,
  rtc: /^rtc\d/,
};
/** The board's list tells which disk each of these is. */
const DISKS: [value: string, words: RegExp][] = [
  ["sd", /^(?:sd|sdcard|sd_card|micro_?sd|tf_card|sd卡|tf卡|存储卡|内存卡)$/],
  ["emmc", /^emmc卡?$/],
  ["usb", /^(?:usb_stick|usb_drive|usb_disk|stick|thumb_drive|flash_drive|pendrive|udisk|u盘|优盘)$/],
];

/** More for a word that the sentence marks as this very argument. */
function cued(search: Search, at: number, fit: number): number {
  const side = marked(search, at);
  return fit + (side === "before" ? 0.375 : side ? 0.25 : 0);
}

const ADJUSTS =
  /^(?:raise|lower|increase|decrease|reduce|turn|turn_it_(?:up|down)|[调提升降][高低大小亮暗]|增[加大]|减[少小]?|加大?)$/;

/** "turn it down by 20" and 调高10 say how much more or less, where "down to 20" gives the value. */
function isDifference({ tokens, owner, name }: Search, at: number): boolean {
  const before = tokens.slice(0, at).findLast(({ key }) => key !== "百分之");
  if (!before || owner.rule.risk === "read") return false;
  if (!owner.words.markers[name]?.includes("to")) return before.key === "by";
  const isGoal = has(before, "to") || /^at$|[到至为成]$/.test(before.key);
  const compares = /^(?:more|less|higher|lower|louder|quieter|brighter|dimmer|faster|slower|up|down)$/;
  if (isPercentage(tokens, at) && compares.test(tokens[at + 1]?.key ?? "")) return true;
  return before.key === "by" || (!isGoal && tokens.slice(0, at).some(({ key }) => ADJUSTS.test(key)));
}

function integerOffer(search: Search, token: Token, at: number): Offer {
  if (token.number === undefined && token.kind !== "name") return NONE;
  const { owner, name, argument, tokens } = search;
  const markers = owner.words.markers[name] ?? [];
  const side = marked(search, at);
  if (token.number === undefined) return [side && /^\d/.test(token.key) && !token.source ? 0.5 : 0];
  // gpio23 gives the line and gpiochip3 does not.
  if (token.kind === "name")
    return [hasAny(token, markers) || (!argument.markers && isOwn(search, token)) ? 2.25 : 0, token.number];
  if (isDifference(search, at)) return NONE;
  // Ten minutes are not ten lines, and the first ten lines are not the last ten.
  const unit = owner.words.units[name];
  const counted = COUNTED.find((one) => has(tokens[at + 1], one));
  const counts = markers.some((marker) => COUNTED.includes(marker));
  if (
    counted &&
    (markers.includes(counted) || counts || unit || (counted === "line" && !isRequired(argument) && argument.markers))
  )
    return [markers.includes(counted) ? 2.5 : 0, token.number];
  if (has(tokens[at - 1], "first") && markers.includes("last")) return NONE;
  const period = unit && markers.includes("cycle") ? periodIn(token, unit) : undefined;
  if (period) return [2.5, period];
  // 50% is no level of 50, and no 50 ns.
  const isShare = name === "percent" || ("percentOf" in argument && argument.percentOf !== undefined);
  if (isPercentage(tokens, at)) return isShare ? [2.5, token.number] : NONE;
  if ((name === "percent" || (token.kind === "flag" && !side && !counts)) && argument.optional) return NONE;
  if (token.unit && unit)
    return [amountIn(token, unit) === undefined ? 0 : cued(search, at, 2.25), amountIn(token, unit)];
  if (token.unit && counts) return NONE;

  // Nobody numbers a bus in hexadecimal, and a bare number is no time limit.
  if (!side && ((markers.includes("bus") && token.key.startsWith("0x")) || (unit && argument.optional))) return NONE;
  // "one" and 一 are seldom numbers.
  if (/^(?:one|一)$/.test(token.key) && !side) return NONE;
  // An optional number must be unmistakable, unless it is nearly all that the rule takes.
  if (
    !side &&
    !isRequired(argument) &&
    (token.unit ? !owner.shares.has(token.unit) : Object.keys(owner.rule.args).length > 2)
  )
    return NONE;
  const most = "max" in argument ? (argument.max ?? Infinity) : Infinity;
  // A number that nothing marks is only a guess at an argument that cannot be so large.
  const bare = Number(token.number) > most && !token.unit ? 0.5 : 1;
  const fit = (side === "before" ? 2 : side ? 1.75 : bare) - (token.kind === "flag" ? 0.5 : 0);
  if (!token.unit) return [fit, token.number];
  // 250k is 250000, unless the argument counts in such large steps itself, as a link's speed does.
  const scaled = amountIn(token, undefined);
  const isSame = (isUnit(token.unit) && !token.unit.endsWith("hertz")) || Number(scaled) > most;
  if (!isSame) return [scaled ? fit : 0, scaled];
  // Nothing says that the argument counts in this unit, so leaving the unit off is a guess.
  return [owner.shares.has(token.unit) ? fit : isDuration(token) && !side ? 0 : Math.min(fit, 0.75), token.number];
}

function hexOffer(search: Search, token: Token, at: number): Offer {
  if (!["number", "name", "plain"].includes(token.kind) || !VALUE_TYPES.hex(token.value)) return NONE;
  const { tokens, argument } = search;
  // Of two such numbers, the address is the one written into, or else the long one.
  const long =
    search.name === "address"
      ? (token.key.length >= 8 ? 0.0625 : 0) +
        (has(tokens[at - 1], "into") && !tokens.some(({ key }) => /^[往向给]$/.test(key)) ? 0.5 : 0)
      : 0;
  // No register of the processor's has so short an address, where a chip's on a bus has.
  if (search.name === "address" && token.key.length <= 4) return [0.75];
  if (token.key.startsWith("0x") || [at - 1, at + 1].some((near) => tokens[near]?.key === "#"))
    return [cued(search, at, 2) + long];
  // "bus 1" is no address, and "dead" is a word.
  if (marked(search, at) === "before" && !token.source && token.terms.length <= 1) return [1.875];
  return [isRequired(argument) && /\d/.test(token.key) && token.terms.length <= 1 ? 0.625 : 0];
}

function addressOffer(search: Search, token: Token, at: number, type: "ip" | "cidr"): Offer {
  if (token.kind !== "name" || !VALUE_TYPES[type](token.value)) return NONE;
  const isMask = token.key.startsWith("255.");
  if (isMask !== /mask/.test(search.name)) return NONE;
  if (token.key.includes("/") || isMask) return [cued(search, at, 2.5)];
  return [type === "cidr" && search.argument.optional && !marked(search, at) ? 0 : cued(search, at, 2)];
}

function deviceOffer(search: Search, token: Token, at: number, kind: DeviceKind): Offer {
  const node = token.key.replace(/^\/dev\//, "");
  if (token.kind === "word") {
    const disk = kind === "block" ? DISKS.find(([, words]) => words.test(token.key))?.[0] : undefined;
    return disk ? [cued(search, at, 1.5), disk] : NONE;
  }
  if (DEVICES[kind].test(node) && (token.source === "devices" || node !== token.key)) return [cued(search, at, 2.25)];
  if (token.source || token.placed) return NONE;
  if (node !== token.key) return [1];
  // A label, as in "the userdata partition".
  const labels =
    (token.kind === "name" && token.terms.length === 1) || (token.kind === "quoted" && token.terms.length === 0);
  return [labels && (kind === "block" || kind === "mtd") && marked(search, at) ? 1 : 0];
}

/** A text that is one token, and plain by its form. Any other is a run of words. */
function textFit(search: Search, token: Token, at: number): number {
  if (token.kind === "quoted") return cued(search, at, 2);
  if (token.source === "options" || token.source === "zones" || token.source === "cards") return 2;
  if (token.source === "locators" && /:\/(?!\/)/.test(token.key)) return 2;
  // What is looked for in "find *.dtb" has the form of a file, and is not where to look.
  const paths = Object.values(search.owner.rule.args).filter(({ type }) => type === "path");
  return token.kind === "path" && !token.key.includes("/") && paths.length > 0 && !paths.some(isRequired) ? 2.375 : 0;
}

export function offerOf(search: Search, token: Token, at: number): Offer {
  if (namesSnapshot(search, token, at)) return [2];
  // A word of grammar is no argument's value, and most of a request is such words.
  if (token.kind === "mark" || token.kind === "board" || (token.kind === "word" && !isContent(token))) return NONE;
  const { argument } = search;
  if (PROGRAM_WORDS.includes(token.source ?? ""))
    return [argument.type === "words" && (token.source === "environment") === /^env/.test(search.name) ? 3 : 0];
  if (token.source === "secrets") return [argument.type === "secret" ? 3 : 0];
  // A word that an example gave as this argument is one, whatever else it means.
  if (
    token.kind !== "name" &&
    token.kind !== "number" &&
    !token.borrowed &&
    !isHan(token.key) &&
    (argument.type === "name" || (argument.type === "text" && /^[A-Z][a-z]/.test(token.value))) &&
    search.owner.words.seen.includes(`${search.name}=${token.value}`) &&
    !isVerb(token)
  )
    return [Math.max(1.5, nameFit(search, token, at))];
  switch (argument.type) {
    case "integer":
      return integerOffer(search, token, at);
    case "duration":
      return isDuration(token) ? [2.5, durationOf(token)] : NONE;
    case "size":
      if (token.kind !== "number" || !sizeOf(token)) return NONE;
      return [token.unit ? 2.5 : marked(search, at) ? 1.5 : 0, sizeOf(token)];
    case "hex":
      return hexOffer(search, token, at);
    case "ip":
    case "cidr":
      return addressOffer(search, token, at, argument.type);
    case "mac":
    case "url":
      return [
        token.kind === "name" && (argument.type === "url" ? token.key.includes("://") : VALUE_TYPES.mac(token.value))
          ? 2.5
          : 0,
      ];
    case "device":
      return deviceOffer(search, token, at, argument.kind);
    case "path":
      return isSpareForProgram(search, token, at) ? NONE : [pathFit(search, token, at)];
    case "name":
      return [nameFit(search, token, at)];
    case "text":
      return [textFit(search, token, at)];
    case "secret":
      return [token.kind === "quoted" && has(search.tokens[at - 1], "password") ? 2.5 : 0];
    default:
      return NONE;
  }
}
