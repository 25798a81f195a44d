import { fold } from "../words/fold";
import { isNumeral, numberOf } from "../words/numbers";
import { PLAIN_DIALECT, tokenize } from "../words/tokenize";
import { withoutQuoted } from "./quoted";
import { splitClauses } from "./split";

/** What a request says about watching. `rest` is the request without those words, and of the same length. */
export interface WatchPhrase {
  rest: string;
  /** Absent where cron cannot keep the interval, as for 7 minutes. */
  schedule: string | undefined;
  limit?: { side: "above" | "below"; value: number; unit: "percent" | "bytes" | "degrees" | undefined };
  /** The limit is on what is left, and not on what is used. */
  ofFree: boolean;
  text?: string;
  /** The text is to be there, and its absence is the trouble. */
  absent: boolean;
  /** Some condition was said that the fields here do not hold. */
  unread: boolean;
  event?: "failed" | "unreachable" | "rebooted";
}

const USUAL_SCHEDULE = "*/5 * * * *";
const WORDS =
  "(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)";
const NUMBER = `-?\\d+(?:,\\d{3})*(?:\\.\\d+)?|${WORDS}(?:[ -]${WORDS})?|[零一二两三四五六七八九十百千]+`;
const re = (source: string): RegExp => new RegExp(source, "d");

const INTERVAL = re(
  `\\b(?:every|each|once (?:an?|per|every)) +(${NUMBER}|half(?: an)?)?[ -]*(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?)\\b|` +
    `每[隔过]? *(${NUMBER}|半)? *个? *(秒钟?|分钟|小时|钟头|min|s\\b)`,
);
const DAILY = /\b(?:every|each) (day|morning|evening|night)\b|每(天(?:早上|上午|下午|晚上)?|晚)/d;
/** Periods that a request cannot give. */
const OTHER_PERIOD =
  /\b(?:every|each) (?:\S+ )?(?:days|weeks?|months?|\w+day|weekend|other)\b|每隔?\S{0,3}(?:周|星期|月)|每隔?[^每\s]{1,3}天/d;
const BARE = /\b(hourly|daily|nightly)\b/d;
const CLOCK = re(
  `\\bat (\\d\\d?)(?::(\\d\\d))? ?([ap]m)?\\b|(${NUMBER}) *[点:：] *(半|\\d\\d?|[零一二三四五六七八九十]+(?=分))?分?钟?`,
);
/** These ask for a watch with no schedule. "tell me if" may be a plain question. */
const ALERT =
  /\b(?:alert|notify|warn) (?:me|us)\b|\b(?:tell me|let me know) (?:when|whenever|as soon as)\b(?= .*\b(?:over|above|below|under|exceeds|reaches|dies|crashes|goes|reboots|restarts|stops|appears)\b)|\b(?:tell me|let me know) if\b(?= .*\b(?:over|above|below|under|exceeds|(?:more|less) than) +\d)|(?:通知|提醒)我|(?<=就|时|了|度|%)(?:告诉我|报警|告警)/d;
