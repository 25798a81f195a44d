import { t } from "../../locale";
import type { Unmet } from "../checked";
import { quote } from "../quote";
import { linesOf, unmet, type Lookup } from "./lookup";
import { processesOf, readState, stateScript, type InitScript, type ServiceState } from "./service-state";

/** As the LSB has it for a service whose state cannot be known. */
const NO_SUCH_SERVICE = 4;

const RUNLEVEL = String.raw`sed -n 's/^[^#:]*:\([2-5]\):initdefault.*/\1/p' /etc/inittab`;

function noSuchService(service: string): Unmet {
  return unmet(t("No service is named {0}.", service.replace(/^S\d\d/, "")), NO_SUCH_SERVICE);
}

/** These all ask the same, so one answer serves them. */
function ofScript(read: (script: InitScript, state: ServiceState) => string[]): Lookup {
  return {
    needsRoot: true,
    script: (service) => stateScript(service),
    read(answer, service) {
      const state = readState(answer);
      return state.scripts[0] ? read(state.scripts[0], state) : noSuchService(service);
    },
  };
}

function witnessOf({ supervised, named, pidFile, hasStatus }: InitScript): string {
  if (supervised) return supervised.length === 0 && named.length > 0 ? "name" : "procd";
  return pidFile ? "pid-file" : hasStatus ? "script" : "name";
}

function scriptInShell(service: string): string {
  return `ls -d /etc/init.d/${service} /etc/init.d/S[0-9][0-9]${service}|grep -Ev '/(rc[SK]?|halt|reboot)$'|sed q`;
}

function pidFileInShell(service: string): string {
  const daemons = String.raw`sed -n 's/"//g;s|^DAEMON=\(.*/\)*||p;s|.*/run/\(.*\)\.pid.*|\1|p'`;
  return `for n in ${service} $(cd /etc/init.d;${daemons} ${service} S??${service});do ls "/var/run/$n.pid"&&break;done`;
}

export const serviceLookups: Record<string, Lookup> = {
  "init-script": {
    ...ofScript(({ path }) => [path]),
    guess: (service) => `/etc/init.d/${quote(service)}`,
    inShell: scriptInShell,
  },
  "service-name": {
    ...ofScript(({ name }) => [name]),
    guess: (service) => quote(service),
    inShell: (service) => `echo ${service}`,
  },
  "service-pid-file": { ...ofScript(({ pidFile }) => (pidFile ? [pidFile.path] : [])), inShell: pidFileInShell },
  /** What can tell whether the service runs: procd, pid-file, script or name. Then the PIDs that it gives and are dead. */
  "service-witness": {
    ...ofScript((script, { isAlive }) => [
      witnessOf(script),
      ...(script.pidFile ? [script.pidFile.pid] : script.named).filter((pid) => !isAlive(pid)),
    ]),
    inShell: (service) =>
      `{ ${pidFileInShell(service)};}|sed s/.*/pid-file/|grep .||{ f=$(${scriptInShell(service)});grep -q 'status"*[)|]' "\${f:-/}"&&echo script||{ [ -x /sbin/procd ]&&echo procd||echo name;};}`,
  },

  /** Each service, as its name, a tab, and the PID of its process: "" for none, "dead" for one that has gone. */
  "service-processes": {
    script: () => stateScript(undefined),
    inShell: () => "ls /etc/init.d",
    read(answer) {
      const state = readState(answer);
      const services = state.scripts.filter(({ executable }) => executable);
      if (services.length === 0) return unmet(t("This board has no services in /etc/init.d."));
      return services.map(
        (script) => `${script.name}\t${processesOf(script, state).at(-1) ?? (script.pidFile ? "dead" : "")}`,
      );
    },
  },

  /** How a service comes to start at boot: update-rc.d; numbered or unnumbered, for rcS; linked or unlinked, for a runlevel; or named in rcS. */
  "boot-method": {
    needsRoot: true,
    script: (service) =>
      [
        "cd /etc/init.d;command -v update-rc.d >/dev/null&&echo update-rc.d",
        `if grep -q 'init\\.d/S[?*[]' rcS;then ls -d S[0-9][0-9]${quote(service)} >/dev/null&&echo numbered||echo unnumbered;fi`,
        `ls /etc/rc[S2-5].d/S[0-9][0-9]${quote(service)} >/dev/null&&echo linked`,
        `n=$(${RUNLEVEL});[ "$n" ]&&[ -d /etc/rc$n.d ]&&echo unlinked`,
        `grep '^[^#]*$' rcS|grep -qE -e ${quote(`(^|[^[:alnum:]_-])(S[0-9][0-9])?${service.replace(/\W/g, "[$&]")}([^[:alnum:]_-]|$)`)}&&echo named`,
      ].join("\n"),
    read(answer, service) {
      const [method] = linesOf(answer);
      // The wrapper that gives it a number holds the name as shell text.
      if (method && (method !== "unnumbered" || /^[\w.@+-]+$/.test(service))) return [method];
      return unmet(t("This board does not run /etc/init.d/S??* at boot, so add {0} to its boot script.", service));
    },
  },
  runlevel: { script: () => RUNLEVEL, read: (answer) => linesOf(answer).slice(0, 1) },
  "numbered-script": {
    script: (service) => `ls -d /etc/init.d/S[0-9][0-9]${quote(service)}`,
    read: (answer) => linesOf(answer).slice(0, 1),
  },
};
