import { flashParsers } from "./flash";
import { fileParsers } from "./file";
import { generalParsers } from "./general";
import { hardwareParsers } from "./hardware";
import { logParsers } from "./log";
import { netParsers } from "./net";
import type { Parser } from "./parser";
import { processParsers } from "./process";
import { serviceParsers } from "./service";
import { storageParsers } from "./storage";
import { systemParsers } from "./system";

/** By the name that a rule gives as its "parser". */
export const parsers: Record<string, Parser> = {
  ...flashParsers,
  ...fileParsers,
  ...generalParsers,
  ...hardwareParsers,
  ...logParsers,
  ...netParsers,
  ...processParsers,
  ...serviceParsers,
  ...storageParsers,
  ...systemParsers,
};
