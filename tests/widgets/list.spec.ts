import { readFileSync } from "node:fs";

import { expectAccessible } from "../support/axe";
import { overflowing } from "../support/overflow";
import { ask, setOf } from "../support/requests";
import { expect, test } from "../support/test";

const ORDER = JSON.parse(readFileSync("examples/dialects/json-schema.json", "utf8"));
const GUESTS = setOf(ask("guests", "list", { items: [ask("name", "text", { maxLen: 40 })] }));

const names = (page) => page.locator(".ap-list-row input").evaluateAll((all) => all.map(({ value }) => value));

test("rows are added, moved, removed and put back by keyboard alone @engines", async ({ open, page, panel, send }) => {
  await open(GUESTS);
  await panel.tabTo(panel.button("Add a row"));
  for (const name of ["Ash", "Birch", "Cedar"]) {
    await panel.keys("Enter");
    await expect(page.locator(".ap-list-row input").last()).toBeFocused();
    await page.keyboard.type(name);
  }
  await panel.keys("Alt+ArrowUp", "Alt+ArrowUp");
  await expect(page.locator(".ap-list-row input").first()).toBeFocused();
  await expect.poll(() => names(page)).toEqual(["Cedar", "Ash", "Birch"]);
  await panel.tabTo(panel.button("Remove Row 1"));
  await panel.keys("Enter");
  await expect(panel.button("Undo")).toBeFocused();
  expect(await names(page)).toEqual(["Ash", "Birch"]);
  await panel.keys("Enter");
  expect(await send()).toEqual({ guests: ["Cedar", "Ash", "Birch"].map((name) => ({ name })) });
});

test("an empty list is said, and not assumed", async ({ open, panel, send }) => {
  await open(GUESTS);
  await panel.submit();
  await panel.expectState("open");
  await panel.button("No rows").click();
  expect(await send()).toEqual({ guests: [] });
});

test("a nested schema survives a reload, points at its faults, and fits a phone", async ({
  open,
  page,
  panel,
  site,
}) => {
  await page.setViewportSize({ width: 320, height: 700 });
  await open(ORDER);
  await panel.ask("city").getByRole("textbox").fill("Leeds");
  await panel.ask("sku").getByRole("textbox").fill("A-1");
  await panel.ask("quantity").getByRole("spinbutton").fill("11");
  await panel.button("Add a row", panel.ask("labels")).click();
  await page.keyboard.type("gift");
  await page.reload();
  await panel.submit();
  await expect(panel.ask("quantity")).toContainText("from 1 to 10");
  await expectAccessible(page);
  expect(await overflowing(panel)).toEqual([]);

  await panel.ask("quantity").getByRole("spinbutton").fill("2");
  await panel.ask("labels").getByRole("textbox").last().fill("yes");
  await panel.submit();
  await panel.expectState("sent");
  const reply = { address: { city: "Leeds" }, lines: [{ sku: "A-1", quantity: 2 }], labels: { gift: "yes" } };
  expect(site.posts.at(-1).body.reply).toEqual(reply);
  await expect(panel.root).toContainText("A-1");
});

test("a matrix's row shows its follow-up", async ({ open, panel }) => {
  await open(JSON.parse(readFileSync("tests/inputs/matrix-follow-up.json", "utf8")));
  await panel.root.locator('[data-row="1"]').getByRole("radio", { name: "Replant" }).click();
  await expect(panel.ask("crop")).toBeHidden();
  await panel.root.locator('[data-row="0"]').getByRole("radio", { name: "Replant" }).click();
  await expect(panel.ask("crop")).toBeVisible();
});
