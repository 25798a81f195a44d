import { teach } from "../authoring/amend";
import { saveRoutine } from "../authoring/routine";
import { insightsOf } from "../composition/insights";
import { boardsayError } from "../errors/error";
import { healthText } from "../insights/health";
import { actionText, type Insight } from "../insights/insights";
import { writeLearnings } from "../insights/learnings";
import { t } from "../locale";
import type { Session } from "../request/session";
import { openSession } from "./open-session";
import { coloursFor, plain, printJson, say } from "./print";

export interface InsightsFlags {
  json?: boolean;
  write?: boolean;
  apply?: string;
  as?: string;
}

function apply(session: Session, insight: Insight | undefined, name: string | undefined): Promise<string> {
  const action = insight?.action;
  if (action?.type === "add-example") return teach(() => session.project, action.request, action.rule);
  if (action?.type === "save-routine") {
    if (name?.trim()) return saveRoutine(() => session.project, name, action.steps);
    throw boardsayError("insight.no-name");
  }
  throw boardsayError("insight.unknown");
}

export async function insights(flags: InsightsFlags): Promise<number> {
  const session = openSession();
  if (flags.apply !== undefined) {
    say(
      t(
        "Saved in {0}",
        await apply(
          session,
          insightsOf(session).insights.find(({ key }) => key === flags.apply),
          flags.as,
        ),
      ),
    );
  }
  const found = insightsOf(session);
  if (flags.write) say(t("Saved in {0}", await writeLearnings(session.project, found)));
  if (flags.json) {
    const listed = found.insights.map(({ times, ...insight }) => ({
      ...insight,
      lastSeen: new Date(times[0]!).toISOString(),
    }));
    return (printJson({ insights: listed, health: found.health }), 0);
  }
  const paint = coloursFor(process.stdout);
  for (const { key, count, summary, details, action } of found.insights) {
    const how = ["add-example", "save-routine"].includes(action.type) ? `: boardsay insights --apply ${key}` : "";
    console.log(`${`${count}×`.padStart(4)} ${paint.bold(plain(summary))}\n     ${plain(details)}`);
    console.log(`     ${paint.cyan(`→ ${plain(actionText(action))}${how}`)}`);
  }
  console.log(healthText(found.health));
  return 0;
}
