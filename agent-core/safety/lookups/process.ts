import type { Lookup } from "./lookup";

export const processLookups: Record<string, Lookup> = {};
