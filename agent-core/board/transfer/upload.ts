import { posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { t } from "../../locale";
import type { Transfer } from "../../safety/cleared";
import { quote } from "../../safety/quote";
import type { Answer, BoardEnd } from "./board-end";
import { sumOf } from "./checksums";
import { findDelta, isWorthComparing } from "./delta";
import { CHANGED_MEANWHILE, changedMeanwhile, notPermitted, TransferFailure, writeFailure } from "./failure";
import { LocalSource } from "./local-source";
import { stat, type Place } from "./stat";
import { evidence } from "./summary";
import * as script from "./upload-script";

interface Payload {
  size: number;
  chunks(signal: AbortSignal, chunkBytes: number): AsyncIterable<Buffer> | Buffer[];
}

/** Below this, trying is quicker than asking whether there is room. */
const SMALL_BYTES = 16_384;

/** Resolves to the summary. */
export async function upload(board: BoardEnd, { local, remote, basedOn, makesFolder }: Transfer): Promise<string> {
  const source = await LocalSource.at(local);
  const made = makesFolder ? await board.run(`mkdir -p ${quote(posix.dirname(remote))}`) : undefined;
  if (made?.status) throw writeFailure(remote, made.stderr);
  const place = await stat(board, remote, { space: source.size > SMALL_BYTES });
  const { path, file, checksum } = place;
  const oldSum = basedOn === undefined ? undefined : await sumBefore(board, place, basedOn);
  checkRoom(place, source.size);
  const sum = await sumOf(checksum, source.chunks(board.signal));
  const mode = file && oldSum !== undefined ? file.mode : await source.mode(file?.mode, board.signal);

  const plan = { place, temporary: script.temporaryFor(path), sum, mode, oldSum };
  const sent = await sendChanges(board, source, plan);
  const answer = sent === undefined ? await send(board, source, plan) : undefined;
  if (answer?.status) throw failureOf(answer, path);
  board.progress(source.size, source.size);
  const shown = evidence(source.size, checksum, sum);
  const summary =
    oldSum === undefined
      ? t("Uploaded {0} ({1}).", path, shown)
      : t("Saved {0} ({1}). The old file is kept as {2}.", path, shown, script.backupFor(path));
  return sent === undefined ? summary : `${summary} ${t("Only {0} bytes had to be sent.", sent)}`;
}

/** Resolves to the number of bytes sent, or to nothing if the file is as it was and must be sent whole. */
async function sendChanges(board: BoardEnd, source: LocalSource, upload: script.Upload): Promise<number | undefined> {
  const { place } = upload;
  if (!isWorthComparing(board, place, source.size)) return undefined;
  board.progress(0, source.size);
  const delta = await findDelta(board, place, await buffer(source.chunks(board.signal)));
  if (!delta || source.size + delta.added.length > (place.freeBytes ?? Infinity)) return undefined;
  const { added, recipe } = delta;
  const chunks = (_: AbortSignal, bytes: number): Buffer[] =>
    Array.from({ length: Math.ceil(added.length / bytes) }, (_, at) => added.subarray(at * bytes, (at + 1) * bytes));
  const answer = await send(board, { size: added.length, chunks }, { ...upload, recipe });
  if (script.REFUSALS.includes(answer.status)) throw failureOf(answer, place.path);
  return answer.status === 0 ? added.length : undefined;
}

async function sumBefore(board: BoardEnd, { path, file, checksum }: Place, basedOn: string): Promise<string> {
  const before = await LocalSource.at(basedOn);
  if (file?.size !== before.size) throw changedMeanwhile(path);
  if (!checksum.name) {
    throw new TransferFailure(
      t("The board has no checksum program, so a change to {0} could go unnoticed. Upload the file instead.", path),
    );
  }
  return sumOf(checksum, before.chunks(board.signal));
}

function checkRoom({ path, folder, freeBytes = Infinity }: Place, size: number): void {
  if (folder === "closed") throw notPermitted(path);
  if (folder === "missing") {
    throw new TransferFailure(t("There is no folder {0} on the board. Make it first.", posix.dirname(path)));
  }
  if (size > freeBytes) {
    throw new TransferFailure(
      t(
        "Can't write {0}: the disk is too full. It needs {1} bytes and has {2}. Free some space, or choose another folder.",
        path,
        size,
        freeBytes,
      ),
    );
  }
}

async function send(board: BoardEnd, source: Payload, upload: script.Upload): Promise<Answer> {
  const files = await board.files();
  let said = "";
  let markReady!: () => void;
  const ready = new Promise<void>((resolve) => (markReady = resolve));
  const take = (chunk: Buffer): void => void ((said += chunk.toString()).includes(script.READY) && markReady());
  let over = false;

  async function* counted(): AsyncGenerator<Buffer> {
    let done = 0;
    // A hundred steps keep progress moving on a slow wire.
    for await (const chunk of source.chunks(board.signal, Math.max(4096, Math.ceil(source.size / 100)))) {
      if (over) return;
      board.progress(done, source.size);
      yield chunk;
      done += chunk.length;
    }
  }
  async function* input(): AsyncGenerator<Buffer> {
    try {
      if (files) {
        await ready.then(() => files.write(upload.temporary, counted()));
        yield Buffer.from("\n");
        return;
      }
    } catch {
      // SFTP may see other folders than the shell, and calls a full disk just "Failure". The shell does better.
    }
    yield Buffer.from(`${script.FOLLOWS}\n`);
    try {
      yield* counted();
    } catch {
      // A file that can no longer be read arrives short, which the checksum shows.
    }
  }

  try {
    return await board.run(script.uploadScript(upload), { input: input(), take });
  } catch (error) {
    // A stop that came too late must not hide that the file was replaced.
    if (said.includes(script.DONE)) return { status: 0, stdout: "", stderr: "" };
    throw error;
  } finally {
    over = true;
    markReady();
  }
}

function failureOf({ status, stderr }: Answer, path: string): TransferFailure {
  switch (status) {
    case CHANGED_MEANWHILE:
      return changedMeanwhile(path);
    case script.WRITE_PROTECTED:
      return notPermitted(path);
    case script.OWNER_NOT_KEPT:
      return new TransferFailure(t("Saving {0} would change its owner, so it was left alone. Save it as root.", path));
    case script.DAMAGED:
      return new TransferFailure(
        t("The file changed or was damaged on its way, so {0} was left as it was. Try again.", path),
      );
    default:
      return writeFailure(path, stderr);
  }
}
