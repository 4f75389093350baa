// A person is told when something has not worked, and what waits for them is released.

import { execFileSync } from "node:child_process";

import { field, inboxOf, PAIR, test } from "../support/askers";
import { ask, setOf } from "../support/requests";
import { expect } from "../support/test";

test("a round that has moved to memory keeps its entries, and the inbox takes no answers to it", async ({
  hook,
  machine,
  page,
  panel,
  device,
}) => {
  const run = await hook("question");
  await page.goto(run.link);
  const inbox = await device((await inboxOf(machine)).link);
  await panel.button("Add note").click();
  await page.keyboard.type("Kept");
  await expect(inbox.page.locator(".ap-ask textarea")).toHaveValue("Kept");
  execFileSync("prlimit", ["--pid", String(run.pid), "--fsize=1"]);
  await fetch(run.link.replace("/r/", "/elicit/result/"), { method: "POST", body: '{"entries": {}}' });
  await expect(inbox.page.locator("[data-state=closed]")).toBeVisible();
  await expect((await device(run.link)).page.locator(".ap-ask textarea")).toHaveValue("Kept");
});

test("with the inbox gone, its buttons and rows say that they did not work", async ({
  hook,
  asker,
  machine,
  page,
  panel,
}) => {
  await hook("question");
  await asker(setOf(ask("other", "text")));
  const inbox = await inboxOf(machine);
  await page.goto(inbox.link);
  await panel.button("Answer in the terminal").waitFor();
  await inbox.kill();
  await panel.button("Answer in the terminal").click();
  await expect(panel.alert).toContainText("could not be reached");
  await page.locator("[data-round-id]").last().click();
  await expect(page.getByText("That has ended, or could not be opened.")).toBeVisible();
});

test("closing a dialog settles ask()", async ({ embed, page, panel }) => {
  await embed("<dialog></dialog>");
  const form = { message: "Who?", requestedSchema: { type: "object", properties: { name: { type: "string" } } } };
  for (const [request, outcome] of [
    [PAIR, "AbortError"],
    [form, "cancel"],
  ]) {
    await page.evaluate((request) => {
      const dialog = document.querySelector("dialog");
      dialog.showModal();
      window.outcome = undefined;
      window.askpanel.ask(dialog, request).then(
        ({ reply }) => (window.outcome = reply.action),
        ({ name }) => (window.outcome = name),
      );
    }, request);
    await field(panel, "name").waitFor();
    await page.evaluate(() => document.querySelector("dialog").focus());
    await panel.keys("Escape");
    await expect.poll(() => page.evaluate(() => window.outcome)).toBe(outcome);
  }
});
