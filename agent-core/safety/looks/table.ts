import { storageLooks } from "./storage";
import { containerLooks } from "./container";
import { canLooks } from "./can";
import type { Look } from "./look";
import { netLooks } from "./net";
import { processLooks } from "./process";
import { serviceLooks } from "./service";
import { systemLooks } from "./system";
import { timeLooks } from "./time";
import { wirelessLooks } from "./wireless";

/** By the name that a rule's "verify" gives as its "look". */
export const looks: Record<string, Look> = {
  ...storageLooks,
  ...containerLooks,
  ...canLooks,
  ...netLooks,
  ...wirelessLooks,
  ...processLooks,
  ...serviceLooks,
  ...systemLooks,
  ...timeLooks,
};
