import { quote } from "../quote";
import { linesOf } from "./lookup";

/** What the board shows of one script in /etc/init.d. */
export interface InitScript {
  path: string;
  /** Without Buildroot's S50. */
  name: string;
  executable: boolean;
  /** It starts something that should stay running, unlike one that sets up the network. */
  keepsProcess: boolean;
  hasStatus: boolean;
  /** What its status action exited with, where that was run. */
  status?: number;
  pidFile?: { path: string; pid: string };
  /** The processes that procd or OpenRC keeps for it. Absent where neither does. */
  supervised?: string[];
  /** The processes that are named after it. */
  named: string[];
}

export interface ServiceState {
  scripts: InitScript[];
  isAlive: (pid: string) => boolean;
}

/** These start or stop the whole board. */
const NO_SERVICES = /^(rc[SK]?|halt|reboot)$/;

const EACH_SCRIPT = String.raw`[ -f "$f" ]||continue;n=${"$"}{f##*/};echo "script $f";[ -x "$f" ]&&echo executable
case $n in rc|rc[SK]|halt|reboot)continue;;esac;n=${"$"}{n#S[0-9][0-9]}
sed -n 's/"//g;s|^DAEMON=\(.*/\)*|daemon |p;s|.*/run/\(.*\)\.pid.*|daemon \1|p' "$f"
echo named $(pidof "$n" "$n"d)
[ -x /sbin/procd ]&&grep -q procd_open_instance "$f"&&echo supervised $(ubus call service list "{\"name\":\"$n\"}"|sed -n 's/.*"pid": *\([0-9]*\).*/\1/p')
s=;grep -q 'status"*[)|]' "$f"&&s=1&&echo has-status`;

/** Only a look runs a script, and only with an action that the script is seen to have. */
const WITH_STATUS = String.raw`grep -Eqi 'daemon[ =]|pid|kill|status"*[)|]|&$|^command=' "$f"&&echo keeps-process
if [ -d /run/openrc ];then rc-service "$n" status >/dev/null;echo "status $?"
read -r p </run/openrc/options/"$n"/child_pid;[ "$p" ]&&echo supervised $p
elif [ "$s" ];then "$f" status >/dev/null;echo "status $?";fi`;

const PROCESSES = String.raw`for f in /var/run/*.pid /var/run/*/*.pid;do p=;read -r p r <"$f";[ "$p" ]&&echo "pid-file $p $f";done
cd /proc;echo alive [0-9]*;echo zombies $(grep -l '^State:.Z' [0-9]*/status)`;

/** Reports on the scripts that could be this service's, or with no name on all. */
export function stateScript(service: string | undefined, withStatus = false): string {
  const scripts = service === undefined ? "*" : `${quote(service)} /etc/init.d/S[0-9][0-9]${quote(service)}`;
  return `for f in /etc/init.d/${scripts};do ${EACH_SCRIPT}\n${withStatus ? WITH_STATUS : ":"}\ndone\n${PROCESSES}`;
}

export function readState(answer: string): ServiceState {
  const valuesOf = (lines: string[], key: string): string[] =>
    lines.filter((line) => line === key || line.startsWith(`${key} `)).map((line) => line.slice(key.length + 1));
  const pidsOf = (lines: string[], key: string): string[] => valuesOf(lines, key).join(" ").match(/\d+/g) ?? [];
  const all = linesOf(answer);
  const pidFiles = valuesOf(all, "pid-file").flatMap((line) => {
    const [, pid, path] = /^(\d+) (.*)$/.exec(line) ?? [];
    return pid && path ? [{ pid, path }] : [];
  });
  const [alive, zombies] = [new Set(pidsOf(all, "alive")), new Set(pidsOf(all, "zombies"))];
  const scripts = answer.split(/^(?=script )/m).flatMap((block): InitScript[] => {
    const lines = linesOf(block);
    const [path = ""] = valuesOf(lines, "script");
    const file = path.replace("/etc/init.d/", "");
    if (file === "" || NO_SERVICES.test(file)) return [];
    const name = file.replace(/^S\d\d/, "");
    const [status] = valuesOf(lines, "status");
    const pidFile = [name, ...valuesOf(lines, "daemon")]
      .map((one) => pidFiles.find(({ path }) => path === `/var/run/${one.trim()}.pid`))
      .find(Boolean);
    const supervised = valuesOf(lines, "supervised").length > 0 ? pidsOf(lines, "supervised") : undefined;
    const script = {
      path,
      name,
      executable: lines.includes("executable"),
      keepsProcess: lines.includes("keeps-process") || supervised !== undefined,
      hasStatus: lines.includes("has-status"),
      status: status === undefined ? undefined : Number(status),
    };
    return [{ ...script, pidFile, supervised, named: pidsOf(lines, "named") }];
  });
  return { scripts, isAlive: (pid) => alive.has(pid) && !zombies.has(pid) };
}

/** The service's live processes, from the best witness that there is. */
export function processesOf({ supervised, pidFile, named }: InitScript, { isAlive }: ServiceState): string[] {
  return (supervised ?? (pidFile ? [pidFile.pid] : named)).filter(isAlive);
}
