import { logLookups } from "./log";
import type { Lookup } from "./lookup";
import { processLookups } from "./process";
import { serviceLookups } from "./service";

/** By the name that a rule's probe gives as its "lookup". */
export const lookups: Record<string, Lookup> = {
  ...logLookups,
  ...processLookups,
  ...serviceLookups,
};
