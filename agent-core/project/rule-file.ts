import type { JSONPath } from "jsonc-parser";
import * as z from "zod";
import { limits } from "../limits";
import { t } from "../locale";
import { ACTIONS } from "../rules/actions";
import {
  amendmentSchema,
  ruleFileSchema,
  RULES_VERSION,
  ruleSchema,
  type Amendment,
  type RuleDefinition,
} from "../rules/schema";
import { commandFindings } from "./command-findings";
import type { JsonFile } from "./json-file";
import type { LastGoodStore } from "./last-good";
import { type Finding, type Problem } from "./problem";
import { fieldOf, isRecord, validate } from "./validate";
import { unusable, usingLastGood } from "./whole-file";

const outerSchema = ruleFileSchema.extend({ rules: z.array(z.unknown()) });

export type Entry = RuleDefinition | Amendment;

export type Example = NonNullable<RuleDefinition["examples"]>[number];

export interface LoadedPack {
  file: JsonFile;
  /** Each with its place in the file. One that comes from the last good version has none. */
  entries: { entry: Entry; path?: JSONPath }[];
  /** The entries that are broken and were never seen sound. */
  broken: { id: string; amends: boolean; words: string[] }[];
  problems: Problem[];
}

export function textOf(example: Example): string {
  return typeof example === "string" ? example : example.text;
}

export function argumentsOf(example: Example): Record<string, string> | undefined {
  const args = typeof example === "string" ? undefined : example.args;
  return args && Object.fromEntries(Object.entries(args).map(([name, value]) => [name, String(value)]));
}

export function argumentsText(args: Record<string, string>): string {
  const pairs = Object.entries(args).map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  return pairs.sort().join(" ") || t("none");
}

/** An amendment changes a rule of an earlier layer: it extends it, or only switches it off or on. */
export function isAmendment(entry: unknown): boolean {
  if (!isRecord(entry)) return false;
  const has = (name: string): boolean => fieldOf(entry, name) !== undefined;
  return has("extend") || (has("enabled") && !ACTIONS.some(has));
}

/** Reads the sound rules of a file. A broken one falls back on its last good version, and harms no other. */
export function loadPack(file: JsonFile, lastGood: LastGoodStore): LoadedPack {
  const list = readList(file);
  const repeated = list.listed ? file.repeatedNames() : [];
  const commas = list.listed ? file.missingCommas : [];
  // A comma that is missing between two rules leaves no doubt about either.
  const damaged = new Set([...repeated, ...commas.filter(({ path }) => path.length > 1)].map(({ path }) => path[1]));
  const listed = damaged.has(undefined) ? undefined : list.listed;
  const problems = [...list.problems, ...repeated, ...commas];

  const entries: LoadedPack["entries"] = [];
  const unread: unknown[] = listed ? [] : salvage(file.value);
  for (const [i, raw] of (listed ?? []).entries()) {
    const { value, findings } = readEntry(raw, ["rules", i]);
    for (const finding of findings) problems.push(file.locate(finding));
    if (value && !damaged.has(i)) entries.push({ entry: value, path: ["rules", i] });
    else unread.push(raw);
  }

  const broken = new Map(unread.flatMap((raw) => idOf(raw).map((id) => [id, raw])));
  const earlier = listed && unread.length === 0 ? [] : standIns(lastGood.recall(file.path), entries, listed && unread);
  for (const entry of earlier) {
    entries.push({ entry });
    broken.delete(entry.id);
  }
  if (earlier.length > 0) problems.push(usingLastGood(file));
  if (listed)
    lastGood.keep(
      file.path,
      entries.map(({ entry }) => entry),
    );
  const unsound = [...broken].map(([id, raw]) => ({ id, amends: isAmendment(raw), words: keywordsIn(raw) }));
  return { file, entries, broken: unsound, problems };
}

/** The last good entries that stand in for those that could not be read, or with no `unread`, for the whole file. */
function standIns(recalled: unknown, sound: LoadedPack["entries"], unread: unknown[] | undefined): Entry[] {
  const brokenIds = new Set(unread?.flatMap(idOf));
  // A rule that has lost its id may be any of those that are no longer there.
  const anyMissing = !unread || unread.some((raw) => idOf(raw).length === 0);
  // One file may both define a rule and amend it.
  const keyOf = (entry: Entry): string => `${isAmendment(entry)} ${entry.id}`;
  const loaded = new Set(sound.map(({ entry }) => keyOf(entry)));
  return (Array.isArray(recalled) ? recalled : [])
    .filter((raw) => anyMissing || idOf(raw).some((id) => brokenIds.has(id)))
    .flatMap((raw) => readEntry(raw, []).value ?? [])
    .filter((entry) => !loaded.has(keyOf(entry)));
}

/** What looks like rules in a file that cannot be used. */
function salvage(value: unknown): unknown[] {
  return isRecord(value) ? Object.values(value).flat() : Array.isArray(value) ? value : [];
}

function readList(file: JsonFile): { listed?: unknown[]; problems: Problem[] } {
  const whole = unusable(file, RULES_VERSION);
  if (whole && (whole !== file.broken || file.missingCommas.length === 0)) return { problems: [whole] };
  const { value, findings } = validate(outerSchema, file.value);
  if (value && value.rules.length > limits.rules) {
    return { problems: [file.locate({ severity: "error", path: ["rules"], message: tooManyRules() })] };
  }
  return { listed: value?.rules, problems: findings.map((finding) => file.locate(finding)) };
}

export function tooManyRules(): string {
  return t("There are more than {0} rules. Remove some, or switch a pack off.", limits.rules);
}

function readEntry(raw: unknown, path: JSONPath): { value?: Entry; findings: Finding[] } {
  if (isAmendment(raw)) return validate(amendmentSchema, raw, path);
  const { value, findings } = validate(ruleSchema, raw, path);
  const faults = value ? commandFindings(value, value.args ?? {}, path) : [];
  return { value: faults.length > 0 ? undefined : value, findings: [...findings, ...faults] };
}

function keywordsIn(raw: unknown): string[] {
  return ruleSchema.shape.keywords.safeParse(fieldOf(raw, "keywords")).data ?? [];
}

function idOf(raw: unknown): string[] {
  const id = fieldOf(raw, "id");
  return typeof id === "string" ? [id] : [];
}
