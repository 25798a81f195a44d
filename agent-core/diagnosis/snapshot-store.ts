import { existsSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { boardsayError } from "../errors/error";
import { Stored } from "../stored";
import { snapshotSchema, type Snapshot } from "./snapshot";

/** Case and full-width forms do not count in a name, and it must be a file's name on every system. */
function fileNameOf(name: string): string {
  const folded = name.normalize("NFKC").toLowerCase();
  return `snapshot-${folded.replace(/[^\p{L}\p{N}_.-]/gu, (one) => `%${one.codePointAt(0)!.toString(16)}`)}.json`;
}

/** The snapshots in the user's folder, one file each. */
export class SnapshotStore {
  private readonly folder: string;

  constructor(userFolder: string) {
    this.folder = join(userFolder, "snapshots");
  }

  /** The latest first. A file that cannot be read is left out here, and explained when it is asked for. */
  list(): Snapshot[] {
    const files = existsSync(this.folder) ? readdirSync(this.folder).filter((file) => file.endsWith(".json")) : [];
    const snapshots = files.flatMap((file) => {
      try {
        return this.read(join(this.folder, file));
      } catch {
        return [];
      }
    });
    return snapshots.sort((a, b) => b.at.localeCompare(a.at));
  }

  get(name: string): Snapshot {
    const file = join(this.folder, fileNameOf(name));
    if (existsSync(file)) return this.read(file);
    const all = this.list();
    // A file that a colleague sent may have any name.
    const found = all.find((one) => fileNameOf(one.name) === fileNameOf(name));
    if (found) return found;
    if (all.length === 0) throw boardsayError("snapshot.none");
    throw boardsayError(
      "snapshot.unknown",
      name,
      all
        .slice(0, 10)
        .map((one) => one.name)
        .join(", "),
    );
  }

  /** An earlier one of the same name is kept under another, which is given back. */
  put(snapshot: Snapshot): string | undefined {
    const fileOf = (name: string): string => join(this.folder, fileNameOf(name));
    let aside: string | undefined;
    if (existsSync(fileOf(snapshot.name))) {
      for (let count = 1; !aside || existsSync(fileOf(aside)); count++) aside = `${snapshot.name}.${count}`;
      renameSync(fileOf(snapshot.name), fileOf(aside));
      const earlier = new Stored<Snapshot>(fileOf(aside));
      const { success, data } = snapshotSchema.loose().safeParse(earlier.read());
      if (success) earlier.write({ ...data, name: aside });
    }
    new Stored<Snapshot>(fileOf(snapshot.name)).write(snapshot);
    return aside;
  }

  private read(file: string): Snapshot {
    const { success, data } = snapshotSchema.safeParse(new Stored<Snapshot>(file).read());
    if (!success) throw boardsayError("snapshot.damaged", file);
    return data;
  }
}
