import { t } from "../locale";
import type { Table } from "./table";

/** What several boards answered to one rule, with a column for each board. */
export interface Comparison {
  boards: string[];
  rows: { name: string; cells: string[]; differs: boolean[] }[];
  /** What there was no room for. Rows that differ are kept before those that do not. */
  leftOut?: string;
}

export interface Answer {
  board: string;
  /** Why it has no output worth comparing. */
  failure?: string;
  output: string;
  table?: Table;
}

const MOST_ROWS = 200;
/** Of each board's output. */
const MOST_LINES = 20_000;

export function bytesText(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), 4);
  const value = bytes / 1024 ** power;
  return `${Number(value.toFixed(value < 10 ? 1 : 0))} ${["B", "KB", "MB", "GB", "TB"][power]}`;
}

export function cellText(column: string, value: string | number | null | undefined): string {
  if (typeof value !== "number") return value ?? "";
  if (["size", "used", "free", "available", "resident"].includes(column)) return bytesText(value);
  return `${value}${{ percent: "%", cpu: "%", celsius: " °C" }[column] ?? ""}`;
}

function cellsOf({ output, table }: Answer): Map<string, string> {
  const cells = new Map<string, string>();
  const put = (name: string, text: string): void =>
    void cells.set(name, cells.has(name) ? `${cells.get(name)}, ${text}` : text);
  if (!table)
    output
      .trimEnd()
      .split("\n", MOST_LINES)
      .forEach((line, at) => put(`${at + 1}`, line.slice(0, 300)));
  for (const row of table?.rows ?? []) {
    const [key = "", ...others] = Object.keys(row);
    if (table!.kind === "processes") put(String(row.command), String(row.pid));
    else
      for (const column of others.slice(0, 2))
        if (row[column] !== null) put(`${row[key]} ${column}`, cellText(column, row[column]));
  }
  return cells;
}

/** A cell differs if it is not what most boards said. With no majority, all do. */
export function compare(answers: Answer[], failureName: string): Comparison {
  const all = answers.map((answer) => (answer.failure ? undefined : cellsOf(answer)));
  const names = [...new Set(all.flatMap((cells) => [...(cells?.keys() ?? [])]))];
  const every = names.map((name) => {
    const said = all.map((cells) => cells && (cells.get(name) ?? ""));
    const heard = said.filter((text) => text !== undefined);
    const isUsual = (text: string): boolean => 2 * heard.filter((other) => other === text).length > heard.length;
    return {
      name,
      cells: said.map((text) => text ?? ""),
      differs: said.map((text) => text !== undefined && !isUsual(text)),
    };
  });
  const [differing, alike] = [true, false].map((wanted) =>
    every.filter(({ differs }) => differs.includes(true) === wanted),
  );
  const kept = new Set([...differing!, ...alike!].slice(0, MOST_ROWS));
  const rows = every.filter((row) => kept.has(row));
  const leftOut =
    every.length > MOST_ROWS
      ? t(
          "Rows not shown: {0}. Of those, {1} differ.",
          every.length - MOST_ROWS,
          Math.max(differing!.length - MOST_ROWS, 0),
        )
      : undefined;
  const failures = answers.map(({ failure }) => failure ?? "");
  if (failures.some(Boolean)) rows.unshift({ name: failureName, cells: failures, differs: failures.map(Boolean) });
  return { boards: answers.map(({ board }) => board), rows, leftOut };
}
