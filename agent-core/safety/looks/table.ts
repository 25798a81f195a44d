import type { Look } from "./look";
import { processLooks } from "./process";
import { serviceLooks } from "./service";

/** By the name that a rule's "verify" gives as its "look". */
export const looks: Record<string, Look> = {
  ...processLooks,
  ...serviceLooks,
};
