import { singleQuoted } from "../../safety/quote";
import type { BoardEnd } from "./board-end";
import type { Checksum } from "./checksums";
import type { Place } from "./stat";

/** A new file, as pieces of the one that the board has and bytes that must be sent. */
export interface Delta {
  /** Shell code that prints the new file, given the old one's name in `f` and `added` on descriptor 3. */
  recipe: string;
  added: Buffer;
}

/** A stretch of the old file. */
interface Block {
  from: number;
  length: number;
}

/** `to` is where the new file holds the same bytes. */
type Match = Block & { to: number };

/** The new file is held in memory. */
const LARGEST_FILE = 32 << 20;
/** Summing a block takes three processes on a small board, and its sum takes the wire. */
const [BLOCK_SECONDS, BLOCK_WIRE_BYTES] = [0.06, 40];
const SPLIT = 4;
const MOST_FIRST_BLOCKS = 16;
/** A board has no rolling checksum, so a block that has moved is looked for by its first bytes. */
const ANCHOR_BYTES = 16;
const [SEARCHED_BYTES, PLACES_EACH_WAY] = [1 << 19, 8];
const LARGEST_READ = 1 << 18;

/** Whether asking for the old file's blocks can be quicker than sending `size` bytes. */
export function isWorthComparing({ bytesPerSecond }: BoardEnd, { file, checksum }: Place, size: number): boolean {
  if (!bytesPerSecond || !file?.readable || !checksum.name || size > LARGEST_FILE) return false;
  return Math.min(size, file.size) >= SPLIT * smallestBlock(bytesPerSecond) && file.size <= SPLIT * size;
}

/**
 * Has the board sum large blocks of its file, and then ever smaller parts of those that `content` does not hold.
 * Returns nothing where the two share too little. Only the sum of the whole rebuilt file proves the result.
 */
export async function findDelta(board: BoardEnd, place: Place, content: Buffer): Promise<Delta | undefined> {
  const [oldSize, smallest] = [place.file!.size, smallestBlock(board.bytesPerSecond!)];
  let size = smallest;
  while (size * MOST_FIRST_BLOCKS < oldSize) size *= SPLIT;
  const matches: Match[] = [];
  let unmatched: Block[] = [{ from: 0, length: oldSize }];
  // The last round costs the most, and an unrelated file is not worth it.
  for (const first = size; size > smallest || (size === smallest && (matches.length > 0 || size === first));) {
    const blocks = unmatched.flatMap((block) => split(block, size));
    const sums = await sumBlocks(board, place, blocks, size);
    if (!sums) return undefined;
    unmatched = blocks.filter((block, index) => {
      const before = matches.findLastIndex(({ from }) => from < block.from);
      const shifts = [matches[before], matches[before + 1]].map((near) => (near ? near.to - near.from : 0));
      const to = locate(content, block, sums[index]!, place.checksum, [...shifts, content.length - oldSize]);
      if (to !== undefined) matches.splice(before + 1, 0, { ...block, to });
      return to === undefined;
    });
    size /= SPLIT;
    if (unmatched.length === 0 || content.length - lengthOf(withoutOverlaps(matches)) < size) break;
  }
  const kept = withoutOverlaps(matches);
  return lengthOf(kept) < content.length / 8 ? undefined : deltaOf(content, kept, smallest);
}

/** Sending it takes four times as long as summing it, or more. */
function smallestBlock(bytesPerSecond: number): number {
  return 2 ** Math.ceil(Math.log2(4 * (bytesPerSecond * BLOCK_SECONDS + BLOCK_WIRE_BYTES)));
}

function split({ from, length }: Block, size: number): Block[] {
  return Array.from({ length: Math.ceil(length / size) }, (_, index) => ({
    from: from + index * size,
    length: Math.min(size, length - index * size),
  }));
}

interface BlockSum {
  anchor: Buffer;
  /** Of the bytes after the anchor. */
  sum: string;
}

