import { BoardsayError } from "../errors/error";
import { t } from "../locale";
import { onFallback } from "../request/choose-board";
import { comparisonsOf } from "../request/comparisons";
import type { Proposal, Wish } from "../request/proposal";
import type { StepFailure, StepResult } from "../request/run";
import type { Session } from "../request/session";
import { askToRun, nobodyToConfirm, unconfirmed } from "./approval";
import { cardText, comparisonText, helpText } from "./card";
import { clarify } from "./clarify";
import { errorJson, failureJson, planJson, resultJson } from "../request/contract";
import { editCopy } from "./edit";
import { CANCELLED, exitStatusOfRun, FAILED } from "./exit-status";
import { liveOutput } from "./live-output";
import { warnOfProblems } from "./open-session";
import { colours, plain, printError, printJson, say } from "./print";
import type { RequestFlags } from "./requests";
import { askYes, hasTerminal } from "./terminal";

/** How far a request has come. It is reported whatever stops it. */
interface Progress {
  proposal?: Proposal;
  results: StepResult[];
  failures: StepFailure[];
}

/** Takes one request all the way, reports it, and gives the exit status. */
export async function answer(session: Session, wish: Wish, flags: RequestFlags, signal: AbortSignal): Promise<number> {
  const progress: Progress = { results: [], failures: [] };
  let status: number;
  let failure: unknown;
  try {
    warnOfProblems(session.project);
    status = await carryOut(session, wish, flags, progress, signal);
  } catch (error) {
    const stopped = signal.aborted || (error instanceof Error && error.name === "AbortError");
    failure = stopped ? new BoardsayError("unconfirmed", t("Stopped before the command was sent.")) : error;
    status = stopped ? CANCELLED : FAILED;
  }
  if (flags.json) {
    const { proposal, results, failures } = progress;
    printJson({
      ...(proposal && {
        ...planJson(proposal),
        results: results.toSorted((a, b) => a.step - b.step).map(resultJson),
        entry: proposal.entry,
      }),
      ...(failures.length > 0 && { failures: failures.map(failureJson) }),
      ...(failure !== undefined && errorJson(failure)),
    });
  } else if (failure !== undefined) printError(failure, false);
  if (session.journal.fault)
    say(colours.yellow(t("The journal cannot be written: {0}", session.journal.fault.message)));
  const fallback = failure instanceof BoardsayError ? failure.fallback : undefined;
  if (
    fallback &&
    hasTerminal(flags) &&
    !flags.json &&
    progress.results.length === 0 &&
    (await askYes(t("Try on {0}?", fallback), true))
  ) {
    const steps = progress.proposal && onFallback(progress.proposal.steps, session.project, fallback);
    return answer(session, { ...wish, steps }, flags, signal);
  }
  return status;
}

async function carryOut(
  session: Session,
  wish: Wish,
  flags: RequestFlags,
  progress: Progress,
  signal: AbortSignal,
): Promise<number> {
  const canAsk = hasTerminal(flags);
  const show = (proposal: Proposal): void => {
    if (flags.json && !canAsk) return;
    say(proposal.because === "help" ? helpText(session.help(wish.request), colours) : cardText(proposal, colours));
  };
  const planned = (progress.proposal = session.plan(wish));
  // What nobody can confirm is not worth a connection.
  const hopeless = planned.status === "ready" && !canAsk && unconfirmed(planned, flags).length > 0;
  let proposal = await session.prepare({ ...wish, offline: hopeless }, signal);
  for (;;) {
    progress.proposal = proposal;
    show(proposal);
    if (proposal.status !== "ready") {
      const clearer = canAsk ? await clarify(session, proposal, wish) : undefined;
      if (!clearer) return FAILED;
      proposal = await session.prepare(
        (wish = { ...clearer, entry: proposal.entry, picked: proposal.status === "ambiguous" || undefined }),
        signal,
      );
      continue;
    }
    const toConfirm = unconfirmed(proposal, flags);
    if (toConfirm.length > 0 && !(canAsk && (await askToRun(toConfirm)))) {
      session.dismiss(proposal.id);
      if (!canAsk) throw nobodyToConfirm(toConfirm);
      throw new DOMException(t("Stopped"), "AbortError");
    }
    const live = flags.json ? {} : liveOutput(proposal);
    const run = await session.run(proposal.id, {
      ...live,
      signal,
      approval: toConfirm.length > 0 ? "person" : proposal.steps.every(({ auto }) => auto) ? "policy" : "flag",
      onResult(result) {
        progress.results.push(result);
        live.onResult?.(result);
      },
    });
    const { again, failures } = run;
    progress.failures.push(...failures);
    if (!flags.json)
      for (const comparison of comparisonsOf(proposal, run).values()) console.log(comparisonText(comparison));
    if (run.watch) {
      say(t('The watch "{0}" is made. It runs while the editor is open, or with: boardsay watch', plain(run.watch)));
      return 0;
    }
    if (!again) {
      const status = exitStatusOfRun(proposal, run);
      if (status !== 0 && !flags.json && proposal.steps.length > 1)
        say(t("To go on from the unfinished step, run: boardsay resume"));
      const opened = run.results.find((result) => result.opened)?.opened;
      const save = opened && (await editCopy(opened, canAsk && !flags.json));
      return save ? carryOut(session, save, flags, progress, signal) : status;
    }
    say(t("The settings or the board have changed, so here is the plan again."));
    proposal = again;
  }
}
