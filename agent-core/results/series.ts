/** Numbers over time, as a chart takes them. */
export interface Series {
  /** Milliseconds since 1970. */
  times: number[];
  lines: { name: string; values: (number | null)[] }[];
}

const MOST_LINES = 12;

/** Adds a sample, and drops the oldest beyond `most`. */
export function addSample(series: Series, at: number, numbers: Iterable<[string, number]>, most: number): void {
  const values = new Map(numbers);
  for (const name of values.keys()) {
    if (series.lines.length < MOST_LINES && !series.lines.some((line) => line.name === name))
      series.lines.push({ name, values: series.times.map(() => null) });
  }
  series.times.push(at);
  for (const line of series.lines) line.values.push(values.get(line.name) ?? null);
  for (const list of [series.times, ...series.lines.map(({ values }) => values)]) list.splice(0, list.length - most);
}
