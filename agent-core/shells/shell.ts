import type { Account } from "../links/environment";
import type { RemoteFiles, RemoteTerminal, Tunnel } from "../links/pipes";

export interface Command {
  text: string;
  /** What a traceback calls the text. */
  name?: string;
  /** No time-out where absent. */
  timeoutMs?: number;
  /** The command is meant to restart the board. */
  reboots?: boolean;
  /** The command runs until it is stopped. */
  streams?: boolean;
  /** Asks for the command to run beside later ones. A shell that can do so calls this once it is free for them. */
  onAside?: () => void;
  /** After the restart, U-Boot's countdown is to be stopped. */
  stopsInUBoot?: boolean;
  /** The command's stdin, taken no faster than the link carries it. Where absent, it has none. */
  input?: AsyncIterable<Buffer>;
  /** The input is a few secret lines, which a console must not echo. */
  secretInput?: boolean;
  /** How the command calls sudo, and so how it can be stopped. The board adds this. */
  sudo?: SudoFunction;
}

/** Shell code that defines a function named `sudo`. A secret in it must reach no command line, and must not be echoed. */
export interface SudoFunction {
  code: string;
  holdsSecret: boolean;
}

/** Takes output as it arrives. A returned promise asks the shell to hold back more until it settles. */
export interface Sink {
  stdout(chunk: Buffer): void | Promise<void>;
  stderr(chunk: Buffer): void | Promise<void>;
  /** stdout is wanted as the board sent it, whatever its `encoding`. */
  wantsBytes?: boolean;
  /** A line that the board said meanwhile, such as a kernel message. */
  console(line: string): void;
  /** How many bytes of a file have been carried. */
  progress?(done: number, total: number): void;
}

export type Ending =
  | { kind: "exited"; exitCode: number }
  /** The shell has no exit status. `complaint` is a line of output that its settings call a failure. */
  | { kind: "finished"; complaint?: string }
  /** `stillRunning` admits that the command could not be seen to end. */
  | { kind: "timeout"; afterMs: number; stillRunning?: true }
  | { kind: "cancelled"; stillRunning?: true }
  | { kind: "link-lost"; cause: string }
  /** `backAfterMs` is absent where the board has not been seen again. */
  | { kind: "rebooted"; backAfterMs?: number; missedUBoot?: true };

/** A live conversation with what runs on a board. It serves one command at a time, but see `onAside`. */
export interface Shell {
  /** "posix", "uboot" or the name of a prompt shell. */
  readonly name: string;
  /** Absent where there is no login. */
  readonly account?: Account;
  /** What the wire carries, where it is a console's. */
  readonly bytesPerSecond?: number;
  /** Settles when the shell can serve no more commands, for whatever reason. Never rejects. */
  readonly closed: Promise<void>;
  /**
   * Runs the command at most once. It rejects with a `BoardsayError` only where the command surely did not start.
   * `exact` is false where noise may have damaged the output.
   */
  run(command: Command, sink: Sink, signal: AbortSignal): Promise<Ending & { exact: boolean }>;
  /** Catches up with a console that may have moved to another shell. Tells whether it had to look anew. */
  follow?(signal: AbortSignal): Promise<boolean>;
  /** Leaves the console at its prompt now, for a person to type. */
  giveBack?(): Promise<void> | undefined;
  openTerminal?(): Promise<RemoteTerminal> | undefined;
  forward?(port: number): Promise<Tunnel> | undefined;
  /** A way to files beside the shell, where the link has one. Never rejects. */
  files?(): Promise<RemoteFiles | undefined>;
  close(): Promise<void>;
}
