import type { Row } from "../table";
import { dumpedBytes, MACHINES } from "./file-magic";
import { linesOf } from "./layout";
import type { Parser, Reading } from "./parser";

// These give tables for findings to test. A row's "line" is the line of output that shows it.

/** A table with no row says that there is none, where no table says that the output was not understood. */
function rowsOf(rows: Row[]): Reading {
  return { table: { kind: "list", rows, columns: Object.keys(rows[0] ?? {}).filter((name) => name !== "line") } };
}

/** The programs that a kernel of `uname -m` may run, by e_machine. A 64-bit one often runs its 32-bit kind too. */
const RUNS: [kernel: RegExp, machines: number[]][] = [
  [/^(aarch64|arm64|armv8)/, [183, 40]],
  [/^arm/, [40]],
  [/^x86_64/, [62, 3]],
  [/^i\d86/, [3]],
  [/^mips/, [8]],
  [/^riscv/, [243]],
  [/^ppc/, [20, 21]],
  [/^loong/, [258]],
  [/^xtensa/, [94]],
];
const PT_INTERP = 3;

/** The loader that an ELF file names, if that lies within these bytes. */
function loaderOf(elf: Buffer): string | null {
  const [wide, big] = [elf[4] === 2, elf[5] === 2];
  const number = (at: number, size: number): number =>
    at + size > elf.length ? 0 : big ? elf.readUIntBE(at, size) : elf.readUIntLE(at, size);
  const offset = (at: number): number => number(wide && big ? at + 4 : at, 4);
  const [start, size, count] = [offset(wide ? 32 : 28), number(wide ? 54 : 42, 2), number(wide ? 56 : 44, 2)];
  for (let at = start; at < start + size * count && at < elf.length; at += size)
    if (number(at, 4) === PT_INTERP)
      return /^(\/[!-~]+)\0/.exec(elf.toString("latin1", offset(at + (wide ? 8 : 4))))?.[1] ?? null;
  return null;
}

function holderOf(path: string, mounts: string[]): string | undefined {
  return mounts
    .filter((mount) => `${path}/`.startsWith(mount === "/" ? "/" : `${mount}/`))
    .sort((a, b) => b.length - a.length)[0];
}

const underscored = (name: string): string => name.replaceAll("-", "_");

