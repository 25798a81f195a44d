import { realpathSync } from "node:fs";
import { join } from "node:path";
import { mountOf } from "../files/mounts";
import { samePath } from "../paths";
import { Stored } from "../stored";

function storeIn(userFolder: string): Stored<{ folders: unknown[] }> {
  return new Stored(join(userFolder, "trust.json"));
}

function trustedFolders(userFolder: string): string[] {
  const { folders } = storeIn(userFolder).read();
  return Array.isArray(folders) ? folders.filter((folder) => typeof folder === "string") : [];
}

function keyOf(root: string): string {
  return mountOf(root) ? root : realpathSync(root);
}

/** Trust outside the editor: by `boardsay trust`, or by `BOARDSAY_TRUST=1`. */
export function isTrusted(root: string, userFolder: string, env: NodeJS.ProcessEnv): boolean {
  return env.BOARDSAY_TRUST === "1" || trustedFolders(userFolder).some((folder) => samePath(folder, keyOf(root)));
}

export function setTrust(root: string, userFolder: string, trusted: boolean): void {
  const folder = keyOf(root);
  const others = trustedFolders(userFolder).filter((other) => !samePath(other, folder));
  storeIn(userFolder).write({ folders: trusted ? [...others, folder] : others });
}
