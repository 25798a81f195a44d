import { closeSync, lstatSync, openSync, readlinkSync, readSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { mountOf } from "../files/mounts";
import type { Access } from "../safety/denied";
import { workspaceGate, type Computer, type LocalPath } from "../safety/workspace-gate";
import { elfOf, findProgram } from "./programs";
import type { Project } from "./project";
import { assumed, CRLF_SHEBANG, inspectRemote } from "./remote-paths";

const MOST_LINKS = 40;

/** Set only while `inspecting` runs its check, which does not wait, so no two checks share it. */
let asking: { known: Map<string, LocalPath>; wanted: Set<string> } | undefined;

/** The gates cannot wait, so of a remote workspace they know only what `inspecting` has found out for them. */
export function computerOf({ root, userFolder, trusted, inForce }: Project): Computer {
  const mount = mountOf(root);
  const lookUp = (path: string): LocalPath => {
    const known = asking?.known.get(path);
    if (!known) asking?.wanted.add(path);
    return known ?? assumed(mount!, path);
  };
  const { tasks, workspace: folders } = inForce;
  return {
    isRemote: mount !== undefined,
    workspace: root,
    userFolder,
    trusted,
    tasks,
    folders,
    inspect: mount ? lookUp : inspect,
    elfOf: (path) => (mountOf(path) ? lookUp(path).elf : elfOf(path)),
    findProgram,
  };
}

/** Runs a check that looks at the workspace. For a remote one it runs again, until each path that it asks for is known. */
export async function inspecting<T>({ root }: Project, check: () => T): Promise<T> {
  const mount = mountOf(root);
  const known = new Map<string, LocalPath>();
  for (;;) {
    const wanted = new Set<string>();
    asking = { known, wanted };
    try {
      const result = check();
      if (!mount || wanted.size === 0) return result;
    } finally {
      asking = undefined;
    }
    await Promise.all([...wanted].map(async (path) => known.set(path, await inspectRemote(mount, root!, path))));
  }
}

/** A typed path, through the workspace's gate. Read or write its `real` through `files/files.ts`. */
export function gateInWorkspace(
  project: Project,
  typed: string,
  access: Access,
): Promise<ReturnType<typeof workspaceGate>> {
  return inspecting(project, () => workspaceGate(typed, access, computerOf(project)));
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
    return CRLF_SHEBANG.test(start.toString("latin1", 0, readSync(file, start)));
  } finally {
    closeSync(file);
  }
}
