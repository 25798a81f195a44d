import { createTwoFilesPatch } from "diff";
import { Conversation, type ConversationListener } from "../assistant/conversation";
import { endpointModel } from "../assistant/endpoint";
import type { Model } from "../assistant/model";
import { assistantOf, disclose, testConnection } from "../assistant/setup";
import { needsAssistant, usageText } from "../assistant/usage";
import { saveRoutine } from "../authoring/routine";
import { boardsayError } from "../errors/error";
import { t } from "../locale";
import { outcomeText } from "../model/outcome-text";
import { attemptOf, confirmWith, type Attempt } from "../request/attempt";
import { entryFor } from "../project/choose-board";
import { errorJson, resultJson } from "../request/contract";
import type { RequestMachine } from "../request/machine";
import type { Request } from "../request/request";
import type { StepResult } from "../request/run";
import type { Session } from "../request/session";
import { answer } from "./answer";
import { confirmAtTerminal, consentOf } from "./approval";
import { cardPrinter } from "./card";
import { CANCELLED, FAILED } from "./exit-status";
import { untilInterrupted } from "./interruption";
import { openSession, warnOfProblems } from "./open-session";
import { colours, plain, printError, printJson, say } from "./print";
import type { RequestFlags } from "./requests";
import { askYes, hasTerminal, personAtTerminal } from "./terminal";

const SIGN_OF_LIFE_MS = 10_000;

export interface AskFlags extends RequestFlags {
  resume?: string | true;
  save?: boolean;
  test?: boolean;
}

function modelOf({ project, environment }: Session): Promise<Model> {
  return endpointModel(assistantOf(project), environment.env);
}

async function carryOut(session: Session, request: Request, flags: AskFlags, signal: AbortSignal): Promise<Attempt> {
  const machine: RequestMachine = session.open(request, {
    ...{ ...consentOf(flags), signal, fixed: true, onState: cardPrinter() },
    onResult: ({ step, outcome }) =>
      say(colours.dim(`  ${plain(outcomeText(outcome, machine.state.proposal!.steps[step]!.reboots))}`)),
  });
  await confirmWith(machine, confirmAtTerminal);
  if (machine.results.length === 0) say(t("Not run."));
  return attemptOf(machine);
}

/** Shows the model's words on stderr as they come, where a person is there to see them. */
function listenerOf(
  session: Session,
  flags: AskFlags,
  results: StepResult[],
  signal: AbortSignal,
): ConversationListener & { rest(): void } {
  let shown = "";
  let timer: NodeJS.Timeout | undefined;
  const rest = (): void => {
    clearInterval(timer);
    if (shown !== "") say((shown = ""));
  };
  return {
    rest,
    onRound() {
      rest();
      const began = Date.now();
      const waited = (): number => Math.round((Date.now() - began) / 1000);
      timer = setInterval(
        () => shown === "" && say(colours.dim(t("Waiting for the model, {0} s…", waited()))),
        SIGN_OF_LIFE_MS,
      );
    },
    onText(text) {
      if (!process.stderr.isTTY) return;
      if (!text.startsWith(shown)) say((shown = ""));
      process.stderr.write(plain(text.slice(shown.length)));
      shown = text;
    },
    onDelay: (why) => say(colours.dim(why)),
    onCall({ name, arguments: given }) {
      rest();
      if (name !== "run_rule") say(colours.dim(plain(`${name} ${given.slice(0, 200)}`)));
    },
    async carryOut(request) {
      const attempt = await carryOut(session, request, flags, signal);
      results.push(...attempt.results);
      return attempt;
    },
    async approveEdit({ name, before, after }) {
      say(plain(createTwoFilesPatch(name, name, before, after)));
      return hasTerminal(flags) && askYes(t("Apply this edit?"), false);
    },
  };
}

async function converse(session: Session, question: string, flags: AskFlags, signal: AbortSignal): Promise<number> {
  const model = await modelOf(session);
  await disclose(
    session.project,
    model,
    async (notice) => (say(notice), !hasTerminal(flags) || askYes(t("Go on?"), false)),
  );
  const conversation = flags.resume
    ? Conversation.recall(session, flags.resume === true ? undefined : flags.resume)
    : Conversation.begin(session, question);
  const [results, began] = [[] as StepResult[], performance.now()];
  const listener = listenerOf(session, flags, results, signal);
  const ended = await conversation.run(model, listener, signal).catch((error: unknown) => ({
    stopped: signal.aborted ? "cancelled" : "error",
    error: signal.aborted ? boardsayError("assistant.stopped") : error,
  }));
  listener.rest();
  const { tokens, id } = conversation;
  const durationMs = Math.round(performance.now() - began);
  const [text, failure] = "text" in ended ? [ended.text] : [null, ended.error];
  if (flags.json) {
    const facts = { results: results.map(resultJson), tokens: tokens ?? null, durationMs, entry: id };
    printJson({ answer: text, stopped: ended.stopped, ...facts, ...(text === null && errorJson(failure)) });
  } else {
    if (text === null) printError(failure, false);
    else if (!(process.stdout.isTTY && process.stderr.isTTY)) console.log(plain(text));
    say(colours.dim(text === null ? t("To go on, run: boardsay ask --resume") : usageText(tokens, durationMs)));
  }
  if (text === null) return signal.aborted ? CANCELLED : FAILED;
  const steps = flags.save ? conversation.stepsThatWorked : [];
  if (steps.length > 0) say(t("Saved in {0}", await saveRoutine(() => session.project, conversation.question, steps)));
  else if (flags.save) say(t("No step ran, so there is nothing to save."));
  return 0;
}

async function test(session: Session, { json }: AskFlags): Promise<number> {
  const found = await testConnection(await modelOf(session), assistantOf(session.project).model);
  if (json) printJson(found);
  else console.log(plain(found.message));
  return found.ok ? 0 : 1;
}

export function ask(words: string[], flags: AskFlags): Promise<number> {
  const session = openSession(personAtTerminal(flags));
  const request = words.join(" ").trim();
  return untilInterrupted(async (signal) => {
    try {
      warnOfProblems(session.project);
      if (flags.test) return await test(session, flags);
      if ((request === "") === !flags.resume) throw boardsayError("assistant.no-question");
      if (flags.board !== undefined) session.selectedBoard = entryFor(session.project, flags.board).target.name;
      if (flags.resume || needsAssistant(session.plan(request))) return await converse(session, request, flags, signal);
      return await answer(session, { kind: "text", text: request }, flags, signal);
    } finally {
      await session.close();
    }
  });
}
