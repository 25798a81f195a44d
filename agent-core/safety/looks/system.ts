import { t } from "../../locale";
import { quote } from "../quote";
import { failed, passed, type Look } from "./look";

/** Longer than a slow console and hwclock take between the command and the look. */
const CLOCK_SLACK_SECONDS = 60;
const IFF_UP = 1;

function linkIs(up: boolean): Look {
  return {
    title: (name) =>
      up ? t("Afterwards, checks that {0} is up.", name) : t("Afterwards, checks that {0} stays down.", name),
    script: (name) => `cat /sys/class/net/${quote(name)}/flags`,
    inShell: (name) => `[ $(($(cat /sys/class/net/${name}/flags)&${IFF_UP})) = ${Number(up)} ]`,
    judge({ latest, elapsedMs }, name) {
      if (!/^0x[\da-f]+\n$/.test(latest)) return failed(t("The state of {0} can't be read.", name));
      if (Boolean(Number(latest) & IFF_UP) !== up)
        return failed(
          t("{0} has changed back. A network manager, such as systemd-networkd, may be set to keep it so.", name),
        );
      // A network manager answers within moments.
      if (elapsedMs < 1000) return undefined;
      return passed(up ? t("{0} is up.", name) : t("{0} is down.", name));
    },
  };
}

export const systemLooks: Record<string, Look> = {
  "link-up": linkIs(true),
  "link-down": linkIs(false),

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
