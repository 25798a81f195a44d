/** Carries bytes to and from a board's console. It knows nothing of what runs there. */
export interface Link {
  /** The port's path, or host:port, for messages and for naming secrets. */
  readonly address: string;
  /** The speed of the UART, as far as the settings tell it. */
  readonly bytesPerSecond: number;
  /** False where 7 data bits or XON/XOFF keep some byte values from passing. */
  readonly carriesBinary: boolean;
  /** What the Enter key sends. */
  readonly enter: string;
  /** Settles when the link has ended, with the cause as a sentence. Never rejects. */
  readonly closed: Promise<string>;
  /** Why the link ended, where that is more than a loss: a server may turn a client away after accepting it. */
  refusal?(): Error | undefined;
  /** Hears every byte from now on, and what arrived while nobody listened. Returns the way to stop. */
  listen(listener: (bytes: Buffer) => void): () => void;
  /** Sends in order, at the board's pacing. On a closed link the bytes are dropped, never kept for later. */
  write(bytes: Buffer): Promise<void>;
  /** While set, what passes is framing, which a person watching the console is spared. */
  hideFraming?(hidden: boolean): void;
  /** Spares that person the echo of a probe: of "keys" that submit nothing, or of a "line" and its answer. */
  hideProbe?<T>(probe: "keys" | "line", work: () => Promise<T>): Promise<T>;
  close(): Promise<void>;
}
