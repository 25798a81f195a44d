import { isHan } from "./fold";
import type { Range } from "../plan";

/** The smallest piece of a request: a Chinese character, a run of other letters, a path, a quotation or a mark. */
export interface Atom extends Range {
  kind: "han" | "latin" | "path" | "quoted" | "secret" | "flag" | "mark";
  text: string;
}

const QUOTES = new Map(
  ['""', "''", "“”", "””", "‘’", "「」", "『』", "《》", "«»", "【】"].map((pair) => [pair[0], pair[1]]),
);
const LETTER = /[a-z\d]/;
const BLANK = /[ \r\ufeff]/;
const PATH_START = /(?:~|\.{1,2})?\/|[\w.-]{1,64}\/(?=[\w.*\u3400-\u9fff-]| |$)/y;
const PROJECT_FOLDER =
  /^(?:build|out|bin|dist|src|output|target|firmware|config|app|images?|scripts?|downloads?|dumps?|tests?|data|release|debug)\/$/;
/** What follows one of these verbs is a file, whatever words its name is made of. */
const FILE_VERB =
  /(?:\b(?:delete|remove|erase|wipe|upload|download|copy|move|rename)(?: the)?|删[除掉]?|上传|下载|复制|拷贝) *$/;
const PATH_PART = /[^\s\u2018-\u201f\u2026\u3000-\u303f\u3400-\u9fff，；：？！（）;&|<>,]+|,(?=[\w.-]{1,64}\.\w)/y;
const WINDOWS_START = /[a-z]:[\\/]|\\\\[\w.$?-]+\\|(?:~|\.{1,2})\\/y;
/** A folder with its closing backslash. So closed, its name may hold Chinese or a space, as Program Files does. */
const WINDOWS_FOLDER = /[^\s\\/:"<>|;,，。；：、]+(?: (?:- )?[^\s\\/:"<>|;,，。；：、.]+)?(?: \(x86\))?\\/y;
const BACKSLASHED = /[\w.-]{1,64}\\[\w.\\-]*/y;
/** Text for a serial port, or a pattern: at\r\n, eth\d. */
const ESCAPES = /^[^\\]*(?:\\[rnt0xedswb.\\-][^\\]*)+$/;
const HAN_RUN = /[\u3400-\u9fff]+/y;
/** Where the sentence goes on after a Chinese file name. */
const AFTER_NAME =
  /^(?:目录|文件夹?$|[下中])|目录[下里中]|文件夹[下里中]|[下里中]面?[的有找搜查都]|里面?|的|这个|那个|删[掉除了]|清空|(?:复制|拷贝?|移动?|挪|备份)到|(?:重命名|改名?)[为成]|占[了用]|有[多哪什没]|多大|最后|然后|吧|吗/;
const LATIN = /[$`][^ ]*|\.?[\w*%@\u00c0-\u1fff\u3040-\u30ff\uac00-\ud7af]+/y;
/** Joins two runs of letters into one: a.b, don't, 1,000, fe80::1. Hidden characters stay in, for the gate to see. */
const LINK =
  /(?<=\d)\.\d+%|(?:[.@\\-]{1,3}|['’](?=[a-z]{1,2}\b)|(?<=\d),(?=\d{3}\b)|(?<=remount),|(?<=\b[\da-f]{1,4})::?(?=[\da-f]{1,4}\b))\w+|[$`][^ ]*|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2066-\u2069][\w.]*|\+\+|(?<=[a-z]):(?=[a-z][\w-]*(?: |$))[a-z][\w-]*|(?<=\bat)\+[\w=?,]+|(?<=\b[ugoa]{1,3})[+=][rwxst]{1,3}\b/y;
const FLAG = /--?\w[\w=.+/-]*|\+(?:[rwxst]{1,3}|[a-z]?\d+)\b|::1/y;
/** A time zone, a URL, a share such as host:/srv, an address with its prefix, or a sound card such as hw:1,0. */
const LOCATOR =
  /(?:africa|america|asia|atlantic|australia|etc|europe|pacific)\/[a-z][\w+-]*(?:\/[a-z_]+)?|[a-z]{2,8}:\/\/[!-~]+|\d{1,3}(?:\.\d{1,3}){3}(?:\/\d\d?\b|:\/[\w./-]*)|\w+@[\w.-]+:[\w./~-]*|(?:plug)?hw:\w+(?:,\d+)?/y;
/** Whatever follows one of these is a password, up to the next space. */
const BEFORE_SECRET =
  /(?<=(?:(?<![\w/.-])(?:pas+w(?:or|ro|o|r)?d|passphrase|psk|pwd?)(?: +(?:is|to) +| *[:=] *| +)|(?:wi-?fi|ssid|hotspot|join|connect)\b.{1,80}\bkey(?: +is +| *[:=] *| +)|(?:密码|密钥)(?:[是为]|[设改][成为]|用)? *[:：=]? *))(?!(?:is|of|for|on|to|in|and|the|please)\b|[:=])[!-~]{3,}(?<![,;.])/y;
const MARK = /&&|\|\||[-=]>|[^]/uy;

function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

