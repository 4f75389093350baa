// A document: marking it up, editing it, and the verdict.

import { readFileSync, writeFileSync } from "node:fs";

import { expectAccessible } from "../support/axe";
import { asking, BINARY } from "../support/cli";
import { block, documentOf, plan, selectWords } from "../support/plans";
import { ask, example, setOf } from "../support/requests";
import { test as base, expect } from "../support/test";

const PLAN = readFileSync("examples/plan.md", "utf8");

const test = base.extend({
  /** Presses a verdict, and returns the value that was posted. */
  decide: ({ site, panel }, use) =>
    use(async (verdict) => {
      await panel.button(verdict).click();
      await panel.expectState("sent");
      return site.posts.at(-1).body.answers[0].value;
    }),
  comment: ({ page, panel }, use) =>
    use(async (words, text) => {
      await page.evaluate(selectWords, words);
      await panel.keys("c");
      await page.keyboard.type(text);
      await panel.keys("Escape");
    }),
});

test("a plan is marked up by keyboard alone @engines", async ({ page, open, panel, site }) => {
  await open(example("plan"));
  await expect(block(page, "read from Redis").locator("del")).toHaveText("day");
  await panel.tabTo(block(page, "Move sessions"));
  await panel.keys("ArrowDown", "j", "j", "j", "c");
  await page.keyboard.type("For how long?");
  await panel.keys("Escape");
  await page.setViewportSize({ width: 900, height: 2000 });
  await expectAccessible(page);
  await page.reload();
  await panel.tabTo(page.getByLabel("Anything to say about the whole"));
  await page.keyboard.type("Nearly");
  await panel.keys("Control+Enter");
  await expect(panel.button("Ask for changes")).toBeFocused();
  expect(site.posts).toEqual([]);
  await panel.keys("Enter");
  await panel.expectState("sent");
  expect(site.posts[0].body.answers[0].value).toEqual({
    approved: false,
    comments: [
      { quote: "", lines: [1, PLAN.split("\n").length - 1], text: "Nearly" },
      { quote: PLAN.split("\n")[8], lines: [9, 9], text: "For how long?" },
    ],
  });
});

for (const width of [280, 380, 1280]) {
  test(`a lone plan has one row of actions and one box, always in view, at ${width} px`, async ({
    page,
    open,
    panel,
    decide,
  }) => {
    await page.setViewportSize({ width, height: 700 });
    await open(documentOf(plan("everything")));
    const actions = page.locator(".ap-footer, .ap-actions").getByRole("button");
    await expect(actions).toHaveText(["Ask for changes", "Approve"]);
    await expect(page.getByRole("textbox")).toHaveCount(1);
    for (const control of [...(await actions.all()), page.getByRole("textbox")])
      await expect(control).toBeInViewport({ ratio: 1 });
    expect((await actions.first().boundingBox()).y).toBe((await panel.button("Approve").boundingBox()).y);
    expect(await decide("Approve")).toEqual({ approved: true, comments: [] });
  });
}

test("among other asks, a verdict waits for Submit", async ({ open, panel, send, site }) => {
  await open(setOf(ask("a", "document", { markdown: PLAN }), ask("b", "text", {}, { required: false })));
  await panel.button("Approve").click();
  expect(site.posts).toEqual([]);
  expect((await send()).a.approved).toBe(true);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 380, height: 700 }, hasTouch: true, isMobile: true });
  test("selected words come out with their lines", async ({ page, open, panel, decide }) => {
    await open(documentOf(PLAN));
    await page.evaluate(selectWords, ["with ", "no down"]);
    await panel.button("Comment").tap();
    await page.keyboard.type("Sure?");
    await panel.button("Outline").tap();
    await panel.button("Risks").tap();
    await block(page, "expire after").tap();
    await panel.button("Comment").tap();
    await page.keyboard.type("Say so first");
    expect((await decide("Approve")).comments).toMatchObject([
      { quote: "with **no down", lines: [4, 4], text: "Sure?" },
      { lines: [31, 32], text: "Say so first" },
    ]);
  });
});

test("the same words twice in a line get two comments, each highlighted", async ({ page, open, comment, decide }) => {
  await open(documentOf(plan("repeated-words")));
  await comment(["the valve", "the valve", 3], "Third bed");
  await comment(["the valve", "the valve", 2], "Second bed");
  await page.reload();
  await expect(page.locator("mark")).toHaveText(["the valve", "the valve"]);
  expect((await decide("Ask for changes")).comments).toEqual([
    { quote: "the valve", lines: [5, 5], occurrence: 1, text: "Second bed" },
    { quote: "the valve", lines: [5, 5], occurrence: 2, text: "Third bed" },
  ]);
});

test("a comment in a list, a table or code has its own lines, and quotes the new version alone", async ({
  page,
  open,
  panel,
  comment,
  decide,
}) => {
  await open(documentOf(plan("everything-revised"), { previous: plan("everything") }));
  await page.locator("pre .ap-t-keyword").first().waitFor();
  await comment(["TTL", "seconds"], "List");
  await page.locator("pre").filter({ hasText: "rateLimit" }).click();
  await comment(["cost"], "Code");
  await page.evaluate(selectWords, ["Raised on"]);
  const button = panel.button("Comment");
  await expect(button).toBeInViewport();
  const below = (await button.boundingBox()).y - (await page.getByText("Raised on").boundingBox()).y;
  expect(below > 0 && below < 40, `${below} px below`).toBe(true);
  await button.click();
  await page.keyboard.type("Table");
  await page.evaluate(selectWords, ["per-key", "tiers"]);
  await page.getByText("Alternatives considered").click();
  await panel.keys("c");
  await page.keyboard.type("A title has room for spaces");
  expect((await decide("Ask for changes")).comments).toEqual([
    { quote: "TTL: 120 seconds", lines: [25, 25], text: "List" },
    { quote: "cost", lines: [31, 31], text: "Code" },
    { quote: "Raised on", lines: [46, 46], text: "Table" },
    expect.objectContaining({ text: "A title has room for spaces" }),
  ]);
});

