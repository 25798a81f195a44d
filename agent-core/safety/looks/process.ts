import { t } from "../../locale";
import { failed, passed, type Look } from "./look";

const ENDS_SECONDS = 5;

export const processLooks: Record<string, Look> = {
  /** Of the PIDs, and of the name that they were found by. */
  "processes-ended": {
    title: (_, name = "") => t("Afterwards, checks that {0} has ended.", name),
    needsRoot: true,
    script: (pids) =>
      `cd /proc;grep -l '^State:.[^Z]' /dev/null ${(pids.match(/\d+/g) ?? []).map((pid) => `${pid}/status`).join(" ")}`,
    judge({ latest, elapsedMs }, pids) {
      const left = latest.match(/\d+/g)?.join(" ");
      if (left === undefined) return passed(t("Ended PID {0}.", pids));
      if (elapsedMs < ENDS_SECONDS * 1000) return undefined;
      return failed(t("PID {0} is still running {1} s after the signal.", left, ENDS_SECONDS));
    },
  },
};
