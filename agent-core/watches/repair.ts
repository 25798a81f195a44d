import { messageOf } from "../errors/error";
import { t } from "../locale";
import { outcomeText } from "../model/outcome-text";
import type { Session } from "../request/session";
import { runGranted } from "./check";
import type { WatchState } from "./state";
import type { Watch } from "./watch";

const MOST_REPAIRS = 3;

export interface Repair {
  /** How this one ended. Absent where none was tried. */
  ending?: string;
  /** Why there will be no more. */
  loop?: string;
}

/** Runs the watch's repair, unless repairs have been seen to be of no use. */
export async function repair(session: Session, watch: Watch, state: WatchState, save: () => void): Promise<Repair> {
  if (!watch.repair || state.repairsStopped) return {};
  const { rule } = watch.repair;
  const unknown = t("Whether {0} ran to its end is unknown.", rule);
  const stop = (loop: string, ending?: string): Repair => {
    Object.assign(state, { repairsStopped: true, repairing: undefined });
    return { loop, ending };
  };
  // The last runner ended in the middle of one.
  if (state.repairing) return stop(unknown);
  if (state.repairs >= MOST_REPAIRS)
    return stop(t("{0} was tried {1} times, and the trouble stayed or came back.", rule, state.repairs));
  state.repairing = true;
  state.repairs++;
  save();
  try {
    // No signal: a repair that is cut short leaves the board in a state that nobody knows.
    const { outcome } = await runGranted(session, watch, "repair");
    const ending = outcomeText(outcome, false);
    return outcome.kind === "exited" || outcome.kind === "finished" ? { ending } : stop(unknown, ending);
  } catch (error) {
    return { ending: `${t("Not run.")} ${messageOf(error)}` };
  } finally {
    state.repairing = undefined;
  }
}