const TELL = /\b(?:tell (?:me|us)|let (?:me|us) know|(?:send an? )?alert)\b|(?:告诉|叫)我|[报告]警/d;
const AMOUNT = `(?<share>百分之)?(?<number>${NUMBER}) *(?<unit>%|percent|成|°c?|℃|degrees?(?: c\\b)?|摄氏度|度|c\\b|[kmgt]i?b?\\b|兆)?(?![a-z])`;
const RISES = "over|above|exceeds?|(?:more|higher|greater|hotter) than|reaches|hits|passes|at least";
const LIMITS = [
  `(?:\\b(?:(?:goes|gets|rises|climbs|drops|falls) )?(?:${RISES}|(?<below>below|under|(?:less|lower|fewer) than))|>|超过|高于|大于|多于|达到|超出|(?<under><|低于|小于|少于|不足|不到|降到)|到(?=.{1,6}[%度])) *${AMOUNT}(?: full|以[上下])?`,
  `${AMOUNT} *(?:full\\b|以上|(?<below>以下))`,
].map(re);
const FREE = /\b(?:free|left|available|remaining)\b|剩余|可用|空闲|剩/;
const USED = /\b(?:full|usage|used)\b|使用|占用/;
const NEGATOR = /(?:\b(?:does )?not|\b\w+n't|\bno longer|\bnever|不再?|没有?|未) *$/;
/** What is left of a second condition, or of one that was not understood. */
const UNREAD = /\d *(?:%|度|°|[kmgt]i?b\b)|\b(?:or|over|above|below|under)\b|或|超过|[高低]于/;
const VALUE = `["“「'](.+?)["”」']|([\\w:.-]+)`;
const TEXT = re(
  `\\b(?:contains?|says?|shows?|mentions|has|there is|there's|you see) +(?:an? )?(?:${VALUE})|(?:出现了?|包含|含有|有) *(?:${VALUE})|(?:${VALUE}) (?:appears|shows up)`,
);
const EVENTS = {
  unreachable:
    /\b(?:(?:goes|is|becomes) )?(?:unreachable|offline)\b|\bboard (?:goes|is) down\b|连不上了?|掉线了?|离线了?|失联了?/d,
  rebooted: /\b(?:reboots|(?:has )?rebooted|(?<=board )restarts)(?: unexpectedly)?\b|(?:意外|异常|自己)重启了?|重启了/d,
  failed:
    /\b(?:fails|dies|crashes|stops|exits|(?:is|goes) down|is(?:n't| not) running)\b|[挂停死崩]掉?了|挂掉|失败了?|不在了|没在跑|退出了/d,
};
const LEFTOVER =
  /\b(?:and |then )?(?:if|when|whenever|once)\b(?: it(?:'s| is)?\b)?|\b(?:is|and)(?= *(?:$|[,.]))|如果|要是|一旦|的话|一次|就|(?<= )时/g;

function valueOf(number: string): number {
  const words = /^[a-z]/.test(number) ? number.split(/[ -]/) : [...number];
  return Number(words.every(isNumeral) ? numberOf(words) : number.replaceAll(",", ""));
}

function everySeconds(seconds: number): string | undefined {
  const fits = (count: number, whole: number): boolean => Number.isInteger(count) && count > 0 && whole % count === 0;
  if (seconds < 60) return fits(seconds, 60) ? `*/${seconds} * * * * *` : undefined;
  if (seconds < 3600) return fits(seconds / 60, 60) ? `*/${seconds / 60} * * * *` : undefined;
  if (seconds === 86_400) return "0 9 * * *";
  return fits(seconds / 3600, 24) ? `0 */${seconds / 3600} * * *` : undefined;
}

function intervalOf([, english, unit, chinese, chineseUnit]: RegExpExecArray): string | undefined {
  const [count = "1", name] = [english ?? chinese, (unit ?? chineseUnit)!];
  const size = /^[s秒]/.test(name) ? 1 : /^[m分]/.test(name) ? 60 : 3600;
  return everySeconds((/half|半/.test(count) ? 0.5 : valueOf(count)) * size);
}

function dailyOf(part: string, clock: RegExpExecArray | undefined): string | undefined {
  const late = /evening|night|下午|晚/.test(part);
  if (!clock) return late ? "0 21 * * *" : "0 9 * * *";
  const [, english, minutes, half, chinese, chineseMinutes] = clock;
  const [said, minute] = [
    valueOf((english ?? chinese)!),
    chineseMinutes === "半" ? 30 : valueOf(minutes ?? chineseMinutes ?? "0"),
  ];
  const smallHours = /night|晚/.test(part) && (said < 6 || said === 12);
  const afterNoon = half ? half === "pm" : late && !smallHours;
  const hour = (half || late) && said <= 12 ? (said % 12) + (afterNoon ? 12 : 0) : said;
  return Number.isInteger(hour) && hour < 24 && minute < 60 ? `${minute} ${hour} * * *` : undefined;
}

function limitOf({ groups }: RegExpExecArray): WatchPhrase["limit"] {
  const { below, under, share, number, unit = "" } = groups!;
  const [side, value] = [(below ?? under) ? "below" : "above", valueOf(number!)] as const;
  const power = unit === "" ? 0 : " kmgt".indexOf(unit.replace("兆", "m").charAt(0));
  if (power > 0) return { side, value: value * 1024 ** power, unit: "bytes" };
  if (!share && !/%|percent|成/.test(unit)) return { side, value, unit: unit ? "degrees" : undefined };
  const percent = unit === "成" ? 10 * value : value;
  // Nothing is ever above 100%, and the request fears that it gets there.
  return { side, value: side === "above" && percent === 100 ? 99 : percent, unit: "percent" };
}

/** Reads "every 5 minutes … and tell me if it is over 90%". Gives nothing for a request that asks for no watch. */
export function watchPhraseOf(request: string): WatchPhrase | undefined {
  const folded = fold(request);
  let [rest, open] = [request, withoutQuoted(folded, "\0")];
  const blank = (start: number, length: number): void => {
    const without = (text: string): string => text.slice(0, start) + " ".repeat(length) + text.slice(start + length);
    [rest, open] = [without(rest), without(open)];
  };
  const take = (pattern: RegExp, within = open): RegExpExecArray | undefined => {
    const found = pattern.exec(within) ?? undefined;
    if (found) blank(found.index, found[0].length);
    return found;
  };

  // "why does it crash every night" asks for a cause.
  if (/\bwhy\b|为什么|为啥|为何/.test(open)) return undefined;
  const interval = take(INTERVAL);
  const other = take(OTHER_PERIOD);
  const alerts = take(ALERT);
  const tells = alerts ?? (interval || other || DAILY.test(open) || BARE.test(open) ? take(TELL) : undefined);
  // "the daily log" and 每天的日志 name a thing.
  const daily = interval || (!tells && /每天的/.test(open)) ? undefined : (take(DAILY) ?? (tells && take(BARE)));
  if (!interval && !daily && !alerts && !other) return undefined;
  // "it reboots every night" only tells.
  const words = tells ? [] : tokenize(rest, PLAIN_DIALECT);
  if (words.length > 0 && splitClauses(words).every(({ mood }) => mood === "remark")) return undefined;
  const part = daily?.[1] ?? daily?.[2];
  const timed = part === "hourly" ? everySeconds(3600) : part ? dailyOf(part, take(CLOCK)) : USUAL_SCHEDULE;

  const limit = take(LIMITS[0]!) ?? take(LIMITS[1]!);
  const clause =
    limit &&
    folded
      .slice(0, limit.index)
      .split(/\b(?:if|when)\b|[,，]/)
      .at(-1)! + folded.slice(limit.index);
  const event = limit ? undefined : (Object.keys(EVENTS) as (keyof typeof EVENTS)[]).find((name) => take(EVENTS[name]));
  const unmasked = [...open].length === open.length ? open.replace(/\0/g, (_, at: number) => folded[at]!) : open;
  const said = limit || event || !tells ? undefined : take(TEXT, unmasked);
  const range = said?.indices!.slice(1).find(Boolean);
  const negated = NEGATOR.exec(open.slice(0, (limit ?? said)?.index ?? 0));
  if (negated) blank(negated.index, negated[0].length);
  for (const { index, 0: words } of open.matchAll(LEFTOVER)) blank(index, words.length);
  return {
    rest,
    schedule: other ? undefined : interval ? intervalOf(interval) : timed,
    limit: limit && limitOf(limit),
    ofFree: clause !== undefined && FREE.test(clause) && !USED.test(clause),
    absent: negated !== null,
    unread: UNREAD.test(open) || (limit ? negated !== null : tells !== undefined && !event && !said),
    text: range && request.slice(...range),
    event,
  };
}
