/** A string of RFC 4251: its length in four bytes, then its bytes. */
export function wireString(value: Buffer | string): Buffer {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(Buffer.byteLength(value));
  return Buffer.concat([length, Buffer.from(value)]);
}

/** Reads SSH's wire format, and throws where it ends too soon. */
export class WireReader {
  at = 0;

  constructor(private readonly bytes: Buffer) {}

  take(count: number): Buffer {
    if (this.at + count > this.bytes.length) throw new RangeError("truncated");
    return this.bytes.subarray(this.at, (this.at += count));
  }

  string(): Buffer {
    return this.take(this.take(4).readUInt32BE());
  }

  /** All the strings that are left. */
  rest(): Buffer[] {
    const strings: Buffer[] = [];
    while (this.at < this.bytes.length) strings.push(this.string());
    return strings;
  }
}
