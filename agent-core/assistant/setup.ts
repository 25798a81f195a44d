import { join } from "node:path";
import { boardsayError } from "../errors/error";
import { t } from "../locale";
import { SETTINGS_FILE } from "../project/folders";
import { likelyMeant } from "../project/likely";
import type { Project } from "../project/project";
import { oneLine } from "../results/one-line";
import { Stored } from "../stored";
import type { Model } from "./model";
import type { AssistantSettings } from "./schema";
import { assistantSettingsOf } from "./settings";

export function assistantOf(project: Project): AssistantSettings {
  const settings = assistantSettingsOf(project);
  if (settings) return settings;
  const example = '"assistant": { "baseUrl": "http://127.0.0.1:1234/v1", "model": "…" }';
  throw boardsayError("assistant.not-set-up", example, join(project.userFolder, SETTINGS_FILE));
}

/** Says what will be sent where, once for each destination. Rejects unless the person agrees. */
export async function disclose(
  { userFolder }: Project,
  model: Model,
  agrees: (notice: string) => Promise<boolean>,
): Promise<void> {
  const stored = new Stored<{ destinations: string[] }>(join(userFolder, "assistant.json"));
  const { destinations = [] } = stored.read();
  if (destinations.includes(model.destination)) return;
  const notice = t(
    "The assistant sends these to {0}: your question, the names of your boards and rules, the output of the commands that it runs, and the workspace files and pages that it reads. It can only choose rules, and each is confirmed as usual.",
    model.destination,
  );
  if (!(await agrees(notice))) throw new DOMException(t("Stopped"), "AbortError");
  stored.write({ destinations: [...destinations, model.destination] });
}

/** Lists the models, and says whether the chosen one is among them. */
export async function testConnection(
  model: Model,
  wanted: string,
): Promise<{ ok: boolean; models: string[]; message: string }> {
  const models = await model.list();
  const ok = models.includes(wanted) || models.includes(`${wanted}:latest`);
  const listed = oneLine(models.join(", ")) || t("none");
  if (ok)
    return { ok, models, message: t('{0} answers, and has "{1}". Its models: {2}', model.destination, wanted, listed) };
  const meant = likelyMeant(wanted, models);
  const advice = meant
    ? t('Did you mean "{0}"?', oneLine(meant))
    : t("Load it in the server, or set assistant.model to one that it has.");
  return {
    ok,
    models,
    message: `${t('Model not found: {0} has no "{1}". Its models: {2}.', model.destination, wanted, listed)} ${advice}`,
  };
}
