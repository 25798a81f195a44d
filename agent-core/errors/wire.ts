import type { ErrorEntry } from "./entry";

/** Of links, shells and boards. */
export const wireErrors = {} satisfies Record<string, ErrorEntry>;
