import type { RulesRequest } from "../../agent-core/assistant/tool";
import { ALERT } from "../../agent-core/journal/entry";
import type { Consent } from "../../agent-core/request/approval";
import { attemptOf, type Attempt } from "../../agent-core/request/attempt";
import type { RequestMachine } from "../../agent-core/request/machine";
import type { Request } from "../../agent-core/request/request";
import type { Session } from "../../agent-core/request/session";
import { entryOf, streamAhead } from "./entry";
import type { Entry, ToChat } from "./messages";
import { Turn } from "./turn";

const MOST_CARDS = 100;
const MOST_RESTORED = 30;
/** The journal is shared by all projects, and a start reads no further back than this many of its entries. */
const SEARCHED = 2000;
/** Past this, the oldest long outputs shrink to what their cards show. */
const KEPT_BYTES = 48 * 1024 * 1024;
/** However fast a board prints, the page hears of it this often. */
const OUTPUT_MS = 120;
/** Gathers the changes of one moment, so that a check which needs no board shows no state in between. */
const CHANGE_MS = 16;

/** The cards of the chat. They live here, so the page can be rebuilt at any time. */
export class Transcript {
  private turns: Turn[] = [];
  private lastId = 0;
  private readonly unsent = new Set<Turn>();
  private timer: { handle: NodeJS.Timeout; ms: number } | undefined;

  constructor(
    private readonly session: Session,
    private readonly post: (message: Extract<ToChat, { type: "entry" }>) => void,
  ) {
    const { journal, project } = session;
    for (const entry of journal
      .latest({ root: project.root, sinceCleared: true, within: SEARCHED }, MOST_RESTORED)
      .reverse())
      if (entry.status !== ALERT) this.add(entry.request).restore(entry);
  }

  get entries(): Entry[] {
    return this.turns.map((turn) => entryOf(turn, this.turns, this.session));
  }

  find(id: number): Turn | undefined {
    return this.turns.find((turn) => turn.id === id);
  }

  ask(request: Request, consent?: Consent): RequestMachine {
    return this.add("text" in request ? request.text.trim() : "").start(this.session, request, consent);
  }

  isLast(turn: Turn): boolean {
    return this.turns.at(-1) === turn;
  }

  /** Shows a program's request as an ordinary card, and gives what came of it. The signal withdraws the card. */
  async carryOut(request: RulesRequest, signal: AbortSignal, allowReads = false): Promise<Attempt> {
    signal.throwIfAborted();
    const upTo = allowReads ? "read" : undefined;
    const machine = this.add(request.text).start(this.session, request, { signal, upTo, fixed: true });
    await machine.ended;
    return attemptOf(machine);
  }

  /** Stops the stream that keeps the card waiting. It goes on in a card of its own once the console is free. */
  pauseStreamFor(turn: Turn): void {
    const stream = streamAhead(turn, this.turns, this.session);
    if (!stream) return;
    stream.paused = true;
    stream.cancel();
    this.refresh();
  }

  /** Stops whatever is under way, since no card would be left to stop it from. */
  clear(): void {
    for (const turn of this.turns.splice(0)) turn.cancel();
    this.session.journal.write("", { type: "cleared", root: this.session.project.root });
  }

  /** Shows again the cards whose progress depends on a board or on another card. */
  refresh(): void {
    for (const turn of this.turns) if (turn.open || turn.phase === "running") this.send(turn, CHANGE_MS);
  }

  add(request: string): Turn {
    for (const earlier of this.turns) earlier.overtake();
    const turn = new Turn(++this.lastId, request, {
      changed: (turn) => {
        this.send(turn, CHANGE_MS);
        this.refresh();
        this.shrink();
        const { state } = turn;
        // The steps that no longer held get a card of their own.
        if (state.kind === "interrupted" && state.cause === "changed" && !state.proposal!.by)
          this.ask({ kind: "resume", entry: state.proposal!.entry });
        this.resumePaused();
      },
      printed: (turn) => this.send(turn, OUTPUT_MS),
    });
    this.turns = [...this.turns, turn].filter(
      ({ id, phase }) => id > this.lastId - MOST_CARDS || phase === "running" || phase === "checking",
    );
    return turn;
  }

  /** A new card would take the keyboard from one that waits for an answer, so those come first. */
  private resumePaused(): void {
    const stream = this.turns.find(({ paused, phase }) => paused && phase !== "running");
    if (!stream) return;
    const { entry, steps } = stream.state.proposal!;
    const usesBoard = ({ state }: Turn): boolean =>
      state.proposal?.steps.some(({ board }) => steps.some((step) => step.board === board)) ?? true;
    if (this.turns.some((turn) => turn.open || (turn.phase === "running" && usesBoard(turn)))) return;
    stream.paused = false;
    this.send(stream, CHANGE_MS);
    // Pausing was the consent to start it again. A port that the person has freed since stays free.
    const isFreed = ({ board = "" }): boolean =>
      !this.session.project.boards.has(board) || this.session.board(board).isPausedByPerson;
    if (!steps.some(isFreed)) this.ask({ kind: "resume", entry }, { upTo: "read" });
  }

  private shrink(): void {
    let bytes = 0;
    for (const record of this.turns.flatMap((turn) => turn.output.records).reverse()) {
      bytes += record.keptBytes;
      if (bytes > KEPT_BYTES) record.shrink();
    }
  }

  private send(turn: Turn, ms: number): void {
    this.unsent.add(turn);
    if (this.timer && this.timer.ms <= ms) return;
    clearTimeout(this.timer?.handle);
    this.timer = { ms, handle: setTimeout(() => this.flush(), ms) };
  }

  private flush(): void {
    const ids = this.turns.map(({ id }) => id);
    for (const turn of this.turns.filter((turn) => this.unsent.has(turn))) {
      this.post({ type: "entry", entry: entryOf(turn, this.turns, this.session), ids });
    }
    this.unsent.clear();
    this.timer = undefined;
  }
}
