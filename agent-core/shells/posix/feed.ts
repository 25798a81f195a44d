import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../errors/error";
import { t } from "../../locale";
import { chunkBytes } from "./chunks";
import type { Exchange } from "./exchange";
import { encodeCommand } from "./frames";
import type { Packing } from "./packing";
import { sendData, prepareBulk } from "./send-data";

/** The rest of the input will not come, so the command must be stopped before it sees the end of its stdin. */
export class InputFailed extends Error {}

const SMALLEST_PIECE = 32;
const MOST_FAILURES_IN_A_ROW = 30;
const LEAST_BULK = 4096;
const SOURCE_MS = 20;

const OPEN = [
  `_V= _Y= _J= _x="9<<E$_n";[ $BASH ]&&_x='9< <(:)';eval "exec $_x";exec 3<>$_f/9 9<&-`,
  // Without this, a host that dies would leave the command to take half of its input for all of it.
  "_Q(){ trap '' 0 1;for _y in 15 9;do for _x in /proc/[0-9]*;do [ $_x/fd/0 -ef $_f/3 ]&&kill -$_y ${_x#/proc/};done;sleep 1;done;}",
  // A hang-up can come twice, from the kernel and from the login shell. A bare `exit` would cut that work short.
  "trap _Q 0;trap '_Q;exit' 1",
  // Hands `_Y` to a writer, `_J`, once the last one is done: the loop itself must never block on a full pipe.
  "_I(){ [ $_J ]&&{ _r=busy;[ -e /proc/$_J/fd/2 ]&&return;_r=failed;wait $_J||return;};_r=ok _J=" +
    ';[ "$_Y" ]&&{ _O >$_f/3 3<&- 4<&- 5<&- & _J=$! _Y=;};}',
].join(";");
const CLOSE = "trap - 0 1;exec 3<&-;_V= _Y=";

/** Carries a command's stdin in checked pieces. The board holds two at most, and the command sees only whole ones. */
export class Feed {
  private readonly source: AsyncIterator<Buffer>;
  private packing!: Packing;
  private next?: Promise<IteratorResult<Buffer>>;
  private unsent: Buffer = Buffer.alloc(0);
  private size: number;
  private failures = 0;
  /** Unknown until a piece is large enough to gain by it. A line that has damaged a piece does without. */
  private bulk?: boolean;
  private waits = 0;
  private drained = false;
  private closed = false;

  constructor(
    private readonly exchange: Exchange,
    input: AsyncIterable<Buffer>,
    private readonly stop: AbortSignal,
  ) {
    this.source = input[Symbol.asyncIterator]();
    this.size = chunkBytes(exchange);
  }

  async open(packing: Packing): Promise<void> {
    this.packing = packing;
    await this.exchange.ask(`${OPEN};_O(){ ${this.packing.unpack};}`, { workMs: 500 });
  }

  /** Takes one step, and tells whether another can follow at once. */
  async advance(): Promise<boolean> {
    if (this.closed) return false;
    await this.gather();
    const allSent = this.drained && this.unsent.length === 0;
    if (!allSent && this.waits === 0) return this.unsent.length > 0 && this.sendPiece();
    const answer = await this.exchange.ask(allSent ? `_I;[ $_J ]||{ ${CLOSE} _r=closed;}` : "_I", { workMs: 500 });
    this.closed = answer === "closed";
    return this.note(answer) && !this.closed;
  }

  async close(): Promise<void> {
    if (!this.closed) await this.exchange.ask(CLOSE);
    this.closed = true;
  }

  /** Not awaited, since a source that is stuck would never answer. */
  release(): void {
    this.source.return?.().catch(() => undefined);
  }

  private async gather(): Promise<void> {
    const chunks = [this.unsent];
    const late = sleep(SOURCE_MS);
    for (let length = this.unsent.length; length < this.size && !this.drained;) {
      const result = await Promise.race([(this.next ??= this.source.next()), late]).catch((error: unknown) => {
        throw new InputFailed(t("The command was stopped, because its input failed: {0}", messageOf(error)));
      });
      if (!result) break;
      this.next = undefined;
      this.drained = result.done === true;
      if (result.done) break;
      chunks.push(result.value);
      length += result.value.length;
    }
    if (chunks.length > 1) this.unsent = Buffer.concat(chunks);
  }

  private async sendPiece(): Promise<boolean> {
    const { exchange } = this;
    const most = chunkBytes(exchange);
    let piece = this.unsent.subarray(0, this.size);
    let { text, check } = this.packing.pack(piece);
    // With no checksum on the board, the piece goes inside a request, which proves itself.
    if (!check) ({ text, check } = this.packing.pack((piece = piece.subarray(0, most >> 5))));
    else
      await sendData(
        exchange,
        text,
        this.stop,
        text.length > LEAST_BULK && (this.bulk ??= await prepareBulk(exchange)),
      );
    const code = check
      ? `_Y=$_V _V=;if ${check};then _I;else _Y= _r=damaged;fi`
      : `_Y=$(printf ${encodeCommand(text)});_I`;
    if (this.stop.aborted) return true;

    const answer = await exchange.ask(code, { workMs: 2500 });
    if (answer === "damaged") {
      this.bulk = false;
      this.size = Math.max(SMALLEST_PIECE, piece.length >> 2);
      if (++this.failures < MOST_FAILURES_IN_A_ROW) return true;
      const { address } = exchange.terminal.link;
      throw new InputFailed(
        t("The line to {0} is too noisy to send data. Check the wiring, or set `pacing`.", address),
      );
    }
    this.failures = 0;
    this.size = Math.min(most, Math.ceil(this.size * 1.5));
    this.unsent = this.unsent.subarray(piece.length);
    return this.note(answer);
  }

  private note(answer: string): boolean {
    if (answer === "failed") {
      throw new InputFailed(
        t("The command was stopped, because the board could not unpack its input. Is its memory full?"),
      );
    }
    this.waits = answer === "busy" ? this.waits + 1 : 0;
    return this.waits < 3;
  }
}
