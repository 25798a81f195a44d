import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import type { Series } from "../../agent-core/results/series";
import "uplot/dist/uPlot.min.css";
import "./chart.css";

const COLOURS = ["blue", "green", "purple", "yellow", "red", "foreground"];
const HEIGHT = 170;

/** A canvas cannot use the theme's variables, so they are read at each drawing. */
const themed = (name: string) => (): string => getComputedStyle(document.body).getPropertyValue(`--vscode-${name}`);

export function Chart({ series: { times, lines } }: { series: Series }): VNode {
  const holder = useRef<HTMLDivElement>(null);
  const chart = useRef<uPlot>(undefined);
  const data: uPlot.AlignedData = [times.map((ms) => ms / 1000), ...lines.map(({ values }) => values)];

  useLayoutEffect(() => {
    const element = holder.current!;
    const faint = { stroke: "#8883", width: 1 };
    const axis = { stroke: themed("descriptionForeground"), grid: faint, ticks: faint, font: "11px sans-serif" };
    const clock = (seconds: number, _: number, ticks: number[]): string => {
      const date = new Date(seconds * 1000);
      return ticks.at(-1)! - ticks[0]! < 86_400
        ? date.toLocaleTimeString("en-GB")
        : date.toLocaleString("sv").slice(5, 16);
    };
    const plot = (chart.current = new uPlot(
      {
        width: element.clientWidth,
        height: HEIGHT,
        axes: [
          { ...axis, size: 28, space: 70, values: (_, ticks) => ticks.map(clock) },
          { ...axis, size: 46 },
        ],
        series: [
          {},
          ...lines.map(({ name }, at) => ({
            label: name,
            width: 1.5,
            spanGaps: true,
            stroke: themed(`charts-${COLOURS[at % COLOURS.length]}`),
          })),
        ],
        legend: { show: false },
      },
      data,
      element,
    ));
    const observer = new ResizeObserver(() => plot.setSize({ width: element.clientWidth, height: HEIGHT }));
    observer.observe(element);
    return () => (observer.disconnect(), plot.destroy());
  }, [lines.length]);
  useLayoutEffect(
    () => chart.current?.setData(data),
    [times.length, times.at(-1), lines.map(({ values }) => values.at(-1)).join()],
  );

  return (
    <figure class="chart">
      <div ref={holder} aria-hidden="true" />
      <figcaption>
        {lines.map(({ name, unit, values }, at) => (
          <span key={name} style={{ "--colour": `var(--vscode-charts-${COLOURS[at % COLOURS.length]})` }}>
            {name} <b>{values.at(-1) ?? values.at(-2) ?? "–"}</b> {unit}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
