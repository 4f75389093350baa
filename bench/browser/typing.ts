import { setTimeout as sleep } from "node:timers/promises";

import type { Page } from "@playwright/test";

import { quantile } from "../statistics.js";
import type { Locator } from "./protocol.js";

const TEXT = "the quick brown fox jumps over the lazy dog and ships it too";
/** No multiple of a frame, so that the keys land all over the frame's interval. */
const PAUSE_MS = 57;

/** The 95th percentile, in milliseconds, from a key going down to the paint of its letter. */
export async function keystrokeDelay(page: Page, box: Locator): Promise<number> {
  await page.evaluate((box) => window.probe.startTyping(box), box);
  for (const key of TEXT) {
    await sleep(PAUSE_MS);
    await page.keyboard.type(key);
  }
  const { delays, text } = await page.evaluate((box) => window.probe.typed(box), box);
  if (text !== TEXT) throw new Error(`its box holds "${text}" after "${TEXT}" was typed`);
  return quantile(delays, 0.95);
}
