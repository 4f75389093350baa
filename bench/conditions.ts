import { readFileSync } from "node:fs";
import { arch, availableParallelism, cpus, totalmem, type } from "node:os";

import type { Browser } from "@playwright/test";

import { VIEWPORT } from "./browser/visit.js";
import { WITH_PEERS } from "./peers.js";

const PEERS = [
  "adaptivecards",
  "@rjsf/core",
  "react",
  "survey-js-ui",
  "diff2html",
  "highlight.js",
  "@pierre/diffs",
  "difit",
];

function installed(name: string): string {
  const { version } = JSON.parse(readFileSync(`bench/node_modules/${name}/package.json`, "utf8")) as {
    version: string;
  };
  return `${name} ${version}`;
}

/** What the figures depend on, as a Markdown table. */
export function conditions(browser: Browser, runs: number): string {
  const processor = `${cpus()[0]?.model.trim() ?? "Unknown processor"}, ${availableParallelism()} cores`;
  return [
    "| Conditions | |",
    "| --- | --- |",
    `| Hardware | ${processor}, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()} ${arch()} |`,
    `| Browser | Headless Chromium ${browser.version()}, ${VIEWPORT.width} × ${VIEWPORT.height} |`,
    `| Peers | ${WITH_PEERS ? PEERS.map(installed).join(", ") : "Left out"} |`,
    `| Runs | ${runs}, interleaved, each in a cold context |`,
  ].join("\n");
}
