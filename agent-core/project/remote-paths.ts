import { posix } from "node:path";
import { boardsayError } from "../errors/error";
import type { FileStat } from "../files/file-system";
import type { Mount, Remote } from "../files/mounts";
import { readElf, type Elf } from "../model/elf";
import type { LocalPath } from "../safety/workspace-gate";

export const CRLF_SHEBANG = /^#![^\n]*\r\n/;
/** A file can only be read whole, and a larger one is hardly a script. */
const SCRIPT_BYTES = 131_072;
const MOST_COMPARED = 500;

let lastElf: { build: string; elf: Elf | undefined } | undefined;

/** What is at a path of a remote workspace. Nothing outside `root` is looked at, since the gate refuses all of that. */
export async function inspectRemote(mount: Mount, root: string, path: string): Promise<LocalPath> {
  const { remote } = mount;
  let real = mount.there(root);
  const names = posix.relative(real, mount.there(path)).split("/").filter(Boolean);
  if (names[0] === "..") return assumed(mount, path);
  let stat: FileStat | undefined = { kind: "folder", isLink: false, size: 0, times: "" };
  for (const name of names) {
    real = posix.join(real, name);
    stat = stat?.kind === "folder" ? await remote.stat(real) : undefined;
    if (stat?.isLink) real = await targetBeside(remote, real, stat);
  }
  if (stat?.kind !== "file")
    return { real: mount.here(real), kind: stat?.kind === "folder" ? "folder" : stat ? "file" : "none" };
  // Why a file cannot be read is for the step to say.
  const start = stat.size > SCRIPT_BYTES ? undefined : await remote.read(real).catch(() => undefined);
  return {
    real: mount.here(real),
    kind: "file",
    crlfShebang: CRLF_SHEBANG.test(start?.toString("latin1", 0, 256) ?? ""),
    elf: start ? readElf(start) : await largeElf(mount, real, stat),
  };
}

/** Reads a large file only if it is named like a program, and then once for each build. */
async function largeElf(mount: Mount, path: string, { size, times }: FileStat): Promise<Elf | undefined> {
  if (!["", ".elf", ".out"].includes(posix.extname(path))) return undefined;
  const build = `${mount.here(path)} ${size} ${times}`;
  if (lastElf?.build !== build) lastElf = { build, elf: await mount.remote.read(path).then(readElf, () => undefined) };
  return lastElf.elf;
}

/** What stands in for a path until the remote has been asked. */
export function assumed(mount: Mount, path: string): LocalPath {
  return { real: mount.here(mount.there(path)), kind: "none" };
}

/**
 * The editor says that a path is a symbolic link, and gives its target's size and times, but not its name. Build
 * systems link to a versioned file in the same folder, and these find it. It is then that file which is read, so a
 * link that leads out of the workspace is never followed.
 */
async function targetBeside(remote: Remote, link: string, target: FileStat): Promise<string> {
  const folder = posix.dirname(link);
  const beside = (await remote.list(folder))
    .filter(({ kind, isLink }) => kind === target.kind && !isLink)
    .map(({ name }) => posix.join(folder, name));
  const stats = beside.length > MOST_COMPARED ? [] : await Promise.all(beside.map((path) => remote.stat(path)));
  const same = beside.filter((_, at) => stats[at]?.size === target.size && stats[at].times === target.times);
  if (same.length !== 1) throw boardsayError("remote.link", link);
  return same[0]!;
}
