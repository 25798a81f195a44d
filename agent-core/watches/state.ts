import { existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Finding as Diagnosed } from "../model/finding";
import type { Series } from "../results/series";
import { Stored } from "../stored";

/** A runner that has not touched its lock for this long has died. */
const STALE_MS = 20_000;
const RETRY_MS = 100;

/** `unchecked` is a check that gave no answer, such as a missing file or a time-out. */
export type Cause = "condition" | "unreachable" | "rebooted" | "unchecked";

/** What one check found. With no cause, all is well. */
export interface Finding {
  cause?: Cause;
  /** The rows or the part of the condition, where one cause can be several troubles. */
  about?: string[];
  detail: string;
}

export interface Alert {
  /** The same in every try, so that a receiver can tell a repeat. */
  id: string;
  event: "alert" | "recovery" | "repair-loop";
  watch: string;
  board: string;
  /** ISO 8601. */
  at: string;
  text: string;
  diagnosis?: string;
  /** What a diagnosis found wrong, the worst first. */
  findings?: Diagnosed[];
}

export interface PendingAlert {
  alert: Alert;
  to: string;
  tries: number;
  notBefore?: number;
  fault?: string;
}

export interface WatchState {
  checkedAt?: number;
  last?: Finding;
  /** The troubles that were told since the last recovery. */
  told: string[];
  /** Good checks in a row. */
  calm: number;
  /** How often it went bad since it last held. */
  episodes: number;
  /** Repairs since it last held. */
  repairs: number;
  /** A repair was started, and has not been seen to end. */
  repairing?: boolean;
  repairsStopped?: boolean;
  boot?: { id: string; firstSeenAt: number; seenAt: number };
  series: Series;
  outbox: PendingAlert[];
  /** Its latest alerts and recoveries, oldest first. */
  past?: Pick<Alert, "at" | "text">[];
}

export function freshState(): WatchState {
  return { told: [], calm: 0, episodes: 0, repairs: 0, series: { times: [], lines: [] }, outbox: [] };
}

/** What the user's folder holds of one watch. All runners share it. */
export class WatchStore {
  private readonly state: Stored<WatchState>;
  private readonly grants: Stored<{ terms: string }>;

  constructor(
    private readonly userFolder: string,
    private readonly watch: {
      key: string;
      formerKeys?: string[];
      terms: string;
      firstReleaseTerms?: () => string;
      fault?: string;
    },
  ) {
    this.state = new Stored(join(userFolder, "watches", `${watch.key}.json`));
    this.grants = new Stored(join(userFolder, "watches", `${watch.key}.grant.json`));
  }

  get granted(): boolean {
    const { terms } = this.grants.read();
    if (this.watch.fault) return false;
    if (terms === this.watch.terms) return true;
    const given = terms ? [terms] : this.former<{ terms: string }>(".grant").flatMap((one) => one.terms ?? []);
    if (!given.some((one) => one === this.watch.terms || one === this.watch.firstReleaseTerms?.())) return false;
    this.grant();
    return true;
  }

  grant(): void {
    this.grants.write({ terms: this.watch.terms });
  }

  read(): WatchState {
    const kept = [this.state.read(), ...(existsSync(this.state.file) ? [] : this.former<WatchState>(""))];
    return { ...freshState(), ...kept.sort((a, b) => (b.checkedAt ?? 0) - (a.checkedAt ?? 0))[0] };
  }

  private former<T extends object>(kind: string): Partial<T>[] {
    const files = (this.watch.formerKeys ?? []).map((key) => join(this.userFolder, "watches", `${key}${kind}.json`));
    return files.map((file) => new Stored<T>(file).read());
  }

  /** Waits until no other runner holds the state. It is saved at the end, and whenever the work says so. */
  async hold<T>(work: (state: WatchState, save: () => void) => Promise<T> | T, signal?: AbortSignal): Promise<T> {
    const release = await this.lock(signal);
    try {
      const state = this.read();
      let saved = JSON.stringify(state);
      const save = (): void => void (saved !== (saved = JSON.stringify(state)) && this.state.write(state));
      const result = await work(state, save);
      save();
      return result;
    } finally {
      await release().catch(() => undefined);
    }
  }

  private async lock(signal?: AbortSignal): Promise<() => Promise<void>> {
    const { lock } = await import("proper-lockfile");
    mkdirSync(dirname(this.state.file), { recursive: true, mode: 0o700 });
    for (;;) {
      try {
        // A computer that slept finds its lock stale. By default that would end the process.
        return await lock(this.state.file, { realpath: false, stale: STALE_MS, onCompromised: () => undefined });
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
        await sleep(RETRY_MS, undefined, { signal });
      }
    }
  }
}
