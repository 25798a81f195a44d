import { randomBytes } from "node:crypto";
import { BoardsayError, boardsayError, messageOf } from "../errors/error";
import type { Entry } from "../journal/entry";
import { newEntryId } from "../journal/journal";
import { stepEnding } from "../journal/markdown";
import { t } from "../locale";
import { wentWell } from "../model/outcome-text";
import type { RuleCall } from "../model/rule-call";
import { withoutSecrets } from "../project/secrets";
import type { Session } from "../request/session";
import { headAndTail, isAnswered, messagesOf, withinBudget, type Call, type Message } from "./message";
import type { Listener, Model } from "./model";
import { promptFor, toolsFor } from "./offer";
import { DEFAULT_OUTPUT_CHARACTERS } from "./schema";
import { assistantOf } from "./setup";
import { toolNamed, type ToolContext } from "./tool";
import { answerIn, writtenCalls } from "./written-calls";

const MOST_CALLS_A_ROUND = 8;
/** How far back in the journal a conversation and its steps are looked for. */
const SEARCHED = 5000;

export interface ConversationListener extends Listener, Pick<ToolContext, "carryOut" | "approveEdit"> {
  /** A question is about to go to the model. */
  onRound: () => void;
  onCall: (call: Call) => void;
}

export type Conclusion = { stopped: "answer"; text: string } | { stopped: "rounds" | "repeat"; error: BoardsayError };

function inputOf({ arguments: text }: Call): unknown {
  try {
    const input: unknown = JSON.parse(text.trim() || "{}");
    return typeof input === "string" ? JSON.parse(input) : input;
  } catch {
    throw new Error(t("The arguments are not valid JSON: {0}", text.slice(0, 200)));
  }
}

/** The same for two calls that differ only in spacing, in the order of fields, or in stating a default. */
function gistOf(call: Call, board: string | undefined): string {
  const sorted = (key: string, value: unknown): unknown => {
    if (value === null || (key === "board" && value === board)) return undefined;
    if (typeof value !== "object") return `${value as string}`;
    return Object.keys(value).length > 0 ? Object.fromEntries(Object.entries(value).sort()) : undefined;
  };
  try {
    return call.name + JSON.stringify(inputOf(call), sorted);
  } catch {
    return call.name + call.arguments;
  }
}

/** One question to the assistant. Every turn is in the journal before the next begins, so it can be taken up again. */
export class Conversation {
  private constructor(
    private readonly session: Session,
    readonly id: string,
    readonly question: string,
    private readonly messages: Message[],
  ) {}

  static begin(session: Session, asked: string): Conversation {
    const question = session.withoutPasswords(asked);
    const conversation = new Conversation(session, newEntryId(), question, []);
    const told = { request: question, root: session.project.root, status: "asked", by: "assistant" };
    session.journal.write(conversation.id, { type: "request", first: true, ...told, steps: [], candidates: [] });
    conversation.add({ role: "user", text: question, board: session.currentBoard() });
    return conversation;
  }

  /** With no id, the latest that has no answer. */
  static recall(session: Session, id?: string): Conversation {
    for (const entry of session.journal.entries({ root: session.project.root, within: SEARCHED })) {
      const messages = messagesOf(entry);
      if (messages && (id === undefined ? !isAnswered(messages) : entry.id === id))
        return new Conversation(session, entry.id, entry.request, messages);
    }
    throw boardsayError("assistant.nothing-left");
  }

  /** Absent where the model gave no count. */
  get tokens(): number | undefined {
    return this.replies.reduce((sum, { tokens = 0 }) => sum + tokens, 0) || undefined;
  }

  /** The steps that went well, in order. */
  get stepsThatWorked(): RuleCall[] {
    return this.entries()
      .reverse()
      .flatMap(({ steps }) => steps)
      .filter(({ outcome, reboots }) => outcome && wentWell(outcome, reboots === true))
      .map(({ rule, args, board }) => ({ rule, args, board }));
  }

  /** Reasons and acts until there is an answer. Rejects where the model fails, or with the signal. */
  async run(model: Model, listener: ConversationListener, signal: AbortSignal): Promise<Conclusion> {
    const { session, messages } = this;
    const { maxRounds = 10, contextCharacters = 24_000 } = assistantOf(session.project);
    for (let round = 0; !isAnswered(messages); round++) {
      if (!(await this.answerCalls(listener, signal)))
        return { stopped: "repeat", error: boardsayError("assistant.repeat") };
      if (round === maxRounds)
        return {
          stopped: "rounds",
          error: boardsayError("assistant.rounds", maxRounds),
        };
      listener.onRound();
      const tools = toolsFor(session.project);
      const [question, ...turns] = withinBudget(messages, contextCharacters);
      const sent = [
        promptFor(session, this.board, this.question),
        { ...question!, text: this.safe(question!.text) },
        ...turns,
      ];
      const reply = await model.reply(sent, tools, signal, {
        ...listener,
        onText: (text) => listener.onText(answerIn(text)),
      });
      const said = answerIn(reply.text);
      const written =
        reply.calls.length > 0
          ? []
          : writtenCalls(
              said,
              tools.map(({ name }) => name),
            );
      // Servers repeat ids, or give none. Mistral's models take only nine letters and digits.
      const calls = [...reply.calls, ...written]
        .slice(0, MOST_CALLS_A_ROUND)
        .map((call) => ({ ...call, id: call.id ?? "" }));
      const used = new Set(this.replies.flatMap((one) => one.calls.map(({ id }) => id)));
      for (const call of calls)
        used.add((call.id = call.id && !used.has(call.id) ? call.id : randomBytes(5).toString("hex").slice(1)));
      if (calls.length === 0 && said === "") throw boardsayError("assistant.empty-reply");
      const text =
        written.length > 0 ? "" : reply.cut && calls.length === 0 ? `${said} ${t("[cut at the token limit]")}` : said;
      listener.onText(text);
      this.add({ role: "assistant", text, calls, tokens: reply.tokens, reasoning: calls[0] && reply.reasoning });
    }
    return { stopped: "answer", text: messages.at(-1)!.text };
  }

