import type { Page } from "@playwright/test";

import { PAINTED, type Times } from "./protocol.js";
import type { Scene } from "./scene.js";

const PATIENCE_SECONDS = 180;

/** Rejects at the first sign that the page is broken. */
export function breakage(page: Page): Promise<never> {
  return new Promise((_, reject) => {
    page.on("crash", () => reject(new Error("the page crashed")));
    page.on("pageerror", (error) => reject(new Error(`the page threw: ${error.message}`)));
    page.on("response", (response) => {
      if (response.status() >= 400) reject(new Error(`it asked for ${response.url()}, which is not there`));
    });
  });
}

/** Navigates, and waits for the probe's report. */
export function load(page: Page, url: string, { first, last }: Pick<Scene, "first" | "last">): Promise<Times> {
  return new Promise((resolve, reject) => {
    const awaited = [first, last].flatMap((locator) => (locator ? `\`${locator.join(" >>> ")}\`` : [])).join(" and ");
    const late = new Error(`it did not show ${awaited} in ${PATIENCE_SECONDS} seconds`);
    setTimeout(reject, PATIENCE_SECONDS * 1000, late).unref();
    page.on("console", (message) => {
      if (message.text().startsWith(PAINTED)) resolve(JSON.parse(message.text().slice(PAINTED.length)) as Times);
    });
    page.goto(url, { waitUntil: "commit" }).catch(reject);
  });
}
