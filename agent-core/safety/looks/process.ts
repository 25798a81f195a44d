import type { Look } from "./look";

export const processLooks: Record<string, Look> = {};
