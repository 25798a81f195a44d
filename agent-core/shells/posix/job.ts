import { randomBytes } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { boardsayError } from "../../errors/error";
import { t } from "../../locale";
import type { Command, Ending, Sink } from "../shell";
import { INLINE_BYTES } from "./board-loop";
import { chunkBytes, fetchChunk, type Tools } from "./chunks";
import { type Exchange, ReplyLost } from "./exchange";
import { Feed, InputFailed } from "./feed";
import { encodeCommand, octal } from "./frames";
import { JobStream, withSwallowedNul } from "./job-stream";
import type { Packing } from "./packing";
import { sendSecret } from "./send-secret";
import { stopJob } from "./stop-job";

/** The loop that a job runs in, and what its board can do. */
export interface Loop {
  exchange: Exchange;
  /** Whether `read` can tell that a stream has output, and take it. Dash's cannot. */
  canPoll: boolean;
  tools(): Promise<Tools | undefined>;
  packing(): Promise<Packing>;
}

interface Stream {
  name: "stdout" | "stderr";
  fd: 4 | 5;
  flag: "o" | "e";
  marked: JobStream;
  /** The board has read the start of this stream into a variable, and it goes ahead of the next chunk. */
  held: boolean;
}

const NEVER = new AbortController().signal;

/** One command on the board. Its output waits in two pipes, so the board holds no more than they do. */
export class Job {
  /** False once output has been lost. */
  exact = true;
  /** False while the command has surely not started. */
  mayHaveStarted = false;
  private readonly mark = `^${randomBytes(6).toString("base64").replace(/\W/g, "x").slice(0, 6)}`;
  private readonly streams: Stream[];
  private untouched = true;
  private flooding = false;
  private usesSudo = false;

  constructor(
    private readonly loop: Loop,
    private readonly sink: Sink,
    private readonly stop: AbortSignal,
  ) {
    this.streams = [
      { name: "stdout", fd: 4, flag: "o", marked: new JobStream(this.mark), held: false },
      { name: "stderr", fd: 5, flag: "e", marked: new JobStream(this.mark), held: false },
    ];
  }

  /** Runs the command to its end, or until `stop` aborts. The time before `onStart` is the line's, not the command's. */
  async run({ text, input, secretInput, sudo }: Command, onStart: () => void): Promise<Ending> {
    const { exchange } = this.loop;
    const secret = input && secretInput ? await buffer(input) : undefined;
    const feed = input && !secret ? new Feed(exchange, input, this.stop) : undefined;
    const prelude = [sudo?.code, secret && `_Z='${octal(secret.toString("latin1"))}'`].filter(Boolean).join(";");
    this.usesSudo = sudo !== undefined;
    try {
      if (secret || sudo?.holdsSecret) await sendSecret(exchange, prelude);
      else if (prelude) await exchange.ask(`_S=$(printf ${encodeCommand(prelude)})`);
      await feed?.open(await this.loop.packing());
      // A new shell would not know the sudo function.
      const own = sudo ? text : inOwnShell(text);
      const fed = secret ? `printf "$_Z"|{ ${own}\n}` : own;
      const news = await this.start(prelude ? `eval "$_S";unset _S;${fed}` : fed, feed ? " $_f/3" : "");
      onStart();
      const ending = await this.follow(news, feed).catch(async (error) => {
        if (!(error instanceof InputFailed)) throw error;
        await this.cancel();
        return { kind: "link-lost" as const, cause: error.message };
      });
      await feed?.close();
      if (prelude) await exchange.ask("_S=");
      return ending;
    } finally {
      feed?.release();
    }
  }

  private async follow(news: string, feed?: Feed): Promise<Ending> {
    for (;;) {
      const flowed = await this.collect(news, this.stop);
      if (this.streams.every(({ marked }) => marked.ended)) break;
      if (this.stop.aborted) return this.cancel();
      // The job is over and its marks never came: something killed it together with the shell that reports on it.
      if (/^[s:]/.test(news) && !flowed) break;
      const feeding = await feed?.advance();
      news = await this.poll(feeding ? "_P" : this.untouched ? "_G" : this.flooding ? "_P" : "_W;_P");
    }
    await this.flush();
    const exitCode = this.streams[0]?.marked.exitCode;
    if (exitCode !== undefined) return { kind: "exited", exitCode };
    return { kind: "link-lost", cause: t("The command's exit status did not arrive.") };
  }

