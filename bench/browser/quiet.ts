import { setTimeout as sleep } from "node:timers/promises";

import type { Browser } from "@playwright/test";

const WINDOW_MS = 200;
const MOST_WINDOWS = 25;
const IDLE_SHARE = 0.1;

/** Waits, for a few seconds at most, until the browser's processes have stopped working. */
export async function quiet(browser: Browser): Promise<void> {
  const devtools = await browser.newBrowserCDPSession();
  const workedMs = async (): Promise<number> => {
    const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
    return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime * 1000, 0);
  };
  for (let window = 0; window < MOST_WINDOWS; window++) {
    const before = await workedMs();
    await sleep(WINDOW_MS);
    // A process that ends takes its time out of the sum.
    if (Math.abs((await workedMs()) - before) <= WINDOW_MS * IDLE_SHARE) break;
  }
  await devtools.detach();
}
