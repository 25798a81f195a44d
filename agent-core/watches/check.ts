import { BoardsayError, boardsayError, isAbort } from "../errors/error";
import { t } from "../locale";
import { entryFor } from "../project/choose-board";
import { refusalOf } from "../request/proposal";
import type { StepResult } from "../request/run";
import type { Session } from "../request/session";
import { oneLine } from "../results/one-line";
import { bootProbe } from "../safety/value-probes";
import { judge, readingsOf } from "./condition";
import type { Finding, WatchState } from "./state";
import { watchesOf, type Watch } from "./watch";

/** A restart or a flash that was confirmed this long before a check may only now have come to pass. */
const RESTART_MS = 10 * 60_000;

export interface Check extends Finding {
  result?: StepResult;
  readings?: Map<string, number>;
}

/** Runs a watch's check or repair on its grant. Rejects only where the command did not start. */
export async function runGranted(
  session: Session,
  watch: Watch,
  part: "check" | "repair" | "diagnosis",
  signal?: AbortSignal,
): Promise<StepResult> {
  const text = part !== "repair" ? watch.settings.id : t("Repair for the watch {0}", watch.settings.id);
  const { project } = session;
  const changed = new DOMException(t("The settings changed during the check."), "AbortError");
  // The grant was for the settings as they were when the watch was read.
  if (!watchesOf(project).some(({ key, terms }) => key === watch.key && terms === watch.terms)) throw changed;
  const machine = session.open(
    { kind: "rules", text, calls: [watch[part]!], by: "watch" },
    { signal, grant: project, fixed: true, unattended: () => changed },
  );
  const state = await machine.atRest;
  if (machine.results[0]) return machine.results[0];
  if (state.kind === "failed") throw state.error;
  const refusal = session.project === project && refusalOf(state.proposal?.steps[0]);
  throw refusal ? boardsayError("request.refused", refusal.message) : changed;
}

function wasAskedToRestart({ journal, project }: Session, board: string, since: number): boolean {
  const mainOf = (name = ""): string => project.boards.get(name)?.consoleOf ?? name;
  for (const { at, steps } of journal.entries({ root: project.root, within: 2000 })) {
    if (at < since) break;
    const restarts = steps.filter(({ reboots, kind, risk }) => reboots ?? (kind === "task" && risk === "destructive"));
    if (restarts.some((step) => step.started && mainOf(step.board) === mainOf(board))) return true;
  }
  return false;
}

async function rebootedUnasked(
  session: Session,
  watch: Watch,
  state: WatchState,
  signal: AbortSignal,
): Promise<boolean> {
  if (!watch.settings.when?.rebooted || session.currentShell(watch.board) !== "posix") return false;
  const answer = await session.connections.ask(entryFor(session.project, watch.board), bootProbe(), signal);
  const [before, id] = [state.boot, answer.trim()];
  const first = before?.id === id ? before.firstSeenAt : Date.now();
  state.boot = { id, firstSeenAt: first, seenAt: Date.now() };
  if (!before || before.id === id) return false;
  // What was asked before the last boot was first seen accounts for that boot, and not for this one.
  return !wasAskedToRestart(session, watch.board, Math.max(before.firstSeenAt, before.seenAt - RESTART_MS));
}

/** One check. It gives a text in place of a finding where it had to give way, which says nothing of the board. */
export async function checkOnce(
  session: Session,
  watch: Watch,
  state: WatchState,
  signal: AbortSignal,
): Promise<Check | string> {
  const { when = {} } = watch.settings;
  const gaveWay = t("It gave way to a person.");
  try {
    const result = await runGranted(session, watch, "check", signal);
    if (result.outcome.kind === "cancelled") return gaveWay;
    const found = judge(result, when);
    if (found.cause === "unreachable" || found.cause === "rebooted") {
      if (found.cause === "rebooted") state.boot = undefined;
      return found;
    }
    const readings = result.outcome.output.exact ? readingsOf(result, when) : undefined;
    const rebooted = await rebootedUnasked(session, watch, state, signal);
    const finding: Finding = rebooted ? { cause: "rebooted", detail: t("The board has restarted unasked.") } : found;
    return { ...finding, result, readings };
  } catch (error) {
    if (isAbort(error)) return signal.aborted ? gaveWay : error.message;
    if (!(error instanceof BoardsayError)) throw error;
    if (error.code === "port-busy") return error.message;
    return { cause: error.code === "connect" ? "unreachable" : "unchecked", detail: oneLine(error.message) };
  }
}
