import type { Parser } from "./parser";

export const serviceParsers: Record<string, Parser> = {};
