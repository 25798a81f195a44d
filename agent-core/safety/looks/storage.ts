import { t } from "../../locale";
import { quote } from "../quote";
import { failed, passed, unreadable, type Look } from "./look";

export const storageLooks: Record<string, Look> = {
  /** Of a mount point. */
  "read-only": {
    title: (path) => t("Afterwards, checks that {0} is mounted read-only.", path),
    script: (path) => `cd -P ${quote(path)}&&pwd&&cat /proc/mounts`,
    judge({ latest }, path) {
      const [real = "", ...mounts] = latest.split("\n");
      // The last mount on a folder is the one that shows.
      const options = mounts
        .map((line) => line.split(" "))
        .findLast(([, point]) => point === real.replaceAll(" ", "\\040"))?.[3];
      if (options === undefined) return unreadable();
      return /^ro\b/.test(options) ? passed(t("{0} is read-only.", path)) : failed(t("{0} is still writable.", path));
    },
  },
};
