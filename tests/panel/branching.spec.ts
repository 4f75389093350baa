// Asks that come and go with `when`, and the button for all suggestions.

import { expectAccessible } from "../support/axe";
import { add, test } from "../support/embedded";
import { ask, choices, example, setOf, times, withMeta } from "../support/requests";
import { expect } from "../support/test";

const INTERVIEW = example("setup-interview");
const shown = (panel) =>
  panel.root.locator("[data-ask-id]:visible").evaluateAll((asks) => asks.map((ask) => ask.dataset.askId));

test("the interview is answered by keyboard, and focus stays while asks come @engines", async ({
  open,
  page,
  panel,
  send,
}) => {
  await open(INTERVIEW);
  await expect(panel.root).toContainText("0 of 2 done");
  await panel.tabTo(panel.radio("storage", "PostgreSQL"));
  await panel.keys("Space");
  await expect(panel.root).toContainText("1 of 4 done");
  await expect(panel.radio("storage", "PostgreSQL")).toBeFocused();
  await expect(panel.root.locator("[aria-live]", { hasText: "Questions added: 2." })).toBeAttached();
  for (const [target, key] of [
    [panel.ask("replicas").getByRole("spinbutton"), "2"],
    [panel.radio("failover", "Yes"), "Space"],
    [panel.radio("backups", "Hourly"), "ArrowRight"],
    [panel.ask("extras").getByRole("checkbox").first(), "Space"],
  ]) {
    await panel.tabTo(target);
    await panel.keys(key);
  }
  await expectAccessible(page);
  const hidden = { file: "declined", sender: "declined" };
  expect(await send()).toEqual({
    storage: "postgres",
    replicas: 2,
    failover: true,
    backups: "daily",
    extras: ["login"],
    ...hidden,
  });
  await expect(panel.root.getByRole("term")).toHaveCount(5);
});

test("what was typed in a branch comes back with it, also after a reload, and is not sent without it", async ({
  open,
  page,
  panel,
  site,
  send,
}) => {
  await open(INTERVIEW);
  await panel.radio("storage", "SQLite").click();
  await panel.ask("file").getByRole("textbox").fill("/srv/private.db");
  await panel.radio("storage", "Nowhere").click();
  await expect(panel.root.locator("[aria-live]", { hasText: "no longer apply: 2." })).toBeAttached();
  await page.reload();
  await expect.poll(() => shown(panel)).toEqual(["storage", "extras"]);
  await panel.radio("storage", "SQLite").click();
  await expect(panel.ask("file").getByRole("textbox")).toHaveValue("/srv/private.db");
  await panel.radio("storage", "Nowhere").click();
  await panel.button("None of these").click();
  await send();
  expect(JSON.stringify(site.posts[0].body)).not.toContain("private");
  expect(site.posts[0].body.answers[3]).toMatchObject({ status: "declined", meta: { hidden: true } });
});

test("closing a branch at the end of a page does not move what was clicked", async ({ open, page, panel }) => {
  const branch = times(30, (id) => ask(`b${id}`, "text", {}, { when: { ask: "more", is: true } }));
  await open(setOf(...times(12, (id) => ask(id, "text")), ask("more", "confirm"), ...branch));
  await panel.radio("more", "Yes").click();
  await panel.ask("more").evaluate((ask) => ask.scrollIntoView());
  const top = async () => Math.round((await panel.ask("more").boundingBox()).y);
  const before = await top();
  await panel.radio("more", "No").click();
  await expect(panel.ask("b0")).toBeHidden();
  await page.waitForTimeout(500);
  expect(Math.abs((await top()) - before)).toBeLessThan(2);
});

test("steps pass over hidden asks in both directions", async ({ open, panel }) => {
  await open(withMeta(INTERVIEW, { mode: "steps" }));
  await expect(panel.root).toContainText("Question 1 of 2");
  await panel.keys("2", "Enter");
  await expect(panel.root).toContainText("Question 2 of 4");
  expect(await shown(panel)).toEqual(["file"]);
  await panel.keys("ArrowLeft", "3", "Enter");
  await expect.poll(() => shown(panel)).toEqual(["extras"]);
  await panel.keys("ArrowRight");
  await expect(panel.root.getByRole("term")).toHaveCount(2);
});

test("the element branches too, and reports nothing of a hidden ask", async ({ embed, page, panel }) => {
  await embed();
  await add(page, { request: INTERVIEW });
  await page.evaluate(() =>
    window.element.addEventListener("ask-change", ({ detail }) => (window.ids = detail.answers.map(({ id }) => id))),
  );
  await panel.radio("storage", "SQLite").click();
  await panel.ask("file").getByRole("textbox").fill("x");
  expect(await page.evaluate(() => window.ids)).toEqual(["storage", "file"]);
  await panel.radio("storage", "Nowhere").click();
  expect(await page.evaluate(() => window.ids)).toEqual(["storage"]);
});

test("one button takes the open suggestions, never a confirm or a hunk, and can be undone", async ({
  open,
  panel,
  send,
}) => {
  const files = [{ path: "a", hunks: [{ id: "h", after: "x" }] }];
  const guessed = (id, type, spec, agentGuess, rest = {}) =>
    ask(id, type, spec, { agentGuess, required: false, ...rest });
  await open(
    setOf(
      guessed("mine", "text", {}, "theirs"),
      guessed("size", "number", {}, 3),
      guessed("pick", "select", { options: choices("a", "b") }, "b"),
      guessed("skipped", "number", {}, 4),
      guessed("branch", "number", {}, 5, { when: { ask: "pick", is: "b" } }),
      guessed("sure", "confirm", {}, true),
      guessed("diff", "code_diff", { files }, { accepted: ["h"], rejected: [] }),
    ),
  );
  await panel.ask("mine").getByRole("textbox").fill("mine");
  await panel.button("Skip", panel.ask("skipped")).click();
  await panel.button("Use the suggestions (2)").dblclick();
  await expect(panel.button("Use the suggestions (1)")).toBeVisible();
  await panel.ask("size").getByRole("spinbutton").fill("9");
  await panel.button("Undo").click();
  await expect(panel.radio("pick", "B")).not.toBeChecked();
  await panel.button("Use the suggestions (1)").click();
  const untaken = { skipped: "declined", branch: "declined", sure: "declined", diff: "declined" };
  expect(await send()).toEqual({ mine: "mine", size: 9, pick: "b", ...untaken });
});
