import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const KEPT_MS = 30 * 86_400_000;

/** A board's file that is open for editing. `copy` holds what the board had when it was opened or last saved. */
export interface OpenFile {
  board: string;
  rule: string;
  args: Record<string, string>;
  path: string;
  copy: string;
}

/** Where the changed text goes. It starts as the board's. */
export function workingCopy({ copy }: OpenFile): string {
  const working = `${copy}.edited`;
  if (!existsSync(working)) {
    forgetOldCopies(dirname(copy));
    writeFileSync(working, readFileSync(copy), { mode: 0o600 });
  }
  return working;
}

function forgetOldCopies(folder: string): void {
  for (const path of readdirSync(folder).map((name) => join(folder, name)))
    if (Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) > KEPT_MS) rmSync(path, { force: true });
}
