import { t } from "../../locale";
import type { Parser } from "./parser";

export const timeParsers: Record<string, Parser> = {
  /** BusyBox's ntpd gives up by dying of an alarm, with no word. */
  "ntp-sync"({ stdout, stderr, exitCode, args: { server = "" } }) {
    if (/not permitted|denied/i.test(stderr)) return { exitCode: exitCode || 1 };
    if (exitCode === 0) return { summary: t("The clock agrees with {0}.", server) };
    const isSilence = exitCode > 128 || /no (server|eligible)|bad address|Timeout/i.test(stdout + stderr);
    return isSilence
      ? { exitCode: 1, summary: t("{0} gave no time. Check its name, and the network.", server) }
      : undefined;
  },
  /** The files date and time of a hardware clock in /sys. */
  "rtc-files": ({ stdout }) =>
    /^[\d-]{10}\n[\d:]{8}\n$/.test(stdout) ? { text: `${stdout.trim().replace("\n", " ")} UTC\n` } : undefined,
};
