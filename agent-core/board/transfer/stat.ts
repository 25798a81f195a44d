import { posix } from "node:path";
import { t } from "../../locale";
import { singleQuoted } from "../../safety/quote";
import type { BoardEnd } from "./board-end";
import { BYTE_COUNT, type Checksum, CHECKSUMS } from "./checksums";
import { brokenLink, lastLine, notAFile, TransferFailure } from "./failure";

export interface BoardFile {
  mode: number;
  /** As `chown` takes it. */
  owner: string;
  size: number;
  readable: boolean;
}

/** What is at a path on the board. */
export interface Place {
  /** Where the path leads, if it is a symbolic link. */
  path: string;
  file?: BoardFile;
  folder: "open" | "closed" | "missing";
  /** Only if asked for, and only where the figure can be trusted. */
  freeBytes?: number;
  checksum: Checksum;
}

/** Those that compress, as UBIFS and JFFS2 do, hold more than they report. A RAM root may report no blocks at all. */
const FREE_SPACE = /^free (?:tmpfs|ext\S*|msdos|xfs) [1-9]\d* (\d+) (\d+)$/m;

/** Throws unless the path names an ordinary file or nothing. It reads `ls`, because OpenWrt has no `stat`. */
export async function stat(board: BoardEnd, asked: string, { space = false } = {}): Promise<Place> {
  const { status, stdout, stderr } = await board.run(
    [
      `f=${singleQuoted(asked)}`,
      `[ -L "$f" ]&&{ [ -e "$f" ]&&f=$(readlink -f "$f")&&printf 'link %s\\n' "$f"||echo broken;}`,
      `d=\${f%/*}/;[ -d "$d" ]&&{ [ -x "$d" ]&&echo open||echo closed;}`,
      `[ -e "$f" ]&&ls -ldn "$f";[ -r "$f" ]&&echo readable`,
      ...(space ? [`stat -fc 'free %T %b %f %S' "$d"`] : []),
      `for s in ${CHECKSUMS.map(({ program }) => program).join(" ")};do $s </dev/null&&echo $s&&break;done;:`,
    ].join("\n"),
  );
  if (status !== 0) throw new TransferFailure(t("Can't look at {0}: {1}", asked, lastLine(stderr)));
  const lines = stdout.split("\n");
  if (lines.includes("broken")) throw brokenLink(asked);
  const [, kind, letters = "", user, group, size] =
    /^(\S)([-rwxsStT]{9})\S* +\d+ +(\d+) +(\d+) +(\d+)/m.exec(stdout) ?? [];
  if (kind && kind !== "-") throw notAFile(asked);
  const [, blocks, blockBytes] = FREE_SPACE.exec(stdout) ?? [];
  const readable = lines.includes("readable");
  return {
    path: posix.normalize(/^link (.+)$/m.exec(stdout)?.[1] ?? asked),
    ...(kind && { file: { mode: modeOf(letters), owner: `${user}:${group}`, size: Number(size), readable } }),
    folder: lines.includes("open") ? "open" : lines.includes("closed") ? "closed" : "missing",
    ...(blocks && { freeBytes: Number(blocks) * Number(blockBytes) }),
    checksum: CHECKSUMS.find(({ program }) => lines.includes(program)) ?? BYTE_COUNT,
  };
}

/** "rwsr-xr-x" is 0o4755. */
function modeOf(letters: string): number {
  const bits = (text: string, set: RegExp): number => [...text].reduce((sum, letter) => sum * 2 + +set.test(letter), 0);
  return (bits(letters.replace(/..(.)/g, "$1"), /[st]/i) << 9) | bits(letters, /[a-z]/);
}
