import { posix } from "node:path";
import type { Access } from "../safety/denied";
import type { Target } from "../safety/target";
import type { ExportedRule } from "./exported-rule";
import {
  bareEndings,
  characters,
  commonWords,
  deniedPatterns,
  doubts,
  needsQuotes,
  quoteForms,
  yes,
} from "./fixed-lists";
import { knownText, type Meaning } from "./keywords";
import { bytesOf, lowerAscii, marks, textOfBytes } from "./pattern";

export type Limits = Pick<Target, "fences" | "policy">;

const [TAKES_PATH, WRITES, ASKS, DENIED] = [1, 2, 4, 8];
const MARK_NAMES = new Map<string, string>(Object.entries(marks).map(([name, mark]) => [mark, name]));

/** Bytes as C source: marks by their names, Chinese as it is, and what is no text in octal. */
function literal(bytes: string): string {
  const octal = (byte: string): string => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`;
  const plain = (run: string): string =>
    run.replace(/[\xe4-\xe9][\x80-\xbf]{2}|\?(?=\?)|[^ !#-[\]-~]/g, (one) =>
      one.length > 1 ? textOfBytes(one) : ({ "\n": "\\n", '"': '\\"', "\\": "\\\\", "?": "\\?" }[one] ?? octal(one)),
    );
  const pieces = bytes.split(/([\x01-\x06\x10-\x13])/).filter(Boolean);
  const source = pieces.map((piece) => MARK_NAMES.get(piece) ?? `"${plain(piece)}"`).join(" ") || '""';
  return source.replace(/\\000(?!\d)/g, "\\0").replace(/GAP ("[\w.-]+") GAP/g, "WORD($1)");
}

const closed = (strings: string[]): string => strings.map((one) => `${one}\0`).join("");

/** The zero that ends the literal is the empty string that closes the list. */
function list(name: string, comment: string, lines: string[]): string {
  return `/* ${comment} */\nstatic const char ${name}[] =\n  ${lines.join("\n  ") || '""'};`;
}

const flat = (name: string, comment: string, strings: string[]): string =>
  list(
    name,
    comment,
    strings.map((one) => literal(closed([one]))),
  );
const nested = (name: string, comment: string, lists: string[][]): string =>
  list(
    name,
    comment,
    lists.map((one) => literal(closed([...one, ""]))),
  );

function accessOf({ rule, slots: [path] }: ExportedRule): Access | undefined {
  return path?.argument.type === "path"
    ? (path.argument.access ?? (rule.risk === "read" ? "read" : "write"))
    : undefined;
}

function foldersFor({ fences }: Limits, access: Access): string[][] {
  const relative = (folder: string): string =>
    bytesOf(folder.startsWith("~") ? `.${folder.slice(1)}` : posix.resolve("/", folder));
  const all = fences.map(({ read, write }) => [...(access === "read" ? read : []), ...write].map(relative));
  // An empty list would end the lists, and so allow everything. Nothing may be in /dev.
  return all.filter((folders) => !folders.includes("/")).map((folders) => (folders.length > 0 ? folders : ["/dev"]));
}

export function choicesOf({ slots }: ExportedRule): [word: string, value: string][] {
  const argument = slots[3]?.argument;
  if (argument?.type !== "enum") return [];
  const pairs = argument.values.flatMap((value) =>
    [value, ...(argument.words?.[value] ?? [])].map((word): [string, string] => [
      bytesOf(lowerAscii(word)),
      bytesOf(value),
    ]),
  );
  return pairs.sort(([a], [b]) => b.length - a.length);
}

function detailsOf(exported: ExportedRule): string {
  const { slots, ownWords } = exported;
  const [, name, number] = slots.map((slot) => slot?.argument);
  const values = [0, 1, 2, 3].map((kind) => {
    const slot = slots[kind];
    return `{${!slot ? "NOT_TAKEN" : slot.required ? "REQUIRED" : "OPTIONAL"}, ${slot?.usual ? literal(bytesOf(slot.usual)) : 0}}`;
  });
  const { min = 0, max = Number.MAX_SAFE_INTEGER } = number?.type === "integer" ? number : {};
  const longest = (name && "maxLength" in name && name.maxLength) || 1024;
  const words = [closed(name || number ? ownWords : []), closed(choicesOf(exported).flat())].map(literal);
  return `{{${values.join(", ")}}, ${words.join(", ")}, ${Math.min(longest, 1024)}, ${Number(name?.type === "text")}, ${min}LL, ${max}LL},`;
}

function takesWords(rules: ExportedRule[]): boolean {
  return rules.some(({ slots }) => slots.some((slot, kind) => slot && (kind > 0 || !slot.required)));
}

/** table.h. `rules` are in the order in which they win a tie. */
export function tableSource(rules: ExportedRule[], meanings: Meaning[], limits: Limits, misread: string[]): string {
  const isDenied = ({ rule }: ExportedRule): boolean => limits.policy[rule.risk] === "deny";
  const fences = (access: Access): string[][] =>
    rules.some((one) => accessOf(one) === access) ? foldersFor(limits, access) : [];
  const folders = [...fences("read"), ...fences("write")].flat();
  const keywords = rules.flatMap((one) => one.keywords);
  const uses = {
    FENCES: folders.length > 0,
    HOME: folders.some((folder) => folder.startsWith(".")),
    PATH_QUESTIONS: rules.some((one) => accessOf(one) && one.rule.risk !== "read"),
    PHRASES: keywords.some(({ terms, points }) => terms.length > 1 || points !== keywords[0]!.points),
    STUBS: rules.some((one) => !one.command || isDenied(one)),
    VARIANTS: rules.some(({ command }) => command.includes(marks.THEN)),
    VOCABULARY: meanings.length > 0,
    WORDS: takesWords(rules),
  };
  const rows = rules.flatMap((one) => {
    const access = accessOf(one);
    const flags =
      (access ? TAKES_PATH : 0) +
      (access === "write" ? WRITES : 0) +
      (one.rule.risk === "read" ? 0 : ASKS) +
      (isDenied(one) ? DENIED : 0);
    const said = one.keywords.map(
      ({ terms, points }) => (uses.PHRASES ? String.fromCharCode(48 + points) : "") + terms.join(`\0${marks.AND}`),
    );
    return [
      `/* ${one.rule.id} */`,
      literal(closed([...said, ""])),
      `"${String.fromCharCode(48 + flags)}" ${literal(closed([isDenied(one) ? "" : one.command]))}`,
    ];
  });
  return `${[
    "/* Made by Boardsay. To change it, change the rules and export again. text.h explains the notation. */",
    Object.entries(uses)
      .map(([name, used]) => `#define USES_${name} ${Number(used)}`)
      .join("\n"),
    list("rules", "Each rule: its keywords, then a digit of flags and its command.", rows),
    `static const arguments details[] = {\n  ${uses.WORDS ? rules.map((one) => `/* ${one.rule.id} */ ${detailsOf(one)}`).join("\n  ") : "{.longest = 0}"}\n};`,
    nested(
      "vocabulary",
      "Meanings, each with the phrases that have it.",
      meanings.map(({ terms, phrases }) => [terms, ...phrases]),
    ),
    nested("readable", "A path must be in one folder of each list.", fences("read")),
    nested("writable", "The same, for a path that is written.", fences("write")),
    flat("denied", "Paths that are always refused.", deniedPatterns()),
    flat("characters", "All that a line may hold.", characters),
    list("value_forms", "What opens a value, and what ends it. The last has no opening: it is a bare path.", [
      ...quoteForms.map((form) => literal(closed([...form, ""]))),
      literal(closed(["", ...bareEndings])),
    ]),
    flat(
      "known",
      "For each rule, the meanings that its requests may have. * is any.",
      uses.VOCABULARY ? rules.map(({ known }) => knownText(known) || "*") : [],
    ),
    flat("doubts", "A request that starts with one of these is refused.", [...doubts, ...misread]),
    flat("needs_quotes", "A value that holds one of these is quoted.", needsQuotes),
    flat("yes", "The answers that confirm.", yes),
    list("common_words", "These are never a name.", [literal(closed(commonWords))]),
  ].join("\n\n")}\n`;
}
