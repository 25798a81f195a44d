import { setTimeout as sleep } from "node:timers/promises";
import { t } from "../locale";
import { type UartSettings, DEFAULT_BAUD_RATE } from "./uart-settings";
import type { Link } from "./link";

/** The part of a link that differs between a serial port and a socket. */
export interface Carrier {
  address: string;
  carriesBinary: boolean;
  send(bytes: Buffer): void;
  release(): Promise<void>;
}

const ENTER = { cr: "\r", lf: "\n", crlf: "\r\n" };
const BACKLOG_BYTES = 16_384;
const BITS_PER_BYTE = 10;

/** Listeners, pacing and a single ending, on top of a carrier that calls `receive` and `end`. */
export class ByteLink implements Link {
  readonly address: string;
  readonly bytesPerSecond: number;
  readonly carriesBinary: boolean;
  readonly enter: string;
  readonly closed: Promise<string>;
  refusal?: () => Error | undefined;
  private settle!: (cause: string) => void;
  private ending?: Promise<void>;
  private readonly listeners = new Set<(bytes: Buffer) => void>();
  private backlog = Buffer.alloc(0);
  private writing = Promise.resolve();

  constructor(
    private readonly carrier: Carrier,
    private readonly settings: UartSettings,
  ) {
    this.address = carrier.address;
    this.carriesBinary = carrier.carriesBinary;
    this.bytesPerSecond = (settings.baudRate ?? DEFAULT_BAUD_RATE) / BITS_PER_BYTE;
    this.enter = ENTER[settings.lineEnding ?? "cr"];
    this.closed = new Promise((resolve) => (this.settle = resolve));
  }

  listen(listener: (bytes: Buffer) => void): () => void {
    this.listeners.add(listener);
    const missed = this.backlog;
    this.backlog = Buffer.alloc(0);
    if (missed.length > 0) listener(missed);
    return () => this.listeners.delete(listener);
  }

  write(bytes: Buffer): Promise<void> {
    const { pacing } = this.settings;
    const step = pacing?.bytes ?? bytes.length;
    this.writing = this.writing.then(async () => {
      for (let at = 0; at < bytes.length && !this.ending; at += step) {
        this.carrier.send(bytes.subarray(at, at + step));
        if (pacing) await sleep(pacing.ms);
      }
    });
    return this.writing;
  }

  close(): Promise<void> {
    return this.end(t("The link to {0} was closed.", this.address));
  }

  receive(bytes: Buffer): void {
    if (this.listeners.size === 0) this.backlog = Buffer.concat([this.backlog, bytes]).subarray(-BACKLOG_BYTES);
    for (const listener of this.listeners) listener(bytes);
  }

  /** The carrier is released first, so that whoever sees `closed` can open the port again at once. */
  end(cause: string): Promise<void> {
    this.ending ??= Promise.resolve()
      .then(() => this.carrier.release())
      .then(() => this.settle(cause));
    return this.ending;
  }
}
