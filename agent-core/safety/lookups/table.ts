import { bootLookups } from "./boot";
import { fileLookups } from "./file";
import { gpioLookups } from "./gpio";
import { hardwareLookups } from "./hardware";
import { logLookups } from "./log";
import type { Lookup } from "./lookup";
import { netLookups } from "./net";
import { processLookups } from "./process";
import { serviceLookups } from "./service";

/** By the name that a rule's probe gives as its "lookup". */
export const lookups: Record<string, Lookup> = {
  ...bootLookups,
  ...fileLookups,
  ...gpioLookups,
  ...hardwareLookups,
  ...logLookups,
  ...netLookups,
  ...processLookups,
  ...serviceLookups,
};
