import { LiveEnd } from "./excerpt";
import type { Excerpt } from "./messages";

/** A filter that is typed later looks back this far. */
const RECENT_BYTES = 2 * 1024 * 1024;
const LONGEST_LINE = 65_536;

/** The lines of a stream that hold some text. A match stays however many other lines follow it. */
export class LineFilter {
  private recent: Buffer[] = [];
  private recentBytes = 0;
  private wanted = "";
  private found = new LiveEnd();
  private unended = "";
  private decoder = new TextDecoder();

  add(chunk: Buffer): void {
    this.recent.push(chunk);
    this.recentBytes += chunk.length;
    if (this.recentBytes > 2 * RECENT_BYTES) {
      this.recent = [Buffer.concat(this.recent).subarray(-RECENT_BYTES)];
      this.recentBytes = RECENT_BYTES;
    }
    this.search(chunk);
  }

  lookFor(text: string): void {
    [this.wanted, this.found, this.unended, this.decoder] = [text.toLowerCase(), new LiveEnd(), "", new TextDecoder()];
    this.search(Buffer.concat(this.recent));
  }

  /** Absent while nothing is looked for. */
  get matches(): Excerpt | undefined {
    if (this.wanted === "") return undefined;
    const { end, ...rest } = this.found.excerpt();
    return { ...rest, end: end + (this.holds(this.unended) ? this.unended : "") };
  }

  get keptBytes(): number {
    return this.recentBytes;
  }

  forget(): void {
    [this.recent, this.recentBytes] = [[], 0];
  }

  private holds(line: string): boolean {
    return line.toLowerCase().includes(this.wanted);
  }

  private search(chunk: Buffer): void {
    if (this.wanted === "") return;
    const lines = (this.unended + this.decoder.decode(chunk, { stream: true })).split("\n");
    this.unended = lines.pop()!.slice(-LONGEST_LINE);
    this.found.add(Buffer.from(lines.flatMap((line) => (this.holds(line) ? `${line}\n` : [])).join("")));
  }
}
