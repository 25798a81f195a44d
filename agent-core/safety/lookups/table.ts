import { bootLookups } from "./boot";
import { archiveLookups } from "./archive";
import { benchLookups } from "./bench";
import { debugLookups } from "./debug";
import { fileLookups } from "./file";
import { gpioLookups } from "./gpio";
import { hardwareLookups } from "./hardware";
import { logLookups } from "./log";
import type { Lookup } from "./lookup";
import { canLookups } from "./can";
import { firewallLookups } from "./firewall";
import { interfaceLookups } from "./interfaces";
import { wirelessLookups } from "./wireless";
import { netLookups } from "./net";
import { packageLookups } from "./package";
import { processLookups } from "./process";
import { programLookups } from "./program";
import { serviceLookups } from "./service";
import { timeLookups } from "./time";
import { treeLookups } from "./tree";

/** By the name that a rule's probe gives as its "lookup". */
export const lookups: Record<string, Lookup> = {
  ...bootLookups,
  ...archiveLookups,
  ...benchLookups,
  ...debugLookups,
  ...fileLookups,
  ...gpioLookups,
  ...hardwareLookups,
  ...logLookups,
  ...netLookups,
  ...packageLookups,
  ...canLookups,
  ...firewallLookups,
  ...interfaceLookups,
  ...wirelessLookups,
  ...processLookups,
  ...programLookups,
  ...serviceLookups,
  ...timeLookups,
  ...treeLookups,
};
