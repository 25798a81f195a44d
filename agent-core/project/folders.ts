import { lstatSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { isAbsence } from "../files/disk";
import { pathBelow, samePath } from "../paths";
import type { JsonFile } from "./json-file";

export const SETTINGS_FOLDER = ".boardsay";
export const SETTINGS_FILE = "project.json";
export const RULES_SUFFIX = /\.rules\.json$/i;

export function userFolderOf(env: NodeJS.ProcessEnv): string {
  return resolve(env.BOARDSAY_HOME || join(homedir(), SETTINGS_FOLDER));
}

/** A folder's settings and rule files, as far as they could be read. */
export interface SettingsOnHand {
  /** The folder that holds `.boardsay`, where one was found. */
  root: string | undefined;
  files: JsonFile[];
  /** Why nobody can tell what the files say. */
  unreadable?: string;
}

/** A link that leads nowhere, or a share that does not answer, may well hold settings. */
function mayBeFolder(path: string): boolean {
  try {
    const own = lstatSync(path, { throwIfNoEntry: false });
    return own !== undefined && !own.isFile();
  } catch (error) {
    return !isAbsence(error) && (error as NodeJS.ErrnoException).code !== "EACCES";
  }
}

/** The nearest folder, from `start` upwards, that has a `.boardsay` other than the user's own. */
export function findRoot(start: string, userFolder: string): string | undefined {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    const settings = join(folder, SETTINGS_FOLDER);
    if (!samePath(settings, userFolder) && mayBeFolder(settings)) return folder;
    if (dirname(folder) === folder) return undefined;
  }
}

/** The settings file and the rule files of one layer, in the order in which they apply. */
export function filesIn(folder: string): string[] {
  const names = mayBeFolder(folder) ? readdirSync(folder) : [];
  return names
    .filter(isOurFile)
    .sort()
    .map((name) => join(folder, name));
}

export function isOurFile(name: string): boolean {
  // A leading dot marks the lock and metadata files of editors and of macOS.
  return name === SETTINGS_FILE || (RULES_SUFFIX.test(name) && !name.startsWith("."));
}

/** From the project's root, with forward slashes. The user's own files keep their whole path. */
export function shortPath(file: string, root: string | undefined): string {
  return (root === undefined ? undefined : pathBelow(root, file)) ?? file;
}
