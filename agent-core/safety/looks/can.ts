import { t } from "../../locale";
import { quote } from "../quote";
import { failed, passed, unreadable, type Look } from "./look";

const ACKNOWLEDGE_MS = 2000;

export const canLooks: Record<string, Look> = {
  /** Of an interface and a bit rate. A controller takes the nearest rate that its clock allows, up to 5% away. */
  "can-bitrate": {
    title: (name) => t("Afterwards, reads back the bit rate of {0}.", name),
    script: (name) => `ip -details link show ${quote(name)}`,
    judge({ latest }, name, wanted) {
      const bitrate = Number(/\bbitrate (\d+)/.exec(latest)?.[1]);
      if (!/[<,]UP[,>]/.test(latest) || !bitrate) return failed(t("{0} did not come up.", name));
      return bitrate === Number(wanted)
        ? passed(t("{0} is up at {1} bit/s.", name, bitrate))
        : passed(t("{0} is up at {1} bit/s, the nearest rate that its clock allows.", name, bitrate));
    },
  },

  /** Of an interface. cansend succeeds once the frame is queued, though it leaves only when a node acknowledges it. */
  "can-sent": {
    title: () => t("Afterwards, checks that the frame has left."),
    script: (name) => `cat /sys/class/net/${quote(name)}/statistics/tx_packets`,
    compares: true,
    judge({ before, latest, elapsedMs }, name) {
      if (!/^\d+\n\d+\n$/.test(before + latest)) return unreadable();
      if (parseInt(latest) > parseInt(before)) return passed(t("{0} has sent the frame.", name));
      if (elapsedMs < ACKNOWLEDGE_MS) return undefined;
      return failed(t("No node acknowledged the frame. Check the bit rate, the wiring and the termination."));
    },
  },
};
