import { insightsIn } from "../insights/insights";
import type { Session } from "../request/session";
import { watchSettingsOf } from "../watches/settings";

export function insightsOf(session: Session): ReturnType<typeof insightsIn> {
  const watched = [...watchSettingsOf(session.project).values()].map(({ rule }) => rule);
  return insightsIn(session, watched);
}
