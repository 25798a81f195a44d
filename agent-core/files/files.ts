import { disk } from "./disk";
import type { FileSystem } from "./file-system";
import { mountOf } from "./mounts";

function at(path: string): [FileSystem, string] {
  const mount = mountOf(path);
  return mount ? [mount.remote, mount.there(path)] : [disk, path];
}

/**
 * Reads and writes a path wherever it is: on this computer, or in the workspace of a remote window.
 * Whatever comes from `project.root` or from the workspace's gate goes through this, never through `node:fs`.
 */
export const files: FileSystem = {
  stat(path) {
    const [system, there] = at(path);
    return system.stat(there);
  },
  read(path) {
    const [system, there] = at(path);
    return system.read(there);
  },
  list(path) {
    const [system, there] = at(path);
    return system.list(there);
  },
  async write(path, content) {
    const [system, there] = at(path);
    await system.write(there, content);
    for (const listener of mountOf(path)?.afterWrite ?? []) await listener(path);
  },
};
