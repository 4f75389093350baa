// Playwright's `test`, with a site, a panel, and a way to open a request. Any uncaught error fails.

import { test as base, expect } from "@playwright/test";

import { Panel } from "./panel";
import { outcomes } from "./requests";
import { pageWith, Site } from "./site";

export { expect };

/** Forbids wasm and `eval` and nothing else, so that it hides no request. */
const WITHOUT_WASM = "script-src 'self' 'unsafe-inline'";

export const test = base.extend({
  engine: ["wasm", { option: true }],

  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    await use(page);
    expect(errors).toEqual([]);
  },

  site: async ({ engine }, use) => {
    const site = await new Site().start();
    if (engine === "js") site.policy = WITHOUT_WASM;
    await use(site);
    site.stop();
  },

  panel: ({ page }, use) => use(new Panel(page)),

  open: ({ page, site, panel, engine }, use) =>
    use(async (request, envelope = { token: "t0ken", submitUrl: "/submit" }) => {
      site.pages.set("/", pageWith({ request, ...envelope }));
      await page.goto(site.url);
      await expect(panel.root).toHaveAttribute("data-engine", engine);
    }),

  /** Submits, and returns what each ask came to at the server. */
  send: ({ site, panel }, use) =>
    use(async () => {
      await panel.submit();
      await panel.expectState("sent");
      return outcomes(site.posts.at(-1).body.answers);
    }),
});
