import { Readable } from "node:stream";
import type { Adb, AdbSyncWriteOptions } from "@yume-chan/adb";
import { unlessAborted } from "../abort";
import type { RemoteFiles } from "../pipes";
import { readableOf } from "./streams";

/** adbd gives the group and others what the owner has, so the file is not writable while it is on its way. */
const READ_ONLY = 0o400;

/** Files over adb's sync service, as `adb push` and `adb pull` carry them. */
export function filesOf(adb: Adb, ending: AbortSignal): RemoteFiles {
  return {
    async *read(path, size) {
      const sync = await adb.sync();
      try {
        let left = size;
        for await (const chunk of readableOf(sync.read(path), ending) as AsyncIterable<Buffer>) {
          yield chunk.subarray(0, left);
          if ((left -= chunk.length) <= 0) return;
        }
        // A refusal ends the stream too, and the shell then tells what it is.
        throw new Error(path);
      } finally {
        void sync.dispose().catch(() => undefined);
      }
    },
    async write(filename, chunks) {
      const sync = await adb.sync();
      const source = Readable.from(chunks, { objectMode: false });
      // The library waits for ever on a source that fails.
      const failed = new Promise<never>((_, reject) => source.on("error", reject));
      const file = Readable.toWeb(source) as unknown as AdbSyncWriteOptions["file"];
      try {
        await unlessAborted(Promise.race([sync.write({ filename, file, permission: READ_ONLY }), failed]), ending);
      } finally {
        void sync.dispose().catch(() => undefined);
      }
    },
  };
}
