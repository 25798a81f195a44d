import { runInNewContext } from "node:vm";

const PATTERNS_MS = 3000;

/** For work with a user's regular expressions, which can backtrack without end. Gives nothing if it takes too long. */
export function withinTime<T>(work: () => T): T | undefined {
  try {
    return runInNewContext("work()", { work }, { timeout: PATTERNS_MS }) as T;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  }
}
