import { PassThrough, Readable, Writable } from "node:stream";

/** adbd takes a packet of this size in one piece. */
const PIECE_BYTES = 65_536;

interface WebWritable {
  getWriter(): { write(chunk: Uint8Array): Promise<void>; close(): Promise<void> };
}

/** Ends when the link does: the library leaves a stream open whose socket was reset or destroyed. */
export function readableOf(source: AsyncIterable<Uint8Array>, ending: AbortSignal): Readable {
  const stream = new PassThrough();
  const from = Readable.from(source, { objectMode: false });
  const end = (): void => void (from.unpipe(stream), stream.end());
  ending.addEventListener("abort", end);
  if (ending.aborted) end();
  // What nobody will read is let through, or the socket would never see its end.
  stream.on("close", () => (ending.removeEventListener("abort", end), from.unpipe(stream).resume()));
  from.on("error", end).pipe(stream);
  return stream;
}

/** With `lines`, each piece goes in that encoding, and `lines.end` stands for the end of the input. */
export function writableOf(target: WebWritable, lines?: { encode(bytes: Buffer): Buffer; end: Buffer }): Writable {
  const writer = target.getWriter();
  async function write(chunk: Buffer): Promise<void> {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      const piece = chunk.subarray(at, at + PIECE_BYTES);
      await writer.write(lines?.encode(piece) ?? piece);
    }
  }
  return new Writable({
    write: (chunk: Buffer, _, done) => void write(chunk).then(() => done(), done),
    final: (done) => void (lines ? writer.write(lines.end) : writer.close()).then(() => done(), done),
  }).on("error", () => undefined);
}
