import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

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
    forgetOlderCopies(copy);
    writeFileSync(working, readFileSync(copy), { mode: 0o600 });
  }
  return working;
}

/** Each opening makes a new copy, so the older ones of the same file are in no tab. Any other may still be. */
function forgetOlderCopies(copy: string): void {
  const [folder, fileOf] = [dirname(copy), (name: string) => name.replace(/^\d+-/, "")];
  const file = fileOf(basename(copy));
  for (const name of readdirSync(folder).filter((one) => [file, `${file}.edited`].includes(fileOf(one)))) {
    const path = join(folder, name);
    const age = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    if (path !== copy && age > KEPT_MS) rmSync(path, { force: true });
  }
}
