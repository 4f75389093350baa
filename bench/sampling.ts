import { setTimeout as sleep } from "node:timers/promises";

import type { Browser } from "@playwright/test";

import type { Row } from "./row.js";
import type { Metric, Sample, Trial } from "./trial.js";

/** A trial's value in each run. */
export type Results = (trial: Trial, metric: Metric) => number[];

const STUCK_MINUTES = 5;

/** Calls to a browser have no time limit of their own. */
async function stuck(): Promise<never> {
  await sleep(STUCK_MINUTES * 60_000, undefined, { ref: false });
  throw new Error(`no result in ${STUCK_MINUTES} minutes`);
}

/** Runs every trial once, and then all again, so that a slow spell of the machine falls on all alike. */
export async function sample(browser: Browser, rows: Row[], runs: number): Promise<Results> {
  const lines = rows.flatMap((row) => row.lines);
  const samples = new Map(lines.map(({ trial }) => [trial, [] as Sample[]]));
  const trials = [...samples.keys()];
  try {
    for (let run = 0; run < runs; run++) {
      // Each run starts further along, so that none is always the first.
      const start = Math.floor((run * trials.length) / runs);
      for (const trial of [...trials.slice(start), ...trials.slice(0, start)]) {
        console.error(`Run ${run + 1} of ${runs}: ${trial.name}`);
        const wanted = new Set(lines.filter((line) => line.trial === trial).map((line) => line.metric));
        const taken = await Promise.race([trial.run(browser, wanted), stuck()]).catch((error: Error) => {
          throw new Error(`${trial.name}: ${error.message}`);
        });
        samples.get(trial)?.push(taken);
      }
    }
  } finally {
    for (const trial of trials) await trial.close?.();
  }
  return (trial, metric) => samples.get(trial)?.flatMap((taken) => taken[metric] ?? []) ?? [];
}
