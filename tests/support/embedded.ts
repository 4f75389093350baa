// A page that has the built npm package, under a policy without inline styles or scripts.

import { test as base } from "./test";

export const test = base.extend({
  /** Opens the page. `window.askpanel` is the package, and `add(properties)` adds an element. */
  embed: ({ page, site, engine }, use) =>
    use(async (body = "", { define = true } = {}) => {
      site.folder = "lib";
      site.policy = `default-src 'self'; script-src 'self' ${engine === "wasm" ? "'wasm-unsafe-eval'" : ""}`;
      site.pages.set(
        "/",
        `<!doctype html><meta charset="utf-8"><title>Test</title>${body}<script type="module" src="app.js"></script>`,
      );
      site.pages.set(
        "/app.js",
        `import * as askpanel from "./index.js"; ${define ? 'import "./element.js";' : ""}
         window.askpanel = askpanel;
         window.add = (properties) => document.body.appendChild(Object.assign(document.createElement("ask-panel"), properties));`,
      );
      await page.goto(site.url);
    }),
});

/** Adds an `<ask-panel>`, which is then `window.element`. */
export const add = (page, properties) =>
  page.evaluate((properties) => void (window.element = window.add(properties)), properties);

/** In pages opened from now on, `window.memory` is that of the latest wasm engine. */
export const exposeMemory = (page) =>
  page.addInitScript(() => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...parts) => {
      const instance = await instantiate(...parts);
      window.memory = Object.values(instance.exports).find((value) => value instanceof WebAssembly.Memory);
      return instance;
    };
  });
