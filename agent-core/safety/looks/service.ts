import type { Look } from "./look";

export const serviceLooks: Record<string, Look> = {};
