import type { Session } from "../request/session";
import { Watcher, type WatcherOptions } from "../watches/watcher";

/** A watcher whose alerts the assistant can explain. Its code loads on first use. */
export function newWatcher(session: Session, options: Omit<WatcherOptions, "diagnose"> = {}): Watcher {
  return new Watcher(session, {
    ...options,
    diagnose: async (...given) => (await import("../assistant/diagnose")).diagnose(...given),
  });
}
