// The benchmark, which `cargo xtask bench [ROW…]` runs from the repository's root.
//
// CHROMIUM            The browser
// ASKPANEL_BINARY     The command, for the rows that run it
// BENCH_PEERS         0 leaves the other libraries out
// BENCH_RUNS          How many runs a median is of (7)
// BENCH_SCREENSHOTS   A folder for a picture of each page

import { chromium } from "@playwright/test";

import { conditions } from "./conditions.js";
import { table } from "./report.js";
import type { Row } from "./row.js";
import { ROWS } from "./rows.js";
import { sample } from "./sampling.js";

function selectRows(names: string[]): Row[] {
  const known = ROWS.map((row) => row.name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`there is no row "${unknown}". Choose from ${known.join(", ")}`);
  return ROWS.filter((row) => names.length === 0 || names.includes(row.name));
}

async function main(): Promise<void> {
  const rows = selectRows(process.argv.slice(2));
  const runs = Number(process.env.BENCH_RUNS ?? 7);
  if (!Number.isInteger(runs) || runs < 1) throw new Error("BENCH_RUNS must be a whole number, 1 or more");
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  try {
    // A browser's first page pays for starting its services.
    const first = await browser.newPage();
    await first.setContent("<p>Warm <input>");
    await first.screenshot();
    await first.close();

    const results = await sample(browser, rows, runs);
    console.log([conditions(browser, runs), ...rows.map((row) => table(row, results))].join("\n\n"));
  } finally {
    await browser.close();
  }
}

await main().catch((error: Error) => {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
});