/** Chinese belongs to a path where it begins a name (/data/日志) or an extension follows it (log备份.txt). */
function hanEnd(text: string, at: number): number {
  const end = endOf(HAN_RUN, text, at);
  if (end === at) return at;
  const extension = /^[\d_-]*\.\w/.test(text.slice(end, end + 24));
  if (!/[/\\_-]/.test(text.charAt(at - 1)) && !extension) return at;
  const cut = AFTER_NAME.exec(text.slice(at, end));
  if (!cut || (extension && !/.[的到为成]|[到为成]$/.test(cut[0]))) return end;
  return at + cut.index;
}

function pathEnd(text: string, start: number): number {
  let end = start;
  for (let next = endOf(PATH_PART, text, end); next > end; next = endOf(PATH_PART, text, end)) {
    end = hanEnd(text, next);
    if (isHan(text.charAt(end))) break;
  }
  // The sentence's own punctuation, but not the dots of /data/.. or the bracket of $(x).
  const path = text.slice(start, end);
  const closing = path.includes("(")
    ? /(?<![./\\])[.:?!]{1,3}$|(?<=[/\\])[?!:]$/
    : /(?<![./\\])[.:?!)]{1,3}$|(?<=[/\\])[?!:)]$/;
  return start + path.replace(closing, "").replace(/'s$/, "").length;
}

/** C:\work\app, \\server\share\app, .\app or build\app. */
function windowsPathEnd(text: string, start: number): number {
  let end = endOf(WINDOWS_START, text, start);
  if (end === start) {
    const relative = text.slice(start, endOf(BACKSLASHED, text, start));
    const isPath = relative && (!ESCAPES.test(relative) || PROJECT_FOLDER.test(`${relative.split("\\")[0]}/`));
    return isPath ? pathEnd(text, start) : start;
  }
  for (let next = endOf(WINDOWS_FOLDER, text, end); next > end; next = endOf(WINDOWS_FOLDER, text, end)) end = next;
  return pathEnd(text, end - 1);
}

function latinEnd(text: string, start: number): number {
  let end = endOf(LATIN, text, start);
  if (end === start) return start;
  for (let next = endOf(LINK, text, end); next > end; next = endOf(LINK, text, end)) end = next;
  return end;
}

function quoteEnd(text: string, start: number, unclosed: Set<string>): number {
  const close = QUOTES.get(text.charAt(start));
  if (!close || unclosed.has(close) || (close === "'" && LETTER.test(text.charAt(start - 1)))) return start;
  let end = text.indexOf(close, start + 1);
  // An apostrophe inside a word closes nothing.
  while (end > 0 && /['’]/.test(close) && LETTER.test(text.charAt(end + 1))) end = text.indexOf(close, end + 1);
  if (end < 0) unclosed.add(close);
  return end < 0 ? start : end + 1;
}

/** cpu/mem is two words, and logs/app.log is a path. */
function startsPath(text: string, at: number, isWord: (text: string) => boolean): boolean {
  const end = endOf(PATH_START, text, at);
  if (end === at) return false;
  if (text[at] === "/") {
    const between = isHan(text.charAt(at - 1)) && isHan(text.charAt(at + 1)) && isWord(text.slice(at + 1, at + 3));
    return !LETTER.test(text.charAt(at - 1)) && !(between && !/^(?:目录|分区|下|还)/.test(text.slice(at + 1, at + 3)));
  }
  if (/^(?:~|\.{1,2})\/$/.test(text.slice(at, end)) || PROJECT_FOLDER.test(text.slice(at, end))) return true;
  if (FILE_VERB.test(text.slice(Math.max(0, at - 16), at))) return true;
  const rest = /^[\w.-]*/.exec(text.slice(end, end + 64))?.[0].replace(/\.$/, "") ?? "";
  return !(isWord(text.slice(at, end - 1)) && (isWord(rest) || rest.length < 2));
}

/** Cuts folded text into atoms. */
export function scan(text: string, isWord: (text: string) => boolean): Atom[] {
  const atoms: Atom[] = [];
  const unclosed = new Set<string>();
  const hasSecret = /pas+[wp]|psk|pw|key|密[码钥]/.test(text);
  const hasWindowsPath = /\\|:\//.test(text);
  let at = 0;
  const take = (kind: Atom["kind"], end: number): boolean => {
    if (end <= at) return false;
    atoms.push({ kind, start: at, end, text: text.slice(at, end) });
    at = end;
    return true;
  };
  while (at < text.length) {
    const character = text.charAt(at);
    if (BLANK.test(character)) at++;
    else if (isHan(character)) take("han", at + 1);
    else if (take("quoted", quoteEnd(text, at, unclosed))) continue;
    else if (hasSecret && take("secret", endOf(BEFORE_SECRET, text, at))) continue;
    else if (take("latin", endOf(LOCATOR, text, at))) continue;
    else if (hasWindowsPath && take("path", windowsPathEnd(text, at))) continue;
    else if (startsPath(text, at, isWord) && take("path", pathEnd(text, at))) continue;
    else if (take("latin", latinEnd(text, at)) || take("flag", endOf(FLAG, text, at))) continue;
    else take("mark", endOf(MARK, text, at));
  }
  return atoms;
}
