import { stringify } from "csv-stringify/sync";
import { labelOf, type Series } from "./series";

type Cell = string | number | null | undefined;

/** A name comes from the board, and no spreadsheet may take it for a formula, even after spaces. */
function csvLines(rows: Cell[][]): string {
  return stringify(rows, {
    record_delimiter: "windows",
    quoted_string: true,
    escape_formulas: true,
    cast: { number: (value) => ({ value: String(value), escape_formulas: false }), string: (text) => text.trimStart() },
  });
}

export function csvLine(cells: Cell[]): string {
  return csvLines([cells]);
}

export function csvOf({ times, lines }: Series): string {
  const rows = times.map((at, row) => [new Date(at).toISOString(), ...lines.map(({ values }) => values[row])]);
  return csvLines([["time", ...lines.map(labelOf)], ...rows]);
}
