import { posix } from "node:path";
import { t } from "../../locale";
import { quote } from "../quote";
import { linesOf, unmet, type Lookup } from "./lookup";

const SHELL = /^(a|ba|da)?sh$/;
const INTERPRETER = /^(python.*|perl|lua|node)$/;
/** The kernel cuts a process's name to this length. */
const LONGEST_NAME = 15;

interface Process {
  pid: string;
  /** Its own, and that of the script it runs. */
  names: string[];
}

/** Prints the shells above the probe, and then each process that has the text anywhere in its name or arguments. */
function candidatesScript(text: string): string {
  const pattern = /^\d+$/.test(text) ? `${Number(text)}:*|*:*${text}*` : `*:*${quote(text)}*`;
  return [
    'cd /proc;read -r s <self/stat;while [ "$s" ];do echo "above $s";set -- ${s##*) };s=;read -r s <$2/stat;done',
    // The shell's read drops the NULs between arguments, where some greps stop at the first.
    `for p in [0-9]*;do c= a=;read -r c <$p/comm;read -r a <$p/cmdline;case "$p:$c $a" in ${pattern});;*)continue;;esac`,
    `read -r s <$p/stat&&printf 'process %s\\t%s\\n' "$s" "$(tr '\\0\\n\\t' '\\t  ' <$p/cmdline|cut -c1-300)";done`,
  ].join("\n");
}

function readStat(line: string): { pid: string; name: string; state: string; session: string } {
  const [, pid = "", name = "", state = "", session = ""] = /^\w+ (\d+) \((.*)\) (\S) \d+ \d+ (\d+)/.exec(line) ?? [];
  return { pid, name, state, session };
}

/** Leaves out the dead, and the shells through which Boardsay itself is asking. */
function readCandidates(answer: string): Process[] {
  const lines = linesOf(answer);
  const above = lines.filter((line) => line.startsWith("above ")).map(readStat);
  const own = above.filter(({ name }, at) => at === 0 || SHELL.test(name) || name === "sudo");
  const processes = lines.flatMap((line): Process[] => {
    const [stat = "", ...args] = line.split("\t");
    const { pid, name, state, session } = readStat(stat);
    if (!line.startsWith("process ") || pid === "" || state === "Z" || own.some((one) => one.pid === pid)) return [];
    const operands = args.filter((word) => !word.startsWith("-")).map((word) => posix.basename(word));
    const script = args.includes("-c") ? [] : operands.slice(1, 2);
    if (SHELL.test(name))
      return [{ pid, names: own.some((one) => one.session === session) ? script : [name, ...script] }];
    if (INTERPRETER.test(name)) return [{ pid, names: [name, ...script] }];
    const whole =
      Buffer.byteLength(name) >= LONGEST_NAME && operands.find((word) => word.startsWith(name.replace(/\ufffd+$/, "")));
    return [{ pid, names: [whole || name] }];
  });
  return [...new Map(processes.map((one) => [one.pid, one])).values()].sort((a, b) => Number(a.pid) - Number(b.pid));
}

function pidsOf(answer: string, text: string, fits: (name: string) => boolean): string[] {
  const isPid = (pid: string): boolean => /^\d+$/.test(text) && Number(pid) === Number(text);
  const processes = readCandidates(answer);
  // Where a number is a PID, it is not also a part of names such as kworker/0:1.
  const byPid = processes.filter(({ pid }) => isPid(pid));
  return (byPid.length > 0 ? byPid : processes.filter(({ names }) => names.some(fits))).map(({ pid }) => pid);
}

function namedOrLike(answer: string, text: string): string[] {
  const named = pidsOf(answer, text, (name) => name === text);
  return named.length > 0 ? named : pidsOf(answer, text, (name) => name.includes(text));
}

const guess = (text: string): string => (/^\d+$/.test(text) ? text : `$(pidof ${quote(text)})`);

export const processLookups: Record<string, Lookup> = {
  /** The processes with this PID, or with this text in their name. An argument does not count. */
  "pids-like": {
    needsRoot: true,
    script: candidatesScript,
    guess,
    read(answer, text) {
      const pids = pidsOf(answer, text, (name) => name.includes(text));
      return pids.length > 0 ? pids : unmet(t("No process matches {0}.", text));
    },
  },
  /** The processes with this PID or exactly this name. Never init, nor 0, which kill takes for its own group. */
  "pids-named": {
    needsRoot: true,
    script: candidatesScript,
    guess,
    read(answer, text) {
      const pids = pidsOf(answer, text, (name) => name === text);
      if (/^0+$/.test(text) || pids.includes("1")) return unmet(t("PID 0 and PID 1 are never killed."));
      return pids.length > 0 ? pids : unmet(t("No other process has the name or PID {0}.", text));
    },
  },
  /** The processes with this PID or this name, or else with this text in their name. */
  "pids-of": {
    needsRoot: true,
    script: candidatesScript,
    guess,
    read(answer, text) {
      const pids = namedOrLike(answer, text);
      return pids.length > 0 ? pids : unmet(t("No process matches {0}.", text));
    },
  },
  /** The same, where there is more than one. */
  "several-pids": {
    needsRoot: true,
    script: candidatesScript,
    read(answer, text) {
      const pids = namedOrLike(answer, text);
      return pids.length > 1 ? pids : [];
    },
  },
};
