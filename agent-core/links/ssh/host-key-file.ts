import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { BoardsayError, boardsayError, messageOf } from "../../errors/error";

const fileSchema = z.object({ version: z.literal(1), hosts: z.record(z.string(), z.base64()) });

const fileIn = (userFolder: string): string => join(userFolder, "host-keys.json");

/** The key that a person accepted for each host, as base64. */
export async function readAcceptedKeys(userFolder: string): Promise<Map<string, string>> {
  const file = fileIn(userFolder);
  try {
    const text = new TextDecoder().decode(await readFile(file));
    return new Map(Object.entries(fileSchema.parse(JSON.parse(text)).hosts));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return new Map();
    // Starting afresh would let a changed key pass as a new one.
    throw boardsayError("ssh.host-keys-unreadable", file);
  }
}

export async function acceptKey(userFolder: string, name: string, key: string): Promise<void> {
  const file = fileIn(userFolder);
  const [{ lock }, { default: writeAtomically }] = await Promise.all([
    import("proper-lockfile"),
    import("write-file-atomic"),
  ]);
  try {
    await mkdir(userFolder, { recursive: true, mode: 0o700 });
    // The retries outlast the ten seconds after which the lock of a dead process counts as stale.
    const unlock = await lock(file, {
      realpath: false,
      retries: { retries: 150, minTimeout: 10, maxTimeout: 100, randomize: true },
      onCompromised: () => undefined,
    });
    try {
      const hosts = Object.fromEntries((await readAcceptedKeys(userFolder)).set(name, key));
      await writeAtomically(file, `${JSON.stringify({ version: 1, hosts }, undefined, 2)}\n`);
    } finally {
      await unlock();
    }
  } catch (error) {
    if (error instanceof BoardsayError) throw error;
    throw boardsayError("ssh.host-keys-unwritable", file, messageOf(error));
  }
}
