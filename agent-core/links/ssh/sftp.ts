import { promisify } from "node:util";
import type { Client, SFTPWrapper } from "ssh2";
import { unlessAborted, withSignal } from "../abort";
import type { RemoteFiles } from "../pipes";

/** Every server takes this much in one request. */
const PIECE_BYTES = 32_768;
/** Requests go out ahead of their answers, or each piece would cost a round trip. */
const IN_FLIGHT = 64;
/** A login script that prints something can leave the handshake hanging. */
const START_MS = 5000;

/** Resolves to nothing where the server has no working SFTP, as Dropbear mostly has not. */
export async function openFiles(client: Client): Promise<RemoteFiles | undefined> {
  const starting = promisify(client.sftp.bind(client))();
  const sftp = await withSignal([], START_MS, (signal) => unlessAborted(starting, signal)).catch(() => undefined);
  if (!sftp) return undefined;
  // A fault also fails each waiting request, which is where it is reported.
  sftp.on("error", () => undefined);
  return { read: (path, size) => read(sftp, path, size), write: (path, chunks) => write(sftp, path, chunks) };
}

async function* read(sftp: SFTPWrapper, path: string, size: number): AsyncGenerator<Buffer> {
  const handle = await open(sftp, path, "r");
  try {
    const waiting: Promise<Buffer>[] = [];
    for (let at = 0; at < size; at += PIECE_BYTES) {
      waiting.push(awaitedLater(readPiece(sftp, handle, at, Math.min(PIECE_BYTES, size - at))));
      const oldest = waiting.length === IN_FLIGHT && waiting.shift();
      if (oldest) yield await oldest;
    }
    for (const piece of waiting) yield await piece;
  } finally {
    sftp.close(handle, () => undefined);
  }
}

/** A server may answer with less than was asked for. Only an empty answer means the end of the file. */
async function readPiece(sftp: SFTPWrapper, handle: Buffer, at: number, length: number): Promise<Buffer> {
  const piece = Buffer.allocUnsafe(length);
  let filled = 0;
  for (let got = 1; got > 0 && filled < length; filled += got) {
    got = await promisify(sftp.read.bind(sftp))(handle, piece, filled, length - filled, at + filled);
  }
  return piece.subarray(0, filled);
}

async function write(sftp: SFTPWrapper, path: string, chunks: AsyncIterable<Buffer>): Promise<void> {
  const handle = await open(sftp, path, "r+");
  const writePiece = promisify(sftp.write.bind(sftp));
  const waiting: Promise<void>[] = [];
  let at = 0;
  try {
    for await (const chunk of chunks) {
      for (let from = 0; from < chunk.length; from += PIECE_BYTES) {
        const length = Math.min(PIECE_BYTES, chunk.length - from);
        waiting.push(awaitedLater(writePiece(handle, chunk, from, length, at + from)));
        if (waiting.length === IN_FLIGHT) await waiting.shift();
      }
      at += chunk.length;
    }
    await Promise.all(waiting);
  } finally {
    await promisify(sftp.close.bind(sftp))(handle);
  }
}

function open(sftp: SFTPWrapper, path: string, flags: "r" | "r+"): Promise<Buffer> {
  return new Promise((resolve, reject) =>
    sftp.open(path, flags, (error, handle) => (error ? reject(error) : resolve(handle))),
  );
}

/** Keeps a failure from counting as unhandled while earlier requests are waited for. */
function awaitedLater<T>(request: Promise<T>): Promise<T> {
  request.catch(() => undefined);
  return request;
}
