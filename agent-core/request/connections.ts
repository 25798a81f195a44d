import { EventEmitter } from "node:events";
import { Board } from "../board/board";
import { BoardsayError, boardsayError } from "../errors/error";
import type { Context } from "../language/plan";
import type { LinkEnvironment } from "../links/environment";
import { t } from "../locale";
import { outcomeText } from "../model/outcome-text";
import type { BoardEntry } from "../project/boards";
import type { Project } from "../project/project";
import type { Probe } from "../safety/probes";
import { sourceProbe } from "../safety/value-probes";
import { shellNameOf } from "../shells/prompt/dialects";
import type { DebugServer } from "./debug-server";

const MOST_KEPT_ANSWERS = 500;
const NAME_SOURCES = ["services", "processes", "interfaces", "modules", "leds"] as const;

/** One connection for each way of reaching a board, and what its probes have answered. */
export class Connections {
  /** Tells the host of each gdbserver that waits, so that it can start a debugger. */
  readonly debugServers = new EventEmitter<{ listening: [DebugServer] }>();
  private readonly boards = new Map<string, Board>();
  private readonly lasting = new WeakMap<Board, { generation: number; answers: Map<string, string> }>();
  private readonly lists = new WeakMap<Board, { generation: number; at: number; names: Context["names"] }>();

  constructor(
    private readonly environment: LinkEnvironment,
    /** A console has only one connection, so it is borrowed from here. */
    private readonly consoles?: Connections,
  ) {}

  board(entry: BoardEntry): Board {
    if (this.consoles && entry.target.onConsole) return this.consoles.board(entry);
    const key = keyOf(entry);
    if (!this.boards.has(key)) this.boards.set(key, new Board(entry.settings, this.environment));
    return this.boards.get(key)!;
  }

  /** The shell that the board was last seen in, else the one that its settings name. */
  shellOf(entry: BoardEntry | undefined): string {
    return (entry && (this.board(entry).shellName ?? shellNameOf(entry.target.shell))) ?? "posix";
  }

  namesOn(entry: BoardEntry | undefined): Context["names"] {
    const board = entry && this.board(entry);
    const listed = board && this.lists.get(board);
    return listed?.generation === board?.generation ? listed?.names : undefined;
  }

  /** Asks a board for its services, processes and so on, if it is connected and idle, and what is known is older. */
  async learnNames(entry: BoardEntry, olderThanMs = Infinity): Promise<void> {
    const board = this.board(entry);
    const isFresh = this.namesOn(entry) && Date.now() - this.lists.get(board)!.at < olderThanMs;
    if (isFresh || board.state !== "connected" || board.shellName !== "posix") return;
    if (board.port?.keyboard.isMidLine) return;
    const names: Context["names"] = {};
    for (const source of NAME_SOURCES)
      names[source] = (await this.look(entry, sourceProbe(source))).split("\n").filter(Boolean);
    this.lists.set(board, { generation: board.generation, at: Date.now(), names });
  }

  /** Gives the name of the board's shell. Where the network fails, the error offers the board's console. */
  async connect(entry: BoardEntry, signal?: AbortSignal): Promise<string> {
    try {
      return await this.board(entry).connect(signal);
    } catch (error) {
      const fallback = "fallback" in entry.settings ? entry.settings.fallback : undefined;
      if (!fallback || !(error instanceof BoardsayError) || error.code !== "connect") throw error;
      throw error.withFallback(fallback);
    }
  }

  /** The answers that still hold. */
  known(entry: BoardEntry): Map<string, string> {
    const board = this.board(entry);
    const kept = this.lasting.get(board);
    if (kept?.generation === board.generation) return kept.answers;
    const answers = new Map<string, string>();
    this.lasting.set(board, { generation: board.generation, answers });
    return answers;
  }

  forget(entry: BoardEntry): void {
    this.lasting.delete(this.board(entry));
  }

  /** A gate decides on this answer, so anything but a whole and exact one is an error. */
  async ask(entry: BoardEntry, { command, lasting, anyStatus }: Probe, signal?: AbortSignal): Promise<string> {
    const board = this.board(entry);
    let outcome = await board.run(command, { signal });
    // A probe changes nothing, so it may find out that a link has died and go again on a new one.
    if (outcome.kind === "link-lost" || outcome.kind === "rebooted" || !outcome.output.exact) {
      outcome = await board.run(command, { signal });
    }
    if (outcome.kind === "cancelled") throw new DOMException(t("Stopped"), "AbortError");
    const { stdout, stderr, exact, truncated } = outcome.output;
    const ended =
      outcome.kind === "exited" ? outcome.exitCode === 0 || anyStatus : outcome.kind === "finished" && anyStatus;
    if (!ended || !exact || truncated) {
      const cause = exact
        ? stderr.toString().trim().slice(0, 300) || outcomeText(outcome, false)
        : t("Noise damaged the answer.");
      throw boardsayError("probe.failed", entry.target.name, cause);
    }
    if (lasting) {
      const known = this.known(entry).set(command.text, stdout.toString());
      if (known.size > MOST_KEPT_ANSWERS) known.delete(known.keys().next().value!);
    }
    return stdout.toString();
  }

  /** For hints only: it gives nothing where `ask` would try again or fail. */
  async look(entry: BoardEntry, { command }: Probe): Promise<string> {
    const board = this.board(entry);
    if (board.port?.keyboard.isMidLine) return "";
    const outcome = await board.run(command).catch(() => undefined);
    return outcome?.kind === "exited" && outcome.output.exact ? outcome.output.stdout.toString() : "";
  }

  /** Frees the links of boards that were removed or changed. */
  keepOnly(project: Project): void {
    const wanted = new Set([...project.boards.values()].map(keyOf));
    for (const [key, board] of this.boards) {
      if (wanted.has(key)) continue;
      this.boards.delete(key);
      void board.disconnect();
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.boards.values()].map((board) => board.disconnect()));
  }
}

/** A change of policy or paths does not need a new connection. */
function keyOf({ settings }: BoardEntry): string {
  return JSON.stringify({
    ...settings,
    power: undefined,
    policy: undefined,
    paths: undefined,
    become: undefined,
    fallback: undefined,
  });
}
