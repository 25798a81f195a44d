import { basename, join } from "node:path";
import { boardsayError } from "../errors/error";
import type { Place } from "../language/plan";
import { t } from "../locale";
import { mergeSettings, type InForce } from "../model/in-force";
import type { ProjectSettings } from "../model/settings";
import { samePath } from "../paths";
import { builtInRules } from "../rules/built-in";
import type { Rule } from "../rules/rule";
import { mergeBoards, type BoardEntry } from "./boards";
import type { Feature } from "./feature";
import { SETTINGS_FILE, SETTINGS_FOLDER } from "./folders";
import { JsonFile } from "./json-file";
import type { LastGoodStore } from "./last-good";
import { isError, type Problem } from "./problem";
import { loadPack, type LoadedPack } from "./rule-file";
import { mergeLayers } from "./rule-layers";
import { loadSettings, type LoadedSettings } from "./settings-file";
import { ignoredUntilTrusted } from "./untrusted";

/** Where a project's files are, and whether it may be taken at its word. */
export interface ProjectLocation {
  userFolder: string;
  /**
   * The folder that holds `.boardsay`, or would. Absent where no folder is open. In a remote window it is not on this
   * computer's disk, so what is in it is read and written through `files/files.ts`.
   */
  root: string | undefined;
  /** Where `local` runs its commands: always on this computer, and so not always the root. */
  workspace: string;
  trusted: boolean;
  features: readonly Feature[];
  /** Why the files could not be read. */
  unreadable?: string;
}

export interface LayerFiles {
  settings: LoadedSettings | undefined;
  packs: LoadedPack[];
}

/** The user's and the project's files, merged. */
export interface Project extends ProjectLocation {
  layers: { user: LayerFiles; project: LayerFiles };
  boards: Map<string, BoardEntry>;
  inForce: InForce;
  places: Place[];
  /** The rules in force, by id. */
  rules: Map<string, Rule>;
  switchedOff: Rule[];
  problems: Problem[];
  /** The files cannot be read, or a project.json is broken and has no last good version, so the policy is unknown and nothing may run. */
  blocker: Problem | undefined;
}

export function projectFolder({ root, userFolder }: ProjectLocation): string | undefined {
  const folder = root && join(root, SETTINGS_FOLDER);
  return samePath(folder, userFolder) ? undefined : folder;
}

/** What a team has learnt, in the folder of its learnings. */
export const MEMORY_FILE = "MEMORY.md";

export function learningsFolder(project: Project): string | undefined {
  const folder = projectFolder(project);
  return folder && join(folder, "learnings");
}

/** The folders that settings and rules are read from, in the order in which they apply. */
export function foldersOf(site: ProjectLocation): string[] {
  return [site.userFolder, projectFolder(site)].filter((folder) => folder !== undefined);
}

export function loadProject(
  site: ProjectLocation,
  lastGood: LastGoodStore,
  read: Record<"user" | "project", JsonFile[]>,
): Project {
  const load = (files: JsonFile[]): LayerFiles => {
    const settings = files.find(({ path }) => basename(path) === SETTINGS_FILE);
    return {
      settings: settings && loadSettings(settings, lastGood, site.features),
      packs: files.filter((file) => file !== settings).map((file) => loadPack(file, lastGood)),
    };
  };
  const layers = { user: load(read.user), project: load(read.project) };
  const user = layers.user.settings?.settings ?? {};
  const project = layers.project.settings?.settings ?? {};
  const boards = mergeBoards({ ...site, user, project });
  const inForce = mergeSettings(user, project, site.trusted);
  const packsOn = inForce.packs;
  const merged = mergeLayers(builtInRules, packsOn, [
    // A pack of the user's may be what restrains a rule, so an untrusted project cannot switch it off.
    { layer: "user", trusted: true, packs: layers.user.packs, packsOn: site.trusted ? packsOn : { ...user.packs } },
    { layer: "project", trusted: site.trusted, packs: layers.project.packs, packsOn },
  ]);
  const settingsFiles = [layers.user.settings, layers.project.settings].filter((loaded) => loaded !== undefined);
  const statedBy = (who: Feature["statedBy"]): string[] =>
    site.features
      .flatMap((one) => (one.statedBy === who ? Object.keys(one.settings) : []))
      .filter((field) => field in project);
  const ignored = site.trusted ? [] : ignoredUntilTrusted(project, user, statedBy("trusted"));
  for (const field of statedBy("user")) {
    const message = t("{0} is ignored here. Move it to {1}.", field, join(site.userFolder, SETTINGS_FILE));
    ignored.push({ severity: "warning", path: [field], message });
  }
  const unread = unreadProblem(site);
  return {
    ...site,
    layers,
    boards,
    inForce,
    places: placesOf(inForce.places),
    rules: new Map(merged.rules.filter(({ enabled }) => enabled !== false).map((rule) => [rule.id, rule])),
    switchedOff: merged.rules.filter(({ enabled }) => enabled === false),
    problems: [
      ...(unread ? [unread] : []),
      ...settingsFiles.flatMap((loaded) => loaded.problems),
      ...ignored.map((finding) => layers.project.settings!.file.locate(finding)),
      ...[...layers.user.packs, ...layers.project.packs].flatMap(({ problems }) => problems),
      ...merged.problems,
    ],
    blocker: unread ?? settingsFiles.find(({ settings }) => !settings)?.problems.find(isError),
  };
}

function unreadProblem(site: ProjectLocation): Problem | undefined {
  if (site.unreadable === undefined) return undefined;
  const { message } = boardsayError("settings.unreadable", site.unreadable);
  return new JsonFile(join(foldersOf(site).at(-1)!, SETTINGS_FILE), "", message).broken;
}

function placesOf(places: NonNullable<ProjectSettings["places"]>): Place[] {
  return Object.entries(places).map(([name, place]) =>
    typeof place === "string"
      ? { path: place, names: [name] }
      : { path: place.path, names: [name, ...(place.names ?? [])] },
  );
}