test("a comment stays where its words are edited, and the edit can be reverted and brought back", async ({
  page,
  open,
  panel,
  comment,
  decide,
}) => {
  const markdown = `${plan("repeated-words")}\nCheck the valve.\n`;
  await open(documentOf(markdown, { editable: true }));
  await comment(["the valve", "the valve", 4], "Which?");
  await panel.button("Edit").click();
  await panel.keys("Control+End", "ArrowLeft", "ArrowLeft", ...Array(5).fill("Backspace"), ..."tap", "Control+Home");
  await page.keyboard.type("Draft\n\n");
  await panel.keys("Escape");
  await expect(block(page, "Check the").locator("mark")).toHaveText(["the ", "tap"]);
  await expect(panel.button("Your edits (2)")).toHaveAttribute("aria-pressed", "true");
  await panel.button("Revert this edit", block(page, "Check the")).click();
  await expect(page.locator("ins")).toHaveText(["Draft"]);
  await panel.button("Undo").click();
  await panel.button("Revert this edit", block(page, "Draft")).click();
  expect(await decide("Approve")).toEqual({
    approved: true,
    comments: [{ quote: "the tap", lines: [12, 12], text: "Which?" }],
    edited: markdown.replace("Check the valve", "Check the tap"),
  });
});

test("a comment that Tab and Enter delete is brought back", async ({ page, open, panel, decide }) => {
  await open(documentOf(PLAN));
  await panel.keys("c", ..."Keep", "Tab", "Enter");
  await expect(page.locator("mark")).toHaveCount(0);
  await expect(panel.button("Undo")).toBeFocused();
  await panel.keys("Enter", "!");
  expect((await decide("Approve")).comments).toMatchObject([{ text: "Keep!" }]);
});

test("each of several deleted comments can be brought back", async ({ page, open, panel, decide }) => {
  await open(documentOf(PLAN));
  await panel.keys("c", "1", "Escape", "j", "c", "2", "Escape");
  for (const name of ["Delete this comment", "Delete this comment", "Undo", "Undo"])
    await panel.button(name).first().click();
  await expect(page.locator(".ap-comment textarea")).toHaveCount(2);
  expect((await decide("Approve")).comments).toMatchObject([{ text: "1" }, { text: "2" }]);
});

test("the Comment button does not get in the way of a drag", async ({ page, open, panel }) => {
  await open(documentOf(plan("table-breaks")));
  const [from, to] = await Promise.all(
    ["Hub", "Pump"].map((text) => page.getByText(text, { exact: true }).boundingBox()),
  );
  await page.mouse.move(from.x + 1, from.y + 8);
  await page.mouse.down();
  await page.mouse.move(to.x + to.width - 1, to.y + 8, { steps: 20 });
  await expect(panel.button("Comment")).toBeHidden();
  await page.mouse.up();
  await panel.button("Comment").click();
  await expect(page.getByLabel("Comment on line 5–7")).toBeFocused();
});

const SAVED = {
  "plan.md": Buffer.from(PLAN),
  "PLAN.MD": Buffer.from(`\ufeff${PLAN.replaceAll("\n", "\r\n")}`),
  "plan.markdown": Buffer.from(`\ufeff${PLAN}`, "utf16le"),
};
for (const [name, bytes] of Object.entries(SAVED)) {
  test(`askpanel ask ${name} is a document, though it holds a diff`, async ({ page, panel }, info) => {
    writeFileSync(info.outputPath(name), bytes);
    const { link, finished } = await asking(BINARY, ["ask", info.outputPath(name), "--no-open", "--exit-status"]);
    await page.goto(link);
    await panel.button("Edit").click();
    await page.getByRole("textbox", { name: "Edit" }).fill(PLAN.replace("30 days", "7 days"));
    await panel.button("Ask for changes").click();
    await expect(panel.root.locator(".ap-summary ins")).toHaveText("7");
    const { code, stdout } = await finished;
    expect([code, JSON.parse(stdout)]).toEqual([
      5,
      { approved: false, comments: [], edited: PLAN.replace("30 days", "7 days") },
    ]);
  });
}

test("the source opens at the block that was read, and Esc goes back to it", async ({ page, open, panel, decide }) => {
  const markdown = Array.from({ length: 80 }, (_, at) => `Part ${at} é😀.\n\n`).join("");
  await open(documentOf(markdown, { editable: true }));
  await block(page, "Part 60").click();
  await panel.button("Edit").click();
  await page.keyboard.type("New ");
  expect(await page.getByRole("textbox", { name: "Edit" }).evaluate((area) => area.scrollTop)).toBeGreaterThan(0);
  await panel.keys("Escape");
  await expect(block(page, "New Part 60")).toBeFocused();
  await expect(block(page, "New Part 60")).toBeInViewport();
  expect((await decide("Approve")).edited).toBe(markdown.replace("Part 60", "New Part 60"));
});
