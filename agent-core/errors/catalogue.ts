import type { ErrorEntry } from "./entry";
import { wireErrors } from "./wire";

/** Every way in which Boardsay itself can fail to go on. `docs/troubleshooting.md` is generated from it. */
export const catalogue = {
  ...wireErrors,
  "store.newer": { code: "settings", cause: "{0} is from a newer Boardsay.", next: "Update Boardsay." },
} satisfies Record<string, ErrorEntry>;

export type ErrorId = keyof typeof catalogue;
