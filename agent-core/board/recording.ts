import { limits } from "../limits";
import { t } from "../locale";
import type { Sink } from "../shells/shell";
import { BoundedOutput } from "./bounded-output";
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

  /** `onReaderGone` is called when the reader throws or rejects, as one that writes to a closed pipe does. */
  constructor(
    private readonly reader: Partial<Sink>,
    private readonly onReaderGone: () => void,
  ) {}

  stdout(chunk: Buffer): void | Promise<void> {
    this.kept.stdout.add(chunk);
    return this.pass(() => this.reader.stdout?.(chunk));
  }

  stderr(chunk: Buffer): void | Promise<void> {
    this.kept.stderr.add(chunk);
    return this.pass(() => this.reader.stderr?.(chunk));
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
    const cut = this.linesLeftOut > 0 ? [t("[… {0} lines left out …]", this.linesLeftOut)] : [];
    return {
      stdout: stdout.toBuffer(),
      stderr: stderr.toBuffer(),
      exact,
      truncated: stdout.truncated || stderr.truncated,
      console: this.lines.toSpliced(CONSOLE_LINES / 2, 0, ...cut),
    };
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
