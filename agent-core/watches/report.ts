import { t } from "../locale";
import type { Alert, WatchState, WatchStore } from "./state";
import type { Watch } from "./watch";

/** How a watch stands. Scripts depend on this shape. */
export interface Report {
  id: string;
  board: string;
  /** `waiting` has never been checked, and `skipped` gave way this time. */
  status: "ok" | "bad" | "waiting" | "skipped" | "paused" | "not-granted" | "broken";
  cause?: string;
  detail: string;
  checkedAt?: string;
  /** What this check had to tell. */
  alerts: Alert[];
  /** How this check's repair ended. */
  repair?: string;
  repairsStopped?: boolean;
  undelivered: { to: string; message: string }[];
}

/** Why a watch does not run, if it does not. */
export function whyIdle({ settings, fault }: Watch, store: WatchStore): Pick<Report, "status" | "detail"> | undefined {
  if (settings.enabled === false) return { status: "paused", detail: t("Paused.") };
  if (fault) return { status: "broken", detail: fault };
  if (!store.granted)
    return { status: "not-granted", detail: t("It is new or has changed, and waits for your grant.") };
  return undefined;
}

export function reportOf(watch: Watch, store: WatchStore, state: WatchState = store.read()): Report {
  const { last, checkedAt, repairsStopped, outbox } = state;
  return {
    id: watch.settings.id,
    board: watch.board,
    ...(whyIdle(watch, store) ??
      (last ? { status: last.cause ? "bad" : "ok", ...last } : { status: "waiting", detail: t("Not checked yet.") })),
    checkedAt: checkedAt === undefined ? undefined : new Date(checkedAt).toISOString(),
    alerts: [],
    repairsStopped,
    undelivered: outbox.flatMap(({ to, fault }) => (fault ? { to, message: fault } : [])),
  };
}

export function isWell({ status, undelivered }: Report): boolean {
  return ["ok", "paused"].includes(status) && undelivered.length === 0;
}

export function reportLines({ detail, repair, repairsStopped, undelivered }: Report): string[] {
  return [
    detail,
    ...(repair ? [t("Repair: {0}", repair)] : []),
    ...(repairsStopped ? [t("Repairs are stopped, after a repair loop.")] : []),
    ...undelivered.map(({ to, message }) => t("Not yet delivered to {0}: {1}", to, message)),
  ];
}
