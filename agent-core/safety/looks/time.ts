import { t } from "../../locale";
import { quote } from "../quote";
import { failed, passed, unreadable, type Look } from "./look";

/** Longer than a slow console and hwclock take between the command and the look. */
const SLACK_SECONDS = 60;

function secondsApart(answer: string): number {
  const [, one, other] = /^(\d+)\n(\d+)\n$/.exec(answer) ?? [];
  return Math.abs(Number(one) - Number(other));
}

export const timeLooks: Record<string, Look> = {
  /** Of the date and time that it was set to. */
  "clock-reads": {
    title: () => t("Afterwards, reads the clock back."),
    script: (time) => `date +%s;date -d ${quote(time)} +%s`,
    inShell: (time) => `[ $(($(date +%s)-$(date -d ${time} +%s))) -lt ${SLACK_SECONDS} ]`,
    judge({ latest }) {
      const apart = secondsApart(latest);
      if (Number.isNaN(apart)) return unreadable();
      return apart < SLACK_SECONDS ? passed(t("The clock is set.")) : failed(t("The clock could not be set."));
    },
  },

  /** Of a hardware clock's device. */
  "rtc-agrees": {
    title: () => t("Afterwards, reads the hardware clock back."),
    script: (device) => `date +%s;cat /sys/class/rtc/${quote(device.replace(/.*\//, "") || "rtc0")}/since_epoch`,
    judge({ latest }) {
      const apart = secondsApart(latest);
      if (Number.isNaN(apart)) return unreadable();
      return apart < SLACK_SECONDS
        ? passed(t("The hardware clock has the system's time."))
        : failed(t("The hardware clock is still {0} s off.", apart));
    },
  },
};
