// The review of a diff: its view, its decisions and its scale.

import { expectAccessible } from "../support/axe";
import { changedRepository } from "../support/git";
import { ask, setOf, withMeta } from "../support/requests";
import { expect, test } from "../support/test";

const diffOf = (...files) => setOf(ask("a", "code_diff", { files }));
const numbered = (count, line) => Array.from({ length: count }, (_, at) => `${line(at)}\n`).join("");
const edit = (id) => ({
  id,
  before: numbered(8, (at) => `const old${at} = "${id}";`),
  after: numbered(8, (at) => `const new${at} = "${id}";`),
});
const many = (files, hunks) =>
  Array.from({ length: files }, (_, file) => ({
    path: `src/f${file}.ts`,
    hunks: Array.from({ length: hunks }, (_, at) => edit(`h${file * hunks + at}`)),
  }));
const elements = (page) => page.evaluate(() => document.querySelectorAll("*").length);
const frames = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
  });

test("a real commit is reviewed by keyboard alone @engines", async ({ page, open, panel, site }, info) => {
  const git = changedRepository(info.outputPath());
  git("add", "--all");
  git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message", "Back off");
  await page.setViewportSize({ width: 1280, height: 800 });
  await open(git("show", "--binary"));
  await expect(panel.hunk("h3").locator(".ap-t-keyword").first()).toBeVisible();
  await expect(panel.root.locator(".ap-legend")).toContainText("jNext");

  await panel.keys("y", "n", "y", "u");
  await expect(panel.hunk("h3")).toBeFocused();
  await expect(panel.root.getByRole("status").first()).toHaveText("2 of 6 decided");
  await panel.keys("j", "j", "k");
  await panel.tabTo(panel.button("Add remark", panel.hunk("h4")));
  await panel.keys("Enter");
  await page.keyboard.type("only just, y n j k");
  await panel.keys("Escape", "y", "Control+Enter");
  await expect(panel.alert).toContainText("Undecided: 3.");
  // Tall enough that nothing sticks over a line, so that axe can judge every colour.
  await page.setViewportSize({ width: 1280, height: 3000 });
  await expectAccessible(page);
  await panel.tabTo(panel.button("Reject them and send"));
  await panel.keys("Enter");
  await panel.expectState("sent");

  const { answers, reply } = site.posts[0].body;
  expect(answers[0]).toMatchObject({
    value: { accepted: ["h1", "h4"], rejected: ["h2", "h3", "h5", "h6"] },
    meta: { hunkNotes: { h4: "only just, y n j k" } },
  });
  expect(reply.match(/^@@ .*? @@/gm)).toEqual(["@@ -3,4 +3,5 @@", "@@ -1,6 +1,7 @@"]);
  await expect(panel.root.locator(".ap-summary")).toContainText("only just, y n j k");
});

test("files fold, are decided whole, and can be jumped to", async ({ open, panel, send }) => {
  await open(diffOf(...many(3, 2)));
  const file = (at) => panel.root.locator(".ap-file").nth(at);
  await expect(file(0).getByRole("img")).toHaveAccessibleName("Lines: 16 added, 16 removed");
  await panel.button("Accept file", file(0)).click();
  await panel.button("Reject remaining").click();
  await panel.button("Undo").click();
  await expect(panel.hunk("h2")).toBeFocused();
  await panel.button("Next undecided").click();
  await expect(panel.hunk("h3")).toBeFocused();
  await panel.button("src/f2.ts").click();
  await expect(panel.hunk("h4")).toHaveCount(0);
  await panel.button("3 files").click();
  await panel.root.locator(".ap-jump-list").getByRole("button", { name: "f2.ts" }).click();
  await expect(panel.hunk("h4")).toBeInViewport();
  await panel.button("Reject file", file(1)).click();
  await panel.button("Accept remaining").click();
  expect(await send()).toEqual({ a: { accepted: ["h0", "h1", "h4", "h5"], rejected: ["h2", "h3"] } });
});

test("two columns where there is room, and copying takes one side's code alone", async ({ page, open, panel }) => {
  const hunk = { id: "h", header: "@@ -7,4 +7,4 @@", before: "a(1)\n\n  b\nend\n", after: "a(2)\n\n  c\nend\n" };
  const copy = async () => {
    await panel.hunk("h").locator("code").last().click();
    return panel.root.locator(".ap-lines").evaluate((lines) => {
      getSelection().selectAllChildren(lines);
      return getSelection()
        .toString()
        .replace(/^\n|\n$/g, "");
    });
  };
  await open(diffOf({ path: "a.py", hunks: [hunk] }));
  await expect(panel.button("Side by side")).toHaveCount(0);
  await expect(panel.hunk("h").locator("mark")).toHaveText(["1", "2"]);
  expect(await copy()).toBe("a(1)\na(2)\n\n  b\n  c\nend");
  await page.setViewportSize({ width: 1280, height: 800 });
  await expect(panel.root.locator(".ap-pair")).toHaveCount(4);
  expect(await copy()).toBe(hunk.after.trimEnd());
  await panel.button("Side by side").click();
  await expect(panel.root.locator(".ap-pair")).toHaveCount(0);
});

