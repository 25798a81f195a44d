import { t } from "../../locale";
import { ssidOf } from "../../rules/ssid";
import { quote } from "../quote";
import { failed, passed, type Look } from "./look";

const JOIN_MS = 30_000;
const START_MS = 15_000;

/** The kernel calls a Wi-Fi interface "up" only once its key has been accepted. Until then it is "dormant". */
const stateScript = (name: string): string =>
  `i=${quote(name)};cat /sys/class/net/"$i"/operstate;wpa_cli -i "$i" status||iw dev "$i" info||iwgetid "$i";ip addr show dev "$i"`;

function isOn(answer: string, ssid: string): boolean {
  const [, plain, quoted] = /^(?:ssid=|\tssid )(.*)$|ESSID:"(.*)"$/m.exec(answer) ?? [];
  const printed = plain ?? quoted;
  const isComplete = (/^wpa_state=(.*)$/m.exec(answer)?.[1] ?? "COMPLETED") === "COMPLETED";
  return answer.startsWith("up\n") && isComplete && (printed === undefined || ssidOf(printed) === ssid);
}

const hasAddress = (answer: string): boolean => /^\s+inet (?!169\.254\.)/m.test(answer);

export const wirelessLooks: Record<string, Look> = {
  /** Of an interface and a network's name. */
  "wifi-joined": {
    title: (name, ssid) => t("Afterwards, checks that {0} joins {1}.", name, ssid),
    script: stateScript,
    judge({ latest, elapsedMs }, name, ssid) {
      if (isOn(latest, ssid))
        return passed(
          hasAddress(latest)
            ? t("{0} has joined {1}.", name, ssid)
            : t("{0} has joined {1}. It has no address yet: ask for a DHCP lease.", name, ssid),
        );
      if (elapsedMs < JOIN_MS) return undefined;
      return failed(t("{0} has not joined {1}. Check the password, and that the network is in range.", name, ssid));
    },
    needsRoot: true,
  },

  /** Of an interface and a network's name. */
  "hotspot-started": {
    title: (name, ssid) => t("Afterwards, checks that {0} offers the network {1}.", name, ssid),
    script: stateScript,
    judge({ latest, elapsedMs }, name, ssid) {
      if (isOn(latest, ssid))
        return passed(t("{0} offers the network {1}. No DHCP server was started for it.", name, ssid));
      if (elapsedMs < START_MS) return undefined;
      return failed(t("{0} did not become an access point. Its driver or wpa_supplicant may lack that mode.", name));
    },
    needsRoot: true,
  },

  /** Of "wifi", "bluetooth" or "all". rfkill succeeds where there is no such radio, and where a switch blocks it. */
  "radio-unblocked": {
    title: () => t("Afterwards, checks that nothing blocks the radio."),
    script: () => "for r in /sys/class/rfkill/*;do echo $(cat $r/type $r/soft $r/hard);done",
    judge({ latest }, radio) {
      const type = radio === "wifi" ? "wlan" : radio;
      const radios = [...latest.matchAll(/^(\w+) ([01]) ([01])$/gm)].filter(
        ([, one]) => type === "all" || one === type,
      );
      if (radios.length === 0) return failed(t("This board has no such radio."));
      if (radios.some(([, , , hard]) => hard === "1"))
        return failed(t("A switch, a pin or the firmware blocks the radio, which no command can lift."));
      return radios.some(([, , soft]) => soft === "1")
        ? failed(t("The radio is still blocked."))
        : passed(t("Nothing blocks the radio."));
    },
  },
};
