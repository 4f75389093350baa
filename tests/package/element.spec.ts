import { statSync } from "node:fs";

import { VALID, validate } from "../support/cli";
import { add, exposeMemory, test } from "../support/embedded";
import { Panel } from "../support/panel";
import { ask, example, outcomes, RELEASE_OUTCOMES, setOf } from "../support/requests";
import { json } from "../support/site";
import { expect } from "../support/test";

const NAME = setOf(ask("name", "text"));
const field = (panel) => panel.ask("name").getByRole("textbox");
const set = (page, properties) =>
  page.evaluate((properties) => void Object.assign(window.element, properties), properties);

test("ask() completes a round under a strict policy, and fetches one engine @engines", async ({
  embed,
  page,
  panel,
  site,
  engine,
}) => {
  await embed("", { define: false });
  const result = page.evaluate((request) => {
    addEventListener("securitypolicyviolation", (event) => (window.blocked ??= []).push(event.effectiveDirective));
    return window.askpanel.ask(document.body, request, { token: "t" });
  }, example("release"));
  await panel.answerReleaseByKeyboard();
  await expect(panel.root).toHaveAttribute("data-engine", engine);
  await expect(panel.ask("banner").locator(".ap-swatch").first()).toHaveCSS("background-color", "rgb(79, 85, 217)");
  await panel.submit();
  await panel.expectState("sent");

  const { token, answers, reply } = await result;
  expect([token, outcomes(answers), reply]).toEqual(["t", RELEASE_OUTCOMES, answers]);
  expect(validate(example("release"), answers)).toEqual(VALID);
  const engines = site.gets.filter(
    (path) => /^\/(base|questions|review|engine)\./.test(path) && statSync(`lib${path}`).size > 1e5,
  );
  expect(engines.map((path) => path.split(".").pop())).toEqual([engine]);
  // Trying wasm is the only way to learn that it is forbidden.
  expect(await page.evaluate(() => window.blocked)).toEqual(engine === "js" ? ["script-src"] : undefined);
});

test("ask() rejects on a bad request and on abort", async ({ embed, page, panel }) => {
  await embed();
  const errors = await page.evaluate(async (request) => {
    const circular = {};
    circular.self = circular;
    const failures = [{ ...request, asks: [] }, undefined, circular].map((bad) =>
      window.askpanel.ask(document.body, bad),
    );
    const errors = (await Promise.allSettled(failures)).map(({ reason }) => [reason.name, reason.errors[0].path]);
    document.body.replaceChildren();
    const signal = AbortSignal.timeout(200);
    return [...errors, await window.askpanel.ask(document.body, request, { signal }).catch((error) => error.name)];
  }, NAME);
  expect(errors).toEqual([["RequestError", "/asks"], ["RequestError", ""], ["RequestError", ""], "TimeoutError"]);
  await expect(panel.root).toHaveCount(0);
});

test("the page hears of a submission only once the server has taken it", async ({ embed, page, panel, site }) => {
  await embed();
  await add(page, { request: NAME, submitUrl: "/stale", token: "t" });
  await page.evaluate(() => void (window.element.onSubmit = (submission) => (window.heard = submission)));
  await field(panel).fill("Ada");
  await set(page, { submitUrl: "/submit", headers: { authorization: "Bearer key" } });
  site.onPost = json(422, { errors: ["name: taken"] });
  await panel.submit();
  await expect(panel.ask("name")).toContainText("taken");
  expect(await page.evaluate(() => window.heard)).toBeUndefined();
  site.onPost = json(200, { ok: true });
  await panel.submit();
  await panel.expectState("sent");
  expect([site.posts[1].headers.authorization, await page.evaluate(() => window.heard.token)]).toEqual([
    "Bearer key",
    "t",
  ]);
});

test("a rejected respondWith keeps the answers and shows the reason", async ({ embed, page, panel }) => {
  await embed();
  await add(page, { request: NAME });
  await page.evaluate(() => {
    const responses = [() => Promise.reject(new Error("The disk is full.")), () => Promise.resolve()];
    document.addEventListener("ask-submit", (event) => event.detail.respondWith(responses.shift()()));
    document.addEventListener("ask-change", (event) => (window.changed = event.detail.answers));
  });
  await field(panel).fill("Ada");
  expect(outcomes(await page.evaluate(() => window.changed))).toEqual({ name: "Ada" });
  await panel.submit();
  await expect(panel.alert).toContainText("The disk is full.");
  await expect(field(panel)).toHaveValue("Ada");
  await panel.button("Retry").click();
  await panel.expectState("sent");
});

