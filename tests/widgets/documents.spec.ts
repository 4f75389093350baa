// A document: reading it, marking it up, and the verdict.

import { readFileSync, writeFileSync } from "node:fs";

import { expectAccessible } from "../support/axe";
import { asking, BINARY } from "../support/cli";
import { ask, example, setOf } from "../support/requests";
import { expect, test } from "../support/test";

const PLAN = readFileSync("examples/plan.md", "utf8");
const documentOf = (markdown) => setOf(ask("a", "document", { markdown }));
const block = (page, text) => page.locator(".ap-block").filter({ hasText: text });

/** Selects from the start of one text to the end of another, within a block. */
const select = (block, from, to) =>
  block.evaluate(
    (block, [from, to]) => {
      const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
      const nodes = [];
      while (walker.nextNode()) nodes.push(walker.currentNode);
      const [start, end] = [from, to].map((text) => nodes.find((node) => node.data.includes(text)));
      getSelection().setBaseAndExtent(start, start.data.indexOf(from), end, end.data.indexOf(to) + to.length);
    },
    [from, to],
  );

test("a plan is marked up by keyboard alone @engines", async ({ page, open, panel, send }) => {
  await open(example("plan"));
  await expect(block(page, "Move sessions").locator("strong")).toBeVisible();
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
  await expect(panel.ask("plan")).toContainText("Approve it, or ask for changes.");
  await panel.tabTo(panel.button("Ask for changes"));
  await panel.keys("Enter");
  expect((await send()).plan).toEqual({
    approved: false,
    comments: [
      { quote: "", lines: [1, PLAN.split("\n").length - 1], text: "Nearly" },
      { quote: PLAN.split("\n")[8], lines: [9, 9], text: "For how long?" },
    ],
  });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 380, height: 700 }, hasTouch: true, isMobile: true });
  test("selected words come out with their lines", async ({ page, open, panel, send }) => {
    await open(documentOf(PLAN));
    await block(page, "Each deploy").locator("strong").waitFor();
    await select(block(page, "Each deploy"), "with ", "no down");
    await panel.button("Comment").tap();
    await page.keyboard.type("Sure?");
    await panel.button("Outline").tap();
    await panel.button("Risks").tap();
    await block(page, "expire after").tap();
    await panel.button("Comment").tap();
    await page.keyboard.type("Say so first");
    await panel.button("Approve").tap();
    expect((await send()).a.comments).toMatchObject([
      { quote: "with no down", lines: [4, 4], text: "Sure?" },
      { lines: [31, 32], text: "Say so first" },
    ]);
  });
});

test("a document of 1 MiB is windowed, and its end can be reached", async ({ page, open, panel }) => {
  const parts = Array.from({ length: 2000 }, (_, at) => `## Part ${at}\n\n${"Some words. ".repeat(42)}\n\n`);
  await open(documentOf(parts.join("")));
  await panel.keys("j", "End", "k");
  await expect(block(page, "Part 1999")).toBeFocused();
  await expect(block(page, "Part 1999")).toBeInViewport();
  expect(await page.locator(".ap-block").count()).toBeLessThan(100);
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
    await panel.submit();
    await expect(panel.root.locator(".ap-summary ins")).toHaveText("7");
    const { code, stdout } = await finished;
    expect([code, JSON.parse(stdout)]).toEqual([
      5,
      { approved: false, comments: [], edited: PLAN.replace("30 days", "7 days") },
    ]);
  });
}

test("the source opens at the block that was read, and Esc goes back to it", async ({ page, open, panel, send }) => {
  const markdown = Array.from({ length: 80 }, (_, at) => `Part ${at} é😀.\n\n`).join("");
  await open(setOf(ask("a", "document", { markdown, editable: true })));
  await block(page, "Part 60").click();
  await panel.button("Edit").click();
  await page.keyboard.type("New ");
  expect(await page.getByRole("textbox", { name: "Edit" }).evaluate((area) => area.scrollTop)).toBeGreaterThan(0);
  await panel.keys("Escape");
  await expect(block(page, "New Part 60")).toBeFocused();
  await expect(block(page, "New Part 60")).toBeInViewport();
  await panel.button("Approve").click();
  expect((await send()).a.edited).toBe(markdown.replace("Part 60", "New Part 60"));
});
