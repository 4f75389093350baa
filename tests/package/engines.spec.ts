// Which engine the package loads, what that weighs, and what is left if it stops.

import { readFileSync } from "node:fs";
import { brotliCompressSync } from "node:zlib";

import { expectAccessible } from "../support/axe";
import { add, exposeMemory, test } from "../support/embedded";
import { ask, example, RELEASE_OUTCOMES, setOf, times } from "../support/requests";
import { expect } from "../support/test";

const PLAIN = { ...example("release"), asks: example("release").asks.filter(({ type }) => type !== "ask_code_diff") };
const options = ["Tabs", "Sidebar"].map((label) => ({ label, description: "", preview: `**${label}**` }));
const QUESTIONNAIRE = { questions: [{ question: "Which layout?", header: "Layout", multiSelect: false, options }] };
const PATCH = "--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-old\n+new\n";
const engines = (site) => site.gets.filter((path) => /^\/(base|questions|review|engine)\./.test(path));

// Just above the sizes that docs/benchmark.md has. Lower them when the bundle shrinks.
for (const [name, request, most] of [
  ["a plain form", PLAIN, 265_000],
  ["a questionnaire", QUESTIONNAIRE, 418_500],
  ["a form with a diff", example("release"), 402_000],
  ["a matrix", example("triage"), 725_000],
]) {
  test(`${name} has not outgrown its size`, async ({ embed, page, panel, site }) => {
    await embed();
    await add(page, { request });
    await panel.expectState("open");
    const files = site.gets.filter((path) => !["/", "/app.js", "/favicon.ico"].includes(path));
    expect(files.reduce((sum, path) => sum + brotliCompressSync(readFileSync(`lib${path}`)).length, 0)).toBeLessThan(
      most,
    );
  });
}

test("the chat widget has not outgrown its size", () => {
  expect(readFileSync("lib/panel.html").length).toBeLessThan(950_000);
});

test("the base engine takes plain sets, and leaves any other to the full one @engines", async ({
  embed,
  page,
  panel,
  site,
  engine,
}) => {
  await embed();
  await add(page, { request: PLAIN });
  await panel.ask("announcement").getByRole("textbox").fill(RELEASE_OUTCOMES.announcement);
  await panel.submit();
  await panel.button("Send them as declined").click();
  await expect(panel.root.getByRole("definition").last()).toHaveText(RELEASE_OUTCOMES.announcement);
  expect(engines(site)).toEqual([`/base.${engine}`]);

  // Spelled so that only the engine can tell that it has a pattern.
  const patterned = JSON.stringify(setOf(ask("a", "text", { pattern: "^x" }))).replace("pattern", "p\\u0061ttern");
  await page.evaluate((request) => (window.element.request = request), patterned);
  await panel.ask("a").getByRole("textbox").fill("y");
  await panel.submit();
  await expect(panel.ask("a")).toContainText("Use the expected format: ^x");
  expect(engines(site)).toEqual([`/base.${engine}`, `/engine.${engine}`]);
});

for (const [name, properties, expected] of [
  ["a questionnaire", { request: QUESTIONNAIRE }, "questions"],
  ["a set in steps with a draft", { request: PLAIN, mode: "steps", draftKey: "k" }, "questions"],
  ["a patch", { request: PATCH }, "review"],
  ["a patch with a draft", { request: PATCH, draftKey: "k" }, "engine"],
]) {
  test(`${name} loads ${expected} and no other engine @engines`, async ({ embed, page, panel, site, engine }) => {
    await embed();
    await add(page, properties);
    await panel.expectState("open");
    expect(engines(site)).toEqual([`/${expected}.${engine}`]);
  });
}

test("a stream that starts as a questionnaire and goes on as a set keeps what is entered", async ({
  embed,
  page,
  panel,
}) => {
  await embed();
  await add(page, { request: QUESTIONNAIRE, streaming: true });
  await expect(panel.root).toContainText("Which layout?");
  const set = (properties) => page.evaluate((properties) => void Object.assign(window.element, properties), properties);
  await set({ request: setOf(ask("name", "text")) });
  await panel.ask("name").getByRole("textbox").fill("Ada");
  await set({ request: setOf(ask("name", "text"), ask("code", "text", { pattern: "^x" })), streaming: false });
  await expect(panel.ask("code")).toBeVisible();
  await expect(panel.ask("name").getByRole("textbox")).toHaveValue("Ada");
});

test.describe(() => {
  test.use({ engine: "js" });

  test("the JavaScript engine copies its memory a few times, and not for each page", async ({ open, page, panel }) => {
    await page.addInitScript(() => {
      const clone = structuredClone;
      window.copied = [];
      window.structuredClone = (buffer, options) => (window.copied.push(buffer.byteLength), clone(buffer, options));
    });
    await open(setOf(...times(1000, (id) => ask(id, "text"))));
    await panel.ask("999").waitFor({ timeout: 60_000 });
    const copied = await page.evaluate(() => window.copied);
    expect(copied.length).toBeGreaterThan(1);
    expect(copied.reduce((sum, bytes) => sum + bytes)).toBeLessThan(3 * copied.at(-1));
  });
});

const THREE = setOf(ask("name", "text"), ask("count", "number"), ask("key", "text", { secret: true }));

async function expectRescue(page, panel, breakEngine) {
  await panel.ask("name").getByRole("textbox").fill("Ada");
  await panel.ask("count").getByRole("spinbutton").fill("twelve");
  await panel.ask("key").locator("input").fill("hunter2");
  await page.evaluate(() => {
    for (const name of ["error", "unhandledrejection"]) addEventListener(name, (event) => event.preventDefault());
  });
  const submit = await panel.button("Submit").elementHandle();
  await page.evaluate(breakEngine);
  // A timer may have stopped the engine first, and taken the button away.
  await submit.evaluate((button) => button.click());
  await panel.expectState("error");
  await expect(panel.alert).toContainText("The panel has stopped");
  await panel.button("Copy JSON").click();
  expect(await panel.copied()).toEqual({
    token: expect.any(String),
    answers: [expect.objectContaining({ id: "name", value: "Ada" })],
    unfinished: [{ id: "count", text: "twelve" }],
  });
}

test("after a trap in the wasm, an element shows what was entered", async ({ embed, page, panel }) => {
  await exposeMemory(page);
  await embed();
  await add(page, { request: THREE, token: "t" });
  await expectRescue(page, panel, () => void new Uint8Array(window.memory.buffer).fill(255));
  await expect(panel.alert).toContainText(/out of bounds|unreachable|signature/);
  await page.evaluate((request) => (window.element.request = request), setOf(ask("next", "text")));
  await expect(panel.ask("next")).toBeVisible();
});

test("after an error thrown through the engine, the page does too @engines", async ({ open, page, panel }) => {
  await open(THREE);
  await expectRescue(page, panel, () => {
    const { createElementNS } = document;
    document.createElementNS = () => {
      document.createElementNS = createElementNS;
      throw new Error("out of nodes");
    };
  });
  await expectAccessible(page);
});
