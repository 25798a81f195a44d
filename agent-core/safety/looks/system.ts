import { t } from "../../locale";
import { quote } from "../quote";
import { failed, passed, type Look } from "./look";

/** Longer than a slow console and hwclock take between the command and the look. */
const CLOCK_SLACK_SECONDS = 60;

export const systemLooks: Record<string, Look> = {
  /** Of the seconds since 1970 that it was set to. */
  clock: {
    title: () => t("Afterwards, reads the clock back."),
    script: () => "date +%s",
    judge({ latest }, seconds) {
      const ahead = parseInt(latest) - Number(seconds);
      return ahead >= 0 && ahead < CLOCK_SLACK_SECONDS
        ? passed(t("The clock is set."))
        : failed(t("The clock could not be set."));
    },
  },

  /** Of a mount point. */
  writable: {
    title: (path) => t("Afterwards, checks that {0} is mounted writable.", path),
    script: (path) => `(cd -P ${quote(path)}&&pwd)||echo;cat /proc/mounts`,
    inShell: (path) => `awk -v m=${path} '$2==m{o=$4}END{exit o~/^ro/}' /proc/mounts`,
    judge({ latest }, path) {
      const [real, ...mounts] = latest.split("\n");
      const unescaped = (text = ""): string =>
        text.replace(/\\([0-7]{3})/g, (_, code: string) => String.fromCharCode(parseInt(code, 8)));
      // The last mount on a folder is the one that shows.
      const options = mounts
        .map((line) => line.split(" "))
        .findLast(([, folder]) => unescaped(folder) === (real || path))?.[3];
      return /^rw\b/.test(options ?? "")
        ? passed(t("{0} is writable.", path))
        : failed(t("The filesystem is still read-only."));
    },
  },
};