test("a listener that throws has not taken the answers, and Retry does not post them twice", async ({
  embed,
  page,
  panel,
  site,
}) => {
  await embed();
  await add(page, { request: NAME, submitUrl: "/submit" });
  await page.evaluate(() => {
    addEventListener("error", (event) => event.preventDefault());
    document.addEventListener("ask-submit", () => JSON.parse("{"), { once: true });
  });
  await field(panel).fill("Ada");
  await panel.submit();
  await panel.expectState("error");
  await panel.button("Retry").click();
  await panel.expectState("sent");
  expect(site.posts).toHaveLength(1);
});

test("answers that were on their way do not reach the next request's handler", async ({ embed, page, panel, site }) => {
  await embed();
  let acknowledge;
  site.onPost = (response) => (acknowledge = () => json(200, { ok: true })(response));
  await add(page, { request: example("approval"), submitUrl: "/submit" });
  await panel.decline();
  await expect.poll(() => acknowledge).toBeDefined();
  await page.evaluate(() =>
    document.addEventListener("ask-submit", ({ answers }) => (window.ids ??= []).push(answers[0].id)),
  );
  await set(page, { request: NAME, submitUrl: undefined });
  await Promise.all([page.waitForEvent("requestfinished"), acknowledge()]);
  await field(panel).fill("Ada");
  await panel.submit();
  await panel.expectState("sent");
  expect(await page.evaluate(() => window.ids)).toEqual(["name"]);
});

test("typing goes on while the strings change", async ({ embed, page, panel }) => {
  await embed('<body lang="he">');
  await add(page, { request: NAME });
  await page.evaluate(() => {
    document.addEventListener("ask-change", ({ answers }) => (window.element.strings = { submit: answers[0].value }));
  });
  await field(panel).focus();
  await panel.keys("A", "a", "ArrowLeft", "d", "e");
  await expect(panel.button("Adea")).toBeVisible();
  await expect(panel.root.locator(".ap-card")).toHaveAttribute("dir", "ltr");
});

test("long texts reach the engine whole, wherever their wide letters stand @engines", async ({
  embed,
  page,
  panel,
}) => {
  await embed();
  const plain = "a".repeat(1500);
  for (const prompt of [plain, `${plain}é`, `${plain}😀`, `😀${plain}`, "😀".repeat(700), "東".repeat(1500)]) {
    await add(page, { request: setOf(ask("name", "text", {}, { prompt })) });
    await expect(panel.root.locator("[part=prompt]")).toHaveText(prompt);
    await field(panel).fill(prompt);
    const sent = page.evaluate(
      () => new Promise((done) => addEventListener("ask-submit", (event) => done(event.answers))),
    );
    await panel.submit();
    expect(outcomes(await sent)).toEqual({ name: prompt });
    await page.evaluate(() => window.element.remove());
  }
});

test("a panel in another document has its styles", async ({ embed, page }) => {
  await embed("<iframe></iframe>");
  await page.evaluate((request) => void window.askpanel.ask(window.frames[0].document.body, request), NAME);
  await expect(page.frameLocator("iframe").locator("[part=prompt]")).toHaveCSS("font-weight", "600");
});

test("only other content starts afresh", async ({ embed, page, panel }) => {
  await embed("<main></main>");
  await add(page, { request: NAME });
  await field(panel).fill("Ada");
  await set(page, { request: JSON.stringify({ asks: NAME.asks, specVersion: "0.1.0" }, null, 2), theme: "paper" });
  await page.evaluate(() => document.querySelector("main").append(window.element));
  await set(page, { lang: "fr", strings: { submit: "Allez" } });
  await expect(panel.button("Allez")).toBeVisible();
  await expect(panel.button("Refuser")).toBeVisible();
  await expect(panel.root).toHaveAttribute("data-theme", "paper");
  await expect(field(panel)).toHaveValue("Ada");
  await set(page, { request: { ...NAME, meta: { title: "Again" } } });
  await expect(field(panel)).toHaveValue("");
});

