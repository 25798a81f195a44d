import type { Parser } from "./parser";

export const logParsers: Record<string, Parser> = {};
