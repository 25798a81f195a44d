import { mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { boardsayError } from "./errors/error";

const VERSION = 1;

/** A JSON file of Boardsay's own, in the user's folder. One that is missing or damaged reads as empty. */
export class Stored<T extends object> {
  constructor(readonly file: string) {}

  read(): Partial<T> {
    let value: Partial<T> & { version?: number };
    try {
      value = { ...(JSON.parse(readFileSync(this.file, "utf8")) as Partial<T>) };
    } catch {
      return {};
    }
    if ((value.version ?? 0) > VERSION) throw boardsayError("store.newer", this.file);
    return value;
  }

  write(value: T): void {
    mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 });
    writeFileAtomic.sync(this.file, `${JSON.stringify({ version: VERSION, ...value })}\n`, { mode: 0o600 });
  }
}
