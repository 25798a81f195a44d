import { t } from "../../locale";
import { toTable, type Row } from "../table";
import { aligned, linesOf } from "./layout";
import type { Parser, Reading } from "./parser";

/** /proc counts time in hundredths of a second on every board. */
const TICKS_PER_SECOND = 100;
const STAT = /^(\d+) \((.*)\) (\S)(?: \S+){10} (\d+) (\d+) /;

/** BusyBox's columns run together, its state may hold a space, and with several cores it has a column CPU. */
const TOP_LINES: [header: RegExp, line: RegExp][] = [
  [/%VSZ CPU %CPU COMMAND$/, /^ *(\d+) .*?(?:\d%|\d\.\d) +\d+ +([\d.]+)%? (.*)$/],
  [/%VSZ %CPU COMMAND$/, /^ *(\d+) .*?(?:\d%|\d\.\d) +([\d.]+)%? (.*)$/],
  [/^PID USER PR NI VIRT RES SHR S %CPU %MEM TIME\+ COMMAND$/, /^ *(\d+)(?: +\S+){7} +([\d.]+) +\S+ +\S+ (.*)$/],
];

const megabytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MB`;

function readStat(line: string): { pid: number; name: string; state: string; ticks: number } | undefined {
  const [, pid, name, state, user, system] = STAT.exec(line) ?? [];
  return pid ? { pid: Number(pid), name: name!, state: state!, ticks: Number(user) + Number(system) } : undefined;
}

function listed<T extends Row>(
  rows: T[],
  header: string[],
  cells: (row: T) => (string | number)[],
): Reading | undefined {
  if (rows.length === 0) return undefined;
  return { table: toTable("list", rows), text: aligned([header, ...rows.map((row) => cells(row).map(String))]) };
}

export const processUsageParsers: Record<string, Parser> = {
  /** Two rounds of top. Only the second measures a whole second. */
  top({ stdout, args }) {
    const lines = linesOf(stdout);
    const start = lines.findLastIndex((line) => /^ *PID .*%CPU/.test(line));
    const header = lines[start]?.trim().split(/ +/).join(" ") ?? "";
    const pattern = TOP_LINES.find(([columns]) => columns.test(header))?.[1];
    const matches = lines.slice(start + 1).map((line) => pattern?.exec(line));
    if (!matches.every((match) => !!match)) return undefined;
    const rows = matches.map(([, pid, cpu, command]) => ({
      pid: Number(pid),
      cpu: Number(cpu),
      command: command!.trim(),
    }));
    const heaviest = rows.sort((a, b) => b.cpu - a.cpu).slice(0, Number(args.count));
    return listed(heaviest, ["PID", "CPU", t("Command")], ({ pid, cpu, command }) => [pid, `${cpu}%`, command]);
  },

  /** The lines Name, Pid and VmRSS of each process. A kernel thread has no VmRSS. */
  "largest-processes"({ stdout, args }) {
    const rows = [...stdout.matchAll(/^Name:\t(.*)\nPid:\t(\d+)\nVmRSS:\s+(\d+) kB$/gm)]
      .map(([, command, pid, kiB]) => ({ pid: Number(pid), memory: Number(kiB) * 1024, command: command! }))
      .sort((a, b) => b.memory - a.memory)
      .slice(0, Number(args.count));
    const reading = listed(rows, ["PID", t("Memory"), t("Command")], (row) => [
      row.pid,
      megabytes(row.memory),
      row.command,
    ]);
    // grep complains of a process that ended meanwhile.
    return reading && { ...reading, exitCode: 0 };
  },

  /** For each process, twice: the uptime, its stat and its status. */
  "process-usage"({ stdout }) {
    const samples = stdout.split(/^(?=[\d.]+ [\d.]+$)/m).flatMap((block) => {
      const stat = readStat(block.split("\n")[1] ?? "");
      const field = (name: string): number => Number(new RegExp(`^${name}:\\s+(\\d+)`, "m").exec(block)?.[1] ?? 0);
      return stat ? { ...stat, at: parseFloat(block), memory: field("VmRSS") * 1024, threads: field("Threads") } : [];
    });
    const rows = samples.flatMap(({ pid, name, ticks, at, memory, threads }) => {
      const before = samples.find((one) => one.pid === pid && one.at < at);
      const cpu = before && Math.round((100 * (ticks - before.ticks)) / TICKS_PER_SECOND / (at - before.at));
      return cpu === undefined ? [] : { pid, cpu, memory, threads, command: name };
    });
    if (rows.length === 0) return { exitCode: 1 };
    const total = (name: "cpu" | "memory"): number => rows.reduce((all, row) => all + row[name], 0);
    const header = ["PID", t("CPU, of one core"), t("Memory"), t("Threads"), t("Command")];
    return {
      ...listed(rows, header, (row) => [row.pid, `${row.cpu}%`, megabytes(row.memory), row.threads, row.command]),
      measures: [
        { name: "cpu", value: total("cpu"), percent: true },
        { name: "memory MB", value: Number((total("memory") / 2 ** 20).toFixed(1)) },
      ],
    };
  },

  /** The stat of each thread. */
  threads({ stdout }) {
    const stats = linesOf(stdout).map(readStat);
    if (!stats.every((stat) => stat !== undefined)) return undefined;
    const rows = stats
      .map(({ pid, name, state, ticks }) => ({ tid: pid, name, state, cpuSeconds: ticks / TICKS_PER_SECOND }))
      .sort((a, b) => a.tid - b.tid);
    const reading = listed(rows, ["TID", t("Name"), t("State"), t("CPU seconds")], (row) => Object.values(row));
    return (
      reading && {
        ...reading,
        summary: t("Threads: {0}.", rows.length),
        measures: [{ name: "threads", value: rows.length }],
      }
    );
  },

  /** `ls -l` of the links in /proc/PID/fd. */
  descriptors({ stdout, stderr, found }) {
    if (stderr !== "") return undefined;
    const rows = [...stdout.matchAll(/^l.*? (?:\/proc\/(\d+)\/fd\/)?(\d+) -> (.*)$/gm)]
      .map(([, pid, fd, file]) => ({ fd: Number(fd), pid: Number(pid ?? found.pids?.[0]), file: file! }))
      .sort((a, b) => a.pid - b.pid || a.fd - b.fd);
    const reading = listed(rows, ["PID", "FD", t("File")], ({ pid, fd, file }) => [pid, fd, file]);
    return (
      reading && {
        ...reading,
        summary: t("Open files: {0}.", rows.length),
        measures: [{ name: "files", value: rows.length }],
      }
    );
  },

  /** The name of each process that fuser found. */
  holders({ stdout, args }) {
    const rows = [...stdout.matchAll(/^\/proc\/(\d+)\/comm:(.*)$/gm)].map(([, pid, name]) => ({
      pid: Number(pid),
      command: name!,
    }));
    const used = args.device ?? args.camera ?? args.path ?? "";
    return rows.length === 0
      ? { exitCode: 1, summary: t("No process that this login can see is using {0}.", used) }
      : { ...listed(rows, ["PID", t("Command")], ({ pid, command }) => [pid, command]), exitCode: 0 };
  },
};
