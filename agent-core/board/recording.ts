import { limits } from "../limits";
import { t } from "../locale";
import type { Sink } from "../shells/shell";
import { BoundedOutput } from "./bounded-output";
import { decoderFor } from "./encoding";
import type { Output } from "../model/outcome";

const CONSOLE_LINES = 1000;

/** Passes one command's output on uncut, and keeps a bounded copy for its outcome. */
export class Recording implements Sink {
  private readonly kept = {
    stdout: new BoundedOutput(limits.outputBytes),
    stderr: new BoundedOutput(limits.outputBytes),
  };
  private readonly lines: string[] = [];
  private linesLeftOut = 0;

  /** Present where the board's encoding is not UTF-8. */
  private readonly foreign:
    { stdout: (chunk?: Buffer) => string; stderr: (chunk?: Buffer) => string; original: BoundedOutput } | undefined;

  /** `onReaderGone` is called when the reader throws or rejects, as one that writes to a closed pipe does. */
  constructor(
    private readonly reader: Partial<Sink>,
    private readonly onReaderGone: () => void,
    encoding?: string,
  ) {
    if (!encoding) return;
    const original = new BoundedOutput(limits.outputBytes);
    this.foreign = { stdout: decoderFor(encoding), stderr: decoderFor(encoding), original };
  }

  stdout(chunk: Buffer): void | Promise<void> {
    const text = this.keep("stdout", chunk);
    this.foreign?.original.add(chunk);
    return this.pass(() => this.reader.stdout?.(this.reader.wantsBytes ? chunk : text));
  }

  stderr(chunk: Buffer): void | Promise<void> {
    const text = this.keep("stderr", chunk);
    return this.pass(() => this.reader.stderr?.(text));
  }

  console(line: string): void {
    if (this.lines.push(line) > CONSOLE_LINES) {
      this.lines.splice(CONSOLE_LINES / 2, 1);
      this.linesLeftOut++;
    }
    void this.pass(() => this.reader.console?.(line));
  }

  progress(done: number, total: number): void {
    void this.pass(() => this.reader.progress?.(done, total));
  }

  output(exact: boolean): Output {
    const { stdout, stderr } = this.kept;
    for (const name of ["stdout", "stderr"] as const) this.kept[name].add(Buffer.from(this.foreign?.[name]() ?? ""));
    const cut = this.linesLeftOut > 0 ? [t("[… {0} lines left out …]", this.linesLeftOut)] : [];
    return {
      stdout: stdout.toBuffer(),
      stderr: stderr.toBuffer(),
      ...(this.foreign && { original: this.foreign.original.toBuffer() }),
      exact,
      truncated: stdout.truncated || stderr.truncated,
      console: this.lines.toSpliced(CONSOLE_LINES / 2, 0, ...cut),
    };
  }

  private keep(name: "stdout" | "stderr", chunk: Buffer): Buffer {
    const text = this.foreign ? Buffer.from(this.foreign[name](chunk)) : chunk;
    this.kept[name].add(text);
    return text;
  }

  private pass(deliver: () => void | Promise<void>): void | Promise<void> {
    try {
      const held = deliver();
      if (held instanceof Promise) return held.catch(this.onReaderGone);
    } catch {
      this.onReaderGone();
    }
  }
}
