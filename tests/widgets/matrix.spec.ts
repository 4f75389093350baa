import { expectAccessible } from "../support/axe";
import { overflowing } from "../support/overflow";
import { ask, choices, example, setOf, times, withMeta } from "../support/requests";
import { expect, test } from "../support/test";

const TRIAGE = example("triage");
const ROWS = TRIAGE.asks[0].spec.rows;
const row = (panel, at) => panel.root.getByRole("radiogroup", { name: ROWS[at].label });

test("40 rows are answered by digits, within 2,400 px and under heads that stay @engines", async ({
  open,
  page,
  panel,
  send,
}) => {
  await open(TRIAGE);
  await row(panel, 39).waitFor();
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBeLessThan(2400);
  await panel.tabTo(row(panel, 0).getByRole("radio").first());
  await panel.keys("ArrowDown", "ArrowUp");
  await expect(panel.root.getByRole("radio", { checked: true })).toHaveCount(0);
  await panel.keys(...ROWS.map((_, at) => String((at % 4) + 1)));
  await expect(panel.button("Fill rest: Close")).toBeInViewport();
  await expect(row(panel, 39)).toBeInViewport();
  await page.evaluate(() => scrollTo(0, 0));
  await expectAccessible(page);
  const ids = ["now", "next", "later", "close"];
  expect((await send()).triage).toEqual(Object.fromEntries(ROWS.map(({ id }, at) => [id, ids[at % 4]])));
});

test("a row is cleared by its button or by Delete, and the others stay", async ({ open, panel }) => {
  await open(TRIAGE);
  for (const at of [0, 1, 2]) await row(panel, at).getByRole("radio", { name: "Close" }).click();
  await panel.keys("Delete");
  await panel.button("Clear", row(panel, 0)).click();
  await expect(panel.root.getByRole("radio", { checked: true })).toHaveCount(1);
  await expect(row(panel, 1).getByRole("radio", { name: "Close" })).toBeChecked();
  await expect(row(panel, 0).getByRole("radio").first()).toBeFocused();
  await expect(panel.ask("triage")).toContainText("1 of 40 done");
});

test("Delete in an empty row leaves a skipped matrix skipped", async ({ open, panel }) => {
  await open(TRIAGE);
  await panel.button("Skip", panel.ask("triage")).click();
  await row(panel, 0).getByRole("radio").first().press("Delete");
  await expect(panel.ask("triage")).toHaveAttribute("data-status", "marked");
});

test("an open row blocks Submit, and a column fills only the rows that are left", async ({
  open,
  page,
  panel,
  send,
}) => {
  await open(TRIAGE);
  await row(panel, 0).getByRole("radio", { name: "Close" }).click();
  await panel.button("Use the suggestions (31)").click();
  await panel.submit();
  await expect(panel.ask("triage")).toContainText("Still open: 8.");
  await panel.alert.getByRole("button").first().click();
  await expect(row(panel, 14).getByRole("radio").first()).toBeFocused();
  await panel.button("Fill rest: Fix now").click();
  await panel.button("Undo", panel.ask("triage")).click();
  await page.reload();
  await panel.button("Fill rest: Later").click();
  expect((await send()).triage).toEqual({
    ...Object.fromEntries(ROWS.map(({ id, agentGuess = "later" }) => [id, agentGuess])),
    401: "close",
  });
});

test("on a phone each row stacks, and check boxes can say none", async ({ open, page, panel, send }) => {
  await page.setViewportSize({ width: 340, height: 700 });
  await open(setOf(ask("m", "matrix", { rows: choices("r", "s"), options: choices("x", "y"), multiple: true })));
  const [first, second] = ["R", "S"].map((name) => panel.root.getByRole("group", { name, exact: true }));
  await first.getByText("Y", { exact: true }).click();
  await panel.keys("1");
  await second.getByText("X", { exact: true }).click();
  await second.getByText("None of these").click();
  expect(await overflowing(panel)).toEqual([]);
  await expectAccessible(page);
  expect(await send()).toEqual({ m: { r: ["x", "y"], s: [] } });
});

test("in steps, digits answer the rows, and Enter goes on only after the last", async ({ open, panel }) => {
  await open(
    withMeta(
      setOf(ask("first", "confirm"), ask("m", "matrix", { rows: choices("r", "s"), options: choices("x", "y") })),
      { mode: "steps" },
    ),
  );
  await panel.keys("1", "Enter");
  await expect(panel.ask("m")).toBeFocused();
  await panel.keys("2", "Enter");
  await expect(panel.ask("m")).toContainText("1 of 2 done");
  await panel.keys("1", "Enter");
  await expect(panel.root.getByRole("definition").last()).toHaveText("R YS X");
});

test("the largest matrix can be filled and sent", async ({ open, panel, send }) => {
  await open(
    setOf(
      ask("m", "matrix", { rows: choices(...times(1000, String)), options: choices(...times(20, (id) => `o${id}`)) }),
    ),
  );
  await panel.button("Fill rest: O19").click();
  expect(Object.values((await send()).m)).toEqual(times(1000, () => "o19"));
});
