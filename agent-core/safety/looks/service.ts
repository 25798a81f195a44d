import { t } from "../../locale";
import { processesOf, readState, stateScript } from "../lookups/service-state";
import { quote } from "../quote";
import { failed, passed, unreadable, type Look, type LookVerdict, type Seen } from "./look";

/** Long enough for a daemon to read its settings, find them wrong and exit. */
const STAYS_UP_SECONDS = 4;
/** procd waits five seconds itself before it kills. */
const STOPS_SECONDS = 7;

interface Observation {
  up: boolean;
  pids: string[];
  /** Those that a supervisor would replace unseen. */
  supervised: string;
  keepsProcess: boolean;
  /** Known to be its own, and not merely named like it. */
  own: string[];
  isAlive: (pid: string) => boolean;
}

function observe(answer: string): Observation {
  const state = readState(answer);
  const [script] = state.scripts;
  const pids = script ? processesOf(script, state) : [];
  const byStatus = script?.status !== undefined && !script.pidFile && !script.supervised;
  return {
    up: byStatus ? script.status === 0 : pids.length > 0,
    pids,
    supervised: script?.supervised?.join() ?? "",
    keepsProcess: script?.keepsProcess === true,
    own: byStatus ? [] : pids.slice(-1),
    isAlive: state.isAlive,
  };
}

const staysUp = (service: string): string =>
  t("Afterwards, checks that {0} stays up for {1} s.", service, STAYS_UP_SECONDS);
const stops = (service: string): string => t("Afterwards, checks that {0} has stopped.", service);

function didNotStayUp(service: string): LookVerdict {
  return failed(t("{0} did not stay up for {1} s. Its logs may say why.", service, STAYS_UP_SECONDS));
}

function isUp(service: string, pids: string[]): LookVerdict {
  return passed(
    pids.length > 0 ? t("{0} is running (PID {1}).", service, pids.join(" ")) : t("{0} is running.", service),
  );
}

function judgeStart({ first, latest, elapsedMs }: Seen, service: string): LookVerdict | undefined {
  if (readState(latest).scripts.length === 0) return unreadable();
  const now = observe(latest);
  if (!now.keepsProcess) return passed(t("{0} keeps no process running, so there is nothing to check.", service));
  // A daemon may be between two forks, with its PID file not yet written, so only the end counts.
  if (elapsedMs < STAYS_UP_SECONDS * 1000) return undefined;
  const { supervised } = observe(first);
  return now.up && (supervised === "" || supervised === now.supervised)
    ? isUp(service, now.pids)
    : didNotStayUp(service);
}

function property(answer: string, name: string): string {
  return new RegExp(`^${name}=(.*)$`, "m").exec(answer)?.[1] ?? "";
}

const script = (service: string): string => stateScript(service, true);
const unitScript = (unit: string): string => `systemctl show -p Type -p MainPID -p ActiveState ${quote(unit)}`;

export const serviceLooks: Record<string, Look> = {
  "service-started": { title: staysUp, script, needsRoot: true, judge: judgeStart },
  "service-restarted": {
    title: staysUp,
    script,
    needsRoot: true,
    compares: true,
    judge(seen, service) {
      const now = observe(seen.latest);
      const verdict = judgeStart(seen, service);
      const survivor = now.keepsProcess ? observe(seen.before).own.find(now.isAlive) : undefined;
      return verdict?.state === "passed" && survivor
        ? failed(t("{0} did not restart: PID {1} still runs.", service, survivor))
        : verdict;
    },
  },
  "service-stopped": {
    title: stops,
    script,
    needsRoot: true,
    compares: true,
    judge({ before, latest, elapsedMs }, service) {
      if (readState(latest).scripts.length === 0) return unreadable();
      const [{ own }, now] = [observe(before), observe(latest)];
      // A script removes its PID file whether or not the process has gone.
      if (!(own.length > 0 ? own.some(now.isAlive) : now.up)) return passed(t("{0} is not running.", service));
      if (elapsedMs < STOPS_SECONDS * 1000) return undefined;
      return failed(t("{0} is still running {1} s after it was told to stop.", service, STOPS_SECONDS));
    },
  },

  "unit-started": {
    title: staysUp,
    script: unitScript,
    needsRoot: true,
    inShell: (unit) =>
      `s(){ systemctl show -p MainPID -p Type ${unit};};w=$(s);case $w in *=oneshot*);;*)sleep ${STAYS_UP_SECONDS};systemctl -q is-active ${unit}&&[ "$(s)" = "$w" ];;esac`,
    judge({ first, latest, elapsedMs }, unit) {
      if (property(latest, "ActiveState") === "") return unreadable();
      if (property(latest, "Type") === "oneshot")
        return passed(t("{0} keeps no process running, so there is nothing to check.", unit));
      // With Restart= a unit that keeps dying is active most of the time, under a new PID.
      const pid = property(latest, "MainPID");
      if (!/^(active|reloading)$/.test(property(latest, "ActiveState")) || pid !== property(first, "MainPID"))
        return didNotStayUp(unit);
      return elapsedMs < STAYS_UP_SECONDS * 1000 ? undefined : isUp(unit, Number(pid) > 0 ? [pid] : []);
    },
  },
  "unit-stopped": {
    title: stops,
    script: unitScript,
    needsRoot: true,
    inShell: (unit) => `! systemctl -q is-active ${unit}`,
    judge({ latest }, unit) {
      if (property(latest, "ActiveState") === "") return unreadable();
      return /^(inactive|failed)$/.test(property(latest, "ActiveState"))
        ? passed(t("{0} is not running.", unit))
        : failed(t("{0} is still running. A socket or another unit may have started it again.", unit));
    },
  },
};