  private async start(command: string, stdin: string): Promise<string> {
    try {
      const news = await this.poll(`_R ${this.mark.slice(1)} ${encodeCommand(command)}${stdin}`);
      if (news !== "no") return news;
    } finally {
      this.mayHaveStarted ||= this.loop.exchange.committed;
    }
    throw boardsayError("console.no-proc");
  }

  private async poll(code: string): Promise<string> {
    const { exchange, canPoll } = this.loop;
    try {
      return await exchange.ask(code, { workMs: canPoll ? 600 : 1200, long: canPoll });
    } catch (error) {
      if (!(error instanceof ReplyLost)) throw error;
      this.mayHaveStarted = true;
      // The requests that fetch it may need `_u` themselves.
      await exchange.ask("_U=$_u");
      const tools = await this.loop.tools();
      const chunk = tools && (await fetchChunk(exchange, tools, 'printf %s "$_U"', NEVER));
      this.exact &&= chunk?.exact ?? false;
      return chunk?.bytes ?? "";
    }
  }

  /** Acts on the board's news: output that came with it, or streams that have some. Returns whether any flowed. */
  private async collect(news: string, stop: AbortSignal): Promise<boolean> {
    const inline = news.startsWith(":") ? news.slice(1).split(new RegExp(`(?<=\\${this.mark}(?:\\d*=|\\+))`)) : [];
    let flowed = false;
    this.flooding = false;
    for (const [index, stream] of this.streams.entries()) {
      stream.held ||= inline[index] === `${this.mark}+`;
      if (stream.marked.ended) continue;
      const ready = stream.held || news.includes(stream.flag) || !this.loop.canPoll;
      const chunk = (!stream.held && inline[index]) || (ready ? await this.take(stream, stop) : "");
      const output = stream.marked.push(chunk);
      this.flooding ||= output.length >= chunkBytes(this.loop.exchange) / 2;
      flowed ||= output.length > 0 || stream.marked.ended;
      await this.deliver(stream, output);
    }
    return flowed;
  }

  private async take(stream: Stream, stop: AbortSignal): Promise<string> {
    const { exchange, canPoll } = this.loop;
    const { fd, flag, held } = stream;
    this.untouched = stream.held = false;
    const tools = await this.loop.tools();
    // Where the stream may be empty, a mark is put in so that reading it cannot block.
    const filler = `{ printf '%s\\0' "$_t;" >$_f/${fd} 4<&- 5<&- & };`;
    if (!tools) {
      const read = held ? "" : `${filler}IFS= read -r -d '' -n ${INLINE_BYTES} _${flag} <&${fd};`;
      if (canPoll) return withSwallowedNul(await exchange.ask(`${read}_r=$_${flag}`));
      throw boardsayError("console.no-encoder");
    }
    if (!canPoll) await exchange.ask(filler);
    const dd = `dd bs=${chunkBytes(exchange)} count=1 <&${fd}`;
    const chunk = await fetchChunk(exchange, tools, held ? `{ printf '%s\\0' "$_${flag}";${dd};}` : dd, stop);
    this.exact &&= chunk.exact;
    // A full variable was not stopped by a NUL, so the one printed after it is no part of the output.
    const spare = held && chunk.bytes.indexOf("\0") === INLINE_BYTES;
    return spare ? chunk.bytes.replace("\0", "") : chunk.bytes;
  }

  /** While the sink holds back, the board must still hear from us, or it would take the host for dead. */
  private async deliver(stream: Stream, output: Buffer): Promise<void> {
    const taken = output.length > 0 && this.sink[stream.name](output);
    if (!taken) return;
    const settled = taken.then(() => true);
    while (!this.stop.aborted && !(await Promise.race([settled, sleep(1000, false, { ref: false })]))) {
      await this.loop.exchange.ask(":");
    }
  }

  private async cancel(): Promise<Ending> {
    const ended = await stopJob(this.loop.exchange, this.usesSudo);
    // Its last words are worth having, unless they are the backlog of a flood.
    if (!this.flooding) await this.collect(await this.poll("_P"), NEVER);
    await this.flush();
    await this.loop.exchange.ask("exec 4<&- 5<&-;_j=");
    return ended ? { kind: "cancelled" } : { kind: "cancelled", stillRunning: true };
  }

  private async flush(): Promise<void> {
    for (const stream of this.streams) await this.deliver(stream, stream.marked.flush());
  }
}

/** In a subshell, $$ would name the loop. */
function inOwnShell(text: string): string {
  return /\$\{?(\$|PPID)/.test(text) ? `exec \${BASH:-sh} -c '${text.replaceAll("'", `'\\''`)}'` : text;
}
