import { t } from "../locale";

/** Keeps the head and the tail of a stream, `limit` bytes in all, however long the stream is. */
export class BoundedOutput {
  private readonly headSize: number;
  /** The head, then the tail as a ring. It grows as needed, so short output stays cheap. */
  private bytes = Buffer.alloc(0);
  private total = 0;

  constructor(private readonly limit: number) {
    this.headSize = Math.floor(limit / 2);
  }

  get truncated(): boolean {
    return this.total > this.limit;
  }

  add(chunk: Buffer): void {
    const needed = Math.min(this.limit, this.total + chunk.length);
    if (needed > this.bytes.length) this.bytes = Buffer.concat([this.bytes], Math.min(this.limit, needed * 2));
    for (let done = 0; done < chunk.length;) {
      const copied = chunk.copy(this.bytes, this.position(), done);
      done += copied;
      this.total += copied;
    }
  }

  toBuffer(): Buffer {
    if (!this.truncated) return this.bytes.subarray(0, this.total);
    const oldest = this.position();
    return Buffer.concat([
      this.bytes.subarray(0, this.headSize),
      Buffer.from(`\n${t("[… {0} bytes left out …]", this.total - this.limit)}\n`),
      this.bytes.subarray(oldest),
      this.bytes.subarray(this.headSize, oldest),
    ]);
  }

  /** Where the next byte goes. */
  private position(): number {
    if (this.total < this.limit) return this.total;
    return this.headSize + ((this.total - this.limit) % (this.limit - this.headSize));
  }
}