  private get board(): string | undefined {
    const [question] = this.messages;
    return question?.role === "user" ? question.board : undefined;
  }

  private get replies(): Extract<Message, { role: "assistant" }>[] {
    return this.messages.filter((message) => message.role === "assistant");
  }

  private safe(text: string): string {
    return withoutSecrets(text, this.session.project, this.session.environment.env);
  }

  private add(message: Message): void {
    this.messages.push(message);
    this.session.journal.write(this.id, { type: "message", message });
  }

  /** The entries of this conversation's steps, newest first. */
  private entries(): Entry[] {
    const found: Entry[] = [];
    for (const entry of this.session.journal.entries({ root: this.session.project.root, within: SEARCHED })) {
      if (entry.id === this.id) break;
      if (entry.call?.startsWith(`${this.id} `)) found.push(entry);
    }
    return found;
  }

  /** Looking again after a change is no loop. Making the same change again is. */
  private repeats(call: Call): boolean {
    const calls = this.replies.flatMap((reply) => reply.calls);
    const earlier = calls.slice(0, calls.indexOf(call));
    const last = earlier.findLastIndex((one) => gistOf(one, this.board) === gistOf(call, this.board));
    if (last < 0) return false;
    const changed = this.entries().filter(({ steps }) => steps.some(({ risk, started }) => started && risk !== "read"));
    const changes = ({ id, name }: Call): boolean =>
      name === "propose_edit" || changed.some((entry) => entry.call === `${this.id} ${id}`);
    return changes(earlier[last]!) || !earlier.slice(last).some(changes);
  }

  /** Gives false at a repeated call. */
  private async answerCalls(listener: ConversationListener, signal: AbortSignal): Promise<boolean> {
    const answered = new Set(this.messages.map((message) => message.role === "tool" && message.call));
    for (const call of (this.replies.at(-1)?.calls ?? []).filter(({ id }) => !answered.has(id))) {
      signal.throwIfAborted();
      const repeated = this.repeats(call);
      const text = repeated
        ? "Not run: this call was made before. Use its result."
        : (this.fromJournal(call) ?? (await this.perform(call, listener, signal)));
      // A call that was stopped has no result of its own. If its step began, the journal has that.
      signal.throwIfAborted();
      this.add({ role: "tool", call: call.id, text: this.safe(text) });
      if (repeated) return false;
    }
    return true;
  }

  /** What came of a step that began before a stop or a restart. It does not run again. */
  private fromJournal({ id }: Call): string | undefined {
    const entry = this.entries().find(
      ({ call, steps }) => call === `${this.id} ${id}` && steps.some(({ started }) => started),
    );
    const { outputCharacters = DEFAULT_OUTPUT_CHARACTERS } = assistantOf(this.session.project);
    const told = entry?.steps.map((step) => [
      `${step.rule}: ${stepEnding(step)}`,
      step.outcome?.summary,
      step.outcome?.stdout,
      step.outcome?.stderr,
    ]);
    return told && headAndTail(this.safe(told.flat().filter(Boolean).join("\n")), outputCharacters);
  }

  private async perform(call: Call, listener: ConversationListener, signal: AbortSignal): Promise<string> {
    const { session } = this;
    const { outputCharacters: most = DEFAULT_OUTPUT_CHARACTERS } = assistantOf(session.project);
    try {
      const tool = toolNamed(toolsFor(session.project), call.name);
      listener.onCall(call);
      const carryOut: ToolContext["carryOut"] = (request) =>
        listener.carryOut({ ...request, by: "assistant", call: `${this.id} ${call.id}` });
      const result = await tool.call(inputOf(call), {
        board: this.board,
        session,
        signal,
        most,
        carryOut,
        approveEdit: listener.approveEdit,
      });
      if (typeof result === "string") return headAndTail(this.safe(result), most);
      // The model cannot write a command, so it has no use for one.
      return JSON.stringify(result, (key, value: unknown) =>
        key === "command" || key === "candidates" ? undefined : value,
      );
    } catch (error) {
      return `Error: ${headAndTail(messageOf(error), most)}`;
    }
  }
}
