import { t } from "../../locale";
import { quote } from "../quote";
import { failed, passed, unreadable, type Look } from "./look";

const STAYS_UP_SECONDS = 4;

export const containerLooks: Record<string, Look> = {
  "container-started": {
    title: (name) => t("Afterwards, checks that {0} stays up for {1} s.", name, STAYS_UP_SECONDS),
    needsRoot: true,
    script: (name) => `$(command -v docker||echo podman) inspect -f '{{.State.Running}} {{.State.Pid}}' ${quote(name)}`,
    judge({ first, latest, elapsedMs }, name) {
      const [, running, pid] = /^(true|false) (\d+)\n$/.exec(latest) ?? [];
      if (pid === undefined) return unreadable();
      // A restart policy brings a container back under another PID.
      if (running === "false" || latest !== first)
        return failed(t("{0} did not stay up for {1} s. Its logs may say why.", name, STAYS_UP_SECONDS));
      return elapsedMs < STAYS_UP_SECONDS * 1000 ? undefined : passed(t("{0} is running (PID {1}).", name, pid));
    },
  },
};
