import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { formerSpellings, pathKey } from "../paths";

const VERSION = 1;

export type LastGoodStore = Pick<LastGood, "recall" | "keep">;

/** For text that is not saved yet, which must never become a last good version. */
export const noLastGood: LastGoodStore = { recall: () => undefined, keep: () => undefined };

/** What each settings or rule file last held when it was sound. It is generated: deleting it loses only that. */
export class LastGood {
  private readonly texts = new Map<string, string>();
  private readonly unstored = new Set<string>();

  constructor(private readonly userFolder: string) {}

  /** Unvalidated, since anything may have happened to the copy. */
  recall(file: string): unknown {
    const value =
      this.valueIn(this.unstored.has(file) ? undefined : this.stored(file)) ?? this.valueIn(this.texts.get(file));
    if (value !== undefined) this.keep(file, value);
    return value;
  }

  private valueIn(text: string | undefined): unknown {
    try {
      const kept = JSON.parse(text ?? "") as { version: number; value: unknown };
      return kept.version === VERSION ? kept.value : undefined;
    } catch {
      return undefined;
    }
  }

  keep(file: string, value: unknown): void {
    const text = JSON.stringify({ version: VERSION, file, value });
    this.texts.set(file, text);
    if (this.stored(file) !== text) this.store(file, text);
  }

  /** Makes again the copies that were deleted. */
  storeAgain(): void {
    for (const [file, text] of this.texts) {
      if (!this.unstored.has(file) && !existsSync(this.pathFor(file))) this.store(file, text);
    }
  }

  private store(file: string, text: string): void {
    try {
      mkdirSync(dirname(this.pathFor(file)), { recursive: true, mode: 0o700 });
      writeFileAtomic.sync(this.pathFor(file), text, { fsync: false });
      this.unstored.delete(file);
    } catch {
      // A read-only or full home must not stop a request. The copy in memory serves until this process ends.
      this.unstored.add(file);
    }
  }

  private stored(file: string): string | undefined {
    const copies = [pathKey(file), ...formerSpellings(file)].map((spelling) => this.copyNamed(spelling));
    try {
      return readFileSync(copies.find(existsSync) ?? "", "utf8");
    } catch {
      return undefined;
    }
  }

  private pathFor(file: string): string {
    return this.copyNamed(pathKey(file));
  }

  private copyNamed(file: string): string {
    return join(this.userFolder, "last-good", `${createHash("sha256").update(file).digest("hex").slice(0, 32)}.json`);
  }
}
