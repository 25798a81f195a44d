import { BoardsayError, isAbort } from "../errors/error";
import { t } from "../locale";
import { findingJson, isFault, type Finding } from "../model/finding";
import { mapTexts, withoutSecrets } from "../project/secrets";
import type { StepResult } from "../request/run";
import type { Session } from "../request/session";
import { runGranted } from "./check";
import type { Watch } from "./watch";

const MOST_CARRIED = 10;

/** What an alert carries: the findings of the watch's diagnosis, or those of its check if that is one. */
export async function findingsFor(
  session: Session,
  watch: Watch,
  checked: StepResult | undefined,
  signal: AbortSignal,
): Promise<Finding[] | undefined> {
  const hide = (text: string): string => withoutSecrets(text, session.project, session.environment.env);
  try {
    const { findings } = watch.diagnosis ? await runGranted(session, watch, "diagnosis", signal) : (checked ?? {});
    return findings && mapTexts(findings.filter(isFault).slice(0, MOST_CARRIED).map(findingJson), hide);
  } catch (error) {
    if (!isAbort(error) && !(error instanceof BoardsayError)) throw error;
    const message = t("The diagnosis could not be made: {0}", hide((error as Error).message));
    return [{ id: watch.diagnosis!.rule, severity: "unknown", message }];
  }
}
