import type { Lookup } from "./lookup";

export const serviceLookups: Record<string, Lookup> = {};
