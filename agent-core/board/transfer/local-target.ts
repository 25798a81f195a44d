import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createWriteStream, type WriteStream } from "node:fs";
import { chmod, lstat, mkdir, realpath, rename, rm, rmdir } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import { finished } from "node:stream/promises";
import { messageOf } from "../../errors/error";
import { mountOf, type Remote } from "../../files/mounts";
import { limits } from "../../limits";
import { brokenLink, notAFile, tooLargeForRemote, writeFailure } from "./failure";

const BUFFER_BYTES = 1 << 20;

type Fill = (write: (chunk: Buffer) => void | Promise<void>) => Promise<void>;

const temporaryName = (): string => `.boardsay-${randomBytes(6).toString("hex")}`;

/** Has `fill` write a file beside the target, and only if all goes well puts that in its place. */
export async function replaceLocalFile(asked: string, mode: number, fill: Fill): Promise<void> {
  const mount = mountOf(asked);
  if (mount) return replaceRemoteFile(mount.remote, mount.there(asked), fill);
  const refuse = (error: unknown): Promise<never> => Promise.reject(writeFailure(asked, messageOf(error)));
  const path = await followLink(asked);
  const firstMade = await mkdir(dirname(path), { recursive: true }).catch(refuse);
  const temporary = join(dirname(path), temporaryName());
  const file = createWriteStream(temporary, { flags: "wx", mode: 0o600, highWaterMark: BUFFER_BYTES });
  const closed = finished(file).catch(refuse);
  const settled = closed.catch(() => undefined);
  try {
    await once(file, "ready").catch(refuse);
    await fill((chunk) => (file.write(chunk) ? undefined : drained(file).catch(refuse)));
    file.end();
    await closed;
    // On Windows a mode can only make the file read-only, which would stop the next download.
    if (process.platform !== "win32") await chmod(temporary, mode & 0o777).catch(() => undefined);
    await rename(temporary, path).catch(refuse);
  } catch (error) {
    file.destroy();
    await settled;
    await rm(temporary, { force: true }).catch(() => undefined);
    if (firstMade) await removeEmptyFolders(dirname(path), firstMade).catch(() => undefined);
    throw error;
  }
}

/** The editor writes a file only whole, and sets no mode. */
async function replaceRemoteFile(remote: Remote, path: string, fill: Fill): Promise<void> {
  const chunks: Buffer[] = [];
  let size = 0;
  await fill((chunk) => {
    if ((size += chunk.length) > limits.remoteFileBytes) return Promise.reject(tooLargeForRemote(path));
    return void chunks.push(chunk);
  });
  const refuse = (error: unknown): Promise<never> => Promise.reject(writeFailure(path, messageOf(error)));
  // The editor's rename would delete a folder that is in the way.
  if (((await remote.stat(path).catch(refuse))?.kind ?? "file") !== "file") throw notAFile(path);
  const temporary = posix.join(posix.dirname(path), temporaryName());
  try {
    await remote.write(temporary, Buffer.concat(chunks));
    await remote.rename(temporary, path);
  } catch (error) {
    await remote.remove(temporary).catch(() => undefined);
    await refuse(error);
  }
}

async function drained(file: WriteStream): Promise<void> {
  if (file.errored) throw file.errored;
  await once(file, "drain");
}

async function followLink(path: string): Promise<string> {
  const stats = await lstat(path).catch(() => undefined);
  if (!stats || stats.isFile()) return path;
  if (!stats.isSymbolicLink()) throw notAFile(path);
  return followLink(await realpath(path).catch(() => Promise.reject(brokenLink(path))));
}

async function removeEmptyFolders(deepest: string, highest: string): Promise<void> {
  for (let folder = deepest; folder.length >= highest.length; folder = dirname(folder)) await rmdir(folder);
}
