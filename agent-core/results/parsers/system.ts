import { t } from "../../locale";
import { bytesText } from "../compare";
import { freeRows, tableOf, toTable, type Row } from "../table";
import { aligned, foldersOf, linesOf, textOf } from "./layout";
import type { Parser } from "./parser";
import { unlistedRoot } from "./storage";

const MIB = 2 ** 20;

/** The fields of /proc/meminfo, in bytes. */
function meminfoOf(output: string): Record<string, number | undefined> {
  const fields = [...output.matchAll(/^(\w+): +(\d+) kB$/gm)];
  return Object.fromEntries(fields.map(([, name, kiB]) => [name!, Number(kiB) * 1024]));
}

function memoryRow(name: string, size: number, used: number, free: number, available: number | null): Row {
  return { name, percent: size ? Math.round((100 * used) / size) : null, free, available, used, size };
}

const sum = (numbers: number[]): number => numbers.reduce((all, one) => all + one, 0);

export const systemParsers: Record<string, Parser> = {
  /** /proc/loadavg, and the first line of /proc/stat twice. */
  "cpu-load": ({ stdout }) => {
    const averages = /^([\d.]+) ([\d.]+) ([\d.]+) /.exec(stdout)?.slice(1);
    // After the eighth come the times of guests, which the first two include.
    const [before, after] = [...stdout.matchAll(/^cpu +([\d ]+)$/gm)].map(([, times]) => {
      const ticks = times!.trim().split(" ").slice(0, 8).map(Number);
      return { all: sum(ticks), idle: sum(ticks.slice(3, 5)) };
    });
    if (!averages || !before || !after || after.all <= before.all) return undefined;
    const share = 1 - (after.idle - before.idle) / (after.all - before.all);
    const busy = Math.round(100 * Math.min(Math.max(share, 0), 1));
    const names = ["load average", "load average 2", "load average 3"];
    return {
      text: textOf([t("load average: {0}", averages.join(", ")), t("CPU busy: {0}%", busy)]),
      measures: [
        ...names.map((name, at) => ({ name, value: Number(averages[at]) })),
        { name: "CPU busy", value: busy, percent: true },
      ],
    };
  },

  /** `uname -m`, and /proc/cpuinfo. */
  "cpu-info": ({ stdout }) => {
    const cores = stdout.match(/^processor\s*:/gm)?.length;
    return cores ? { summary: t("{0}, cores: {1}", linesOf(stdout)[0]!, cores) } : undefined;
  },

  "cpu-frequency": ({ stdout }) => {
    const lines = foldersOf(stdout).flatMap(([folder, files]) => {
      const kHz = Number(files.get("scaling_cur_freq"));
      const parts = [`${Math.floor(kHz / 1000)} MHz`, files.get("scaling_governor")].filter(Boolean);
      return kHz > 0 ? `${folder.split("/")[0]}: ${parts.join(", ")}` : [];
    });
    // A core that is switched off can't be read, and grep then fails.
    return lines.length > 0 ? { text: textOf(lines), exitCode: 0 } : undefined;
  },

  /** For a `free` that is known to obey its option for the unit. */
  free: ({ stdout, command }) => ({ table: toTable("memory", freeRows(linesOf(stdout), command)) }),

  meminfo: ({ stdout }) => {
    const { MemTotal: size, MemFree: free, MemAvailable = null, ...more } = meminfoOf(stdout);
    const { Buffers = 0, Cached = 0, SReclaimable = 0, SwapTotal = 0, SwapFree = 0 } = more;
    if (size === undefined || free === undefined) return undefined;
    const rows = [
      // "Used" as BusyBox's free works it out.
      memoryRow("Mem", size, size - free - Buffers - Cached - SReclaimable, free, MemAvailable),
      memoryRow("Swap", SwapTotal, SwapTotal - SwapFree, SwapFree, null),
    ];
    const inMiB = (bytes: Row[string] | undefined): string =>
      bytes === null ? "" : `${Math.floor(Number(bytes) / MIB)}`;
    const cells = rows.map((row) => [`${row.name}:`, ...[row.size, row.used, row.free, row.available].map(inMiB)]);
    const header = ["MiB", t("Size"), t("Used"), t("Free"), t("Available")];
    return { table: toTable("memory", rows), text: aligned([header, ...cells]) };
  },

  /** Thermal zones and hwmon, in thousandths of a degree. */
  temperature: ({ stdout }) => {
    const folders = foldersOf(stdout);
    const zonesFirst = ["thermal/", "hwmon/"].flatMap((kind) => folders.filter(([folder]) => folder.startsWith(kind)));
    const rows = zonesFirst.flatMap(([folder, files]) =>
      [...files].flatMap(([file, value]) => {
        if (!/^temp(\d+_input)?$/.test(file) || !/^-?\d+$/.test(value)) return [];
        const label = file === "temp" ? undefined : files.get(file.replace("input", "label"));
        const sensor = [files.get("type") ?? files.get("name") ?? folder, label].filter(Boolean).join(" ");
        return { sensor, celsius: Math.round(Number(value) / 100) / 10 };
      }),
    );
    const table = toTable("temperature", rows);
    return table && { table, text: textOf(rows.map(({ sensor, celsius }) => `${sensor}: ${celsius.toFixed(1)} C`)) };
  },

  overview: (printed) => {
    const { stdout, found, command } = printed;
    const [names = "", time] = linesOf(stdout);
    const [, host, kernel] = /^(\S+) (\d\S* \S+)$/.exec(names) ?? [];
    if (!host) return undefined;

    const { MemTotal, MemFree, MemAvailable = MemFree } = meminfoOf(stdout);
    const root = unlistedRoot(printed) ?? tableOf("disk", /^Filesystem[^]*/m.exec(stdout)?.[0] ?? "", command)?.rows[0];
    const part = (free: unknown, size: unknown): string | undefined =>
      typeof free === "number" && typeof size === "number" && size > 0
        ? t("{0} of {1} available", bytesText(free), bytesText(size))
        : undefined;
    const addresses = [...stdout.matchAll(/^\d+: (?!lo )(\S+) +inet (\S+)/gm)].map(([, name, one]) => `${name} ${one}`);
    const rows = [
      [t("Host"), host],
      [t("Model"), found.model?.[0]?.trim()],
      [t("System"), found.system?.[0]?.trim()],
      [t("Kernel"), kernel],
      [t("Time"), time],
      [t("Uptime"), / up +(.*load average.*)/.exec(stdout)?.[1]],
      [t("Memory"), part(MemAvailable, MemTotal)],
      [t("Root"), part(root?.free, root?.size)],
      [t("Address"), addresses.join(", ")],
    ];
    // What one program could not tell is shown as unknown, and fails nothing.
    return { text: aligned(rows.map(([name, value]) => [name!, value || t("unknown")])), exitCode: 0 };
  },

  "set-clock": ({ stdout, stderr, exitCode, command }) => {
    // BusyBox's date exits with 0 where it may not set the clock.
    if (stdout === "" || /^date:/m.test(stderr)) return { exitCode: exitCode || 1 };
    if (exitCode === 0 && command.includes("hwclock")) return undefined;
    return { exitCode: 0, summary: t("No hardware clock was set, so the time will be lost at power-off.") };
  },

  /** Each watchdog's boot status, and what pstore holds. grep fails for each of these that the board lacks. */
  "last-crash"({ stdout, stderr }) {
    if (stderr !== "") return undefined;
    const statuses = [...stdout.matchAll(/^\/sys\/class\/watchdog\/.*:(\d+)$/gm)].map(([, bits]) => Number(bits));
    // WDIOF_ in linux/watchdog.h.
    const causes = [
      [0x01, t("The board was reset for overheating.")],
      [0x10, t("The board was reset for a low supply voltage.")],
      [0x20, t("The watchdog reset the board.")],
    ] as const;
    const panic = [...stdout.matchAll(/Kernel panic - .*/g)].at(-1)?.[0];
    const found = [
      ...causes.filter(([bit]) => statuses.some((bits) => bits & bit)).map(([, cause]) => cause),
      ...(panic ? [t("pstore holds a panic, which may be from an earlier boot: {0}", panic)] : []),
    ];
    const none =
      stdout === ""
        ? t("Nothing says why the last boot ended. That takes ramoops, or a watchdog with a boot status.")
        : t("No panic or watchdog reset is on record. Not every watchdog reports one.");
    return { exitCode: 0, summary: found.join(" ") || none };
  },
};
