// A document reads as on GitHub, and a revision as its new version. crates/markdown tests the tree itself.

import { readFileSync } from "node:fs";

import { expectAccessible } from "../support/axe";
import { asking, BINARY } from "../support/cli";
import { block, documentOf, plan } from "../support/plans";
import { ask, setOf } from "../support/requests";
import { expect, test } from "../support/test";

const text = (page) => page.locator(".ap-page-text");
const isDrawn = (image) => image.evaluate((image) => image.complete && image.naturalWidth > 0 && image.width > 50);
const served = (name) => asking(BINARY, ["ask", `tests/inputs/plans/plan-${name}.md`, "--no-open"]);

test("a plan with everything shows no syntax @engines", async ({ page, open, panel, engine }) => {
  await open(documentOf(plan("everything")));
  await expect(page.getByRole("heading", { level: 3 })).toHaveText([
    "Phase 1: The RateLimiter core",
    "Phase 2: Configuration",
  ]);
  await expect(page.getByRole("link", { name: "IETF draft" })).toHaveAttribute("href", /datatracker/);
  await expect(page.getByRole("note")).toContainText("WarningThis changes");
  await expect(page.getByRole("img", { name: "Not done" })).toHaveCount(5);
  await expect(page.getByText("A sliding log")).toBeHidden();
  // Without wasm, a diagram is its source.
  await expect(page.getByRole("img", { name: "Diagram" })).toHaveCount(engine === "wasm" ? 1 : 0);
  expect(await text(page).innerText()).not.toMatch(/\]\(|\]\[|\[!|\[\^|<\w|<!|\*\*|```|TODO/);
  await panel.button("Hidden comment").click();
  await expect(page.getByText("TODO: ask security")).toBeVisible();
  await page.getByRole("link", { name: "[1]" }).press("Enter");
  await expect(block(page, "Shadow mode logs")).toBeFocused();
  await page.getByTitle("Back to the text").click();
  await expect(block(page, "Deploy in shadow")).toBeInViewport();
  await page.setViewportSize({ width: 900, height: 2600 });
  await expectAccessible(page);
});

test("math, CJK bold and a cell's lines", async ({ page, open }) => {
  await open(documentOf(["math", "cjk-bold", "table-breaks"].map(plan).join("\n")));
  await expect(page.locator(".ap-math").nth(1)).toHaveText("$a*b*c$");
  await expect(page.locator(".ap-math[data-display]")).toContainText("+ \\frac{L}{2}");
  await expect(text(page).locator("strong")).toHaveCount(5);
  expect(await page.getByRole("cell", { name: "Flash it" }).innerText()).toBe(
    "Flash it\nPair the probes\nSeal the lid",
  );
});

test("the command brings a picture, a file link is its path, and a section link scrolls", async ({ page }) => {
  const { link, kill } = await served("local-image");
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.setViewportSize({ width: 380, height: 320 });
  await page.goto(link);
  await expect.poll(() => isDrawn(page.getByAltText("The four beds from above"))).toBe(true);
  await expect(block(page, "pump driver").locator("code")).toHaveText("src/pump.rs");
  const address = page.url();
  await page.getByRole("link", { name: "Risks" }).click();
  await expect(page.getByRole("heading", { name: "Risks" })).toBeInViewport();
  expect(page.url()).toBe(address);
  expect(fetched.filter((url) => /diagrams|beds/.test(url))).toEqual([]);
  await kill();
});

test("a diagram is a picture with its source a click away, under the served page's policy", async ({ page }) => {
  const { link, kill } = await served("mermaid");
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.goto(link);
  await expect.poll(() => isDrawn(page.getByAltText("Diagram"))).toBe(true);
  await expect(page.getByText("flowchart LR")).toBeHidden();
  await page.getByText("Source", { exact: true }).click();
  await expect(page.getByText("flowchart LR")).toBeVisible();
  expect([...origins].filter((origin) => origin !== "null")).toEqual([new URL(link).origin]);
  await kill();
});

test("a diagram that is wrong, crashes or never ends is its source, and the next is drawn", async ({ page, open }) => {
  const sources = [
    "no such kind",
    "stateDiagram-v2\nstate a {\nstate a {\na --> a\n}\n}",
    "gantt\nexcludes weekends\nt :a, 2020-01-01, 1e12d",
    "gantt\nDig :a, 2020-01-01, 3d",
  ];
  await open(documentOf(sources.map((source) => `\`\`\`mermaid\n${source}\n\`\`\`\n`).join("")));
  await expect(page.getByAltText("Diagram")).toHaveCount(1, { timeout: 30_000 });
  for (const text of ["no such kind", "stateDiagram", "1e12d"]) await expect(page.getByText(text)).toBeVisible();
});

