// The packed tarball, installed outside the checkout as a user would.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

import { svelte } from "@sveltejs/vite-plugin-svelte";
import vue from "@vitejs/plugin-vue";
import { transformSync } from "esbuild";
import { build } from "vite";
import webpack from "webpack";

import { newProject, runIn } from "../support/project";
import { ask, example, outcomes, setOf } from "../support/requests";
import { expect, test } from "../support/test";

test.describe.configure({ mode: "default" });

let app, tarball;
const run = (program, args) => runIn(app, program, args);
const tool = (name, ...args) => run(resolve("node_modules/.bin", name), args);
const node = (source) => run(process.execPath, ["--input-type=module", "--eval", source]).trim();
const asJavaScript = (name) => transformSync(readFileSync(join(app, name), "utf8"), { loader: "ts" }).code;

test.beforeAll(() => {
  ({ app, tarball } = newProject("examples/embedding", ["react", "react-dom", "vue", "svelte", "@types/react"]));
});

test.afterAll(() => rmSync(app, { recursive: true }));

async function ship({ page, site, panel }, folder, path = "/") {
  site.folder = join(app, folder);
  await page.goto(site.url + path);
  await panel.radio("ship", "Yes").click();
  await expect(panel.root).toHaveAttribute("data-engine", "wasm");
  await panel.submit();
  await panel.expectState("sent");
}

test("a production Vite build with React", async ({ page, site, panel }) => {
  writeFileSync(join(app, "index.html"), '<!doctype html><body><script type="module" src="/react.tsx"></script>');
  tool("vite", "build", "--outDir", "vite");
  await ship({ page, site, panel }, "vite");
  await expect(page.getByText("Answered: 1")).toBeVisible();
  expect(outcomes(site.posts[0].body.answers)).toEqual({ ship: true });
});

const SHIP = JSON.stringify(setOf(ask("ship", "confirm")));

/** Builds a page around a script, unminified, which is quicker. */
function buildPage(name, script, plugins = [], body = "") {
  writeFileSync(join(app, `${name}.js`), script);
  writeFileSync(
    join(app, "index.html"),
    `<!doctype html><body>${body}<script type="module" src="/${name}.js"></script>`,
  );
  // React checks hydration, and runs effects twice, only in development.
  const define = { "process.env.NODE_ENV": '"development"' };
  return build({ root: app, plugins, define, logLevel: "error", build: { outDir: name, minify: false } });
}

test("React renders it on a server, and hydrates it in Strict Mode", async ({ page, site, panel }) => {
  const tree = `import { AskPanel } from "askpanel/react"; import { createElement as h, StrictMode } from "react";
    const tree = h(StrictMode, null, h(AskPanel, { request: ${SHIP}, className: "bubble", submitUrl: "/answers" }));`;
  const html = node(`${tree} import { renderToString } from "react-dom/server"; console.log(renderToString(tree))`);
  expect(html).toBe('<ask-panel class="bubble"></ask-panel>');
  const hydrate = `${tree} import { hydrateRoot } from "react-dom/client"; hydrateRoot(document.querySelector("main"), tree)`;
  await buildPage("hydrated", hydrate, [], `<main>${html}</main>`);
  const errors = [];
  page.on(
    "console",
    (message) => message.type() === "error" && !message.text().includes("404") && errors.push(message.text()),
  );
  await ship({ page, site, panel }, "hydrated");
  expect([site.posts.length, errors]).toEqual([1, []]);
  expect(readFileSync(join(app, "node_modules/askpanel/lib/react.js"), "utf8")).toMatch(/^"use client"/);
});

for (const [name, plugin, start] of [
  [
    "vue",
    () => vue({ template: { compilerOptions: { isCustomElement: (tag) => tag === "ask-panel" } } }),
    `import { createApp } from "vue"; createApp(Question, { request: ${SHIP} }).mount(document.body)`,
  ],
  [
    "svelte",
    svelte,
    `import { mount } from "svelte"; mount(Question, { target: document.body, props: { request: ${SHIP} } })`,
  ],
]) {
  test(`a ${name} component is answered, and becomes read-only`, async ({ page, site, panel }) => {
    await buildPage(name, `import Question from "./Question.${name}"; ${start}`, [plugin()]);
    await ship({ page, site, panel }, name);
    await expect(panel.button("Details")).toBeVisible();
    await expect(panel.root.getByRole("definition")).toHaveText("Yes");
  });
}

