// No key destroys what was typed in a review, or loses the person's place.

import { ask, setOf, times } from "../support/requests";
import { expect, test } from "../support/test";

const hunk = (id) => ({ id, header: "@@ -1,3 +1,3 @@", before: "  a\n  b\nz\n", after: `  a\n  found ${id}\nz\n` });
const diffOf = (count, file = {}) =>
  setOf(ask("a", "code_diff", { editable: true, files: [{ path: "a.ts", hunks: times(count, hunk), ...file }] }));
const sent = (site) => site.posts.at(-1).body.answers[0];

for (const words of ["keep this one", "just drop it", "Check for null", "?/ no"]) {
  test(`c, and then "${words}"`, async ({ page, open, panel }) => {
    await open(diffOf(2));
    await panel.keys("c");
    await expect(page.locator(".ap-bar")).toContainText("Type to comment");
    await page.keyboard.type(words);
    await expect(panel.hunk("0").getByLabel("Comment on line 2")).toHaveValue(words);
  });
}

test("c after scrolling on starts a comment, and decides nothing", async ({ page, open, panel }) => {
  await open(diffOf(40));
  await panel.hunk("30").scrollIntoViewIfNeeded();
  await page.keyboard.type("cno");
  await expect(page.getByLabel("Comment on line 2")).toHaveValue("no");
  await expect(page.locator("[data-verdict]")).toHaveCount(0);
});

test("in the editor Tab indents, and taking the edit back can be undone", async ({ page, open, panel }) => {
  await open(diffOf(2));
  const editor = page.getByLabel("Your version");
  await panel.keys("e", "Control+End", "Enter", "Tab", "Space", "n");
  await expect(editor).toHaveValue("  a\n  found 0\n   n");
  await panel.button("Undo my changes").click();
  await expect(editor).toHaveValue("  a\n  found 0");
  await panel.keys("n", "Space");
  await expect(editor).toHaveValue("  a\n  found 0\n   n");
  await expect(page.locator("[data-verdict]")).toHaveCount(0);
  await panel.keys("Escape");
  await panel.tabTo(panel.button("Accept", panel.hunk("1")));
  await expect(editor).toHaveValue("  a\n  found 0\n   n");
});

test("a comment that Tab and Enter delete is brought back", async ({ page, open, panel }) => {
  await open(diffOf(1));
  await panel.keys("c", ..."Why", "Tab", "Enter", "y");
  await expect(page.getByText("Comment deleted")).toBeVisible();
  await panel.keys("Enter");
  await expect(page.getByLabel("Comment on line 2")).toHaveValue("Why");
  await expect(page.locator("[data-verdict]")).toHaveCount(0);
});

for (const presses of [
  ["Reject remaining", "Submit"],
  ["Submit", "Reject them and send"],
  ["Reject", "Accept remaining", "Submit"],
]) {
  test(`an edit is sent as a suggestion after ${presses.join(", ")}`, async ({ open, panel, site }) => {
    await open(diffOf(2));
    await panel.keys("e", "Control+End", "!", "Escape");
    for (const name of presses) await panel.button(name).first().click();
    await expect(panel.root).toContainText("Rejected, with this suggestion");
    expect(sent(site).value.rejected).toContain("0");
    expect([sent(site).meta.edits, sent(site).meta.rejectedEdits]).toEqual([undefined, { 0: "  a\n  found 0!\nz\n" }]);
  });
}

test("the place outlasts clicks and a reload, and undoing Accept remaining", async ({ page, open, panel }) => {
  await open(diffOf(2000));
  await page.keyboard.type("/found 1100");
  await panel.keys("Enter");
  for (const id of ["1100", "1101", "1102"]) await panel.button("Accept", panel.hunk(id)).click();
  await page.reload();
  await expect(panel.hunk("1103")).toBeInViewport();
  await panel.button("Accept remaining").click();
  await panel.button("Undo").click();
  await expect(page.locator(".ap-decided")).toHaveText("3 of 2000 decided");
  await expect(panel.hunk("1103")).toBeInViewport();
});

test("after a search, y accepts, as the bar says", async ({ page, open, panel }) => {
  await open(diffOf(3));
  await page.keyboard.type("/found 2");
  await panel.keys("Enter", "y");
  await expect(panel.hunk("2")).toHaveAttribute("data-verdict", "accepted");
  await expect(page.getByLabel("Comment on line")).toHaveCount(0);
});

test("a file that cannot be edited offers no editor", async ({ page, open, panel }) => {
  await open(diffOf(1, { editable: false }));
  await panel.keys("e");
  await expect(panel.button("Accept")).toBeVisible();
  await expect(panel.button("Edit this change").or(page.getByLabel("Your version"))).toHaveCount(0);
});
