import type { Series } from "../../agent-core/results/series";

export interface ToWatch {
  title: string;
  about: string;
  bad: boolean;
  lines: string[];
  series: Series;
  /** Alerts and recoveries, the latest first. */
  past?: string[];
}

export type FromWatch = { type: "ready" | "export-csv" };
