// A review that talks back: comments on lines, edits, context, and finding and keeping one's place.

import { expectAccessible } from "../support/axe";
import { randomFrom } from "../support/random";
import { ask, setOf } from "../support/requests";
import { expect, test } from "../support/test";

const numbered = (count, line) => Array.from({ length: count }, (_, at) => `${line(at)}\n`).join("");
const diffOf = (files, spec = {}) => setOf(ask("a", "code_diff", { files, ...spec }));
const many = (files, hunks, path = (file) => `src/f${file}.ts`) =>
  Array.from({ length: files }, (_, file) => ({
    path: path(file),
    hunks: Array.from({ length: hunks }, (_, at) => {
      const id = `h${file * hunks + at}`;
      const side = (word) =>
        numbered(
          2 + ((file + at * 7) % 9),
          (line) => `const ${word}${line} = "${id};${" wide".repeat((at * 5) % 23)}";`,
        );
      return { id, before: side("old"), after: side("new") };
    }),
  }));
const ONE = {
  path: "a.ts",
  hunks: [{ id: "h", header: "@@ -31,3 +31,4 @@", before: "a\nb\nz\n", after: "a\nB\nC\nz\n" }],
};
const sent = (site) => site.posts.at(-1).body.answers[0];

for (const width of [380, 1280]) {
  test(`lines are picked by click, drag and Shift at ${width} px`, async ({ page, open, panel, site }) => {
    await page.setViewportSize({ width, height: 900 });
    await open(diffOf([ONE]));
    const gutter = (side, line) => page.locator(`.ap-gutter[data-${side}="${line}"]`);
    await gutter("old", 32).click();
    await page.keyboard.type("was fine");
    await gutter("new", 32).dragTo(gutter("new", 33));
    await page.keyboard.type("why?");
    await gutter("new", 31).click();
    await gutter("new", 34).click({ modifiers: ["Shift"] });
    await page.keyboard.type("gone soon");
    await page.reload();
    await expect(page.getByLabel("Comment on line 31–34")).toHaveValue("gone soon");
    await expectAccessible(page);
    await panel.button("Delete this comment").last().click();
    await panel.button("Reject the rest (1) and send").click();
    await panel.expectState("sent");
    expect(sent(site).meta.lineNotes).toEqual([
      { hunk: "h", side: "old", lines: [32, 32], text: "was fine" },
      { hunk: "h", side: "new", lines: [32, 33], text: "why?" },
    ]);
    await expect(panel.root).toContainText("a.ts:32 (old)");
  });
}

test("keys comment on either side, edit and unfold, with Caps Lock too @engines", async ({
  page,
  open,
  panel,
  site,
}) => {
  const source = `/*\n${numbered(29, (at) => `above ${at + 2}`)}a\nb\nz\n*/\nlet last;\n`;
  await open(diffOf([{ ...ONE, source }], { editable: true }));
  // Only the whole file tells that these lines are in a comment.
  await expect(panel.hunk("h").locator(".ap-added .ap-t-comment").first()).toBeVisible();
  await panel.keys("C", "Shift+ArrowDown", "1", "Escape", "c", "ArrowLeft", "Enter", "2", "Control+Enter", "x");
  await expect(panel.hunk("h").locator(".ap-surroundings .ap-line")).toHaveCount(22);
  await expect(panel.hunk("h").locator(".ap-removed")).toBeInViewport();
  await expect(panel.hunk("h").locator('.ap-line:has([data-old="35"][data-new="36"])')).toHaveText("let last;");
  await panel.keys("e");
  await expect(page.getByLabel("Your version")).toHaveValue("a\nB\nC");
  await panel.keys("Control+a");
  await page.keyboard.type("a\n+@@ y");
  await panel.keys("Escape", "?");
  await expect(page.locator(".ap-jump-list")).toContainText("Edit this change");
  await panel.keys("Escape", "Y", "Control+Enter");
  await panel.expectState("sent");
  expect(sent(site).meta).toMatchObject({
    edits: { h: "a\n+@@ y\nz\n" },
    lineNotes: [
      { side: "old", lines: [32, 32], text: "2" },
      { side: "new", lines: [32, 33], text: "1" },
    ],
  });
});

test("one key too many changes nothing, and Undo outlasts a reload", async ({ page, open, panel, send }) => {
  await open(diffOf(many(1, 3)));
  await panel.keys("y", "y", "y", "n", "n");
  await expect(panel.root.getByRole("status").first()).toHaveText("Every change is decided.");
  await page.reload();
  await expect(panel.hunk("h2")).toHaveAttribute("data-verdict", "accepted");
  await panel.keys("n", "u");
  await expect(panel.root.getByRole("status").first()).toHaveText("2 of 3 decided");
  await panel.keys("y", "k", "n");
  expect(await send()).toEqual({ a: { accepted: ["h0", "h2"], rejected: ["h1"] } });
});

