import { randomBytes } from "node:crypto";
import { Readable } from "node:stream";
import { unlessAborted } from "../../links/abort";
import type { PipeLink, Pipes } from "../../links/pipes";
import { t } from "../../locale";
import { MarkedStream, type Take } from "./marked-stream";
import { fedStepScript, leftoverScript, MARKER_START, setUpScript, stepScript } from "./scripts";

export interface Takers {
  stdout: Take;
  stderr: Take;
}

const GREETING_KEPT = 400;
const newId = (): string => randomBytes(12).toString("hex");
const ignore = (): undefined => undefined;

/** One `sh` on the board that runs steps, each in a subshell. */
export class Runner {
  pid = 0;
  open = true;
  private readonly stdout: MarkedStream;
  private readonly stderr: MarkedStream;

  private constructor(private readonly pipes: Pipes) {
    this.stdout = new MarkedStream(pipes.stdout);
    this.stderr = new MarkedStream(pipes.stderr);
    const ended = (): void => void (this.open = false);
    // An idle stream emits "end" only while something reads it.
    pipes.stdout.on("readable", () => void (pipes.stdout.readableLength === 0 && pipes.stdout.read(0)));
    pipes.stdout.on("end", ended);
    pipes.stdin.on("error", ended);
  }

  static async start(link: PipeLink, signal: AbortSignal): Promise<Runner> {
    const starting = link.startShell();
    try {
      const runner = new Runner(await unlessAborted(starting, signal));
      // Whatever the login profile prints comes before the first marker, and matters only if no shell follows.
      let greeting = "";
      const keep: Take = (chunk) => void (greeting = (greeting + chunk.toString()).slice(-GREETING_KEPT));
      const ready = runner.exchange((marker) => setUpScript(marker, link.folder), { stdout: keep, stderr: keep });
      runner.pid = (await unlessAborted(ready, signal)) ?? 0;
      if (runner.pid <= 1) throw new Error(greeting.trim() || t("it ended at once"));
      return runner;
    } catch (error) {
      starting.then((pipes) => pipes.close()).catch(() => undefined);
      throw error;
    }
  }

  /** Resolves to the exit status, or to `undefined` if the shell or the link ended before one was seen. */
  async run(text: string, takers: Takers, input?: AsyncIterable<Buffer>): Promise<number | undefined> {
    if (!input) return this.exchange((marker) => stepScript(marker, text), takers);
    const id = newId();
    if ((await this.exchange((marker) => fedStepScript(marker, text), takers, id)) === undefined) return undefined;
    const source = Readable.from(input, { objectMode: false });
    source.on("error", () => this.pipes.stdin.end()).pipe(this.pipes.stdin);
    return this.hear(id, takers).finally(() => source.destroy());
  }

  /** Closes the shell if a step left a process behind: its output, or stopping a later step, would mix the two up. */
  async closeUnlessAlone(signal: AbortSignal): Promise<void> {
    const answer = this.exchange(leftoverScript, { stdout: ignore, stderr: ignore });
    if ((await unlessAborted(answer, signal).catch(ignore)) !== 0) this.close();
  }

  close(): void {
    this.open = false;
    this.pipes.close();
  }

  /** Sends a script and resolves to the number after its marker. */
  private exchange(script: (marker: string) => string, takers: Takers, id = newId()): Promise<number | undefined> {
    this.pipes.stdin.write(script(id));
    return this.hear(id, takers);
  }

  private async hear(id: string, takers: Takers): Promise<number | undefined> {
    const marker = Buffer.from(MARKER_START + id);
    const [line, stderrEnd] = await Promise.all([
      this.stdout.readTo(marker, takers.stdout),
      this.stderr.readTo(marker, takers.stderr),
    ]);
    const digits = stderrEnd === undefined ? undefined : /^ (\d+)$/.exec(line ?? "")?.[1];
    return digits === undefined ? undefined : Number(digits);
  }
}
