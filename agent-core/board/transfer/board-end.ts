import { withSignal } from "../../links/abort";
import type { RemoteFiles } from "../../links/pipes";
import { throughSudo } from "../../safety/quote";
import type { Shell, Sink } from "../../shells/shell";
import { Interruption } from "./failure";

export type TransferShell = Pick<Shell, "run" | "files" | "bytesPerSecond">;

export interface Answer {
  status: number;
  stdout: string;
  stderr: string;
}

interface Streams {
  input?: AsyncIterable<Buffer>;
  /** Takes stdout, which the answer then does not hold. */
  take?: Sink["stdout"];
}

type Guard = (held: void | Promise<void>) => void | Promise<void>;

const KEPT_BYTES = 8192;

/** The board, as one transfer reaches it. */
export class BoardEnd {
  constructor(
    private readonly shell: TransferShell,
    private readonly asRoot: boolean,
    private readonly sink: Sink,
    readonly signal: AbortSignal,
  ) {}

  get bytesPerSecond(): number | undefined {
    return this.shell.bytesPerSecond;
  }

  /** Runs a script. Throws an `Interruption` if it gives no status. */
  async run(script: string, { input, take }: Streams = {}): Promise<Answer> {
    const said = { stdout: Buffer.alloc(0), stderr: Buffer.alloc(0) };
    const keep = (name: keyof typeof said) => (chunk: Buffer) =>
      void (said[name] = Buffer.concat([said[name], chunk]).subarray(-KEPT_BYTES));
    // Messages are told apart by their English words.
    const text = `export LC_ALL=C\n${script}`;
    const ending = await this.shell.run(
      { text: this.asRoot ? throughSudo(text) : text, ...(input && { input }) },
      { stdout: take ?? keep("stdout"), stderr: keep("stderr"), console: (line) => this.sink.console(line) },
      this.signal,
    );
    if (ending.kind !== "exited") throw new Interruption(ending);
    return { status: ending.exitCode, stdout: said.stdout.toString(), stderr: said.stderr.toString() };
  }

  /** Stops the work as soon as a promise given to `guard` rejects, and throws that reason in place of the stop. */
  stoppingOnFailure<T>(work: (board: BoardEnd, guard: Guard) => Promise<T>): Promise<T> {
    return withSignal([this.signal], undefined, async (signal, stop) => {
      let failure: Error | undefined;
      const guard: Guard = (held) =>
        held?.catch((error: Error) => {
          failure ??= error;
          stop();
        });
      try {
        return await work(new BoardEnd(this.shell, this.asRoot, this.sink, signal), guard);
      } catch (error) {
        throw failure ?? error;
      }
    });
  }

  /** SFTP, where there is one. It acts as the login, so it is of no use for what needs sudo. */
  async files(): Promise<RemoteFiles | undefined> {
    return this.asRoot ? undefined : this.shell.files?.();
  }

  progress(done: number, total: number): void {
    this.sink.progress?.(done, total);
  }
}
