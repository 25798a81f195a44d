/** Numbers over time, as a chart takes them. */
export interface Series {
  /** Milliseconds since 1970. */
  times: number[];
  lines: { name: string; unit?: string; values: (number | null)[] }[];
}

/** The numbers of one reading. */
export type Sample = { name: string; value: number; unit?: string }[];

const MOST_LINES = 12;
/** Boards that are read side by side answer within this, and share a row. */
const SAME_ROUND_MS = 1500;

export function labelOf({ name, unit }: { name: string; unit?: string }): string {
  return unit ? `${name} (${unit})` : name;
}

/** Adds a sample, and drops the oldest beyond `most`. */
export function addSample(series: Series, at: number, sample: Sample, most: number): void {
  const { times, lines } = series;
  const lineOf = (name: string): Series["lines"][number] | undefined => lines.find((line) => line.name === name);
  for (const { name } of sample)
    if (lines.length < MOST_LINES && !lineOf(name)) lines.push({ name, values: times.map(() => null) });
  const isLate = at - (times.at(-1) ?? -Infinity) > SAME_ROUND_MS;
  if (isLate || sample.some(({ name }) => typeof lineOf(name)?.values.at(-1) === "number")) {
    times.push(at);
    for (const { values } of lines) values.push(null);
  }
  for (const { name, value, unit } of sample) {
    const line = lineOf(name);
    if (line) [line.values[times.length - 1], line.unit] = [value, unit];
  }
  for (const list of [times, ...lines.map(({ values }) => values)]) list.splice(0, list.length - most);
}
