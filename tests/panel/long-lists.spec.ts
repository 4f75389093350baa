// Long lists are mounted in slices, and laid out only when near. None of that may show.

import { VALID, validate } from "../support/cli";
import { ask, choices, example, outcomes, setOf, times } from "../support/requests";
import { pageWith } from "../support/site";
import { expect, test } from "../support/test";

test("1,000 asks @engines", async ({ open, panel, site }) => {
  const kinds = example("release").asks;
  const asks = Array.from({ length: 1000 }, (_, at) => ({ ...kinds[at % 10], id: `a${at}`, required: false }));
  await open(setOf(...asks));
  // `waitFor`, because each miss of an `expect` makes Playwright describe the whole page.
  await panel.ask("a999").waitFor({ timeout: 60_000 });
  await expect(panel.root.locator("[data-ask-id]")).toHaveCount(1000);
  await panel.ask("a0").getByText("Rolling").click();
  await panel.ask("a502").locator("input").fill("12");
  await panel.ask("a999").locator("textarea").fill("the last one");
  await panel.keys("Control+Enter");
  await panel.root.locator("dd").nth(999).waitFor({ timeout: 60_000 });
  await panel.expectState("sent");
  const answered = site.posts[0].body.answers.filter(({ status }) => status === "answered");
  expect(outcomes(answered)).toEqual({ a0: "rolling", a502: 12, a999: "the last one" });
  expect(validate(setOf(...asks), site.posts[0].body)).toEqual(VALID);
});

/** One wide ask and then pairs, so that a slice of even length would part a pair. */
const PAIRED = setOf(ask("wide", "text", { multiline: true }), ...times(200, (id) => ask(id, "text")));

test("asks stay paired across slices", async ({ open, page, panel }) => {
  await open(PAIRED);
  await panel.ask("199").waitFor();
  await page.setViewportSize({ width: 900, height: 16_000 });
  const rows = () =>
    panel.root
      .locator("[data-span=half]")
      .evaluateAll((asks) => new Set(asks.map((ask) => ask.getBoundingClientRect().top)).size);
  await expect.poll(rows).toBe(100);
});

test("a screen reader gets every ask", async ({ playwright, launchOptions, site }) => {
  // Chromium leaves what is far away out of its tree until it knows of a screen reader.
  const browser = await playwright.chromium.launch({ ...launchOptions, args: ["--force-renderer-accessibility"] });
  try {
    const page = await browser.newPage();
    site.pages.set("/", pageWith({ request: PAIRED }));
    await page.goto(site.url);
    const devtools = await page.context().newCDPSession(page);
    const names = async () => {
      const { nodes } = await devtools.send("Accessibility.getFullAXTree");
      return nodes.filter(({ role }) => role?.value === "textbox").map(({ name }) => name.value);
    };
    await expect.poll(async () => (await names()).sort()).toEqual(PAIRED.asks.map(({ prompt }) => prompt).sort());
  } finally {
    await browser.close();
  }
});

test("find-in-page and Tab reach a far ask", async ({ open, page, panel }) => {
  await open(PAIRED);
  await panel.ask("199").waitFor();
  expect(await page.evaluate(() => window.find("150?"))).toBe(true);

  await panel.ask("0").getByRole("textbox").focus();
  for (const id of times(70, String)) {
    await panel.tabTo(panel.ask(id).locator("input"));
    await expect(panel.ask(id).locator("input")).toBeInViewport();
  }
});

/** Far taller than a slice guesses. */
const tall = (id, required) => ask(id, "select", { options: choices(..."stuvwxyz") }, { required });

/** Lets what a scroll has brought near be laid out. */
async function settle(page) {
  for (let frames = 0; frames < 8; frames++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

// After a change of width, the heights that slices remember are wrong.
for (const width of [900, 400]) {
  test(`a blocked Submit shows its list, which leads to a far ask, at ${width} px`, async ({ open, page, panel }) => {
    await open(setOf(...times(200, (id) => tall(id, ["108", "156"].includes(id)))));
    await panel.ask("199").waitFor();
    await settle(page);
    await page.setViewportSize({ width, height: 700 });
    await panel.submit();
    await settle(page);
    await expect(panel.alert).toBeInViewport();
    await panel.button("156?", panel.alert).click();
    await settle(page);
    await expect(panel.radio("156", "S")).toBeFocused();
    await expect(panel.radio("156", "S")).toBeInViewport();
  });
}

test("End reaches the end", async ({ open, page, panel }) => {
  await open(setOf(...times(100, (id) => tall(id, true))));
  await panel.ask("99").waitFor();
  await settle(page);
  await panel.keys("End");
  await expect(panel.ask("99")).toBeInViewport();
});

for (const display of ["list", "grid"]) {
  test(`arrows and the filter reach every option of a long ${display}`, async ({ open, panel, send }) => {
    await open(setOf(ask("a", "select", { display, options: times(300, (id) => ({ id, label: `No. ${id}` })) })));
    const [filter, options] = [panel.root.getByRole("searchbox"), panel.root.locator("input[type=radio]")];
    await expect(options).toHaveCount(300);
    await options.nth(11).press("ArrowDown");
    await expect(options.nth(12)).toBeChecked();
    await options.nth(59).press("ArrowDown");
    await expect(options.nth(60)).toBeChecked();
    await expect(options.nth(60)).toBeInViewport();

    await filter.fill("1");
    await expect(panel.radio("a", "No. 1")).toBeInViewport();
    await filter.fill("nowhere");
    await expect(panel.root.locator(".ap-options")).toBeHidden();
    await filter.fill("6");
    await expect(options).toHaveCount(57);
    await expect(panel.radio("a", "No. 60")).toBeChecked();
    await options.last().check();
    await filter.clear();
    await expect(options.nth(296)).toBeChecked();
    expect(await send()).toEqual({ a: "296" });
  });
}

test("a link to an ask that is not mounted yet leads there once it is", async ({ open, page, panel }) => {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 1000);
  await open(setOf(...times(200, (id) => ask(id, "text", {}, { required: id === "199" }))));
  await panel.submit();
  await panel.button("199?").click();
  await expect(panel.ask("199")).toHaveCount(0);
  await page.clock.resume();
  await expect(panel.ask("199").getByRole("textbox")).toBeFocused();
});

test("two quick digits are two places in a list too short for their number", async ({ open, panel, send }) => {
  await open(setOf(ask("order", "rank", { items: ["a", "b", "c", "d", "e"].map((id) => ({ id, label: id })) })));
  await panel.button("Reorder a").focus();
  await panel.keys("4", "2");
  expect((await send()).order).toEqual(["b", "a", "c", "d", "e"]);
});

test("a ranked item goes far with a few keys", async ({ page, open, panel, send }) => {
  await open(setOf(ask("a", "rank", { items: times(300, (id) => ({ id, label: `Item ${id}` })) })));
  await expect(page.locator(".ap-rank-item")).toHaveCount(300);
  await panel.button("Reorder Item 0").focus();
  await panel.keys("2", "5", "0", "PageUp");
  await expect(panel.button("Reorder Item 0")).toBeInViewport();
  expect((await send()).a.indexOf("0")).toBe(239);
});
