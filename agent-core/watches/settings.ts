import * as z from "zod";
import { editSettings } from "../project/edit";
import type { Feature } from "../project/feature";
import { settingsOf, statedIn } from "../project/feature-settings";
import type { Project } from "../project/project";
import { notifierSchema, watchSchema, type Notifier, type WatchSettings } from "./schema";

/** The notifier that needs no settings. */
export const EDITOR = "vscode";

export const watchFeature = {
  settings: {
    watches: z
      .array(watchSchema)
      .max(1000)
      .optional()
      .describe("Checks that run on a schedule, and tell you of trouble."),
    notifiers: z.record(z.string().min(1), notifierSchema).optional().describe("Where alerts can go, by name."),
  },
  statedBy: "trusted",
  builtInNames: { notifier: [EDITOR] },
  snippets: [
    [
      watchSchema,
      {
        "A watch": {
          id: "${1:disk}",
          rule: "${2:disk.usage}",
          schedule: "${3:*/5 * * * *}",
          when: { above: "^${4:90}" },
        },
      },
    ],
    [notifierSchema, { "A webhook": { kind: "${1|webhook,slack,feishu,dingtalk|}", urlEnv: "${2:TEAM_HOOK}" } }],
  ],
} satisfies Feature;

/** By id. The project's win. */
export function watchSettingsOf(project: Project): Map<string, WatchSettings> {
  return new Map(
    settingsOf(project, watchFeature).flatMap(({ watches = [] }) => watches.map((one) => [one.id, one] as const)),
  );
}

export function watchesStatedIn(project: Project, layer: "user" | "project"): WatchSettings[] {
  return statedIn(project, layer, watchFeature).watches ?? [];
}

export function notifiersOf(project: Project): Record<string, Notifier> {
  return Object.fromEntries(
    settingsOf(project, watchFeature).flatMap(({ notifiers = {} }) => Object.entries(notifiers)),
  );
}

export function addWatch(project: Project, layer: "user" | "project", watch: WatchSettings): Promise<string> {
  return editSettings(project, layer, [{ path: ["watches", -1], value: watch }]);
}

/** Pauses a watch, lets it go on, or with no `enabled` removes it. */
export function changeWatch(
  project: Project,
  layer: "user" | "project",
  id: string,
  enabled?: boolean,
): Promise<string> {
  const index = watchesStatedIn(project, layer).findLastIndex((watch) => watch.id === id);
  const path = ["watches", index, ...(enabled === undefined ? [] : ["enabled"])];
  return editSettings(project, layer, index < 0 ? [] : [{ path, value: enabled === false ? false : undefined }]);
}
