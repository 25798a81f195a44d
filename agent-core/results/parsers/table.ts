import { generalParsers } from "./general";
import { logParsers } from "./log";
import type { Parser } from "./parser";
import { processParsers } from "./process";
import { serviceParsers } from "./service";

/** By the name that a rule gives as its "parser". */
export const parsers: Record<string, Parser> = {
  ...generalParsers,
  ...logParsers,
  ...processParsers,
  ...serviceParsers,
};
