import { t } from "../../locale";
import { shown } from "../argument-gate";
import type { Unmet } from "../checked";
import { quote } from "../quote";
import { linesOf, unmet, type Lookup } from "./lookup";

const IFF_UP = 1;
const ARPHRD_CAN = 280;

interface Interface {
  name: string;
  isUp: boolean;
  isCan: boolean;
  isWifi: boolean;
}

interface Kind {
  has(one: Interface): boolean;
  usual: string;
  none(): string;
  other(name: string): string;
  down(name: string): string;
}

const WIFI: Kind = {
  has: ({ isWifi }) => isWifi,
  usual: "wlan0",
  none: () => t("This board has no Wi-Fi interface."),
  other: (name) => t("{0} is not a Wi-Fi interface.", name),
  down: (name) => t("{0} is down. Bring it up first.", name),
};

const CAN: Kind = {
  has: ({ isCan }) => isCan,
  usual: "can0",
  none: () => t("This board has no CAN interface."),
  other: (name) => t("{0} is not a CAN interface.", name),
  down: (name) => t("{0} is down. Set its bit rate to bring it up.", name),
};

const script = (): string => "cd /sys/class/net&&{ grep -H . */type */flags;ls -d */wireless */phy80211;}";

function interfacesIn(answer: string): Interface[] {
  const lines = new Set(linesOf(answer));
  const all = [...answer.matchAll(/^([^/\n]+)\/flags:(0x[\da-f]+)$/gm)].map(([, name = "", flags]) => ({
    name,
    isUp: Boolean(Number(flags) & IFF_UP),
    isCan: lines.has(`${name}/type:${ARPHRD_CAN}`),
    isWifi: lines.has(`${name}/wireless`) || lines.has(`${name}/phy80211`),
  }));
  // Many drivers add interfaces for Wi-Fi Direct, an access point or monitoring, whose names sort before wlan0.
  const isExtra = ({ name }: Interface): number => Number(/^(p2p|u?ap|mon|wfd)/.test(name));
  return all.sort((a, b) => isExtra(a) - isExtra(b));
}

/** The interface that was asked for, or else all of this kind. */
function matching(kind: Kind, answer: string, wanted: string): Interface[] | Unmet {
  const all = interfacesIn(answer);
  const ofKind = all.filter((one) => kind.has(one));
  if (ofKind.length === 0) return unmet(kind.none());
  if (wanted === "") return ofKind;
  const named = all.find(({ name }) => name === wanted);
  if (named) return kind.has(named) ? [named] : unmet(kind.other(named.name));
  return unmet(t("This board has no {0}. It has {1}.", shown(wanted), ofKind.map(({ name }) => name).join(", ")));
}

function lookupOf(kind: Kind, pick: (found: Interface[]) => Interface[] | Unmet): Lookup {
  return {
    script,
    read(answer, wanted = "") {
      const found = matching(kind, answer, wanted);
      const picked = Array.isArray(found) ? pick(found) : found;
      return Array.isArray(picked) ? picked.map(({ name }) => name) : picked;
    },
    guess: (wanted) => (wanted ? quote(wanted) : kind.usual),
  };
}

const firstUp = (kind: Kind): Lookup =>
  lookupOf(kind, (found) => {
    const up = found.find(({ isUp }) => isUp);
    return up ? [up] : unmet(kind.down(found[0]!.name));
  });

/** Each is of an interface's name, which may be left out. */
export const interfaceLookups: Record<string, Lookup> = {
  "wifi-interface": lookupOf(WIFI, (found) => found.slice(0, 1)),
  "wifi-interface-up": firstUp(WIFI),
  "can-interfaces": lookupOf(CAN, (found) => found),
  "can-interface-up": firstUp(CAN),
};
