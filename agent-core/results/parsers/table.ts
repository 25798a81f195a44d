import { flashParsers } from "./flash";
import { benchParsers } from "./bench";
import { containerParsers } from "./container";
import { debugParsers } from "./debug";
import { deviceParsers } from "./devices";
import { diagnosisParsers } from "./diagnosis";
import { fileParsers } from "./file";
import { generalParsers } from "./general";
import { hardwareParsers } from "./hardware";
import { linkParsers } from "./links";
import { logParsers } from "./log";
import { netParsers } from "./net";
import { packageParsers } from "./package";
import type { Parser } from "./parser";
import { processParsers } from "./process";
import { processUsageParsers } from "./process-usage";
import { programParsers } from "./program";
import { serviceParsers } from "./service";
import { storageParsers } from "./storage";
import { systemParsers } from "./system";
import { timeParsers } from "./time";
import { wirelessParsers } from "./wireless";

/** By the name that a rule gives as its "parser". */
export const parsers: Record<string, Parser> = {
  ...flashParsers,
  ...benchParsers,
  ...containerParsers,
  ...debugParsers,
  ...deviceParsers,
  ...diagnosisParsers,
  ...fileParsers,
  ...generalParsers,
  ...hardwareParsers,
  ...logParsers,
  ...netParsers,
  ...packageParsers,
  ...linkParsers,
  ...wirelessParsers,
  ...processParsers,
  ...processUsageParsers,
  ...programParsers,
  ...serviceParsers,
  ...storageParsers,
  ...systemParsers,
  ...timeParsers,
};
