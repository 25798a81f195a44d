import { t } from "../locale";
import { durationText, wentWell } from "../model/outcome-text";
import type { Entry } from "../journal/entry";

/** How Boardsay itself is doing. The shares are from 0 to 1, and null where there is nothing to count. */
export interface Health {
  requests: number;
  matched: number | null;
  failed: number | null;
  medianMs: number | null;
}

export function healthOf(entries: Entry[]): Health {
  const typed = entries.filter(({ by, because }) => !by && !because);
  const matched = typed.filter(({ status, picked }) => !picked && status !== "no-match" && status !== "ambiguous");
  const ended = entries
    .flatMap(({ steps }) => steps)
    .flatMap(({ outcome, reboots }) => (outcome && outcome.kind !== "cancelled" ? { outcome, reboots } : []));
  const failed = ended.filter(({ outcome, reboots }) => !wentWell(outcome, reboots === true));
  const times = ended.map(({ outcome }) => outcome.durationMs).sort((a, b) => a - b);
  return {
    requests: typed.length,
    matched: typed.length > 0 ? matched.length / typed.length : null,
    failed: ended.length > 0 ? failed.length / ended.length : null,
    medianMs: times[times.length >> 1] ?? null,
  };
}

export function healthText({ requests, matched, failed, medianMs }: Health): string {
  const percent = (share: number | null): string => (share === null ? "–" : `${Math.round(100 * share)}%`);
  const median = medianMs === null ? "–" : durationText(medianMs);
  return t(
    "Requests: {0}. Matched: {1}. Steps failed: {2}. Median step: {3}.",
    requests,
    percent(matched),
    percent(failed),
    median,
  );
}