test("search, the tree and the list of comments reach what is not in the page", async ({ page, open, panel }) => {
  await open(diffOf(many(200, 10, (file) => `src/part${file >> 4}/f${file}.ts`)));
  await panel.keys("/");
  await page.keyboard.type('NEW1 = "h1777;');
  await expect(page.getByText("Found: 1")).toBeVisible();
  await panel.keys("Enter");
  await expect(panel.hunk("h1777").locator("[data-picked]")).toBeInViewport();
  await panel.keys("c", "!", "Escape", "f");
  await page.keyboard.type("part0/F12");
  await expect(page.locator(".ap-jump-list").getByRole("button")).toHaveCount(1);
  await expectAccessible(page);
  await panel.keys("ArrowDown", "Enter");
  await expect(panel.hunk("h120")).toBeInViewport();
  await expect(panel.hunk("h1777")).toHaveCount(0);
  await panel.button("Comments (1)").click();
  await page.locator(".ap-jump-list").getByText("src/part11/f177.ts:2").click();
  await expect(page.getByLabel("Comment on line 2")).toBeFocused();
  await expect(page.getByLabel("Comment on line 2")).toBeInViewport();
});

test("lock files start folded, decided files fold, and the layout is remembered", async ({ page, open, panel }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await open(diffOf(many(3, 1, (file) => ["Cargo.lock", "a.rs", "b.rs"][file])));
  await expect(panel.hunk("h1")).toHaveAttribute("data-current");
  await expect(panel.hunk("h0")).toHaveCount(0);
  await panel.keys("y");
  await expect(panel.hunk("h1")).toHaveCount(0);
  await panel.button("Side by side").click();
  await page.reload();
  await expect(panel.button("Side by side")).toHaveAttribute("aria-pressed", "false");
  await panel.keys("y");
  await expect(panel.hunk("h0")).toBeFocused();
});

test.describe("in German", () => {
  test.use({ locale: "de" });
  test("a patch's prompt and warnings are the person's too", async ({ open, panel }) => {
    await open("--- a/f\n+++ b/f\n@@ -5 +5 @@\n-a\n+b\n");
    await expect(panel.alert).toContainText("hat keine Kontextzeilen");
    await expect(panel.ask("patch")).toContainText("Welche dieser Änderungen");
  });
});

/** Where the current hunk's top is once the page has come to rest, and whether something covers it. */
const placeOf = (page) =>
  page.evaluate(async () => {
    const tops = [];
    for (let frame = 0; frame < 14; frame++) {
      await new Promise((next) => requestAnimationFrame(() => setTimeout(next)));
      tops.push(document.querySelector("[data-current]").getBoundingClientRect().top);
    }
    const hunk = document.querySelector("[data-current]");
    const { left, top } = hunk.getBoundingClientRect();
    const shows = (down) => hunk.contains(document.elementFromPoint(left + 20, top + down));
    return { shows: shows(3) && shows(30), drift: Math.abs(top - tops[6]) > 1, id: hunk.dataset.hunkId };
  });

for (const [files, hunks, widths] of [
  [100, 20, [1280, 700, 380]],
  [4, 3, [380, 620]],
]) {
  test(`after any action on ${files * hunks} hunks, the current one is in view and stays there`, async ({
    page,
    open,
    panel,
  }) => {
    test.slow();
    const { below, pick } = randomFrom(files);
    await page.setViewportSize({ width: widths[0], height: 700 });
    await open(diffOf(many(files, hunks, (file) => `${"a-long-folder/".repeat(file % 9)}f${file}.ts`)));
    const key = (name) => () => panel.keys(name);
    const actions = {
      ...Object.fromEntries([..."yyynjku"].map((name, at) => [name + at, key(name)])),
      jump: async () => {
        await panel.keys("f", "Control+a");
        await page.keyboard.type(`f${below(files)}.`);
        await panel.keys("Enter");
      },
      resize: () => page.setViewportSize({ width: pick(widths), height: 700 }),
      reload: async () => {
        await page.reload();
        await page.locator("[data-current]").waitFor();
      },
    };
    const done = [];
    for (let step = 0; step < 50; step++) {
      done.push(pick([...Object.keys(actions), "jump", "jump", "resize"]));
      await actions[done.at(-1)]();
      expect(await placeOf(page), done.join(" ")).toMatchObject({ shows: true, drift: false });
    }
  });
}

test("typing in a menu, or on picked lines, decides nothing", async ({ page, open, panel }) => {
  await open(diffOf(many(3, 2)));
  await panel.button("3 files").click();
  await page.keyboard.type("f1");
  await panel.keys("ArrowDown", "y");
  await expect(page.getByLabel("Filter by path")).toHaveValue("f1y");
  await panel.keys("Escape", "c");
  await page.keyboard.type("any");
  await expect(page.getByLabel("Comment on line 1")).toHaveValue("any");
  await expect(panel.root.getByRole("status").first()).toHaveText("0 of 6 decided");
});

test("reopening a decided file does not arm a key to change it", async ({ open, panel }) => {
  await open(diffOf(many(2, 2)));
  await panel.keys("y", "y", "j", "k");
  await panel.button("src/f0.ts").click();
  await panel.keys("n");
  await expect(panel.hunk("h0")).toHaveAttribute("data-verdict", "accepted");
});
