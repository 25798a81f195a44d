import { storageLooks } from "./storage";
import type { Look } from "./look";
import { processLooks } from "./process";
import { serviceLooks } from "./service";
import { systemLooks } from "./system";

/** By the name that a rule's "verify" gives as its "look". */
export const looks: Record<string, Look> = {
  ...storageLooks,
  ...processLooks,
  ...serviceLooks,
  ...systemLooks,
};
