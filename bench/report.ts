// A row as a Markdown table.

import type { Line, Row } from "./row.js";
import type { Results } from "./sampling.js";
import { median } from "./statistics.js";
import type { Metric } from "./trial.js";

function amount(value: number, metric: Metric): string {
  const digits = (scaled: number): string =>
    scaled.toLocaleString("en", scaled < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
  if (metric === "bytes") return `${digits(value / 1e3)} kB`;
  if (metric === "rate") return digits(value);
  if (metric === "cpu") return `${digits(value)}%`;
  if (metric === "memory") return `${digits(value / 1e6)} MB`;
  return `${digits(value)} ms`;
}

function cells({ label, trial, metric, baseline, target }: Line, results: Results): string[] {
  const values = results(trial, metric);
  const value = median(values);
  const ratio = baseline ? value / median(results(baseline, metric)) : NaN;
  const [least, most] = [amount(Math.min(...values), metric), amount(Math.max(...values), metric)];
  const measured = [
    label,
    amount(value, metric),
    least === most ? "" : `${least} to ${most}`,
    baseline ? `${ratio.toFixed(2)}×` : "",
  ];
  if (!target) return [...measured, "", ""];
  const [limit, isMet] =
    "ratio" in target
      ? [`≤ ${target.ratio}×`, ratio <= target.ratio]
      : "least" in target
        ? [`≥ ${amount(target.least, metric)}`, value >= target.least]
        : [`≤ ${amount(target.amount, metric)}`, value <= target.amount];
  return [...measured, limit, isMet ? "met" : "**missed**"];
}

export function table({ title, against, lines }: Row, results: Results): string {
  const head = ["", "Median", "Range", against ? `Against ${against}` : "", "Target", "Result"];
  const rule = ["---", "--:", "--:", "--:", "--:", "---"];
  const body = lines.map((line) => cells(line, results));
  const isUsed = (_: string, column: number): boolean => body.some((line) => line[column]);
  const text = [head, rule, ...body].map((line) => `| ${line.filter(isUsed).join(" | ")} |`);
  return [`### ${title}`, "", ...text].join("\n");
}
