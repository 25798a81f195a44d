import type { LinkEnvironment } from "./environment";
import type { Link } from "./link";
import type { PipeLink } from "./pipes";

/** What a link gives by itself. A shell makes up for the rest where it can, as framing does on a console. */
export interface Abilities {
  exitStatus: boolean;
  separateStderr: boolean;
  /** Files can travel beside the shell, as over SFTP. */
  fileTransfer: boolean;
  /** Where a person types. "shared": the link is the board's one console. "terminal": it opens another. */
  console: "shared" | "terminal" | "none";
}

interface Described<Settings> {
  /** The same for all boards that are reached at one place. */
  address(settings: Settings): string;
  /** For a person. */
  label(settings: Settings): string;
  /** Keeps others from a shared board, across reboots too. Gives the way to let go, which never rejects. */
  reserve?(settings: Settings, environment: LinkEnvironment, signal: AbortSignal): Promise<() => Promise<void>>;
}

/** A link that is one stream of bytes. `open` loads the link's libraries, which keeps start-up quick. */
export interface ConsoleKind<Settings> extends Described<Settings> {
  can: Abilities & { exitStatus: false; separateStderr: false; console: "shared" };
  open(settings: Settings, environment: LinkEnvironment, signal: AbortSignal): Promise<Link>;
}

/** A link that starts processes. */
export interface PipeKind<Settings> extends Described<Settings> {
  can: Abilities & { exitStatus: true; separateStderr: true; console: "terminal" | "none" };
  open(settings: Settings, environment: LinkEnvironment, signal: AbortSignal, options: LoginOptions): Promise<PipeLink>;
}

export interface LoginOptions {
  /** The secrets that worked before. It gains those that work now. */
  remembered: Map<string, string>;
  /** How long to wait for the server's first bytes. */
  greetingMs?: number;
}
