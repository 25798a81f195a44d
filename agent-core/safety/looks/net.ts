import { SocketAddress } from "../../ip-address";
import { t } from "../../locale";
import { quote } from "../quote";
import { failed, passed, unreadable, type Look } from "./look";

const IFF_UP = 1;
/** A network manager answers within moments. */
const SETTLE_MS = 1000;
const LEASE_MS = 20_000;
const NEGOTIATION_MS = 10_000;

const attribute = (name: string, file: string): string => `cat /sys/class/net/${quote(name)}/${file}`;
const addressesScript = (name: string): string => `ip addr show dev ${quote(name)}||ifconfig ${quote(name)}`;

function addressesIn(answer: string): string[] {
  return [...answer.matchAll(/inet6? (?:addr: ?)?([\da-f.:]+)/g)].map(([, address]) => address!);
}

/** The addresses that an interface gives itself when it has got none. */
const isLinkLocal = (address: string): boolean => /^(169\.254\.|fe80:)/.test(address);

const changedBack = (name: string): string =>
  t("{0} has changed back. A network manager, such as systemd-networkd, may be set to keep it so.", name);

function linkIs(up: boolean): Look {
  return {
    title: (name) =>
      up ? t("Afterwards, checks that {0} is up.", name) : t("Afterwards, checks that {0} stays down.", name),
    script: (name) => attribute(name, "flags"),
    inShell: (name) => `[ $(($(cat /sys/class/net/${name}/flags)&${IFF_UP})) = ${Number(up)} ]`,
    judge({ latest, elapsedMs }, name) {
      if (!/^0x[\da-f]+\n$/.test(latest)) return failed(t("The state of {0} can't be read.", name));
      if (Boolean(Number(latest) & IFF_UP) !== up) return failed(changedBack(name));
      if (elapsedMs < SETTLE_MS) return undefined;
      return passed(up ? t("{0} is up.", name) : t("{0} is down.", name));
    },
  };
}

/** Each is of an interface, and then of the value that it was given. */
export const netLooks: Record<string, Look> = {
  "link-up": linkIs(true),
  "link-down": linkIs(false),

  "has-address": {
    title: (name) => t("Afterwards, checks that {0} keeps the address. It lasts until the board restarts.", name),
    script: addressesScript,
    judge({ latest, elapsedMs }, name, cidr) {
      const ip = cidr.split("/")[0]!;
      const wanted = ip.includes(":") ? new SocketAddress({ family: "ipv6", address: ip }).address : ip;
      if (latest === "") return unreadable();
      const all = addressesIn(latest);
      if (!all.includes(wanted)) return failed(changedBack(name));
      if (elapsedMs < SETTLE_MS) return undefined;
      if (!/[<,\s]UP[,>\s]/.test(latest))
        return passed(t("{0} has {1}, but is down. Bring it up to use it.", name, ip));
      const others = all.filter((one) => one !== wanted && !isLinkLocal(one));
      return passed(
        others.length > 0
          ? t("{0} has {1}, and keeps {2} as well.", name, ip, others.join(", "))
          : t("{0} has {1}.", name, ip),
      );
    },
  },

  "has-lease": {
    title: (name) => t("Afterwards, checks that {0} has an address.", name),
    script: addressesScript,
    judge({ latest, elapsedMs }, name) {
      const found = addressesIn(latest).filter((one) => !one.includes(":") && !isLinkLocal(one));
      if (found.length > 0)
        return elapsedMs < SETTLE_MS ? undefined : passed(t("{0} has {1}.", name, found.join(", ")));
      if (elapsedMs < LEASE_MS) return undefined;
      return failed(t("{0} got no address. Check its cable, and that the network has a DHCP server.", name));
    },
  },

  "link-speed": {
    title: (name, speed) => t("Afterwards, checks that {0} runs at {1} Mb/s.", name, Number(speed)),
    script: (name) => attribute(name, "speed"),
    judge({ latest, elapsedMs }, name, speed) {
      if (Number(latest) === Number(speed)) return passed(t("{0} runs at {1} Mb/s.", name, Number(speed)));
      if (elapsedMs < NEGOTIATION_MS) return undefined;
      return failed(
        t("{0} has no link at {1} Mb/s. Check its cable, and the port at the other end.", name, Number(speed)),
      );
    },
  },

  "mac-address": {
    title: (name) => t("Afterwards, checks that {0} keeps the address. It lasts until the board restarts.", name),
    script: (name) => attribute(name, "address"),
    judge({ latest, elapsedMs }, name, mac) {
      if (latest === "") return unreadable();
      if (latest.trim() !== mac.toLowerCase()) return failed(changedBack(name));
      return elapsedMs < SETTLE_MS ? undefined : passed(t("{0} has {1}.", name, latest.trim()));
    },
  },
};
