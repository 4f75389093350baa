// Visits a scene in a context of its own, so that nothing is cached.

import { join } from "node:path";

import type { Browser, Page } from "@playwright/test";

import type { Metric, Sample, Trial } from "../trial.js";
import { brotliSize } from "./brotli.js";
import { bundleProbe } from "./bundle.js";
import { breakage, load } from "./load.js";
import { memoryOf } from "./memory.js";
import { quiet } from "./quiet.js";
import type { Scene } from "./scene.js";
import { type Files, filesOf, serve, type Site } from "./site.js";
import { keystrokeDelay } from "./typing.js";

export const VIEWPORT = { width: 900, height: 700 };

async function measure(
  browser: Browser,
  page: Page,
  site: Site,
  scene: Scene,
  wanted: ReadonlySet<Metric>,
): Promise<Sample> {
  // Opening a context keeps the browser busy for a while after it says that it is done.
  await quiet(browser);
  const sample: Sample = await load(page, site.url, scene);
  await quiet(browser);
  if (scene.engine || wanted.has("memory")) {
    const { heap, wasm } = await memoryOf(page);
    const engine = wasm > 0 ? "wasm" : "js";
    if (scene.engine && scene.engine !== engine) throw new Error(`it ran on the ${engine} engine`);
    sample.memory = heap + wasm;
  }
  if (wanted.has("bytes")) sample.bytes = brotliSize(site.sent);
  if (wanted.has("keystroke")) sample.keystroke = await keystrokeDelay(page, scene.first);
  return sample;
}

export function visit(scene: Scene): Trial {
  const name = `${scene.contender}, ${scene.subject}`;
  let built: Promise<[Files, string]> | undefined;
  return {
    name,
    async run(browser, wanted) {
      const [files, probe] = await (built ??= Promise.all([filesOf(scene), bundleProbe()]));
      const site = await serve(files, scene.engine !== "js");
      const context = await browser.newContext({ viewport: VIEWPORT, locale: "en-US" });
      try {
        await context.addInitScript(
          `${probe};probe.watch(${JSON.stringify(scene.first)}, ${JSON.stringify(scene.last)})`,
        );
        const page = await context.newPage();
        const sample = await Promise.race([breakage(page), measure(browser, page, site, scene, wanted)]);
        const folder = process.env.BENCH_SCREENSHOTS;
        if (folder) await page.screenshot({ path: join(folder, `${name.replaceAll(/\W+/g, "_")}.png`) });
        return sample;
      } finally {
        await context.close();
        site.close();
      }
    },
  };
}
