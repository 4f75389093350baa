// The HTML that shows before the engine, and what becomes of what is entered there.

import { writeFileSync } from "node:fs";

import { expectAccessible } from "../support/axe";
import { askpanel, asking, BINARY } from "../support/cli";
import { ask, choices, outcomes, setOf, times, withMeta } from "../support/requests";
import { expect, test as base } from "../support/test";

const SET = setOf(
  ask("name", "text", {}, { help: "<b>As it is</b> in the passport" }),
  ask("pods", "number", { min: 1, max: 9 }, { agentGuess: 3 }),
  ask("region", "select", { options: choices("eu", "us") }),
  ask("extras", "select", { options: choices("a", "b", "c"), multiple: true }),
  ask("day", "date", {}, { required: false }),
  ask("stars", "rating"),
  ask("why", "text", { multiline: true, maxLen: 99 }),
  ask("ship", "confirm"),
);
const FIRST_SCREEN = "#askpanel-first-screen";

const test = base.extend({
  /** Opens the page of `askpanel ask`, and holds its engine back until `arrive` or `fail`. */
  early: async ({ page }, use, info) => {
    let run;
    await use(async (request) => {
      writeFileSync(info.outputPath("request.json"), JSON.stringify(request));
      run = await asking(BINARY, ["ask", "request.json", "--no-open"], { cwd: info.outputPath() });
      let settle;
      const fate = new Promise((resolve) => (settle = resolve));
      await page.route("**/engine.*", async (route) => route[await fate]());
      await page.goto(run.link, { waitUntil: "domcontentloaded" });
      const answers = async () => JSON.parse((await run.finished).stdout);
      return { arrive: () => settle("continue"), fail: () => settle("abort"), answers };
    });
    await run.kill();
  },
});

/** Resolves once the engine runs, which is when it asks for this file. */
const engineRuns = (page) => page.waitForRequest("**/lazy.js");

test("what is entered and submitted before the engine arrives is sent", async ({ early, panel }) => {
  const { arrive, answers } = await early(SET);
  await panel.ask("name").getByRole("textbox").fill("Zoë");
  await panel.button("Use", panel.ask("pods")).click();
  await panel.button("Increase").dblclick();
  await panel.radio("region", "EU").click();
  await panel.keys("ArrowDown");
  for (const name of "ABA") await panel.ask("extras").getByRole("checkbox", { name }).click();
  await panel.ask("day").locator("input").fill("2027-03-09");
  await panel.radio("stars", "4 of 5").click();
  await panel.ask("why").getByRole("textbox").fill("One\nTwo");
  await panel.button("Skip", panel.ask("ship")).dblclick();
  await panel.submit();
  await expect(panel.button("Submit")).toHaveAttribute("aria-busy", "true");
  await panel.decline();
  arrive();
  await panel.expectState("sent");
  expect(outcomes(await answers())).toEqual({
    name: "Zoë",
    pods: 5,
    region: "us",
    extras: ["b"],
    day: "2027-03-09",
    stars: 4,
    why: "One\nTwo",
    ship: "declined",
  });
});

test("what is sent is what the first screen showed, whatever led there", async ({ early, page, panel }) => {
  const many = (id, rest) => ask(id, "select", { options: choices("a", "b"), multiple: true }, rest);
  const optional = ask("later", "confirm", {}, { required: false });
  const { arrive, answers } = await early(
    setOf(many("none"), many("guess", { agentGuess: ["a"] }), ask("text", "text"), optional),
  );
  const box = (id, name) => panel.ask(id).getByRole("checkbox", { name });
  await box("none", "A").click();
  await panel.button("None of these", panel.ask("none")).click();
  await expect(box("none", "A")).not.toBeChecked();
  await panel.button("Use", panel.ask("guess")).click();
  await box("guess", "A").click();
  await panel.button("Skip", panel.ask("text")).click();
  await panel.ask("text").getByRole("textbox").fill("After all");
  await expect(panel.button("Skip", panel.ask("text"))).toHaveAttribute("aria-pressed", "false");
  for (const name of ["Later", "Skip", "Later"]) await panel.button(name, panel.ask("later")).click();
  // As a browser's translation would.
  await panel.button("Submit").evaluate((button) => (button.textContent = "Invia"));
  await page.getByText("Invia").click();
  arrive();
  expect(outcomes(await answers())).toEqual({ none: [], guess: ["a"], text: "After all", later: "deferred" });
});

test("a Submit that waits too long is taken back, and says so", async ({ early, page, panel }) => {
  await page.clock.install();
  const { arrive } = await early(setOf(ask("name", "text")));
  await panel.ask("name").getByRole("textbox").fill("Zoë");
  await panel.submit();
  await page.clock.fastForward(15_000);
  await expect(panel.alert).toContainText("nothing was sent");
  arrive();
  await panel.expectState("open");
  await expect(panel.ask("name").getByRole("textbox")).toHaveValue("Zoë");
  await expect(page.getByText("nothing was sent")).toBeHidden();
});

test("an early Ctrl+Enter on an unfinished form sends nothing, and says what is missing", async ({ early, panel }) => {
  const { arrive } = await early(SET);
  await panel.ask("name").getByRole("textbox").fill("Zoë");
  await panel.keys("Control+Enter");
  arrive();
  await expect(panel.ask("region")).toHaveAttribute("data-status", "invalid");
  await panel.expectState("open");
  await expect(panel.ask("name").getByRole("textbox")).toHaveValue("Zoë");
});

