// Visits a scene in a context of its own, so that nothing is cached.

import { join } from "node:path";

import type { Browser, Page } from "@playwright/test";

import type { Metric, Sample, Trial } from "../trial.js";
import { asking, hooked } from "./asking.js";
import { brotliSize } from "./brotli.js";
import { bundleProbe } from "./bundle.js";
import { type Files, filesOf } from "./files.js";
import { breakage, load } from "./load.js";
import { memoryOf } from "./memory.js";
import { quiet } from "./quiet.js";
import type { PackingScene, Scene } from "./scene.js";
import { serve, type Site } from "./site.js";
import { keystrokeCost } from "./typing.js";

export const VIEWPORT = { width: 900, height: 700 };

const COMMANDS: Partial<Record<PackingScene["packing"], typeof asking>> = { served: asking, hook: hooked };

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
  for (const [metric, action] of scene.actions ?? []) {
    sample[metric] = await page.evaluate((action) => window.probe.act(action), action);
    await quiet(browser);
  }
  // askpanel's own page names its engine, and the scene's locators ask for that.
  if (("page" in scene && scene.engine) || wanted.has("memory")) {
    const { heap, wasm } = await memoryOf(page);
    const engine = wasm > 0 ? "wasm" : "js";
    if (scene.engine && scene.engine !== engine) throw new Error(`it ran on the ${engine} engine`);
    sample.memory = heap + wasm;
  }
  if (wanted.has("bytes") && site.sent) sample.bytes = brotliSize(site.sent);
  if (wanted.has("keystroke")) sample.keystroke = await keystrokeCost(page, scene.first);
  if (wanted.has("scrolling")) sample.scrolling = await page.evaluate(() => window.probe.scroll());
  return sample;
}

export function visit(scene: Scene): Trial {
  const name = `${scene.contender}, ${scene.subject}`;
  let files: Files | undefined;
  let probe: string | undefined;
  return {
    name,
    async run(browser, wanted) {
      probe ??= await bundleProbe();
      const command = "packing" in scene ? COMMANDS[scene.packing] : undefined;
      const site = await (command?.(scene.input()) ?? serve((files ??= await filesOf(scene)), scene));
      const context = await browser.newContext({ viewport: VIEWPORT, locale: "en-US" });
      try {
        const watch = `probe.watch(${JSON.stringify(scene.first)}, ${JSON.stringify(scene.last)})`;
        await context.addInitScript(`${probe};${scene.chat === "frame" ? "if (parent !== window) " : ""}${watch}`);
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
