import { toTable, type Row } from "../table";
import type { Reading } from "./parser";

export function linesOf(output: string): string[] {
  return output.split("\n").filter((line) => line !== "");
}

export function textOf(lines: string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}

/** A Chinese character takes two columns. */
const widthOf = (text: string): number => text.length + (text.match(/[\p{sc=Han}\uff01-\uff60]/gu)?.length ?? 0);

/** Lines whose cells stand in columns. */
export function aligned(rows: string[][]): string {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, widthOf(cell))));
  return textOf(
    rows.map((row) =>
      row
        .map((cell, at) => cell + " ".repeat(widths[at]! - widthOf(cell)))
        .join("  ")
        .trimEnd(),
    ),
  );
}

export type Attributes = Map<string, string>;

/**
 * Reads `grep . FOLDER/FILE…` in /sys: each folder's files and their values, with the folders in natural order.
 * A folder's name may hold colons, as PCI addresses do, and a value may hold slashes.
 */
export function foldersOf(output: string): [folder: string, files: Attributes][] {
  const folders = new Map<string, Attributes>();
  for (const line of linesOf(output)) {
    const [, folder, file, value] = /^(\S+?)\/(\w+):(.*)$/.exec(line) ?? [];
    if (folder === undefined) continue;
    if (!folders.has(folder)) folders.set(folder, new Map());
    folders.get(folder)!.set(file!, value!.trim());
  }
  // A PCI address is hexadecimal, and of a fixed width.
  return [...folders].sort(([a], [b]) => a.localeCompare(b, "en", { numeric: !a.includes(":") }));
}

/** Rows of any columns, as a table and as text. Gives nothing where there is no row. */
export function listOf(rows: Row[]): Reading | undefined {
  const table = toTable("list", rows);
  const cells = (row: Row): string[] => table!.columns.map((name) => String(row[name] ?? "-"));
  return table && { table, text: aligned([table.columns, ...rows.map(cells)]) };
}
