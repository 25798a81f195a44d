import { assistantFeature } from "../assistant/settings";
import { Session, type SessionOptions } from "../request/session";
import { watchFeature } from "../watches/settings";
import { readWatch } from "../watches/watch-request";

/** The features that have settings of their own. No layer below this one names them. */
export const features = [watchFeature, assistantFeature];

const keep: SessionOptions["keep"] = async (...given) => (await import("../diagnosis/keep")).keep(...given);

export function newSession(options: Omit<SessionOptions, "features" | "readWatch" | "keep">): Session {
  return new Session({ ...options, features, readWatch, keep });
}
