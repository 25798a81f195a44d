// A workspace that is not on this computer's disk is mounted under a made-up folder, such as
// /vscode-remote:/ssh-remote+build. Its files then have ordinary paths, which `node:path` can work with, and which key
// trust, grants and history apart from those of any other machine. Windows allows no colon in a name, so there such a
// path can never be a real one.
import { join, parse, sep } from "node:path";
import type { FileSystem } from "./file-system";

/** Another machine, or a virtual file system, as the editor reaches it. Its paths are absolute, with forward slashes. */
export interface Remote extends FileSystem {
  /** Replaces what is at `to`. */
  rename(from: string, to: string): Promise<void>;
  /** A file, or a folder with all that it holds. */
  remove(path: string): Promise<void>;
  /** Starts `sh script` there, and resolves when that has ended. Absent where nothing can run. */
  runScript?: (script: string, stop: AbortSignal) => Promise<void>;
}

const mounts = new Map<string, Mount>();

export class Mount {
  /** The made-up folder that stands for the remote's `/`. */
  readonly top: string;
  /** A write through `files` is over only once these have taken it in. */
  readonly afterWrite = new Set<(path: string) => Promise<void> | undefined>();

  constructor(
    scheme: string,
    authority: string,
    readonly remote: Remote,
  ) {
    const machine = authority.toLowerCase().replace(/[/\\%]|^\.+$/g, (text) => `%${Buffer.from(text).toString("hex")}`);
    this.top = join(sep === "/" ? "/" : "C:\\", `${scheme}:`, machine || "-");
  }

  /** The path here of a path on the remote. */
  here(remotePath: string): string {
    return join(this.top, ...remotePath.split("/"));
  }

  /** The path on the remote. An absolute path that is not under the mount was typed as the remote knows it. */
  there(path: string): string {
    const below = path.slice(this.holds(path) ? this.top.length + 1 : parse(path).root.length);
    return `/${below.replaceAll(sep, "/")}`;
  }

  holds(path: string): boolean {
    // The drive's letter may have changed its case on the way.
    return `${path}${sep}`.toLowerCase().startsWith(`${this.top}${sep}`.toLowerCase());
  }
}

/** Makes a remote's files reachable through `files`, for as long as this process lives. */
export function mount(scheme: string, authority: string, remote: Remote): Mount {
  const made = new Mount(scheme, authority, remote);
  mounts.set(made.top, made);
  return made;
}

/** Absent for a path on this computer's disk. */
export function mountOf(path: string | undefined): Mount | undefined {
  return path === undefined ? undefined : [...mounts.values()].find((one) => one.holds(path));
}

/** A path as its own machine writes it, for a message. */
export function shownPath(path: string): string {
  return mountOf(path)?.there(path) ?? path;
}
