import { isAnswered, messagesOf } from "../../agent-core/assistant/message";
import type { Entry as JournalEntry } from "../../agent-core/journal/entry";
import type { MachineOptions, RequestMachine } from "../../agent-core/request/machine";
import { stateIn } from "../../agent-core/request/record";
import type { Answer, Request } from "../../agent-core/request/request";
import type { Session } from "../../agent-core/request/session";
import { hasEnded, type State } from "../../agent-core/request/state";
import { CardOutput } from "./card-output";
import type { AssistantTurn, Entry } from "./messages";

export interface TurnListener {
  changed(turn: Turn): void;
  printed(turn: Turn): void;
}

/** One card: the state of its request as the machine last gave it, and what only the view needs. */
export class Turn {
  state: State = { kind: "checking" };
  readonly output = new CardOutput(() => this.listener.printed(this));
  /** What was asked, for a card that failed before it had an entry in the journal. */
  asked: Request | undefined;
  /** The edits that the proposal takes into account. */
  edited: Entry["edited"];
  reply: (AssistantTurn & { working: boolean }) | undefined;
  /** Its stream was stopped for another card, and is to be started again. */
  paused = false;
  /** The assistant, while this card is its own. */
  assistant: { stop(): void; decide(approved: boolean): void } | undefined;
  /** Let go at the end, since it holds all the output. */
  private machine: RequestMachine | undefined;
  private editing: Entry["edited"];
  private overtaken = false;

  constructor(
    readonly id: number,
    private readonly heading: string,
    private readonly listener: TurnListener,
  ) {}

  get request(): string {
    const { proposal } = this.state;
    return (proposal?.heading ?? proposal?.request)?.trim() ?? this.heading;
  }

  get phase(): Entry["phase"] {
    if (this.reply) return this.reply.working ? "running" : "done";
    const { kind } = this.state;
    if (kind === "asking" || kind === "awaiting") return "waiting";
    if (kind === "interrupted") return this.output.records.length > 0 ? "done" : "cancelled";
    return kind;
  }

  get open(): boolean {
    return this.phase === "checking" || this.phase === "waiting";
  }

  start(session: Session, request: Request, options: MachineOptions = {}): RequestMachine {
    this.asked = request;
    const follower = this.output.follow(
      () => this.machine!,
      () => this.cancel(),
    );
    return (this.machine = session.open(request, { ...options, ...follower, onState: (state) => this.enter(state) }));
  }

  answer(answer: Answer): void {
    if (answer.kind === "edit") this.editing = [...answer.values];
    void this.machine?.answer(answer);
  }

  /** Shows an entry of the journal. It can be asked again, or gone on with, and never confirmed. */
  restore(entry: JournalEntry): void {
    const messages = messagesOf(entry);
    if (messages) {
      const unfinished = !isAnswered(messages);
      const text = unfinished ? "" : messages.at(-1)!.text;
      this.reply = { conversation: entry.id, continued: false, text, calls: [], unfinished, working: false };
      return;
    }
    this.state = stateIn(entry);
    this.output.restore(entry, this.state.proposal!);
    if (entry.resumes !== undefined) this.asked = { kind: "resume", entry: entry.resumes };
  }

  say(change: Partial<AssistantTurn>, working: boolean): void {
    const before = this.phase;
    this.reply = { ...this.reply!, ...change, working };
    this.listener[this.phase === before ? "printed" : "changed"](this);
  }

  /** Stops a run, or drops what has not run. */
  cancel(): void {
    this.assistant?.stop();
    this.answer({ kind: "stop" });
  }

  /** A later card has the keyboard now. This one may still run by policy, but it may not wait for Enter. */
  overtake(): void {
    this.overtaken = true;
    if (this.phase === "waiting") this.cancel();
  }

  private enter(state: State): void {
    this.state = state;
    if (state.kind !== "checking") this.edited = this.editing;
    if (hasEnded(state)) {
      this.machine = undefined;
      this.output.dropUnstarted();
    }
    this.listener.changed(this);
    if (this.overtaken) this.overtake();
  }
}
