import { Cron } from "croner";
import pLimit, { type LimitFunction } from "p-limit";
import { ALERT } from "../journal/entry";
import { newEntryId } from "../journal/journal";
import { t } from "../locale";
import { withoutSecrets } from "../project/secrets";
import type { StepResult } from "../request/run";
import type { Session } from "../request/session";
import { withUnits } from "../results/numbers";
import { addSample } from "../results/series";
import { checkOnce } from "./check";
import { advance } from "./episode";
import { findingsFor } from "./findings";
import { Sender } from "./notifiers";
import { deliver, post } from "./outbox";
import { repair, type Repair } from "./repair";
import { reportOf, whyIdle, type Report } from "./report";
import { notifiersOf } from "./settings";
import { WatchStore, type Alert, type WatchState } from "./state";
import { watchesOf, type Watch } from "./watch";

/** A week, at one check in five minutes. */
const MOST_SAMPLES = 2016;
const MOST_PAST_ALERTS = 50;

export interface WatcherOptions {
  /** Shows an alert in the editor. */
  show?: (alert: Alert) => void;
  /** A runner that is about to end tries every kept alert now. */
  eager?: boolean;
  /** Explains an alert, or says why it cannot. Never rejects. */
  diagnose: (session: Session, alert: string, result: StepResult | undefined, stop: AbortSignal) => Promise<string>;
}

export function nextCheck({ settings }: Watch, after: number): number {
  return new Cron(settings.schedule).nextRun(new Date(after))?.getTime() ?? Infinity;
}

/** Checks watches, repairs, and tells. It has SSH connections of its own, so that nobody waits behind it. */
export class Watcher {
  private readonly session: Session;
  private readonly sender: Sender;
  private readonly lanes = new WeakMap<object, LimitFunction>();
  private readonly ending = new AbortController();

  constructor(
    session: Session,
    private readonly options: WatcherOptions,
  ) {
    this.session = session.forBackground();
    this.sender = new Sender(session.environment.env);
  }

  get watches(): readonly Watch[] {
    return watchesOf(this.session.project);
  }

  store(watch: Watch): WatchStore {
    return new WatchStore(this.session.environment.userFolder, watch);
  }

  /** With `onlyIfDue`, a watch whose time has not come, as when another runner was quicker, only sends what it owes. */
  check(watch: Watch, onlyIfDue = false): Promise<Report> {
    const store = this.store(watch);
    const idle = whyIdle(watch, store);
    if (idle && (idle.status === "paused" || !store.read().last)) return Promise.resolve(reportOf(watch, store));
    return store.hold(async (state, save) => {
      const { checkedAt = Infinity } = state;
      // A time in the future comes of a clock that was set back.
      const due = !onlyIfDue || checkedAt > Date.now() || nextCheck(watch, checkedAt) <= Date.now();
      // Whoever relies on a watch must hear that it has stopped.
      const stopped = idle && advance(state, { cause: "unchecked", about: ["stopped"], detail: idle.detail });
      const alerts = stopped ? [post(state, watch, stopped, idle.detail)] : [];
      const news = due && !idle ? await this.round(watch, state, save) : { alerts };
      for (const alert of news.alerts ?? []) this.remember(alert, state);
      await this.deliver(state, save);
      return { ...reportOf(watch, store, state), ...news };
    }, this.ending.signal);
  }

  /** Tries again what could not be delivered. */
  async sendKept(watch: Watch): Promise<void> {
    const store = this.store(watch);
    if (store.read().outbox.length > 0)
      await store.hold((state, save) => this.deliver(state, save), this.ending.signal);
  }

  resumeRepairs(watch: Watch): Promise<void> {
    return this.store(watch).hold((state) => void Object.assign(state, { repairs: 0, repairsStopped: undefined }));
  }

  close(): Promise<void> {
    this.ending.abort();
    return this.session.close();
  }

  /** So that it can be found later, in its watch and in the journal. */
  private remember({ at, text }: Alert, state: WatchState): void {
    const { journal, project } = this.session;
    state.past = [...(state.past ?? []), { at, text }].slice(-MOST_PAST_ALERTS);
    const told = { request: text, root: project.root, status: ALERT, by: "watch", steps: [], candidates: [] };
    journal.write(newEntryId(), { type: "request", first: true, ...told });
  }

  private deliver(state: WatchState, save: () => void): Promise<void> {
    const { show, eager = false } = this.options;
    return deliver(state, save, {
      notifiers: notifiersOf(this.session.project),
      sender: this.sender,
      show,
      eager,
    });
  }

  private async round(watch: Watch, state: WatchState, save: () => void): Promise<Partial<Report>> {
    const { session } = this;
    const board = session.board(watch.board);
    const inTurn = this.lanes.get(board) ?? pLimit(1);
    this.lanes.set(board, inTurn);
    const began = Date.now();
    const found = await inTurn(
      () =>
        board.whenIdle((signal) => checkOnce(session, watch, state, signal), this.ending.signal) ??
        t("A person has the console."),
    );
    if (typeof found === "string") return { status: "skipped", detail: found };
    if (found.cause === "unreachable" && watch.settings.when?.unreachable === false)
      return { status: "skipped", detail: found.detail };

    const { cause, about, readings } = found;
    const detail = withoutSecrets(found.detail, session.project, session.environment.env);
    state.checkedAt = began;
    if (readings?.size)
      addSample(state.series, began, withUnits(readings, found.result!, watch.settings.when?.column), MOST_SAMPLES);
    const event = advance(state, { cause, about, detail });
    const alerts = event ? [post(state, watch, event, detail)] : [];
    save();
    // Before the repair, which may take the cause away.
    if (event === "alert" && cause !== "unreachable" && (watch.diagnosis ?? found.result?.findings)) {
      const work = (signal: AbortSignal): ReturnType<typeof findingsFor> =>
        findingsFor(session, watch, found.result, signal);
      alerts[0]!.findings = await inTurn(() => board.whenIdle(work, this.ending.signal));
      save();
    }
    const { ending, loop }: Repair =
      cause === "condition" || state.repairing
        ? await inTurn(() => (board.port?.inUse ? {} : repair(session, watch, state, save)))
        : {};
    if (loop) alerts.push(post(state, watch, "repair-loop", loop));
    save();
    if (event === "alert" && watch.settings.diagnose)
      alerts[0]!.diagnosis = await this.options.diagnose(session, alerts[0]!.text, found.result, this.ending.signal);
    return { alerts, repair: ending };
  }
}