test("a revision is the new version with its changes in place", async ({ page, open, panel }) => {
  await open(documentOf(plan("everything-revised"), { previous: plan("everything") }));
  await expect(page.getByRole("row", { name: "Pro" }).locator("ins")).toHaveText(["900", "150"]);
  await expect(page.locator("pre ins")).toHaveText(", { retryAfter }");
  await expect(page.getByRole("heading", { name: "Phase 2" }).locator("del")).toHaveText("Configuration");
  expect(await text(page).innerText()).not.toMatch(/\*\*|##|\|/);
  await panel.keys("n");
  await expect(block(page, "starve")).toBeFocused();
  await panel.button("Next change").click();
  await panel.keys("n");
  await expect(block(page, "TTL")).toBeFocused();
  await panel.button("Outline").click();
  const changed = page.locator(".ap-jump-list button").filter({ hasText: "Changed" }).locator("span:first-child");
  await expect(changed).toHaveText([
    "Context",
    "Architecture",
    /^Phase 1/,
    "Phase 2: Tiers",
    "Tasks",
    "Rollout",
    "Metrics",
  ]);
  await panel.keys("Escape");
  await page.getByRole("button", { name: /^Changes/ }).click();
  await expect(text(page).locator("ins, del")).toHaveCount(0);
  await expect(block(page, "TTL")).toBeInViewport();
});

test("an added step is one added step", async ({ page, open }) => {
  await open(JSON.parse(readFileSync("tests/inputs/plans/plan-one-step-added.json", "utf8")));
  await expect(text(page).locator("ins")).toHaveText(["seven", "Add a feature flag"]);
  await expect(text(page).locator("del")).toHaveText(["thirty"]);
  await expect(page.getByRole("listitem").last()).toHaveAttribute("value", "6");
});

test("earlier comments stand at their words, with what came of them", async ({ page, open, panel, site }) => {
  const threads = [
    { text: "Which bed?", quote: "close the valve", lines: [4, 4] },
    { text: "Not you", quote: "Tell me", lines: [9, 9], changed: true, reply: "The gardener, then" },
    { text: "Too long" },
  ];
  await open(documentOf(plan("repeated-words"), { threads }));
  await expect(block(page, "Then close").getByRole("note")).toContainText(/Open.*Which bed\?/);
  await expect(block(page, "Tell the gardener").getByRole("note")).toContainText(
    /Changed since.*Not you.*The gardener, then/,
  );
  await expect(page.getByRole("note").first()).toContainText("Too long");
  await expectAccessible(page);
  await panel.button("Approve").click();
  await expect.poll(() => site.posts[0]?.body.answers[0].value.comments).toEqual([]);
});

const PARTS = Array.from({ length: 2000 }, (_, at) => `## Part ${at}\n\n${"Some words. ".repeat(42)}\n\n`).join("");
const LONG = { parts: PARTS, "one list": PARTS.replaceAll(/\n\n|## /g, " ").replaceAll(" Part", "\n1. Part") };
for (const [shape, markdown] of Object.entries(LONG)) {
  test(`1 MiB of ${shape} is windowed, its end can be reached, and a reload keeps the place`, async ({
    page,
    open,
    panel,
  }) => {
    await open(documentOf(markdown, { previous: markdown.replace("Part 1500", "Old part 1500") }));
    await panel.keys("j", "End");
    await expect(page.getByText("Part 1999")).toBeInViewport();
    expect(await page.locator(".ap-block").count()).toBeLessThan(150);
    await panel.keys("n");
    await expect(page.locator("del")).toBeInViewport();
    await page.getByText("1502").evaluate((words) => words.scrollIntoView({ block: "center" }));
    await page.reload();
    await expect(page.getByText("1502")).toBeInViewport();
  });
}

test("a drawing in a preview keeps its shape with no fence", async ({ page, open }) => {
  const preview = "pkg/\n├── __init__.py\n└── main.py";
  await open(setOf(ask("a", "select", { options: [{ id: "a", label: "A", preview }] })));
  expect((await page.locator(".ap-preview pre").innerText()).trimEnd()).toBe(preview);
});
