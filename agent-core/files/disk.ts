import type { Dirent, Stats } from "node:fs";
import { lstat, mkdir, readdir, readFile, stat } from "node:fs/promises";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import type { FileKind, FileSystem } from "./file-system";

/** Whether an error of `node:fs` says that nothing is there, and not just that it could not look. */
export function isAbsence(error: unknown): boolean {
  return ["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "");
}

function kindOf(found: Stats | Dirent): FileKind {
  return found.isFile() ? "file" : found.isDirectory() ? "folder" : "other";
}

/** The files of this computer. */
export const disk: FileSystem = {
  async stat(path) {
    const own = await lstat(path).catch((error: Error) => (isAbsence(error) ? undefined : Promise.reject(error)));
    if (!own) return undefined;
    const isLink = own.isSymbolicLink();
    const stats = isLink ? await stat(path).catch(() => own) : own;
    return { kind: kindOf(stats), isLink, size: stats.size, times: `${stats.birthtimeMs} ${stats.mtimeMs}` };
  },
  read: (path) => readFile(path),
  async list(path) {
    const entries = await readdir(path, { withFileTypes: true });
    return entries.map((entry) => ({ name: entry.name, kind: kindOf(entry), isLink: entry.isSymbolicLink() }));
  },
  async write(path, content) {
    await mkdir(dirname(path), { recursive: true });
    await writeFileAtomic(path, content);
  },
};
