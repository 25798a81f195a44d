import { t } from "../locale";
import type { Outcome } from "../model/outcome";
import type { Reading } from "./parsers/parser";
import type { Sample } from "./series";
import type { Row, Table } from "./table";

const MOST = 12;
const MEASURES: Partial<Record<Table["kind"], string>> = { disk: "percent", memory: "percent", temperature: "celsius" };
const UNITS: Record<string, string> = {
  ...{ percent: "%", percentAvailable: "%", cpu: "%", celsius: "°C" },
  ...{ size: "B", used: "B", free: "B", available: "B", resident: "B" },
};
const WITH_UNIT = /(-?\d+(?:\.\d+)?) ?(%|°C|(?:[kKMG]i?B|bytes|[kMG]?Hz|m[VAWs]|dBm|rpm)\b)/g;
/** Always full, or not storage at all. */
const NO_STORAGE = /^\/(dev|proc|sys|rom|snap)(\/|$)/;

/** Not 100 less the share in use: what tmpfs holds is neither used nor available. */
function availableShare({ available, free, size }: Row): number | null {
  const left = available ?? free;
  return typeof left === "number" && typeof size === "number" && size > 0
    ? Math.round((1000 * left) / size) / 10
    : null;
}

/** The numbers that a result yields, by name: a table's measure, or else each number of the text after its label. */
export function numbersOf(output: string, table?: Table, column?: string): Map<string, number> {
  const found = new Map<string, number>();
  const add = (label: string, value: number): void => {
    let name = label;
    for (let count = 2; found.has(name); count++) name = `${label} ${count}`;
    if (found.size < (table ? 100 : MOST) && Number.isFinite(value)) found.set(name, value);
  };
  const measure = table && (column ?? MEASURES[table.kind]);
  if (table && !measure) add("count", table.rows.length);
  for (const row of measure ? table.rows : []) {
    const [name, value] = [
      String(Object.values(row)[0]),
      measure === "percentAvailable" ? availableShare(row) : row[measure!],
    ];
    if (typeof value === "number" && !NO_STORAGE.test(name)) add(name, value);
  }
  for (const line of table ? [] : output.slice(0, 8192).split("\n")) {
    const label = /^\s*([^:=]*[^\d:=\s])\s*[:=]|^\s*([^\d:=]+?)\s+[-+]?\d/.exec(line.slice(0, 200));
    const name = label?.[1] ?? label?.[2] ?? "";
    // Not the digits of eth0, 12:30:01 or 10.0.2.15.
    for (const [number] of line
      .slice(line.indexOf(name) + name.length)
      .matchAll(/(?<![\w.-]|\d:)-?\d+(\.\d+)?(?![\d]|[.:-]\d)/g))
      add(name.slice(0, 40) || "value", Number(number));
  }
  return found;
}

/** What a step's output says, in the same words in every language. Conditions are written against it. */
export function plainTextOf({ outcome, text, english }: Reading & { outcome: Outcome }): string {
  return english?.text ?? text ?? outcome.output.stdout.toString();
}

/** The numbers of a step: those that its parser names, or else those of its table or text. */
export function numbersIn(result: Reading & { outcome: Outcome }, column?: string): Map<string, number> {
  const { measures, table } = result;
  if (measures && !(table && column)) return new Map(measures.map(({ name, value }) => [name, value]));
  return numbersOf(plainTextOf(result), table, column);
}

/** These numbers of a step, each with its unit where that is known. */
export function withUnits(
  numbers: Map<string, number>,
  result: Reading & { outcome: Outcome },
  column?: string,
): Sample {
  const { measures, table } = result;
  const measure = table && (column ?? MEASURES[table.kind]);
  const text = (table ?? measures) ? "" : plainTextOf(result).slice(0, 8192);
  const unitOf = (name: string, value: number): string | undefined => {
    if (measures && !(table && column)) return measures.find((one) => one.name === name)?.percent ? "%" : undefined;
    if (table) return UNITS[measure ?? ""];
    return [...text.matchAll(WITH_UNIT)].find(([, number]) => Number(number) === value)?.[2];
  };
  return [...numbers].map(([name, value]) => ({ name, value, unit: unitOf(name, value) }));
}

/** What a plot draws. For memory that is all that is not available, since files in RAM count as neither used nor free. */
export function sampleOf(result: Reading & { outcome: Outcome }): Sample {
  if (result.table?.kind !== "memory") return withUnits(numbersIn(result), result);
  const available = [...numbersIn(result, "percentAvailable")];
  return available.map(([name, share]) => ({ name, value: Math.round(1000 - 10 * share) / 10, unit: t("% in use") }));
}