test("properties set before the element is defined count, and a bad request is an event", async ({
  embed,
  page,
  panel,
}) => {
  await embed("", { define: false });
  await add(page, { request: { specVersion: "0.1.0" } });
  const errors = await page.evaluate(() => {
    import("/element.js");
    return new Promise((resolve) => document.addEventListener("ask-error", (event) => resolve(event.errors)));
  });
  expect(errors[0].path).toBe("/asks");
  await panel.expectState("error");
  await set(page, { request: NAME });
  await panel.expectState("open");
});

test("a draft is kept only under a draft key", async ({ embed, page, panel }) => {
  for (const [draftKey, kept] of [
    [undefined, ""],
    ["signup", "Ada"],
  ]) {
    await embed();
    await add(page, { request: NAME, draftKey });
    await field(panel).fill("Ada");
    await page.reload();
    await add(page, { request: NAME, draftKey });
    await expect(field(panel)).toHaveValue(kept);
  }
});

test("panels touch neither each other nor the page, and take the documented styles", async ({ embed, page, site }) => {
  site.pages.set(
    "/page.css",
    `html { font-size: 62.5% } body { text-transform: uppercase; line-height: 4 } button, span { color: red !important }
     #styled { --askpanel-accent: yellow; --askpanel-radius: 0px } #styled::part(prompt) { font-style: italic }`,
  );
  await embed('<link rel="stylesheet" href="page.css"><p class="ap-card">The page</p>');
  for (const id of ["plain", "styled"]) await add(page, { id, request: example("approval") });
  const [plain, styled] = ["#plain", "#styled"].map((id) => new Panel(page, page.locator(id)));
  await plain.radio("drop", "Drop it").click();
  await styled.radio("drop", "Keep it").click();
  await expect(plain.radio("drop", "Drop it")).toBeChecked();

  await expect(page.getByText("The page")).toHaveCSS("border-top-width", "0px");
  const prompt = (panel) => panel.root.locator("[part=prompt]");
  await expect(prompt(plain)).toHaveCSS("text-transform", "none");
  await expect(prompt(plain)).toHaveCSS("font-size", "15px");
  await expect(prompt(styled)).toHaveCSS("font-style", "italic");
  await expect(styled.button("Submit")).toHaveCSS("background-color", "color(srgb 1 1 0)");
  await expect(styled.button("Submit")).toHaveCSS("border-radius", "0px");

  await plain.radio("drop", "Drop it").press("Control+Enter");
  await plain.expectState("sent");
  await styled.expectState("open");
});

test("removing the element from any of its events is harmless", async ({ embed, page, panel }) => {
  await embed();
  for (const name of ["ask-change", "ask-submit"]) {
    await add(page, { request: example("approval"), draftKey: name });
    await page.evaluate((name) => window.element.addEventListener(name, () => window.element.remove()), name);
    await panel.radio("drop", "Keep it").click();
    if (name === "ask-submit") await panel.submit();
    await expect(panel.root).toHaveCount(0);
  }
  await add(page, { request: example("approval"), draftKey: "ask-change" });
  await expect(panel.radio("drop", "Keep it")).toBeChecked();
  expect(await page.evaluate(() => localStorage.length)).toBe(1);
});

test("500 panels come and go, and memory and listeners stay flat", async ({ embed, page }) => {
  test.slow();
  await exposeMemory(page);
  await embed();
  const devtools = await page.context().newCDPSession(page);
  const churn = async (count) => {
    const bytes = await page.evaluate(
      async ([request, count]) => {
        const task = () => new Promise((resolve) => setTimeout(resolve));
        for (let made = 0; made < count; made++) {
          const element = window.add({
            request,
            draftKey: "churn",
            signal: (window.forever ??= new AbortController()).signal,
          });
          while (!element.shadowRoot.querySelector("input")) await task();
          element.shadowRoot.querySelector("input").click();
          element.remove();
          await task();
        }
        await task();
        return window.memory.buffer.byteLength;
      },
      [example("release"), count],
    );
    await devtools.send("HeapProfiler.collectGarbage");
    const { jsEventListeners, nodes } = await devtools.send("Memory.getDOMCounters");
    return { bytes, jsEventListeners, nodes };
  };
  const early = await churn(10);
  const late = await churn(490);
  expect([late.jsEventListeners, late.nodes]).toEqual([early.jsEventListeners, early.nodes]);
  // Some closures are left to the garbage collector, whose timing may cost a page or two.
  expect(late.bytes - early.bytes).toBeLessThanOrEqual(2 * 65_536);
});
