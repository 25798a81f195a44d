import { statSync } from "node:fs";
import type { Feature } from "./feature";
import { filesIn, findRoot } from "./folders";
import { JsonFile } from "./json-file";
import { LastGood } from "./last-good";
import { foldersOf, loadProject, type Project, type ProjectLocation } from "./project";

export interface ProjectSource {
  /** Where the search for `.boardsay` starts. Absent where no folder is open. */
  folder: string | undefined;
  userFolder: string;
  /** Where `local` runs, if no project is found. */
  workspace: string;
  trusted: (root: string) => boolean;
  features: readonly Feature[];
}

/** File systems keep time in steps of up to two seconds, and a second save within one step may change no stamp. */
const COARSEST_CLOCK_MS = 2000;

interface Seen {
  file: JsonFile;
  /** Absent while the stamp cannot be relied on. */
  stamp: string | undefined;
}

/** Gives the project as its files are now. It is the same object for as long as nothing has changed. */
export function liveProject(source: ProjectSource): () => Project {
  const lastGood = new LastGood(source.userFolder);
  let seen = new Map<string, Seen>();
  let last: { key: string; project: Project } | undefined;
  return () => {
    const found = source.folder && findRoot(source.folder, source.userFolder);
    const root = found ?? source.folder;
    const site: ProjectLocation = {
      userFolder: source.userFolder,
      root,
      features: source.features,
      workspace: found ?? source.workspace,
      trusted: !root || source.trusted(root),
    };
    const paths = foldersOf(site).flatMap(filesIn);
    const key = JSON.stringify([root, site.workspace, site.trusted, paths]);
    const before = seen;
    seen = new Map(paths.map((path) => [path, look(path, before.get(path))]));
    if (last?.key === key && paths.every((path) => seen.get(path)!.file === before.get(path)?.file))
      lastGood.storeAgain();
    else last = { key, project: loadProject(site, lastGood, (path) => seen.get(path)?.file ?? JsonFile.read(path)) };
    return last.project;
  };
}

function look(path: string, before: Seen | undefined): Seen {
  const stamp = stampOf(path);
  return stamp && stamp === before?.stamp ? before : { stamp, file: JsonFile.read(path, before?.file) };
}

function stampOf(path: string): string | undefined {
  try {
    const { ino, size, ctimeMs, mtimeMs } = statSync(path);
    return Date.now() - ctimeMs > COARSEST_CLOCK_MS ? `${ino} ${size} ${ctimeMs} ${mtimeMs}` : undefined;
  } catch {
    return undefined;
  }
}
