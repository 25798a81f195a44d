import type { Duplex, Readable, Writable } from "node:stream";
import type { Account } from "./environment";

/** The three streams of an `sh` that reads its commands from stdin. */
export interface Pipes {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Lets go of the streams. It ends no process but the shell, which sees the end of its input. */
  close(): void;
}

/** Files reached without a shell, as over SFTP. */
export interface RemoteFiles {
  /** The first `size` bytes, or fewer if the file is shorter. */
  read(path: string, size: number): AsyncIterable<Buffer>;
  /** Fills a file that exists. */
  write(path: string, chunks: AsyncIterable<Buffer>): Promise<void>;
}

/** A login shell on a pty, for a person. */
export interface RemoteTerminal {
  stream: Duplex;
  resize: (columns: number, rows: number) => void;
}

/** A port of this computer that leads to one of the board. */
export interface Tunnel {
  port: number;
  /** Settles with the cause if the board turns the connection down. */
  failed: Promise<string>;
  close(): void;
}

/** A link that can start shells with separate, clean streams: SSH, or this computer. */
export interface PipeLink {
  /** Settles with the cause when the link is gone. Never rejects. */
  readonly closed: Promise<string>;
  /** Where steps run. Default: the login's home. */
  readonly folder?: string;
  /** Absent where there is no login. */
  readonly account?: Account;
  startShell(): Promise<Pipes>;
  terminal?(): Promise<RemoteTerminal>;
  forward?(port: number): Promise<Tunnel>;
  /** Never rejects. */
  files?(): Promise<RemoteFiles | undefined>;
  close(): Promise<void>;
}
