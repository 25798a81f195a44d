import { DENIED_NAMES, DENIED_PATHS } from "../safety/denied";
import { bytesOf, marks } from "./pattern";

const { ANY, TO, GAP } = marks;
const range = (ends: string): string => ends[0] + TO + ends[1];
const FOLLOWER = range("\x80\xbf");
const ONE = range(" \xff");

/** All that a line may hold. What is not listed, such as `;`, an invisible character or broken UTF-8, is refused. */
export const characters = [
  ...["\t", range(" #"), "%", range("':"), "=", range("?_"), range("a{"), range("}~")],
  range("\xc3\xd7") + FOLLOWER, // Latin, Greek, Cyrillic
  `\xe2\x80${range("\x90\xa6")}`, // dashes and curly quotes
  range("\xe3\xec") + FOLLOWER + FOLLOWER, // Chinese and Japanese
  `\xef\xbc${FOLLOWER}`, // full-width punctuation
];

/** What opens a value, and what ends it. An ending starts at the value's last byte. */
export const quoteForms: [opening: string, ...endings: string[]][] = [
  ['"', `${ONE}"`],
  [`${GAP}'`, `${ONE}'${GAP}`],
  [bytesOf("“"), ONE + bytesOf("”")],
];

/** Chinese straight after an ASCII name ends a path, as in /tmp目录. After a slash it is a name. */
export const bareEndings = [ONE + range("\t "), `${ONE}? `, `${ONE}, `, range("0z") + range("\xe2\xef")];

/** A request that says not to, or holds the rest of a file's name, as /tmp/a日志.txt does. */
export const doubts = [
  ...["n't", "dont", "do not", " never", "不要", "不用", " 别"].map(bytesOf),
  `${FOLLOWER}.${range("az")}`,
].map((pattern) => ANY + pattern);

export const needsQuotes = [range("\t,"), range(";?"), range("[^"), "`", range("{~")].map((one) => ANY + one);

/** Each with the space that closes a line. */
export const yes = ["y ", "yes ", bytesOf("是 ")];

export const commonWords = `a an the my our this that it its is are was of for to in on at from with and me please
  can could you now show check what which how`.split(/\s+/);

/** Words that may stand in any request. */
export const fillerWords = `a an the my our this is are of for on in me please can you now s board
  请 帮我 帮忙 一下 下 的 了 吗 呢 吧 把 是 有 板子 现在 当前`.split(/\s+/);

/** Families of denied names that one shorter pattern covers. */
const WIDER: [RegExp, string][] = [
  [/^\*\/id_[d-r[]/, `*/id_[dr]*`],
  [/^\*\/shadow($|[[.])/, `*/shadow${GAP}*`],
  [/\.pem$/, "*.pem*"],
  [/\.ppk$/, "*.ppk*"],
  [/\.p12$/, "*.p12*"],
  [/\.pfx$/, "*.pfx*"],
  [/\/opasswd$/, "*/opasswd*"],
  [/\/kcore$/, "*/kcore*"],
  [/\/environ$/, "*/environ"],
];

/**
 * The gate's own lists, for a path that ends in a slash. They only grow wider here: a name is denied as a folder too,
 * a set of characters becomes its range, and public keys get no exception.
 */
export function deniedPatterns(): string[] {
  const patterns = [...DENIED_NAMES.map((name) => `*/${name}`), ...DENIED_PATHS].map((glob) =>
    `${WIDER.find(([family]) => family.test(glob))?.[1] ?? glob}/`
      .replace(/^\*\/\*/, "*")
      .replace(/\*\/$/, "")
      .replace(/\[(.+?)\]/g, (_, set: string) => range([...set].sort()[0]! + [...set].sort().at(-1)!))
      .replaceAll("*", ANY),
  );
  return [...new Set(patterns)];
}
