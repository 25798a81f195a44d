import type { Parser } from "./parser";

export const generalParsers: Record<string, Parser> = {
  none: () => undefined,
  /** A pipeline has the status of its last program, which hides that the first one failed. */
  pipeline: ({ stdout, stderr, exitCode }) =>
    exitCode === 0 && stdout === "" && stderr !== "" ? { exitCode: 1 } : undefined,
};
