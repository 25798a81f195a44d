import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { messageOf } from "../../errors/error";
import { t } from "../../locale";
import { notAFile, TransferFailure } from "./failure";

const CHUNK_BYTES = 262_144;

/** A file on this computer, as long as it was when first looked at. */
export class LocalSource {
  private constructor(
    readonly path: string,
    readonly size: number,
    private readonly ownMode: number,
  ) {}

  static async at(path: string): Promise<LocalSource> {
    const stats = await stat(path).catch((error: unknown) => Promise.reject(unreadable(path, error)));
    if (!stats.isFile()) throw notAFile(path);
    return new LocalSource(path, stats.size, stats.mode & 0o777);
  }

  async *chunks(signal: AbortSignal, chunkBytes = CHUNK_BYTES, length = this.size): AsyncGenerator<Buffer> {
    if (length === 0) return;
    try {
      const highWaterMark = Math.min(chunkBytes, CHUNK_BYTES);
      yield* createReadStream(this.path, { end: length - 1, highWaterMark, signal }) as AsyncIterable<Buffer>;
    } catch (error) {
      throw unreadable(this.path, error);
    }
  }

  /** Windows has no modes, so there the replaced file's is kept, and a program is known by how it begins. */
  async mode(replaced: number | undefined, signal: AbortSignal): Promise<number> {
    if (process.platform !== "win32") return this.ownMode;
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
