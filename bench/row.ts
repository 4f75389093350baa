import type { Metric, Trial } from "./trial.js";

/** The most that is allowed: a multiple of the baseline, or an amount in the metric's unit. Or the least. */
export type Target = { ratio: number } | { amount: number } | { least: number };

export interface Line {
  label: string;
  trial: Trial;
  metric: Metric;
  /** Read by the same metric. */
  baseline?: Trial;
  target?: Target;
}

/** One question that the benchmark answers, printed as a table. */
export interface Row {
  /** Selects it on the command line. */
  name: string;
  title: string;
  /** What the ratios are to. */
  against?: string;
  lines: Line[];
}