for (const width of [380, 900]) {
  test(`at ${width} px nothing moves when the engine arrives, and no policy is broken`, async ({
    early,
    page,
    panel,
  }) => {
    const complaints = [];
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    await page.setViewportSize({ width, height: 700 });
    const { arrive } = await early(withMeta(SET, { title: "Trip", theme: "paper" }));
    const places = () =>
      page.$$eval(".askpanel :is(input, textarea, button, .ap-ask, .ap-help)", (all) =>
        all.map((each) => [each.textContent.replace(/\s/g, ""), each.getBoundingClientRect().toJSON()]),
      );
    await expectAccessible(page);
    await expect(panel.ask("name")).toContainText("<b>As it is</b>");
    const before = await places();
    arrive();
    await panel.expectState("open");
    expect(await places()).toEqual(before);
    expect(complaints).toEqual([]);
  });
}

test("focus, the caret and the scroll stay, and the text becomes a draft", async ({ early, page, panel }) => {
  const { arrive } = await early(
    setOf(...times(30, (id) => ask(id, "text", {}, { meta: { specVersion: "0.1.0", span: "full" } }))),
  );
  await expect(page.locator(".ap-ask")).toHaveCount(12);
  await expect(panel.button("Submit")).toBeHidden();
  await panel.button("Add note", panel.ask("9")).click();
  const box = panel.ask("10").getByRole("textbox");
  await box.fill("ad");
  await panel.keys("ArrowLeft", "b");
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(0);
  arrive();
  await expect(page.locator(".ap-ask")).toHaveCount(30);
  await expect(box).toBeInViewport();
  await expect(panel.ask("9").getByRole("textbox", { name: "Note" })).toBeVisible();
  await panel.keys("c");
  await expect(box).toHaveValue("abcd");
  await page.reload();
  await expect(box).toHaveValue("abcd");
});

test("the engine waits for the end of a press", async ({ early, page, panel }) => {
  const { arrive } = await early(SET);
  await panel.radio("region", "US").hover();
  await page.mouse.down();
  await Promise.all([engineRuns(page), arrive()]);
  await page.waitForTimeout(300);
  await expect(page.locator(FIRST_SCREEN)).toBeVisible();
  await page.mouse.up();
  await expect(panel.ask("region")).toHaveAttribute("data-status", "answered");
  await expect(panel.radio("region", "US")).toBeChecked();
});

test("it waits for the end of an input method's word", async ({ early, page, panel }) => {
  const { arrive } = await early(SET);
  const devtools = await page.context().newCDPSession(page);
  await panel.ask("name").getByRole("textbox").focus();
  await devtools.send("Input.imeSetComposition", { text: "にほん", selectionStart: 3, selectionEnd: 3 });
  await Promise.all([engineRuns(page), arrive()]);
  await page.waitForTimeout(300);
  await devtools.send("Input.insertText", { text: "日本" });
  await panel.expectState("open");
  await expect(panel.ask("name").getByRole("textbox")).toHaveValue("日本");
});

test("a date that is half typed is neither lost nor sent as empty", async ({ early, page, panel }) => {
  const { arrive } = await early(setOf(ask("day", "date", {}, { required: false })));
  await panel.ask("day").locator("input").focus();
  await panel.keys(..."0309", "Control+Enter");
  await Promise.all([engineRuns(page), arrive()]);
  await page.waitForTimeout(300);
  await page.keyboard.type("2027", { delay: 150 });
  await page.getByText("day?").click();
  await panel.expectState("open");
  await expect(panel.ask("day").locator("input")).toHaveValue("2027-03-09");
});

test("if no engine comes, the page says that nothing was sent, and keeps the text", async ({ early, panel }) => {
  const { fail } = await early(SET);
  await panel.ask("name").getByRole("textbox").fill("Zoë");
  await panel.submit();
  fail();
  await expect(panel.alert).toContainText("Nothing was sent");
  await panel.ask("name").getByRole("textbox").click();
  await expect(panel.ask("name").getByRole("textbox")).toHaveValue("Zoë");
  await panel.submit();
  await expect(panel.alert).toBeFocused();
});

/** Opens a rendered page without its parts, and returns whether its first screen shows. */
async function showsFirstScreen({ page, site }, html) {
  site.pages.set("/", html.replace(/<script id="askpanel-(wasm|js)"[^]*?<\/script>/g, ""));
  await page.goto(site.url);
  await expect(page.getByRole("alert")).toContainText("could not start");
  return page.locator(FIRST_SCREEN).isVisible();
}

test("`render` and `renderPanel` write one, which a draft keeps from showing @engines", async ({
  page,
  site,
  panel,
}) => {
  const { renderPanel } = await import("../../lib/server.js");
  const pages = [askpanel(["render", "-", "--token", "t"], SET).stdout, await renderPanel(SET, { token: "t" })];
  for (const html of pages) expect(await showsFirstScreen({ page, site }, html)).toBe(true);
  site.pages.set("/", pages[1]);
  await page.reload();
  await panel.expectState("open");
  await panel.ask("name").getByRole("textbox").fill("Zoë");
  for (const html of pages) expect(await showsFirstScreen({ page, site }, html)).toBe(false);
});

test.describe(() => {
  test.use({ locale: "de-DE" });

  test("it does not show in another language", async ({ page, site }) => {
    expect(await showsFirstScreen({ page, site }, askpanel(["render", "-"], SET).stdout)).toBe(false);
  });
});
