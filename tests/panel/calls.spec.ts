import { expectAccessible } from "../support/axe";
import { overflowing } from "../support/overflow";
import { expect, test } from "../support/test";

const call = (id, to) => ({ id, toolName: "deploy", input: { to } });
const section = (panel, number) => panel.ask(`${number}.approved`);

test("each of several calls has its own decision, and the summary shows what was approved", async ({
  open,
  page,
  panel,
  site,
}) => {
  await page.setViewportSize({ width: 320, height: 700 });
  await open({ calls: [call("a", "eu"), call("b", "us"), call("c", "mars")] });
  await panel.button("Deny", section(panel, 3)).click();
  await section(panel, 3).getByRole("textbox").last().fill("Too far");
  await panel.submit();
  expect(site.posts).toEqual([]);
  await expectAccessible(page);
  expect(await overflowing(panel)).toEqual([]);

  await panel.ask("2.input.to").getByRole("textbox").fill("asia");
  await section(panel, 1).getByRole("textbox").last().fill("Watch it");
  await panel.button("Allow the rest").click();
  // Its words might have been the reason for a denial.
  await expect(panel.root).toContainText("2 of 3 decided");
  await panel.button("Allow", section(panel, 1)).click();
  await panel.submit();
  await panel.expectState("sent");
  expect(site.posts.at(-1).body.reply.decisions).toEqual([
    { id: "a", approved: true, input: { to: "eu" }, note: "Watch it" },
    { id: "b", approved: true, input: { to: "asia" } },
    { id: "c", approved: false, reason: "Too far" },
  ]);
  await expect(panel.root.getByRole("definition")).toHaveText([
    /Allowed.*Watch it/,
    /eu/,
    /Allowed/,
    /asia/,
    /Denied.*Too far/,
  ]);
});

test("a lone call is one press, and Enter in an argument is not that press", async ({ open, panel, site }) => {
  await open({ toolName: "deploy", input: { to: "eu" } });
  await panel.ask("input.to").getByRole("textbox").press("Enter");
  await panel.keys("Control+Enter");
  await panel.expectState("open");
  await panel.button("Allow").dblclick();
  await panel.expectState("sent");
  expect(site.posts.map(({ body }) => body.reply)).toEqual([{ approved: true, input: { to: "eu" } }]);
});

test("undoing all changes to a list leaves no row to put back a second time", async ({ open, panel }) => {
  const inputSchema = { properties: { paths: { type: "array", items: { type: "string" } } } };
  await open({ toolName: "remove", input: { paths: ["a", "b"] }, inputSchema });
  await panel.button("Remove Row 1").click();
  await expect(panel.button("Undo")).toBeVisible();
  await panel.button("Undo my changes").click();
  await expect(panel.ask("input.paths").getByRole("textbox")).toHaveCount(2);
  await expect(panel.button("Undo")).toHaveCount(0);
});

test.describe(() => {
  test.use({ locale: "de-DE" });
  test("an approval is worded in the person's language", async ({ open, panel }) => {
    await open({ calls: [call("a", "eu"), call("b", "us")] });
    await expect(panel.root).not.toContainText(/Allow|Deny|Run |Submit|decided/);
    await expect(panel.button("Erlauben")).toHaveCount(2);
  });
});
