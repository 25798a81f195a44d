import { escaped } from "../../rules/form";

export interface NamedBoard {
  name: string;
  start: number;
  end: number;
}

/** A request with all that is not its command blanked out, so that offsets hold. */
export interface Unwrapped {
  text: string;
  boards: NamedBoard[];
  /** A prompt, backticks or "run" say that a command is meant. */
  announced: boolean;
  /** Some word of a sentence stood around it. */
  spoken: boolean;
}

const PROMPT =
  /^[ \t]*(?:\[?[\w.-]+@[\w.-]+[: ][^\s#$\]]*\]? ?[#$]|[~/][^\s#$]* #|[#$%]|=>|uart:~\$) +|^(?:U-Boot ?[>#]|nsh>|msh [^\s>]*>|esp\w*>)/gm;
const ORDER =
  /^\s*(?:(?:run|execute|exec|type|enter)(?: the| this)?(?: command)?[\s:]+|(?:执行|運行|运行|執行|跑|敲|输入)(?:一下|一遍|下|个)?(?:命令)?)[\s:：]*/i;
const OPENING =
  /^\s*(?:(?:please|pls|plz|ok|okay|hey|now|just|then|(?:can|could|would) you|go ahead and|let'?s|try|do(?: an?)?|(?:show|give)(?: me)?(?:(?: the)? output of)?|check)[\s,:]+|on the board[\s,:]+|在?(?:板子|开发板|设备)上面?|请|請|麻烦你?|[帮幫]我|帮忙|给我|先|再|然后|来一?个|来一下|(?:查看|看看|试试|看|查|试|发)(?:一下|下)?|用|[,:，：])\s*/i;
const CLOSING =
  /(?:[\s,]+(?:please|pls|plz|thanks|thank you|for me)[.!?]?|(?:帮我|给我)?(?:查看|看|查|读|数|跑|试|执行|运行|敲|瞅)(?:看|试|瞅|一下|下|一眼|一遍|了)?(?:结果|输出|状态)?|(?<=\s)(?:(?:打印|列|找|搜|建|装|备份|确认|检查|扫|测|抓|统计|过滤|排序|写|擦|删|加载|挂|设置?|配置?|解压?|改|拷|清)(?:找|一下|下|出来|上|进去|掉)|排个序|有吗|有没有|走起|走一个|麻烦了)|一下|吧|呗|谢谢|[。！？，])$/i;
/** Longer than any closing words. Looking no further keeps the search quick. */
const CLOSING_LENGTH = 200;
const QUOTES: Record<string, string> = { "“": '"', "”": '"', "‘": "'", "’": "'", "＂": '"', "＇": "'" };

/** Turns full-width characters, and the quotes and dashes of a word processor, into ASCII. Quoted text is kept. */
export function halfWidth(request: string): string {
  if (/^[ -~]*$/.test(request)) return request;
  let open: { mark: string; plain: boolean } | undefined;
  return request.replace(/\\.|[^]/g, (one, at: number) => {
    const mark = QUOTES[one] ?? one;
    if (open) {
      if (mark !== open.mark || (open.plain && mark !== one)) return one;
      open = undefined;
      return mark;
    }
    if (mark === '"' || mark === "'") {
      open = { mark, plain: mark === one };
      return mark;
    }
    const [before = " ", after = " "] = [request[at - 1], request[at + 1]];
    if (/[\u3000\u00a0\r\ufeff]/.test(one)) return " ";
    if (/[–—−]/.test(one)) return /\s/.test(before) && /\S/.test(after) ? "-" : one;
    // Beside Chinese, these are the punctuation of a sentence or a part of a file's name.
    const isChinese = /[（）？！]/.test(one) || (/[，：]/.test(one) && /[\s\p{Script=Han}]/u.test(before + after));
    return /[\uff01-\uff5e]/.test(one) && !isChinese ? one.normalize("NFKC") : one;
  });
}

/** Takes off a pasted prompt, the words that ask for a command to be run, and the names of its boards. */
export function unwrap(request: string, boards: readonly string[], keepClosing = false): Unwrapped {
  const plain = halfWidth(request);
  const text = plain.replace(PROMPT, (prompt) => " ".repeat(prompt.length));
  const found: Unwrapped = { text, boards: [], announced: text !== plain, spoken: false };
  const names = boards.toSorted((a, b) => b.length - a.length).map(escaped);
  const name = `(?<![\\w-])(?:${names.join("|") || "(?!)"})(?![\\w-])`;
  const list = `${name}(?:\\s*(?:, and|,|and|和|、|跟)\\s*${name})*`;
  const boardBefore = new RegExp(
    `^\\s*(?:on ${list}[,:]?|在\\s*${list}\\s*(?:板子?)?上面?|${list}\\s*[:：上])\\s*`,
    "i",
  );
  const boardAfter = new RegExp(`(?:\\s+on ${list}|,?\\s*在\\s*${list}\\s*上)$`, "i");
  let [start, end] = [0, text.trimEnd().length];

  function take(pattern: RegExp, from: number): number {
    const match = pattern.exec(text.slice(from, end));
    if (!match) return 0;
    found.spoken = true;
    found.announced ||= pattern === ORDER;
    if (pattern !== boardBefore && pattern !== boardAfter) return match[0].length;
    for (const { 0: typed, index } of match[0].matchAll(new RegExp(name, "gi"))) {
      const at = from + match.index + index;
      const known =
        boards.find((one) => one === typed) ?? boards.find((one) => one.toLowerCase() === typed.toLowerCase());
      found.boards.push({ name: known!, start: at, end: at + typed.length });
    }
    return match[0].length;
  }

  for (let taken = 1; taken > 0; start += taken)
    taken = take(boardBefore, start) || take(ORDER, start) || take(OPENING, start);
  // After "can you" or "please", a closing mark belongs to the sentence, not to the last path.
  if (found.spoken && /[\w`][.?!]$/.test(text.slice(Math.max(start, end - 2), end))) end--;
  for (let taken = 1; taken > 0 && !keepClosing; end = text.slice(0, end - taken).trimEnd().length) {
    const from = Math.max(start, end - CLOSING_LENGTH);
    taken = take(boardAfter, from) || take(CLOSING, from);
  }
  const marked = /^(\s*`+)[^`]+`+$/.exec(text.slice(start, end));
  const inQuotes = found.announced && /^(\s*(["']))[^"']+\2$/.exec(text.slice(start, end));
  const mark = (marked ?? (inQuotes || undefined))?.[1];
  if (mark) [start, end, found.announced] = [start + mark.length, end - mark.trim().length, true];
  found.boards.sort((a, b) => a.start - b.start);
  return { ...found, text: " ".repeat(start) + text.slice(start, Math.max(start, end)) };
}