test("unchanged runs unfold, and lines wrap or scroll", async ({ page, open, panel }) => {
  const same = numbered(30, (at) => `line ${at}`);
  await open(diffOf({ path: "a", hunks: [{ id: "h", before: same, after: same + "long ".repeat(80) + "\n" }] }));
  await panel.button("Show 27 unchanged lines").click();
  await expect(panel.hunk("h").locator("code")).toHaveCount(31);
  await expect(panel.hunk("h")).toBeFocused();
  const height = async () => (await panel.root.locator(".ap-added").boundingBox()).height;
  expect(await height()).toBeGreaterThan(40);
  await panel.button("Wrap lines").click();
  expect(await height()).toBe(20);
  await expectAccessible(page);
});

test("common languages get colours", async ({ open, panel }) => {
  const names = "c cpp cs css dart go html java js json jsx kt lua php py rb rs scss sh sql swift tf toml ts tsx yml";
  const paths = [
    ...names.split(" ").map((ending) => `src/a.${ending}`),
    "Dockerfile",
    "Makefile",
    "README.md",
    "a.txt",
  ];
  const after = '# a\nx = "text"\n<a href="b">\n';
  await open(diffOf(...paths.map((path) => ({ path, hunks: [{ id: path, after }] }))));
  const colored = panel.root.locator('[data-hunk-id]:has([class*="ap-t-"])');
  await expect
    .poll(() => colored.evaluateAll((all) => all.map((hunk) => hunk.dataset.hunkId)))
    .toEqual(paths.slice(0, -1));
});

test("every colour is readable on a changed word, in every theme", async ({ page, open, panel }) => {
  const line = (word) => `const unchangedName = unchangedName + unchangedName; ${word}\n`;
  const words = ["// note", '"text"', "return", "42", "call()", "new Thing"];
  const hunks = words.flatMap((word, at) => [
    { id: `a${at}`, before: line(""), after: line(word) },
    { id: `r${at}`, before: line(word), after: line("") },
  ]);
  await page.setViewportSize({ width: 900, height: 2000 });
  for (const [theme, colorScheme] of [
    ["system", "light"],
    ["system", "dark"],
    ["midnight", "dark"],
    ["paper", "light"],
    ["high-contrast", "dark"],
  ]) {
    await page.emulateMedia({ colorScheme });
    await open(withMeta(diffOf({ path: "a.ts", hunks }), { theme }));
    await expect(panel.root.locator("mark.ap-t-type")).toHaveCount(2);
    await expectAccessible(page);
  }
});

test("a key does not decide a hunk that is out of sight", async ({ page, open, panel }) => {
  await open(diffOf(...many(1, 12)));
  await expect(panel.hunk("h11")).toBeAttached();
  await page.evaluate(() => scrollTo(0, 3000));
  await panel.keys("y");
  await expect(panel.root.locator("[data-current]")).toBeInViewport();
  await expect(panel.hunk("h0")).not.toBeInViewport();
  await expect(panel.root.locator("[data-verdict]")).toHaveCount(0);
});

test("a review goes on where it was left, after a reload and after an early submit", async ({ page, open, panel }) => {
  await open(diffOf(...many(4, 30)), { token: "t", submitUrl: "/submit" });
  await panel.button("Accept file").first().click();
  await expect.poll(() => page.evaluate(() => localStorage.length)).toBe(1);
  await page.reload();
  await expect(panel.hunk("h30")).toBeFocused();
  await frames(page);
  await expect(panel.button("Accept", panel.hunk("h30"))).toBeInViewport();
  await expect(panel.root.locator(".ap-error")).toHaveCount(0);
  await panel.keys("n", "j", "j", "Control+Enter");
  await expect(panel.alert).toContainText("Undecided: 89.");
  await panel.button("a?", panel.alert).click();
  await expect(panel.hunk("h31")).toBeFocused();
  await frames(page);
  await expect(panel.button("Accept", panel.hunk("h31"))).toBeInViewport();
});

