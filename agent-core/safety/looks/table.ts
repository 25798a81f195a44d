import { storageLooks } from "./storage";
import { containerLooks } from "./container";
import type { Look } from "./look";
import { processLooks } from "./process";
import { serviceLooks } from "./service";
import { systemLooks } from "./system";
import { timeLooks } from "./time";

/** By the name that a rule's "verify" gives as its "look". */
export const looks: Record<string, Look> = {
  ...storageLooks,
  ...containerLooks,
  ...processLooks,
  ...serviceLooks,
  ...systemLooks,
  ...timeLooks,
};
