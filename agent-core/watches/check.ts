import { BoardsayError } from "../errors/error";
import { t } from "../locale";
import { bootProbe } from "../safety/value-probes";
import { entryFor } from "../request/choose-board";
import type { StepResult } from "../request/run";
import type { Session } from "../request/session";
import { oneLine } from "../results/one-line";
import { judge, readingsOf } from "./condition";
import type { Finding, WatchState } from "./state";
import { watchesOf, type Watch } from "./watch";

/** A restart or a flash that was confirmed this long before a check may only now have come to pass. */
const RESTART_MS = 10 * 60_000;

export interface Look extends Finding {
  result?: StepResult;
  readings?: Map<string, number>;
}

/** Runs a watch's check or repair on its grant. Rejects only where the command did not start. */
export async function runGranted(
  session: Session,
  watch: Watch,
  part: "check" | "repair",
  signal?: AbortSignal,
): Promise<StepResult> {
  const request = part === "check" ? watch.settings.id : t("Repair for the watch {0}", watch.settings.id);
  const { project } = session;
  const changed = new DOMException(t("The settings changed during the check."), "AbortError");
  // The grant was for the settings as they were when the watch was read.
  if (!watchesOf(project).some(({ key, terms }) => key === watch.key && terms === watch.terms)) throw changed;
  const proposal = await session.prepare({ request, steps: [watch[part]!], by: "watch" }, signal);
  if (session.project !== project) throw changed;
  if (proposal.status !== "ready") throw new BoardsayError("settings", proposal.steps[0]?.refusal?.message ?? request);
  const { results, again } = await session.run(proposal.id, { signal, approval: "grant" });
  if (again) session.dismiss(again.id);
  if (!results[0]) throw changed;
  return results[0];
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
export async function look(
  session: Session,
  watch: Watch,
  state: WatchState,
  signal: AbortSignal,
): Promise<Look | string> {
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
    if (error instanceof Error && error.name === "AbortError") return signal.aborted ? gaveWay : error.message;
    if (!(error instanceof BoardsayError)) throw error;
    if (error.code === "port-busy") return error.message;
    return { cause: error.code === "connect" ? "unreachable" : "unchecked", detail: oneLine(error.message) };
  }
}