test("a webpack build with no configuration", async ({ page, site, panel }) => {
  writeFileSync(join(app, "ask.js"), asJavaScript("ask.ts"));
  const config = { mode: "production", context: app, entry: "./ask.js", output: { path: join(app, "webpack") } };
  // Minifying the second engine again would take most of a minute.
  const stats = await new Promise((done) =>
    webpack({ ...config, optimization: { minimize: false } }, (_, stats) => done(stats)),
  );
  expect(stats.toJson().errors).toEqual([]);
  site.pages.set("/", '<!doctype html><meta charset="utf-8"><script defer src="main.js"></script>');
  await ship({ page, site, panel }, "webpack");
  await expect(page).toHaveTitle("Shipping");
});

test("no bundler", async ({ page, site, panel }) => {
  await ship({ page, site, panel }, ".", "/plain.html");
  expect(outcomes(site.posts[0].body.answers)).toEqual({ ship: true });
});

test("in Node, importing is harmless and the validators work", () => {
  expect(node('import "askpanel/element"; import "askpanel"; console.log(typeof document)')).toBe("undefined");
  expect(node(asJavaScript("validate.ts"))).toContain(`{ path: '/0/value', message: 'ask "pods": Enter 8 or less.' }`);
  const report = node(
    'import { validateAskSet } from "askpanel"; console.log(JSON.stringify(await validateAskSet("[")))',
  );
  expect(JSON.parse(report)).toMatchObject({ ok: false, errors: [{ path: "" }], warnings: [] });
});

test("renderPanel writes a working page, and refuses what is invalid", async ({ page, site, panel }) => {
  const render = (...args) =>
    `import { renderPanel } from "askpanel/server"; import { writeFileSync } from "node:fs";
     await renderPanel(...${JSON.stringify(args)}).then((html) => writeFileSync("page.html", html), (error) => console.log(error.message))`;
  expect(node(render({ specVersion: "0.1.0", asks: [] }))).toMatch(/^\/asks: /);
  expect(node(render(example("approval"), { channel: "post" }))).toMatch(/^\/channel: /);
  const request = { specVersion: "0.1.0", asks: [{ id: "ship", type: "ask_confirm", prompt: "</script>", spec: {} }] };
  node(render(request, { token: "t", submitUrl: "/submit" }));
  await ship({ page, site, panel }, ".", "/page.html");
  expect(site.posts[0].body.token).toBe("t");
});

test("the types take every example, and refuse mistakes", () => {
  const sets = ["release", "new-project", "incident"].map((name) => JSON.stringify(example(name)));
  const source = `import type { Answer, Ask, AskSet, Options } from "askpanel";
    import "askpanel/element";
    export const sets: AskSet[] = [${sets}];
    export const options: Options = { strings: { declineAll: "No thanks" } };
    document.createElement("ask-panel").addEventListener("ask-submit", (event) => event.respondWith(Promise.resolve()));
    // @ts-expect-error
    export const slider: Ask = { id: "a", type: "ask_slider", prompt: "?", spec: { min: 0 } };
    // @ts-expect-error
    export const answer: Answer = { id: "a", type: "ask_confirm", status: "answered", value: "yes" };
    // @ts-expect-error
    export const typo: Options = { strings: { sumbit: "Go" } };`;
  writeFileSync(join(app, "types.ts"), source);
  expect(tool("tsc", "--strict", "--noEmit", "--module", "nodenext", "types.ts", "ask.ts")).toBe("");
});

test("publint, attw and a dry run of publishing pass", () => {
  expect(tool("publint", "--strict", tarball)).toContain("All good");
  tool("attw", tarball, "--profile", "esm-only", "--exclude-entrypoints", "panel.html", "panel-full.html");
  expect(run("npm", ["publish", "--dry-run", "--ignore-scripts", "--offline", tarball])).toContain("+ askpanel@");
});
