import type { Lookup } from "./lookup";

export const logLookups: Record<string, Lookup> = {};
