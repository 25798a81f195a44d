import { t } from "../../locale";
import { linesOf, textOf } from "./layout";
import type { Parser, Reading } from "./parser";

/** As the LSB has it, and systemctl too. */
const NOT_RUNNING = 3;

function state(service: string | undefined, pids: string[] | undefined): Reading {
  const name = service?.replace(/^S\d\d/, "") ?? "";
  if (!pids) return { text: `${t("{0} is not running.", name)}\n`, exitCode: NOT_RUNNING };
  const text = pids.length > 0 ? t("{0} is running (PID {1}).", name, pids.join(" ")) : t("{0} is running.", name);
  return { text: `${text}\n`, exitCode: 0 };
}

export const serviceParsers: Record<string, Parser> = {
  /** `systemctl status`, whose own exit status is the right one. */
  "unit-status"({ stdout, args }) {
    const active = /^ +Active: (\w+)/m.exec(stdout)?.[1];
    const pid = /^ +Main PID: (\d+) \((?!code=)/m.exec(stdout)?.[1];
    if (active === "active" && pid) return { summary: t("{0} is running (PID {1}).", args.service ?? "", pid) };
    return active === "inactive" || active === "failed"
      ? { summary: t("{0} is not running.", args.service ?? "") }
      : undefined;
  },
  /** The status action of an init script. The LSB gives 1 and 2 to a dead service too, and OpenRC 32. */
  "script-status"({ stdout, stderr, exitCode, args, found }) {
    if (exitCode >= 126 || /permi(ssion|tted)/i.test(stderr)) return undefined;
    // Some builds of OpenRC go on saying "started" of a service whose process has died.
    const hasDied = found.witness?.[0] === "pid-file" && found.witness.length > 1;
    const { text, ...status } = state(args.service, exitCode === 0 && !hasDied ? [] : undefined);
    return { ...status, ...(stdout + stderr === "" ? { text } : { summary: text!.trim() }) };
  },
  /** The State and Pid lines of /proc/PID/status, or nothing where the process has gone. */
  "process-status"({ stdout, exitCode, args }) {
    const [, letter, pid] = /^State:\s+(\S)[^]*^Pid:\s+(\d+)/m.exec(stdout) ?? [];
    if (pid) return state(args.service, letter === "Z" ? undefined : [pid]);
    return stdout === "" && exitCode <= 2 ? state(args.service, undefined) : undefined;
  },
  "pidof-status"({ stdout, stderr, args, found }) {
    if (!/^[\d\s]*$/.test(stdout) || stderr !== "") return undefined;
    const pids = stdout.match(/\d+/g)?.filter((pid) => !found.witness?.includes(pid));
    return state(args.service, pids?.length ? pids : undefined);
  },
  /** `ubus call service list`, which gives an instance's PID only while that runs. */
  "procd-status"({ stdout, exitCode, args }) {
    if (exitCode !== 0 || !stdout.startsWith("{")) return undefined;
    return state(args.service, stdout.match(/(?<="pid": ?)\d+/g) ?? undefined);
  },
  /** The lines of the boot script that name the service. */
  "already-enabled": ({ exitCode, args }) =>
    exitCode === 0 ? { summary: t("/etc/init.d/rcS already names {0}.", args.service ?? "") } : undefined,
  /** `rc-status`, held against the processes that the probe "processes" found. */
  "rc-status"({ stdout, found }) {
    const started = [...stdout.matchAll(/^ *(\S+) +\[ *started/gm)].map(([, name]) => name);
    const dead = started.filter((name) => found.processes?.includes(`${name}\tdead`));
    return dead.length > 0
      ? { summary: t("Listed as started, but the process has gone: {0}.", dead.join(", ")) }
      : undefined;
  },
  /** The scripts of /etc/init.d, with the processes that the probe "processes" found for them. */
  "init-scripts"({ exitCode, found, args }) {
    if (exitCode !== 0 || !found.processes) return undefined;
    const wanted = found.processes.filter((one) => args.state !== "running" || /\t\d/.test(one));
    const lines = wanted.map((one) => {
      const [name = "", pid] = one.split("\t");
      return `${name.padEnd(20)} ${Number(pid) ? t("running, PID {0}", pid!) : t("no process found")}\n`;
    });
    return { text: [...new Set(lines)].sort().join("") };
  },
  /** The links and scripts that a boot runs. ls complains of the folders that this init does not have. */
  "boot-scripts"({ stdout }) {
    const names = [...new Set(stdout.match(/(?<=\/S\d+)[^\d/\n][^/\n]*$/gm))].sort();
    const none = t("No numbered script starts at boot. /etc/init.d/rcS says what does.");
    return { exitCode: 0, text: textOf(names.length > 0 ? names : [none]) };
  },
  /** Without systemd, a PID file that has outlived its process is the only trace of a failure. */
  "dead-scripts"({ exitCode, found }) {
    if (exitCode !== 0 || !found.processes) return undefined;
    const dead = found.processes.filter((one) => one.endsWith("\tdead")).map((one) => one.split("\t")[0]!);
    const lines = [...new Set(dead)].map((name) => t("{0} has a PID file, but its process has gone.", name));
    const none = t("No service has left a PID file without a process. This init keeps no other record of failures.");
    return { text: textOf(lines.length > 0 ? lines : [none]) };
  },
  "failed-units": ({ stdout }) =>
    /^0 loaded units/m.test(stdout) ? { text: `${t("No unit has failed.")}\n` } : undefined,
  /** Timers and the lines of cron's tables. grep fails for each table that the board does not have. */
  scheduled({ stdout, stderr }) {
    if (stderr !== "") return undefined;
    return { exitCode: 0, ...(stdout === "" && { summary: t("No job that this login can see is scheduled.") }) };
  },
  /** The kernel's lines from just before it started init. */
  "kernel-boot-time"({ stdout, stderr }) {
    const seconds = /^\[ *(\d+\.\d+)\]/.exec(linesOf(stdout).at(-1) ?? "")?.[1];
    if (seconds === undefined)
      return stderr === ""
        ? { exitCode: 1, summary: t("The kernel log does not say when init was started.") }
        : undefined;
    return {
      summary: t(
        "The kernel took {0} s. This init does not record how long its services took.",
        Number(seconds).toFixed(1),
      ),
    };
  },
};
