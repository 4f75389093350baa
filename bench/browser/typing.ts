import { setTimeout as sleep } from "node:timers/promises";

import type { Page } from "@playwright/test";

import type { Locator } from "./protocol.js";

const TEXT = "the quick brown fox jumps over the lazy dog and ships it too";
/** Longer than a frame, so that each key is painted on its own. */
const PAUSE_MS = 57;

/** The mean milliseconds for which one key keeps the main thread busy: script, layout and paint. */
export async function keystrokeCost(page: Page, box: Locator): Promise<number> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busySeconds = async (): Promise<number> => {
    await sleep(PAUSE_MS);
    const { metrics } = await devtools.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN;
  };
  await page.evaluate((box) => window.probe.startTyping(box), box);
  const before = await busySeconds();
  await page.keyboard.type(TEXT, { delay: PAUSE_MS });
  const seconds = (await busySeconds()) - before;
  const text = await page.evaluate((box) => window.probe.typed(box), box);
  if (text !== TEXT) throw new Error(`its box holds "${text}" after "${TEXT}" was typed`);
  return (seconds * 1000) / TEXT.length;
}
