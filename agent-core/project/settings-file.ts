import type * as z from "zod";
import { PROJECT_VERSION, projectSchema, type Policy, type ProjectSettings } from "../model/settings";
import type { Feature } from "./feature";
import type { JsonFile } from "./json-file";
import type { LastGoodStore } from "./last-good";
import { isError, type Problem } from "./problem";
import { fieldOf, isRecord, validate, wordOf } from "./validate";
import { unusable, usingLastGood } from "./whole-file";

export interface LoadedSettings {
  file: JsonFile;
  /** Absent where the file is broken and was never seen sound. */
  settings: ProjectSettings | undefined;
  problems: Problem[];
}

/** project.json, with each feature's part. */
export function settingsSchema(features: readonly Feature[]): z.ZodType<ProjectSettings> {
  return projectSchema.extend(Object.assign({}, ...features.map(({ settings }) => settings)) as object);
}

export function loadSettings(file: JsonFile, lastGood: LastGoodStore, features: readonly Feature[]): LoadedSettings {
  const schema = settingsSchema(features);
  const whole = unusable(file, PROJECT_VERSION);
  const { value, findings } = whole ? { findings: [] } : validate(schema, file.value);
  const problems = whole ? [whole] : [...file.repeatedNames(), ...findings.map((finding) => file.locate(finding))];
  if (value && !problems.some(isError)) {
    lastGood.keep(file.path, value);
    return { file, settings: value, problems };
  }
  const earlier = schema.safeParse(lastGood.recall(file.path)).data;
  if (!earlier) return { file, settings: undefined, problems };
  return { file, settings: tightened(earlier, file.value), problems: [...problems, usingLastGood(file)] };
}

/** The edit that broke the file may have been meant to forbid something, so what can be read of that applies. */
function tightened(settings: ProjectSettings, broken: unknown): ProjectSettings {
  const brokenBoards = fieldOf(broken, "boards");
  const boards = Object.entries(settings.boards ?? {}).map(([name, board]) => {
    const general = stricter(board.policy, broken);
    return [name, { ...board, policy: stricter(general, isRecord(brokenBoards) && brokenBoards[name]) }] as const;
  });
  return { ...settings, policy: stricter(settings.policy, broken), boards: Object.fromEntries(boards) };
}

function stricter(policy: Policy | undefined, holder: unknown): Policy {
  const says = (risk: string, word: string): boolean => wordOf(fieldOf(fieldOf(holder, "policy"), risk)) === word;
  return {
    ...policy,
    ...(says("read", "confirm") && { read: "confirm" }),
    ...(says("change", "deny") && { change: "deny" }),
    ...(says("destructive", "deny") && { destructive: "deny" }),
  };
}
