import { BoardsayError, boardsayError } from "../errors/error";
import { t } from "../locale";
import { confirmWith } from "../request/attempt";
import { comparisonsOf } from "../request/comparisons";
import { errorJson, failureJson, planJson, resultsJson } from "../request/contract";
import type { RequestMachine } from "../request/machine";
import { reasonOf } from "../request/proposal";
import type { Request } from "../request/request";
import type { Session } from "../request/session";
import type { State } from "../request/state";
import { confirmAtTerminal, consentOf } from "./approval";
import { cardPrinter, comparisonText, helpText } from "./card";
import { editCopy } from "./edit";
import { CANCELLED, exitStatusOfRun, FAILED } from "./exit-status";
import { sayNextSteps } from "./findings";
import { liveOutput } from "./live-output";
import { warnOfProblems } from "./open-session";
import { colours, plain, printError, printJson, say } from "./print";
import { answerTo } from "./questions";
import type { RequestFlags } from "./requests";
import { askYes, hasTerminal } from "./terminal";

interface Ending {
  status: number;
  error?: unknown;
}

/** Takes one request all the way, reports it, and gives the exit status. */
export async function answer(
  session: Session,
  request: Request,
  flags: RequestFlags,
  signal: AbortSignal,
  /** In a chat: gets the requests that can now be made by their numbers. */
  onNextSteps?: (requests: Request[]) => void,
): Promise<number> {
  warnOfProblems(session.project);
  const machines: RequestMachine[] = [];
  let ending: Ending = { status: FAILED };
  try {
    for (let next: Request | undefined = request; next;) {
      const machine = await converse(session, next, flags, signal, (opened) => machines.push(opened));
      ending = endingOf(machine, flags);
      next = await sequelOf(machine, flags);
    }
  } catch (error) {
    ending = { status: FAILED, error };
  }
  const { status, error } = ending;
  const { proposal } = machines.at(-1)!.state;
  const [results, failures] = [machines.flatMap((one) => one.results), machines.flatMap((one) => one.failures)];
  if (flags.json) {
    printJson({
      ...(proposal && { ...planJson(proposal), ...resultsJson(results), entry: proposal.entry }),
      ...(failures.length > 0 && { failures: failures.map(failureJson) }),
      ...(error !== undefined && errorJson(error)),
    });
  } else if (error !== undefined) printError(error, false);
  const next = flags.json ? [] : sayNextSteps(proposal, results, onNextSteps !== undefined);
  onNextSteps?.(next);
  if (session.journal.fault)
    say(colours.yellow(t("The journal cannot be written: {0}", session.journal.fault.message)));
  const fallback = error instanceof BoardsayError && hasTerminal(flags) && !flags.json && error.fallback;
  if (fallback && proposal && (await askYes(t("Try on {0}?", fallback), true)))
    return answer(session, { kind: "resume", entry: proposal.entry, fallback }, flags, signal, onNextSteps);
  return status;
}

/** Shows one machine's states and passes on the answers, until it has ended or nobody can answer. */
async function converse(
  session: Session,
  request: Request,
  flags: RequestFlags,
  signal: AbortSignal,
  onOpen: (machine: RequestMachine) => void,
): Promise<RequestMachine> {
  const printCard = cardPrinter();
  const onState = (state: State): void => {
    if (flags.json && !hasTerminal(flags)) return;
    const isHelp = state.kind === "done" && reasonOf(state.proposal)?.kind === "help";
    if (isHelp) say(helpText(session.help(state.proposal.request), colours));
    else printCard(state);
  };
  const live = flags.json ? {} : liveOutput(() => machine.state.proposal!.steps);
  const machine: RequestMachine = session.open(request, { ...consentOf(flags), ...live, signal, onState });
  onOpen(machine);
  for (;;) {
    const state = await confirmWith(machine, confirmAtTerminal);
    const amendment = state.kind === "asking" && (await answerTo(state.proposal, flags));
    if (!amendment) return machine;
    await machine.answer(amendment);
  }
}

function endingOf(machine: RequestMachine, { json }: RequestFlags): Ending {
  const { state, results } = machine;
  if (state.kind === "failed") return { status: FAILED, error: state.error };
  if (state.kind === "done" && state.watch) {
    say(t('The watch "{0}" is made. It runs while the editor is open, or with: boardsay watch', plain(state.watch)));
    return { status: 0 };
  }
  const { proposal } = state;
  const cause = state.kind === "interrupted" && state.cause;
  if (proposal && !json) for (const one of comparisonsOf(proposal, machine).values()) console.log(comparisonText(one));
  const status = proposal?.status === "ready" ? exitStatusOfRun(proposal, machine) : FAILED;
  if (cause && cause !== "changed" && !json && results.length > 0 && proposal!.steps.length > 1)
    say(t("To go on from the unfinished step, run: boardsay resume"));
  const wasCutShort = results.some(({ outcome, look }) => outcome.kind === "cancelled" || look?.state === "unknown");
  if (cause === "stopped" && status === FAILED)
    return { status: CANCELLED, error: wasCutShort ? undefined : boardsayError("request.stopped") };
  // A question that nobody answered still holds the machine open.
  void machine.answer({ kind: "stop" });
  return { status };
}

/** The request that follows from this one with no more typing: the steps that changed, or the saving of an edit. */
async function sequelOf({ state, results }: RequestMachine, flags: RequestFlags): Promise<Request | undefined> {
  if (state.kind === "interrupted" && state.cause === "changed") {
    say(t("The settings or the board have changed, so here is the plan again."));
    return { kind: "resume", entry: state.proposal!.entry };
  }
  const file = results.find(({ opened }) => opened)?.opened;
  return file && (await editCopy(file, hasTerminal(flags) && !flags.json)) ? { kind: "save", file } : undefined;
}