/** It uses only what every build of dd has. `tail` holds the output back, so that it travels in one piece. */
async function sumBlocks(
  board: BoardEnd,
  place: Place,
  blocks: Block[],
  size: number,
): Promise<BlockSum[] | undefined> {
  const sum = `dd bs=${ANCHOR_BYTES} count=1;dd bs=${size - ANCHOR_BYTES} count=1|${place.checksum.program}`;
  const runs = joined(blocks.map((block) => ({ ...block, to: block.from })));
  const script = [
    `s(){ dd bs=${size} skip=$1 count=0;i=$2;while [ $((i-=1)) -ge 0 ];do ${sum};done;}`,
    `r(){ while [ $1 ];do s $1 $2 <${singleQuoted(place.path)};shift 2;done;}`,
    `r ${runs.map(({ from, length }) => `${from / size} ${Math.ceil(length / size)}`).join(" ")} 2>/dev/null|tail -n 999999`,
  ];
  const chunks: Buffer[] = [];
  await board.run(script.join(";"), { take: (chunk) => void chunks.push(chunk) });
  const said = Buffer.concat(chunks);
  const sums: BlockSum[] = [];
  let at = 0;
  for (const { length } of blocks) {
    const anchor = said.subarray(at, (at += Math.min(ANCHOR_BYTES, length)));
    const end = said.indexOf("\n", at);
    if (end < 0) return undefined;
    sums.push({ anchor, sum: said.toString("latin1", at, end).split(/\s/)[0]! });
    at = end + 1;
  }
  return sums;
}

/** Tries the likely `shifts` first, and then the nearest places that begin as the block does. */
function locate(
  content: Buffer,
  { from, length }: Block,
  { anchor, sum }: BlockSum,
  checksum: Checksum,
  shifts: number[],
): number | undefined {
  const holdsBlock = (at: number): boolean => {
    if (at < 0 || at + length > content.length || !anchor.equals(content.subarray(at, at + anchor.length)))
      return false;
    const digest = checksum.start();
    digest.update(content.subarray(at + anchor.length, at + length));
    return digest.digest("hex") === sum;
  };
  const likely = [...new Set(shifts)].map((shift) => from + shift);
  const found = likely.find(holdsBlock);
  if (found !== undefined) return found;

  const start = Math.max(0, likely[0]! - SEARCHED_BYTES);
  const near = content.subarray(start, Math.max(0, likely[0]! + SEARCHED_BYTES));
  let [after, before] = [likely[0]! - start, likely[0]! - start];
  for (let tries = 0; tries < PLACES_EACH_WAY; tries++) {
    if (after !== -1) after = near.indexOf(anchor, Math.max(0, after + 1));
    before = before > 0 ? near.lastIndexOf(anchor, before - 1) : -1;
    const at = [after, before].find((offset) => offset >= 0 && holdsBlock(start + offset));
    if (at !== undefined) return start + at;
  }
  return undefined;
}

/** In the order of the new file. */
function withoutOverlaps(matches: Match[]): Match[] {
  let end = 0;
  return matches.toSorted((a, b) => a.to - b.to).filter(({ to, length }) => to >= end && (end = to + length));
}

function joined(matches: Match[]): Match[] {
  const runs: Match[] = [];
  for (const match of matches) {
    const last = runs.at(-1);
    if (last && last.from + last.length === match.from && last.to + last.length === match.to)
      last.length += match.length;
    else runs.push({ ...match });
  }
  return runs;
}

function lengthOf(blocks: Block[]): number {
  return blocks.reduce((total, { length }) => total + length, 0);
}

/** Each match starts at a multiple of `unit`, and ends at one or at the end of the old file. */
function deltaOf(content: Buffer, matches: Match[], unit: number): Delta {
  const steps = [`o(){ dd bs=${unit} skip=$1 count=$2 <"$f";}`, "n(){ dd bs=$1 count=1 <&3;}"];
  const added: Buffer[] = [];
  let at = 0;
  const addUpTo = (end: number): void => {
    added.push(content.subarray(at, end));
    for (const { length } of split({ from: at, length: end - at }, LARGEST_READ)) steps.push(`n ${length}`);
  };
  for (const { from, length, to } of joined(matches)) {
    addUpTo(to);
    steps.push(`o ${from / unit} ${Math.ceil(length / unit)}`);
    at = to + length;
  }
  addUpTo(content.length);
  return { recipe: steps.join(";"), added: Buffer.concat(added) };
}
