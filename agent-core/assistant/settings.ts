import { editSettings } from "../project/edit";
import type { Feature } from "../project/feature";
import { statedIn } from "../project/feature-settings";
import type { Project } from "../project/project";
import { assistantSchema, type AssistantSettings } from "./schema";

export const assistantFeature = {
  settings: {
    assistant: assistantSchema.optional().describe("The model to ask when no rule fits. Read only in your own folder."),
  },
  statedBy: "user",
} satisfies Feature;

/** Absent where none is set up. */
export function assistantSettingsOf(project: Project): AssistantSettings | undefined {
  return statedIn(project, "user", assistantFeature).assistant;
}

export function setAssistant(project: Project, fields: Partial<AssistantSettings>): Promise<string> {
  const value = JSON.parse(JSON.stringify({ ...assistantSettingsOf(project), ...fields })) as unknown;
  return editSettings(project, "user", [{ path: ["assistant"], value }]);
}
