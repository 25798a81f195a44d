import { posix } from "node:path";
import { t } from "../../locale";
import { linesOf, unmet, type Lookup } from "./lookup";

interface Process {
  pid: string;
  parent: string;
  /** Its first two words: a script is the second. */
  words: string[];
}

/** A process whose output goes to a plain file is one that was started in the background with a log. */
const WITH_A_LOG = `cd /proc;for p in [0-9]*;do [ -f $p/fd/1 ]&&read -r s <$p/stat&&set -- \${s##*) }&&printf '%s\\t%s\\t%s\\n' $p $2 "$(tr '\\0\\n\\t' '\\t  ' <$p/cmdline|cut -c1-600)";done`;

function readProcesses(answer: string): Process[] {
  return linesOf(answer)
    .map((line) => line.split("\t"))
    .map(([pid = "", parent = "", ...words]) => ({ pid, parent, words: words.slice(0, 2) }))
    .filter(({ pid }) => /^\d+$/.test(pid) && pid !== "1");
}

export const programLookups: Record<string, Lookup> = {
  /** The programs that run in the background with a log, without their children, as their folders in /proc. */
  "background-logs": {
    needsRoot: true,
    script: () => WITH_A_LOG,
    guess: () => "/proc/[0-9]*",
    read(answer) {
      const all = readProcesses(answer);
      const tops = all.filter(({ parent }) => !all.some(({ pid }) => pid === parent));
      return tops.length > 0
        ? tops.map(({ pid }) => `/proc/${pid}`)
        : unmet(t("No program is running in the background with a log."), 0);
    },
  },
  /** One of those, by its path, with all that it has started. */
  "background-pids": {
    needsRoot: true,
    script: () => WITH_A_LOG,
    guess: () => "PID",
    read(answer, program) {
      const all = readProcesses(answer);
      // A file of the workspace is named by a relative path, which arrives here below the login's home. It runs from /tmp.
      const paths = [program, ...(/^\/(root|home\/[^/]+)\//.test(program) ? [`/tmp/${posix.basename(program)}`] : [])];
      const isIt = (word: string): boolean => paths.includes(word);
      const runsIt = ({ words: [first = "", script = ""] }: Process): boolean =>
        isIt(first) || (/^(\w*sh|python[\d.]*|perl|lua|node)$/.test(posix.basename(first)) && isIt(script));
      const family = new Set(all.filter(runsIt).map(({ pid }) => pid));
      for (const member of family) for (const { pid, parent } of all) if (parent === member) family.add(pid);
      return family.size > 0
        ? [...family]
        : unmet(t('{0} is not running in the background with a log. For any other process, ask "kill NAME".', program));
    },
  },
};
