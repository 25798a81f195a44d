import { t } from "../../locale";
import { bytesText, cellText } from "../compare";
import { tableOf, toTable, type Row } from "../table";
import { aligned, linesOf, textOf } from "./layout";
import type { Parser, Printed } from "./parser";

/** What `stat -f` prints for each filesystem. BusyBox and coreutils agree, but for the fundamental block size. */
const STAT_F =
  /File: "(.*)"\n.*\nBlock size: (\d+) *(?:Fundamental block size: (\d+))?\nBlocks: Total: (\d+) +Free: (\d+) +Available: (\d+)\nInodes: Total: (\d+) +Free: (\d+)/g;

function filesystemsIn(output: string): { path: string; space: Row; inodes: number; freeInodes: number }[] {
  return [...output.matchAll(STAT_F)].map(
    ([, path, block, fundamental, total, free, available, inodes, freeInodes]) => {
      const bytes = (blocks?: string): number => Number(blocks) * Number(fundamental ?? block);
      const space = rootRow(bytes(total), bytes(total) - bytes(free), bytes(available));
      return { path: path!, space, inodes: Number(inodes), freeInodes: Number(freeInodes) };
    },
  );
}

/** Rounded up, as df does, so that only a full filesystem is not below 100 and only an empty one is 0. */
function percentOf(used: number, free: number): number | null {
  return used + free > 0 ? Math.ceil((100 * used) / (used + free)) : null;
}

function rootRow(size: number, used: number, free: number): Row {
  return { mount: "/", percent: percentOf(used, free), free, used, size, filesystem: "rootfs" };
}

/** The root that BusyBox's df leaves out: from `stat -f`, or from `du -sxk /` and the size that it is mounted with. */
export function unlistedRoot({ stdout, stderr, found }: Printed): Row | undefined {
  const counted = /^(\d+)\t\/$/m.exec(stdout)?.[1];
  const size = Number(found.rootKiB?.[0]) * 1024;
  // A du that could not enter every folder has counted too little.
  if (counted === undefined || !(size > 0) || /^du:/m.test(stderr)) return filesystemsIn(stdout)[0]?.space;
  const used = Math.min((Number(counted) + Number(found.heldKiB?.[0] ?? 0)) * 1024, size);
  return rootRow(size, used, size - used);
}

const fromDf = (output: string): string => output.slice(Math.max(output.search(/^Filesystem /m), 0));

export const storageParsers: Record<string, Parser> = {
  "ram-root": (printed) => {
    const root = unlistedRoot(printed);
    const others = tableOf("disk", fromDf(printed.stdout), printed.command)?.rows ?? [];
    const table = toTable("disk", root ? [root, ...others] : others);
    if (!table) return undefined;
    const columns = ["filesystem", "size", "used", "free", "percent", "mount"];
    const header = [t("Filesystem"), t("Size"), t("Used"), t("Free"), t("Use%"), t("Mounted on")];
    const text = aligned([header, ...table.rows.map((row) => columns.map((name) => cellText(name, row[name])))]);
    if (!root) return { table, text, summary: t("This board's df leaves out the root, which is in RAM.") };
    if (!printed.found.rootKiB) return { table, text };
    const summary = t("The root is in RAM, which this board's df can't show, so its files were counted.");
    return { table, text, summary };
  },

  inodes: ({ stdout, command }) => {
    const withDf = /\bdf -i/.test(command);
    const listed = [...fromDf(stdout).matchAll(/^(\S+)\s+(\d+) +(\d+) +(\d+) +(?:\d+%|-) +(\/.*)$/gm)];
    const rows = [
      ...filesystemsIn(stdout).map(({ path, inodes, freeInodes }) => {
        return { name: withDf ? "rootfs" : path, all: inodes, free: freeInodes, mount: path };
      }),
      ...listed.map(([, name, all, , free, mount]) => ({
        name: name!,
        all: Number(all),
        free: Number(free),
        mount: mount!,
      })),
    ].map((row) => ({ ...row, percent: percentOf(row.all - row.free, row.free) }));
    if (rows.length === 0) return undefined;
    const cells = rows.map(({ all, free, percent, mount }) =>
      [all, all - free, free, percent === null ? "-" : `${percent}%`, mount].map(String),
    );
    return {
      text: aligned([[t("Inodes"), t("Used"), t("Free"), t("Use%"), t("Mounted on")], ...cells]),
      measures: rows.flatMap(({ name, percent }) => (percent === null ? [] : { name, value: percent, percent: true })),
    };
  },

  "largest-files": ({ stdout, stderr }) => {
    const files = linesOf(stdout).map((line) => /^(\d+)\t(.*)$/.exec(line));
    // The status is that of head, which hides that find could not look everywhere.
    const exitCode = stderr === "" && files.length > 0 ? 0 : 1;
    if (files.length === 0) return { exitCode, summary: stderr === "" ? t("No files were found.") : undefined };
    if (!files.every((file) => file !== null)) return { exitCode };
    return {
      exitCode,
      text: aligned(files.map(([, kiB, path]) => [bytesText(Number(kiB) * 1024), path!])),
      measures: files.map(([, kiB, path]) => ({ name: path!, value: Number(kiB) })),
    };
  },

  /** Each file is a line with its size and its place in /proc, and then a line with its name. */
  "deleted-files": ({ stdout, stderr, found }) => {
    if (stdout === "" && stderr !== "") return { exitCode: 1 };
    const programs = new Map(found.programs?.map((line) => [line.split("/")[2], line.slice(line.indexOf(":") + 1)]));
    const lines = [...stdout.matchAll(/^(\d+) \/proc\/(\d+)\/fd\/\d+\n(\/.*) \(deleted\)$/gm)]
      .filter(([, , , path]) => !path!.startsWith("/memfd:"))
      .sort(([, a], [, b]) => Number(b) - Number(a))
      .map(([, size, pid, path]) => t("{0} bytes, PID {1} ({2}): {3}", size!, pid!, programs.get(pid) ?? "?", path!));
    return {
      text: textOf(lines.length > 0 ? [...new Set(lines)] : [t("No deleted file is held open.")]),
      summary: found.uid?.[0] === "0" ? undefined : t("Only the processes of this user can be seen."),
    };
  },
};