export const diagnosisParsers: Record<string, Parser> = {
  /** /proc/mounts. After a line with a path, only the mount that holds that path. */
  "mount-table"({ stdout }) {
    const lines = linesOf(stdout);
    const path = /^\/(?!\S* \/\S* \S+ r[ow]\b)/.test(lines[0] ?? "") ? lines.shift() : undefined;
    const byMount = new Map<string, Row>();
    for (const line of lines) {
      const [, device, escaped, type, options] = /^(\S+) (\S+) (\S+) (r[ow]\S*) /.exec(line) ?? [];
      const mount = escaped?.replace(/\\(\d{3})/g, (_, code: string) => String.fromCharCode(parseInt(code, 8)));
      // A later mount hides an earlier one in the same place.
      if (mount)
        byMount.set(mount, { mount, device: device!.replace("/dev/", ""), type: type!, options: options!, line });
    }
    if (byMount.size === 0) return undefined;
    const holder = path && holderOf(path, [...byMount.keys()]);
    return rowsOf(path === undefined ? [...byMount.values()] : holder ? [byMount.get(holder)!] : []);
  },

  /** `df -i`, after `stat -f /` where df leaves out the root. A filesystem with no inodes to run out of has no row. */
  "inode-table"({ stdout }) {
    const root = /^Inodes: Total: (\d+) +Free: (\d+)$/m.exec(stdout);
    const rows = [
      ...(root ? [{ mount: "/", total: Number(root[1]), free: Number(root[2]), line: root[0] }] : []),
      ...[...stdout.matchAll(/^\S*\s+(\d+) +\d+ +(\d+) +(?:\d+%|-) +(\/.*)$/gm)].map(([line, total, free, mount]) => {
        return { mount: mount!, total: Number(total), free: Number(free), line: line.split("\n").at(-1)! };
      }),
    ];
    if (rows.length === 0) return undefined;
    const counted = rows.filter(({ total }) => total > 0);
    return rowsOf(counted.map((row) => ({ ...row, percent: Math.floor(100 - (100 * row.free) / row.total) })));
  },

  /** `df -Pk`, and then two lines for each deleted file that is open. `share` is the percentage of its mount that it takes. */
  "held-files"({ stdout }) {
    const sizes = new Map(
      [...stdout.matchAll(/^\S+ +(\d+) +\d+ +\d+ +\d+% (\/.*)$/gm)].map(([, kiB, mount]) => [
        mount!,
        Number(kiB) * 1024,
      ]),
    );
    const rows = [...stdout.matchAll(/^(\d+) \/proc\/(\d+)\/fd\/\d+\n((\/(?!memfd:).*) \(deleted\))$/gm)].map(
      ([, bytes, pid, line, file]) => {
        // BusyBox's df leaves out a root that is in RAM.
        const mount = holderOf(file!, [...sizes.keys()]) ?? "/";
        const share = Math.round((100 * Number(bytes)) / (sizes.get(mount) ?? 64 * 2 ** 20));
        return { file: file!, pid: Number(pid), bytes: Number(bytes), mount, share, line: line! };
      },
    );
    return rowsOf(rows.sort((a, b) => b.bytes - a.bytes));
  },

  /** /proc/meminfo. A kernel before 3.14 has no MemAvailable. */
  "memory-pressure"({ stdout }) {
    const bytes = (name: string): number => Number(new RegExp(`^${name}: +(\\d+) kB`, "m").exec(stdout)?.[1]) * 1024;
    const [size, shared] = [bytes("MemTotal"), bytes("Shmem") || 0];
    const said = bytes("MemAvailable");
    const available = Number.isNaN(said) ? bytes("MemFree") + bytes("Cached") - shared : said;
    if (!(size > 0 && available >= 0)) return undefined;
    const line = (/^MemAvailable.*/m.exec(stdout) ?? /^MemFree.*/m.exec(stdout))![0];
    const share = (part: number): number => Math.round((100 * part) / size);
    return rowsOf([{ percent: share(size - available), available, size, shared, sharedPercent: share(shared), line }]);
  },

  /** The cpu lines of /proc/stat, twice. `busiest` is the load of the core that has most. */
  "cpu-time"({ stdout }) {
    const [first = [], second = []] = stdout.split(/^(?=cpu )/m).map(linesOf);
    const [all, ...cores] = second.map((line, cpu) => {
      const before = first[cpu]?.split(/ +/) ?? [];
      const spent = line
        .split(/ +/)
        .slice(1, 9)
        .map((ticks, at) => Number(ticks) - Number(before[at + 1]));
      const [user = 0, nice = 0, system = 0, , iowait = 0, hard = 0, soft = 0] = spent;
      const share = (ticks: number): number => Math.round((100 * ticks) / spent.reduce((sum, one) => sum + one, 0));
      return { busy: share(user + nice + system + hard + soft), iowait: share(iowait), line };
    });
    if (!all || !(all.busy >= 0)) return undefined;
    return rowsOf([{ ...all, busiest: Math.max(all.busy, ...cores.map(({ busy }) => busy || 0)) }]);
  },

  /** /proc/uptime and /proc/interrupts, twice. The most frequent comes first. */
  "interrupt-rates"({ stdout }) {
    const [first, second] = stdout.split(/^(?=[\d.]+ [\d.]+$)/m).map((sample) => {
      const cores = sample.match(/\bCPU\d+/g)?.length ?? 1;
      const counts = [...sample.matchAll(/^ *(\d+): +(.*)$/gm)].map(([line, irq, rest]) => {
        const words = rest!.trim().split(/ +/);
        const count = words.slice(0, cores).reduce((sum, word) => sum + Number(word), 0);
        return [irq!, { count, name: words.at(-1)!, line }] as const;
      });
      return { seconds: parseFloat(sample), counts: new Map(counts) };
    });
    if (!first || !second || !(second.seconds > first.seconds)) return undefined;
    const rows = [...second.counts].map(([irq, { count, name, line }]) => {
      const rate = (count - (first.counts.get(irq)?.count ?? count)) / (second.seconds - first.seconds);
      return { irq, name, rate: Math.round(rate), line };
    });
    return rowsOf(rows.sort((a, b) => b.rate - a.rate));
  },

  /** The files of each thermal zone. `margin` is how far it is below the first trip point that slows or stops the board. */
  "thermal-zones"({ stdout }) {
    const rows = [...stdout.matchAll(/^(\w+)\/temp:(-?\d+)$/gm)].map(([line, zone, milli]) => {
      const value = (file: string): string | undefined => new RegExp(`^${zone}/${file}:(.*)$`, "m").exec(stdout)?.[1];
      const trips = [...stdout.matchAll(new RegExp(`^${zone}/(trip_point_\\d+)_type:(?:passive|hot|critical)$`, "gm"))];
      const limit = Math.min(...trips.map(([, trip]) => Number(value(`${trip}_temp`)) / 1000).filter((one) => one > 0));
      const celsius = Math.round(Number(milli) / 1000);
      const [known, sensor] = [Number.isFinite(limit), value("type") ?? zone!];
      return { sensor, celsius, limit: known ? limit : null, margin: known ? limit - celsius : null, line };
    });
    return rows.length > 0 ? rowsOf(rows.sort((a, b) => b.celsius - a.celsius)) : undefined;
  },

  /** `date -u '+%s %F'`, against the clock of this computer. */
  "clock-offset"({ stdout, now }) {
    const [line, seconds, date] = /^(\d+) (\S+)$/m.exec(stdout) ?? [];
    if (!line || !now) return undefined;
    const minutes = Math.floor(Math.abs(Number(seconds) - now) / 60);
    return rowsOf([{ date: date!, days: Math.floor(minutes / 1440), minutes, line }]);
  },

  /** `uname -m`, and a dump of a file's first bytes. */
  "program-header"({ stdout }) {
    const [kernel = "", line] = linesOf(stdout);
    if (line === undefined) return rowsOf([{ kind: "empty" }]);
    const bytes = dumpedBytes(stdout);
    const text = bytes.toString("latin1");
    if (text.startsWith("\x7fELF") && bytes.length >= 20) {
      const code = bytes[5] === 2 ? bytes.readUInt16BE(18) : bytes.readUInt16LE(18);
      const runs = RUNS.find(([name]) => name.test(kernel))?.[1];
      const fits = runs ? (runs.includes(code) ? "yes" : "no") : null;
      const machine = MACHINES[code] ?? `e_machine ${code}`;
      return rowsOf([
        { kind: "elf", machine, kernel, fits, loader: loaderOf(bytes), line: linesOf(stdout)[2] ?? line },
      ]);
    }
    const [, mark, interpreter] = /^(\xef\xbb\xbf)?#! *(\S+)/.exec(text) ?? [];
    const program = /^#! *\S*\/env +([\w.+-]+)/.exec(text)?.[1] ?? null;
    const kind = bytes.length === 0 ? "empty" : interpreter ? "script" : text.includes("\0") ? "data" : "text";
    const ending = /^[^\n]*\r\n/.test(text) ? "crlf" : "lf";
    return rowsOf([{ kind, loader: interpreter ?? null, program, ending, bom: mark ? "yes" : "no", line }]);
  },

  /** `uname -r`, /proc/modules, and what a module says of itself. One row for the module, and one for each that it needs. */
  "module-needs"({ stdout }) {
    const field = (name: string): RegExpExecArray | null => new RegExp(`^${name}[=:] *(.*)$`, "m").exec(stdout);
    const [kernel = "", magic, depends] = [linesOf(stdout)[0], field("vermagic"), field("depends")];
    if (!magic) return undefined;
    const loaded = (name: string): string =>
      new RegExp(`^${underscored(name).replace(/\W/g, "")} \\d+ `, "m").test(stdout) ? "yes" : "no";
    const [name = "", built = ""] = [field("name")?.[1], magic[1]!.split(" ")[0]];
    return rowsOf([
      {
        role: "module",
        name,
        loaded: loaded(name),
        built,
        kernel,
        fits: built === kernel ? "yes" : "no",
        line: magic[0],
      },
      ...(depends?.[1]!.match(/[\w-]+/g) ?? []).map((needs) => ({
        role: "dependency",
        needs,
        loaded: loaded(needs),
        line: depends![0],
      })),
    ]);
  },

  /** The lines of `grep … BUS/devices/NAME/uevent` in /sys/bus. */
  "bus-devices"({ stdout }) {
    const devices = new Map<string, Row>();
    for (const [line, bus, device, key, value] of stdout.matchAll(
      /^([\w-]+)\/devices\/([^/]+)\/uevent:(\w+)=(.*)$/gm,
    )) {
      const row = devices.get(`${bus}/${device}`) ?? { name: device!, bus: bus!, driver: "", alias: "", line };
      if (key === "DRIVER") row.driver = value!;
      if (key === "MODALIAS") Object.assign(row, { alias: value, line });
      devices.set(`${bus}/${device}`, row);
    }
    return rowsOf([...devices.values()]);
  },

  /** Lines of the form NAME:NUMBER or NAME=NUMBER. `bits` lists the set bits by their values, as in " 16 32 ". */
  "status-bits"({ stdout }) {
    const rows = [...stdout.matchAll(/^(.+)[:=](0x[\da-f]+|\d+)$/gm)].map(([line, name, text]) => {
      const value = Number(text);
      const bits = Array.from({ length: 31 }, (_, bit) => 2 ** bit).filter((bit) => value & bit);
      return { name: name!, value, bits: ` ${bits.join(" ")} `, line };
    });
    return rows.length > 0 ? rowsOf(rows) : undefined;
  },
};
