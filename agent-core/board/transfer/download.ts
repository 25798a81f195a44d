import { shownPath } from "../../files/mounts";
import { unlessAborted } from "../../links/abort";
import type { RemoteFiles } from "../../links/pipes";
import { t } from "../../locale";
import { singleQuoted } from "../../safety/quote";
import type { Transfer } from "../../safety/cleared";
import type { Sink } from "../../shells/shell";
import type { Answer, BoardEnd } from "./board-end";
import { lastLine, TransferFailure } from "./failure";
import { replaceLocalFile } from "./local-target";
import { type BoardFile, stat, type Place } from "./stat";
import { evidence } from "./summary";

type Take = Sink["stdout"];

const BLOCK_BYTES = 65_536;

/** Resolves to the summary. */
export async function download(board: BoardEnd, { local, remote }: Transfer): Promise<string> {
  const place = await stat(board, remote);
  const file = readableFile(place);
  // The kernel makes these up as they are read: their size is untrue, and no two readings need agree.
  const generated = file.size === 0 || /^\/(proc|sys)\//.test(place.path);
  const files = generated ? undefined : await board.files();

  const receive = async (fetch: (board: BoardEnd, take: Take) => Promise<Answer>): Promise<string> => {
    const digest = place.checksum.start();
    let [done, sum] = [0, ""];
    board.progress(0, file.size);
    await replaceLocalFile(local, file.mode, async (write) => {
      const answer = await board.stoppingOnFailure((stoppable, guard) =>
        fetch(stoppable, (chunk) => {
          digest.update(chunk);
          done += chunk.length;
          board.progress(done, Math.max(done, file.size));
          return guard(write(chunk));
        }),
      );
      sum = digest.digest("hex");
      verify(place.path, answer, sum);
    });
    board.progress(done, done);
    return t("Downloaded {0} to {1} ({2}).", place.path, shownPath(local), evidence(done, place.checksum, sum));
  };

  const throughShell = (script: string): Promise<string> => receive((end, take) => end.run(script, { take }));
  if (generated) return throughShell(oneReading(place));
  const { reading, summing } = twoReadings(place, file.size);
  if (files) {
    try {
      return await receive((end, take) => overSftp(end, files, place.path, file.size, summing, take));
    } catch (error) {
      // SFTP may see other folders than the shell.
      if (!(error instanceof SftpFailure)) throw error;
    }
  }
  return throughShell(`${summing} &\n${reading};s=$?;wait;exit $s`);
}

function readableFile({ path, file, folder }: Place): BoardFile {
  if (file?.readable) return file;
  if (file || folder === "closed") throw new TransferFailure(t("Can't read {0}: permission denied.", path));
  throw new TransferFailure(t("There is no {0} on the board. Check the name.", path));
}

/** The pipe that `tee` opens is the script's own, since the link's may be a socket or belong to another user. */
function oneReading({ path, checksum }: Place): string {
  const read = `{ cat ${singleQuoted(path)}||echo failed >&2;}`;
  return `{ echo sum $(${read}|tee /proc/self/fd/3|${checksum.program}) >&2;} 3>&1|cat`;
}

/** Both take just the bytes that the file had at the start, so a log may grow meanwhile. BusyBox's `head` is slow. */
function twoReadings({ path, checksum }: Place, size: number): { reading: string; summing: string } {
  const [blocks, rest] = [Math.floor(size / BLOCK_BYTES), size % BLOCK_BYTES];
  const parts = [blocks > 0 && `dd bs=${BLOCK_BYTES} count=${blocks}`, rest > 0 && `dd bs=${rest} count=1`];
  const reading = `{ ${parts.filter(Boolean).join("&&")};} <${singleQuoted(path)}`;
  return { reading, summing: `echo sum $({ ${reading}||echo failed >&2;}|${checksum.program}) >&2` };
}

class SftpFailure extends Error {}

/** The board sums the file while it is on its way. */
async function overSftp(
  board: BoardEnd,
  files: RemoteFiles,
  path: string,
  size: number,
  summing: string,
  take: Take,
): Promise<Answer> {
  const read = async (): Promise<void> => {
    for await (const chunk of files.read(path, size)) {
      board.signal.throwIfAborted();
      await take(chunk);
    }
  };
  const [answer, reading] = await Promise.allSettled([board.run(summing), unlessAborted(read(), board.signal)]);
  if (answer.status === "rejected") throw answer.reason;
  board.signal.throwIfAborted();
  if (reading.status === "rejected") throw new SftpFailure();
  return answer.value;
}

function verify(path: string, { status, stderr }: Answer, sum: string): void {
  if (status !== 0 || /^failed$/m.test(stderr)) {
    const complaints = stderr.replace(/^(failed$|sum |\d+\+\d+ records|\d+ bytes).*\n/gm, "");
    throw new TransferFailure(t("Can't read {0}: {1}", path, lastLine(complaints)));
  }
  if (/sum (\w+)/.exec(stderr)?.[1] !== sum) {
    throw new TransferFailure(t("{0} changed or was damaged on its way, so nothing was kept. Try again.", path));
  }
}
