import { closeSync, lstatSync, openSync, readlinkSync, readSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Computer, LocalPath } from "../safety/workspace-gate";
import type { Project } from "./project";

const MOST_LINKS = 40;

export function computerOf({ root, userFolder, trusted, inForce }: Project): Computer {
  return { workspace: root, userFolder, trusted, tasks: inForce.tasks, folders: inForce.workspace, inspect };
}

function inspect(path: string): LocalPath {
  const real = follow(path, MOST_LINKS);
  try {
    const stats = statSync(real);
    return stats.isDirectory()
      ? { real, kind: "folder" }
      : { real, kind: "file", crlfShebang: stats.isFile() && hasCrlfShebang(real) };
  } catch {
    return { real, kind: "none" };
  }
}

/** Also through what does not exist yet, and through a link to that. */
function follow(path: string, links: number): string {
  try {
    return realpathSync.native(path);
  } catch {
    if (dirname(path) === path) return path;
    const here = join(follow(dirname(path), links), basename(path));
    return links > 0 && isLink(here) ? follow(resolve(dirname(here), readlinkSync(here)), links - 1) : here;
  }
}

function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}

function hasCrlfShebang(path: string): boolean {
  const [file, start] = [openSync(path, "r"), Buffer.alloc(256)];
  try {
    return /^#![^\n]*\r\n/.test(start.toString("latin1", 0, readSync(file, start)));
  } finally {
    closeSync(file);
  }
}