test("in steps, the link to an unfinished review leads to its first undecided hunk", async ({ open, panel }) => {
  const asks = [ask("a", "code_diff", { files: many(2, 15) }), ask("b", "text", {}, { required: false })];
  await open(withMeta(setOf(...asks), { mode: "steps" }));
  await panel.button("Accept file").first().click();
  await panel.button("Next").click();
  await panel.button("Next").click();
  await panel.submit();
  await panel.button("a?", panel.alert).click();
  await expect(panel.hunk("h15")).toBeFocused();
  await expect(panel.button("Accept", panel.hunk("h15"))).toBeInViewport();
});

test("on a phone, the head that sticks names the file", async ({ page, open, panel }) => {
  await page.setViewportSize({ width: 380, height: 700 });
  await open(diffOf(...many(2, 3)));
  const name = (head) => getComputedStyle(head, "::before").content;
  expect(await panel.hunk("h4").locator(".ap-hunk-head").evaluate(name)).toContain('"f1.ts"');
  await page.setViewportSize({ width: 900, height: 700 });
  expect(await panel.hunk("h4").locator(".ap-hunk-head").evaluate(name)).toBe("none");
});

test("unfolding deep in a long hunk, and folding a file from its stuck head, keep the place", async ({
  page,
  open,
  panel,
}) => {
  const side = (word) => numbered(6000, (at) => (at % 30 === 0 ? `${word} ${at}` : `same ${at}`));
  await open(diffOf({ path: "long", hunks: [{ id: "h", before: side("old"), after: side("new") }] }, ...many(1, 9)));
  await page.evaluate(() => scrollTo(0, 6000));
  await frames(page);
  const [x, y] = await page.evaluate(() => {
    const places = [...document.querySelectorAll(".ap-fold")].map((fold) => fold.getBoundingClientRect());
    const { x, y } = places.find(({ top }) => top > 250);
    return [x + 50, y + 10];
  });
  const above = () => page.evaluate((y) => document.elementFromPoint(400, y - 70).textContent, y);
  const before = await above();
  await page.mouse.click(x, y);
  await frames(page);
  expect(await above()).toBe(before);
  await panel.button("long").click();
  await expect(panel.hunk("h0")).toBeInViewport();
});

test("10,000 hunks: few are in the document, and focus and scrolling hold still @engines", async ({
  page,
  open,
  panel,
  send,
}) => {
  await open(diffOf(...many(20, 500)));
  await panel.keys("y");
  await expect(panel.hunk("h1")).toBeFocused();
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight * 0.47));
  const middle = () =>
    page.evaluate(() => document.elementFromPoint(450, 350).closest("[data-hunk-id]")?.dataset.hunkId);
  await expect.poll(middle).toMatch(/^h4\d{3}$/);
  await expect(panel.hunk("h1")).toBeFocused();
  // Upwards, over hunks whose heights were only estimates.
  for (let step = 0; step < 12; step++) {
    await frames(page);
    const hunk = panel.hunk(await middle());
    const { y } = await hunk.boundingBox();
    await page.evaluate(() => scrollBy(0, -200));
    await frames(page);
    expect(Math.abs((await hunk.boundingBox()).y - y - 200)).toBeLessThan(2);
  }
  expect(await elements(page)).toBeLessThan(6000);

  await panel.button("20 files").click();
  await panel.root.locator(".ap-jump-list").getByText("src/f19.ts").click();
  await panel.keys("k", "n");
  await frames(page);
  await expect(panel.hunk("h9500")).toBeFocused();
  await expect(panel.button("Accept", panel.hunk("h9500"))).toBeInViewport();
  await panel.button("Accept remaining").click();
  expect((await send()).a.rejected).toEqual(["h9499"]);
});

test("a hunk of 50,000 lines and a line of 1 MB show to their ends @engines", async ({ page, open, panel }) => {
  const huge = { id: "h", before: numbered(50_000, (at) => `old ${at}`), after: numbered(50_000, (at) => `new ${at}`) };
  const long = { id: "h", before: "short", after: "word ".repeat(200_000) + "THE-END" };
  for (const [hunk, ending] of [
    [huge, "new 49999"],
    [long, "THE-END"],
  ]) {
    await open(diffOf({ path: "a.js", hunks: [hunk] }));
    await expect(async () => {
      await page.evaluate(() => scrollTo(0, 1e9));
      await expect(panel.root.getByText(ending)).toBeInViewport({ timeout: 500 });
    }).toPass();
    expect(await elements(page)).toBeLessThan(3000);
    await expect(panel.button("Accept")).toBeInViewport();
  }
});
