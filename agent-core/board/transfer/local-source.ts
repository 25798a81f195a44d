import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { messageOf } from "../../errors/error";
import { files } from "../../files/files";
import { mountOf, shownPath } from "../../files/mounts";
import { limits } from "../../limits";
import { t } from "../../locale";
import { notAFile, tooLargeForRemote, TransferFailure } from "./failure";

const CHUNK_BYTES = 262_144;

/** A file on this computer or in a remote workspace, as long as it was when first looked at. */
export class LocalSource {
  private constructor(
    readonly path: string,
    readonly size: number,
    /** Windows has no modes, and the editor tells none of a remote file. */
    private readonly ownMode: number | undefined,
    /** A remote file can only be read whole. */
    private readonly content?: Buffer,
  ) {}

  static async at(path: string): Promise<LocalSource> {
    if (mountOf(path)) return LocalSource.remote(path);
    const stats = await stat(path).catch((error: unknown) => Promise.reject(unreadable(path, error)));
    if (!stats.isFile()) throw notAFile(path);
    return new LocalSource(path, stats.size, process.platform === "win32" ? undefined : stats.mode & 0o777);
  }

  private static async remote(path: string): Promise<LocalSource> {
    const refuse = (error: unknown): Promise<never> => Promise.reject(unreadable(shownPath(path), error));
    const stats = await files.stat(path).catch(refuse);
    if (!stats)
      throw new TransferFailure(
        t("There is no {0} in the workspace. Check the name, or build it first.", shownPath(path)),
      );
    if (stats.kind !== "file") throw notAFile(shownPath(path));
    if (stats.size > limits.remoteFileBytes) throw tooLargeForRemote(shownPath(path));
    const content = await files.read(path).catch(refuse);
    return new LocalSource(path, content.length, undefined, content);
  }

  async *chunks(signal: AbortSignal, chunkBytes = CHUNK_BYTES, length = this.size): AsyncGenerator<Buffer> {
    if (length === 0) return;
    const highWaterMark = Math.min(chunkBytes, CHUNK_BYTES);
    if (this.content) {
      for (let at = 0; at < length; at += highWaterMark) {
        signal.throwIfAborted();
        yield this.content.subarray(at, Math.min(at + highWaterMark, length));
      }
      return;
    }
    try {
      yield* createReadStream(this.path, { end: length - 1, highWaterMark, signal }) as AsyncIterable<Buffer>;
    } catch (error) {
      throw unreadable(this.path, error);
    }
  }

  /** For a file with no mode the replaced file's is kept, and a program is known by how it begins. */
  async mode(replaced: number | undefined, signal: AbortSignal): Promise<number> {
    if (this.ownMode !== undefined) return this.ownMode;
    const start = (await buffer(this.chunks(signal, 4, 4))).toString("latin1");
    const mode = (replaced ?? 0o644) & 0o777;
    return start === "\x7fELF" || start.startsWith("#!") ? mode | ((mode & 0o444) >> 2) : mode;
  }
}

function unreadable(path: string, error: unknown): TransferFailure {
  if ((error as NodeJS.ErrnoException).code === "ENOENT") {
    return new TransferFailure(t("There is no {0} on this computer. Check the name, or build it first.", path));
  }
  return new TransferFailure(t("Can't read {0}: {1}", path, messageOf(error)));
}
