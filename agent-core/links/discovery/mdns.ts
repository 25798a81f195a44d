import { createSocket, type Socket } from "node:dgram";
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { isIPv4 } from "node:net";
import { networkInterfaces } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Service } from "bonjour-service";
import { fitsWildcard } from "../../wildcard";

const [GROUP, PORT] = ["224.0.0.251", 5353];
/** Avahi's stock services, and what Raspberry Pi OS announces in their place. Only the last names no SSH port. */
const TYPES = ["ssh", "sftp-ssh", "workstation"];
const LONGEST_PAUSE_MS = 16_000;
const LOOKUP_MS = 2000;
/** Anyone on the network can announce anything, and the name ends up in the settings. */
const HOST_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,62}\.local$/iu;

export interface AnnouncedHost {
  /** Such as evk.local. */
  name: string;
  address: string;
  port: number;
}

/** This computer's IPv4 address on each network interface that a pattern fits. Loopback counts only by its very name. */
export function addressesOn(patterns: readonly string[], interfaces = networkInterfaces()): string[] {
  return Object.entries(interfaces).flatMap(([name, addresses]) => {
    const own = addresses?.find(({ family }) => family === "IPv4");
    const fits = (pattern: string): boolean => (own?.internal ? name === pattern : fitsWildcard(name, pattern));
    return own && patterns.some(fits) ? own.address : [];
  });
}

/** Asks for SSH servers by mDNS until the signal aborts, and tells all that are known whenever one more has answered. */
export async function browseHosts(
  addresses: readonly string[],
  onChange: (hosts: AnnouncedHost[]) => void,
  signal: AbortSignal,
): Promise<void> {
  if (addresses.length === 0) return;
  const { Bonjour } = await import("bonjour-service");
  const hosts = new Map<string, AnnouncedHost>();
  const heard = ({ host: name, port, type, referer, addresses: own = [] }: Service): void => {
    // A board with several interfaces lists them all, and the one that it answered from is known to be in reach.
    const address = own.find((one) => one === referer?.address) ?? own.find(isIPv4) ?? referer?.address;
    if (!address || !HOST_NAME.test(name) || port === 0 || (type === "workstation" && hosts.has(name))) return;
    hosts.set(name, { name, address, port: type === "workstation" ? 22 : port });
    onChange([...hosts.values()].sort((a, b) => a.name.localeCompare(b.name)));
  };
  // The library asks only on the default route, and a board is often on an adapter of its own.
  const browseOn = async (address: string): Promise<void> => {
    const bonjour = new Bonjour({ socket: await multicastSocket(address), bind: false, multicast: false } as object);
    const browsers = TYPES.map((type) => bonjour.find({ type }, heard));
    for (let pause = 1000; !signal.aborted; pause = Math.min(2 * pause, LONGEST_PAUSE_MS))
      await sleep(pause, undefined, { signal }).then(
        () => browsers.forEach((browser) => browser.update()),
        () => undefined,
      );
    bonjour.destroy();
  };
  // A VPN's interface carries no multicast, which must not stop the others.
  await Promise.allSettled(addresses.map(browseOn));
}

/** A socket for mDNS that sends on one interface only. */
async function multicastSocket(address: string): Promise<Socket> {
  const socket = createSocket({ type: "udp4", reuseAddr: true });
  try {
    await once(socket.bind(PORT), "listening");
    socket.addMembership(GROUP, address);
    socket.setMulticastInterface(address);
    socket.setMulticastTTL(255);
    return socket;
  } catch (error) {
    socket.close();
    throw error;
  }
}

/** The name outlasts a new address from DHCP, but not every system can look up a name in .local. */
export async function reachableName({ name, address }: AnnouncedHost): Promise<string> {
  const looked = lookup(name, { all: true }).catch(() => []);
  const found = await Promise.race([looked, sleep(LOOKUP_MS, [], { ref: false })]);
  return found.some((one) => one.address === address) ? name : address;
}
