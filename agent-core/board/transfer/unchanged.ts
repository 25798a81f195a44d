import type { Transfer } from "../../safety/cleared";
import { singleQuoted } from "../../safety/quote";
import type { BoardEnd } from "./board-end";
import { CHECKSUMS, sumOf } from "./checksums";
import { TransferFailure } from "./failure";
import { LocalSource } from "./local-source";

/** By path on this computer. A file that has changed since it was last sent is not worth the board's time to compare. */
const lastSums = new Map<string, string>();

/** Whether both ends hold the same bytes. In any doubt, as on a board with no md5sum, they do not. */
export async function isUnchanged(board: BoardEnd, { direction, local, remote }: Transfer): Promise<boolean> {
  const checksum = CHECKSUMS[0]!;
  try {
    const source = await LocalSource.at(local);
    const sum = await sumOf(checksum, source.chunks(board.signal));
    const last = lastSums.get(local) ?? sum;
    if (direction === "upload") lastSums.set(local, sum);
    if (last !== sum) return false;
    const file = singleQuoted(remote);
    const { stdout } = await board.run(
      `set -- $(ls -Lln ${file});[ "$5" = ${source.size} ]&&${checksum.program} <${file}`,
    );
    return stdout.startsWith(`${sum} `);
  } catch (error) {
    if (error instanceof TransferFailure) return false;
    throw error;
  }
}
