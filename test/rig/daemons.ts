import { resolve } from "node:path";

/** What test/rig/daemons.sh has unpacked. */
export const DAEMONS = resolve(".rig/daemons");
export const STATIC_BUSYBOX = `${DAEMONS}/bin/busybox`;
