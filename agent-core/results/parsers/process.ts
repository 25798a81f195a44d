import type { Parser } from "./parser";

export const processParsers: Record<string, Parser> = {};
