import { t } from "../../locale";
import { ssidOf } from "../../rules/ssid";
import { quote } from "../quote";
import { linesOf, unmet, type Lookup } from "./lookup";

function networksIn(answer: string): { id: string; ssid: string }[] {
  return [...answer.matchAll(/^(\d+)\t([^\t\n]*)\t/gm)].map(([, id, ssid]) => ({ id: id!, ssid: ssid! }));
}

const listNetworks = (name: string): string => `wpa_cli -i ${quote(name)} list_networks`;

const OUT_OF_REACH: Record<string, (name: string) => string> = {
  connman: (name) => t("ConnMan is in charge of {0}. Use connmanctl in the console.", name),
  netifd: (name) => t("OpenWrt is in charge of {0}. Edit /etc/config/wireless, and run wifi in the console.", name),
  hotspot: (name) => t("{0} is an access point now. Stop its hostapd or wpa_supplicant first.", name),
  deaf: (name) => t("wpa_supplicant is using {0}. Stop it first.", name),
};

/** Each is of a Wi-Fi interface. */
export const wirelessLookups: Record<string, Lookup> = {
  /** What is in charge of it: "nmcli", "iwd", "wpa_cli" or "none". */
  "wifi-owner": {
    script: (name) =>
      `i=${quote(name)};nmcli -g GENERAL.STATE device show "$i"|grep -q '^[2-9]0\\|^1[0-2]0'&&echo nmcli;` +
      "pidof iwd>/dev/null&&echo iwd;pidof connmand>/dev/null&&echo connman;pidof netifd>/dev/null&&echo netifd;" +
      `iw dev "$i" info|grep -q 'type AP'&&echo hotspot;` +
      'wpa_cli -i "$i" ping|grep -q PONG&&echo wpa_cli;' +
      // With no control socket, it can only be told by its command line.
      `for p in $(pidof wpa_supplicant);do grep -qF -- "$i" /proc/$p/cmdline&&echo deaf;done;echo none`,
    read(answer, name) {
      const [owner = "none"] = linesOf(answer);
      return OUT_OF_REACH[owner] ? unmet(OUT_OF_REACH[owner](name)) : [owner];
    },
    needsRoot: true,
  },

  /** The number that wpa_supplicant will give to the next network that is added. */
  "next-wifi-network": {
    script: listNetworks,
    read: (answer) =>
      answer.startsWith("network id")
        ? [String(Math.max(-1, ...networksIn(answer).map(({ id }) => Number(id))) + 1)]
        : unmet(t("wpa_supplicant does not answer.")),
    needsRoot: true,
  },

  /** Also of a network's name: the number under which wpa_supplicant last got it. */
  "known-wifi-network": {
    script: listNetworks,
    read: (answer, _name, wanted) =>
      networksIn(answer)
        .filter(({ ssid }) => ssidOf(ssid) === wanted)
        .map(({ id }) => id)
        .slice(-1),
    needsRoot: true,
  },
};
