// The page's packings: page.html, panel.html, and the shell that the binary serves.

import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";

import { askpanel, asking, BINARY } from "../support/cli";
import { test } from "../support/mcp";
import { ask, example, setOf } from "../support/requests";
import { PAGE, pageWith, PANEL } from "../support/site";
import { expect } from "../support/test";

const askSet = example("approval");
const withoutRequest = (html) =>
  html
    .replace(/<div id="askpanel-first-screen"[^]*<\/div>(?=\s*<\/main>)/, "<!--first screen-->")
    .replace(/(<script id="askpanel-request"[^>]*>)[^<]*/, "$1");

async function wasmUrl(panelUrl) {
  const [, href] = /rel="preload" href="(.*?)"/.exec(await (await fetch(panelUrl)).text());
  return new URL(href, panelUrl).href;
}

test("the url channel is rendered into one file, without the code for diagrams", async () => {
  const { renderPanel } = await import("../../lib/server.js");
  const expected = PAGE.replace(/<script id="askpanel-diagrams".*?<\/script>/, "");
  expect(withoutRequest(await renderPanel(askSet)).trim() === expected.trim()).toBe(true);

  // The command packs the engine that it serves.
  const slots = askpanel(["render", "-"], askSet).stdout.matchAll(
    /id="askpanel-(\w+)" type="application\/octet-stream">([^<]*)/g,
  );
  const isServed = (name, text) => {
    const file = { wasm: "engine.wasm", js: "engine.js", lazy: "lazy.js" }[name];
    return readFileSync(`target/web/served/${file}.gz`, "base64") === text;
  };
  expect(Array.from(slots, ([, name, text]) => isServed(name, text) && name)).toEqual(["wasm", "lazy", "js"]);
});

test("the command's one file keeps a draft, draws a diagram and posts its answers @engines", async ({
  page,
  site,
  panel,
  engine,
}) => {
  const request = setOf(
    ask("name", "text"),
    ask("plan", "document", { markdown: "```mermaid\nflowchart LR\nA --> B\n```" }),
  );
  site.pages.set("/", askpanel(["render", "-", "--token", "t", "--submit-url", `${site.url}/answers`], request).stdout);
  await page.goto(site.url);
  await panel.ask("name").getByRole("textbox").first().fill("Zoë");
  await page.reload();
  await expect(panel.ask("name").getByRole("textbox").first()).toHaveValue("Zoë");
  await expect(page.getByRole("img", { name: "Diagram" })).toHaveCount(engine === "wasm" ? 1 : 0);
  await panel.button("Skip", panel.ask("plan")).click();
  await panel.submit();
  await panel.expectState("sent");
  expect(site.posts[0].body).toMatchObject({ token: "t", answers: [{ value: "Zoë" }, { status: "declined" }] });
});

for (const channel of ["mcp-apps", "mcp-ui"]) {
  test(`the ${channel} channel is rendered into panel.html`, async () => {
    const { renderPanel } = await import("../../lib/server.js");
    const pages = [
      askpanel(["render", "-", "--channel", channel], askSet).stdout,
      await renderPanel(askSet, { channel }),
    ];
    expect(pages.map((html) => withoutRequest(html).trim() === PANEL.trim())).toEqual([true, true]);
  });
}

test("a review is rendered into panel-full.html, and a diagram with its code", async () => {
  const { renderPanel } = await import("../../lib/server.js");
  const [full, release] = [readFileSync("lib/panel-full.html", "utf8"), example("release")];
  const pages = [
    askpanel(["render", "-", "--channel", "mcp-ui"], release).stdout,
    await renderPanel(release, { channel: "mcp-ui" }),
  ];
  expect(pages.map((html) => withoutRequest(html).trim() === full.trim())).toEqual([true, true]);
  expect(await renderPanel("```mermaid\npie\n```", { dialect: "document" })).toContain('id="askpanel-diagrams"');
});

test("panel.html opens by itself, on the JavaScript engine", async ({ page, panel }, info) => {
  writeFileSync(info.outputPath("panel.html"), pageWith({ request: askSet }, PANEL));
  await page.goto(`file://${info.outputPath("panel.html")}`);
  await expect(panel.root).toHaveAttribute("data-engine", "js");
  await panel.decline();
  await panel.expectState("copy");
});

test("page.html shows its questions before the rest of it has arrived", async ({ page, panel }) => {
  const html = pageWith({ request: askSet });
  const start = html.slice(0, html.indexOf('<script id="askpanel-lazy"') + 100);
  await using server = createServer((_, response) => response.setHeader("content-type", "text/html").write(start));
  await once(server.listen(0, "127.0.0.1"), "listening");
  await page.goto(`http://127.0.0.1:${server.address().port}`, { waitUntil: "commit" });
  await expect(panel.radio("drop", "Keep it"))
    .toBeVisible()
    .finally(() => server.closeAllConnections());
});

test("a served page fetches the engine that has the inbox", async ({ serve }) => {
  const response = await fetch(await wasmUrl((await (await serve()).send("/elicit", { askSet })).panelUrl));
  expect(readFileSync("target/web/inbox.wasm").equals(Buffer.from(await response.arrayBuffer()))).toBe(true);
});

test("behind a prefix, a second round fetches no file again", async ({ serve, page, panel }) => {
  const passed = [];
  await using proxy = createServer((incoming, response) => {
    const [, path] = /^\/team(\/.*)/.exec(incoming.url) ?? [];
    if (!path) return response.writeHead(404).end();
    passed.push(path);
    const { method, headers } = incoming;
    const reply = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    incoming.pipe(request(server.link + path, { method, headers }, reply));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const server = await serve({
    flags: ["--public-url", `http://127.0.0.1:${proxy.address().port}/team`],
    env: { ASKPANEL_API_KEY: "k3y" },
  });

  for (let round = 0; round < 2; round++) {
    await page.goto((await server.send("/elicit", { askSet }, { authorization: "Bearer k3y" })).panelUrl);
    await expect(panel.root).toHaveAttribute("data-engine", "wasm");
    await panel.decline();
    await panel.expectState("sent");
  }
  proxy.closeAllConnections();
  const files = passed.filter((path) => path.startsWith("/r/assets/")).map((path) => path.split("/").pop());
  expect(files).toEqual(["engine.wasm", "lazy.js"]);
});

test("a served page still renders Markdown once its server has gone", async ({ page, panel }, info) => {
  const options = [
    { id: "a", label: "A", preview: "**Bold**" },
    { id: "b", label: "B" },
  ];
  const set = { ...setOf(ask("first", "text"), ask("second", "select", { options })), meta: { mode: "steps" } };
  writeFileSync(info.outputPath("set.json"), JSON.stringify(set));
  const { link, kill } = await asking(BINARY, ["ask", info.outputPath("set.json"), "--no-open", "--timeout", "80"]);
  await Promise.all([page.waitForEvent("requestfinished", (sent) => sent.url().endsWith("lazy.js")), page.goto(link)]);
  await kill();
  await panel.ask("first").getByRole("textbox").fill("x");
  await page.keyboard.press("Enter");
  await panel.radio("second", "A").click();
  await expect(panel.root.locator("strong", { hasText: "Bold" })).toBeVisible();
});
