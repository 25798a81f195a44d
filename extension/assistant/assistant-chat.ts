import * as vscode from "vscode";
import { Conversation, type ConversationListener } from "../../agent-core/assistant/conversation";
import { assistantOf, disclose } from "../../agent-core/assistant/setup";
import type { Edit } from "../../agent-core/assistant/tool";
import { usageText } from "../../agent-core/assistant/usage";
import { messageOf } from "../../agent-core/errors/error";
import { t } from "../../agent-core/locale";
import type { AssistantTurn } from "../chat/messages";
import type { Transcript } from "../chat/transcript";
import type { Turn } from "../chat/turn";
import type { Host } from "../host";
import { modelOf } from "./set-up";

const SHOWN_CHARACTERS = 20_000;

export interface Question {
  request: string;
  /** The conversation to go on with. */
  resume?: string;
  allowReads?: boolean;
}

/** A conversation in the chat. The model's words are cards, between the ordinary cards of the steps that it asks for. */
class AssistantChat implements ConversationListener {
  private readonly stop = new AbortController();
  private turn: Turn;
  private waitingSince: number | undefined;
  private delay: string | undefined;
  private decide: ((approved: boolean) => void) | undefined;

  constructor(
    private readonly host: Host,
    private readonly transcript: Transcript,
    private readonly question: Question,
    private readonly conversation: Conversation,
  ) {
    this.turn = this.open(false);
  }

  async run(run: (signal: AbortSignal) => ReturnType<Conversation["run"]>): Promise<void> {
    const began = performance.now();
    const timer = setInterval(() => this.waitingSince && this.show({}), 1000);
    const { conversation } = this;
    const fault = await run(this.stop.signal).then(
      (ended) => (ended.stopped === "answer" ? undefined : ended.error.message),
      (error: unknown) => (this.stop.signal.aborted ? t("Stopped") : messageOf(error)),
    );
    clearInterval(timer);
    const usage = usageText(conversation.tokens, performance.now() - began);
    const canSave = fault === undefined && conversation.stepsThatWorked.length > 0;
    this.show({ usage, fault, canSave, unfinished: fault !== undefined, edit: undefined }, false);
  }

  onRound = (): void => {
    [this.waitingSince, this.delay] = [Date.now(), undefined];
    if (!this.transcript.isLast(this.turn) || this.turn.reply!.text !== "") {
      this.show({}, false);
      this.turn = this.open(true);
    }
    this.show({});
  };

  onText = (text: string): void => this.show({ text: text.slice(0, SHOWN_CHARACTERS) });

  onDelay = (why: string): void => void (this.delay = why);

  onCall: ConversationListener["onCall"] = ({ name, arguments: given }) => {
    this.waitingSince = undefined;
    const { calls } = this.turn.reply!;
    this.show(name === "run_rule" ? {} : { calls: [...calls, `${name} ${given.slice(0, 120)}`] });
  };

  carryOut: ConversationListener["carryOut"] = (request) =>
    this.transcript.carryOut(request, this.stop.signal, this.question.allowReads);

  approveEdit = async ({ name, before, after }: Edit): Promise<boolean> => {
    const decided = new Promise<boolean>((resolve) => (this.decide = resolve));
    await this.host.openText(name, after, before);
    this.show({ edit: name });
    const approved = !this.stop.signal.aborted && (await decided);
    this.show({ edit: undefined });
    return approved;
  };

  private open(continued: boolean): Turn {
    const turn = this.transcript.add(this.question.request);
    turn.reply = { conversation: this.conversation.id, continued, text: "", calls: [], working: false };
    turn.assistant = {
      stop: () => (this.stop.abort(), this.decide?.(false)),
      decide: (approved) => this.decide?.(approved),
    };
    return turn;
  }

  private show(change: Partial<AssistantTurn>, working = true): void {
    const seconds = this.waitingSince && Math.round((Date.now() - this.waitingSince) / 1000);
    const waiting = seconds === undefined ? t("Working…") : (this.delay ?? t("Waiting for the model, {0} s…", seconds));
    this.turn.say({ ...change, waiting }, working);
  }
}

export async function askAssistant(host: Host, transcript: Transcript, question: Question): Promise<void> {
  const { session } = host;
  const model = await modelOf(assistantOf(session.project));
  await disclose(session.project, model, async (detail) => {
    const send = t("Send");
    if (await vscode.window.showInformationMessage(t("Ask the assistant?"), { modal: true, detail }, send)) return true;
    throw new vscode.CancellationError();
  });
  const { resume, request } = question;
  const conversation = resume ? Conversation.recall(session, resume) : Conversation.begin(session, request);
  const chat = new AssistantChat(host, transcript, question, conversation);
  await chat.run((signal) => conversation.run(model, chat, signal));
}
