import { INLINE_BYTES } from "./board-loop";

/**
 * One of a job's two streams as it arrives in chunks, with the job's mark taken out. What follows the mark says why
 * it is there: ";" kept a read from blocking, and "=" ends the stream, after the exit status if this is stdout.
 */
export class JobStream {
  ended = false;
  exitCode?: number;
  private pending = "";

  constructor(private readonly mark: string) {}

  /** Returns the output that is now certain. Bytes that may be the start of a mark wait for the next chunk. */
  push(chunk: string): Buffer {
    if (this.ended) return Buffer.alloc(0);
    const text = (this.pending + chunk).replaceAll(`${this.mark};\0`, "");
    const end = new RegExp(`\\${this.mark}(\\d{0,3})=`).exec(text);
    if (end) {
      this.ended = true;
      this.exitCode = end[1] ? Number(end[1]) : undefined;
    }
    const certain = end?.index ?? text.length - this.unfinishedMark(text);
    this.pending = end ? "" : text.slice(certain);
    return Buffer.from(text.slice(0, certain), "latin1");
  }

  /** What is left of a stream that was cut short. */
  flush(): Buffer {
    const rest = this.pending;
    this.pending = "";
    return Buffer.from(rest, "latin1");
  }

  private unfinishedMark(text: string): number {
    const start = text.lastIndexOf(this.mark.charAt(0));
    const tail = start < 0 ? "" : text.slice(start);
    const begun = this.mark.startsWith(tail.slice(0, this.mark.length));
    return begun && /^(\d{0,3}|;)$/.test(tail.slice(this.mark.length)) ? tail.length : 0;
  }
}

/** `read` swallows the NUL that stops it. If it stopped short of its limit, one was there. */
export function withSwallowedNul(read: string): string {
  return read.length < INLINE_BYTES ? `${read}\0` : read;
}
