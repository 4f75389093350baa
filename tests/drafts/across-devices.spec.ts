// The draft belongs to the round, wherever it is shown and however it ends.

import { setTimeout as sleep } from "node:timers/promises";

import { field, inboxOf, PAIR, serverOf, test, UNSAVED_MS } from "../support/askers";
import { add } from "../support/embedded";
import { post } from "../support/machine";
import { ask, example, outcomes, setOf } from "../support/requests";
import { expect } from "../support/test";

const file = (name, size = 3) => ({ name, mimeType: "text/plain", buffer: Buffer.alloc(size, "a") });
const REPORT = setOf(ask("report", "text"), ask("log", "attachment", { maxBytes: 5 << 20 }));

for (const signal of ["SIGINT", "SIGHUP", "SIGKILL"]) {
  test(`after ${signal} the page takes no more, and what it took can be copied and comes back`, async ({
    asker,
    page,
    panel,
  }) => {
    const request = example("triage");
    const first = await asker(request);
    await page.goto(first.link);
    const rows = panel.root.getByRole("radiogroup");
    for (let row = 0; row < 10; row++) await rows.nth(row).getByRole("radio").first().click();
    await sleep(UNSAVED_MS);
    await first.kill(signal);
    await expect(panel.alert).toContainText("has stopped waiting", { timeout: 5000 });
    await expect(panel.alert).toBeInViewport();
    await expect(page.locator(".ap-asks")).toHaveAttribute("inert");
    expect((await panel.copied()).unfinished).toMatchObject([{ id: request.asks[0].id }]);
    await page.goto((await asker(request)).link);
    await expect(page.locator("input:checked")).toHaveCount(10);
  });
}

test("typing without a pause is saved as it goes", async ({ asker, page, panel }) => {
  const first = await asker(PAIR, "--timeout", "5");
  await page.goto(first.link);
  await panel.expectState("open");
  await field(panel, "name").click();
  let [typed, isOver] = [[], false];
  first.finished.then(() => (isOver = true));
  while (!isOver) await page.keyboard.type("a", { delay: 40 }).then(() => typed.push(Date.now()));
  typed = typed.filter((time) => time < Date.now() - 2 * UNSAVED_MS);
  await page.goto((await asker(PAIR)).link);
  await expect(field(panel, "name")).toHaveValue(new RegExp(`^a{${Math.max(typed.length, 5)},}$`));
});

test("the inbox on any port, the round's own tab and a phone have the same entries", async ({
  asker,
  machine,
  page,
  panel,
  device,
}) => {
  const [round, inbox] = [await asker(PAIR), await inboxOf(machine)];
  await page.goto(inbox.link);
  await field(panel, "name").fill("Ada");
  await sleep(UNSAVED_MS);
  await inbox.kill();
  await page.goto((await inboxOf(machine)).link);
  await expect(field(panel, "name")).toHaveValue("Ada");
  const phone = await device(round.link);
  await expect(field(phone, "name")).toHaveValue("Ada");
  await Promise.all([field(phone, "city").fill("Oslo"), field(panel, "name").fill("Ada L")]);
  await expect(field(phone, "name")).toHaveValue("Ada L");
  await phone.submit();
  expect(outcomes(JSON.parse((await round.finished).stdout))).toEqual({ name: "Ada L", city: "Oslo" });
});

test("a round that is withdrawn keeps its row in the inbox, with its entries", async ({ machine, page, panel }) => {
  const [server, inbox] = [await serverOf(machine), await inboxOf(machine)];
  const { token } = await post(`${server.link}/elicit`, { askSet: PAIR });
  await post(`${server.link}/elicit`, { askSet: setOf(ask("other", "text")) });
  await page.goto(inbox.link);
  await field(panel, "name").fill("Ada");
  await panel.button("Next waiting").click();
  await panel.ask("other").waitFor();
  await post(`${server.link}/elicit/cancel`, { token });
  const row = page.locator("[data-round-id]", { hasText: "Withdrawn" });
  await expect(row).toBeVisible();
  await expect(panel.ask("other")).toBeVisible();
  await row.click();
  await expect(field(panel, "name")).toHaveValue("Ada");
  await expect(panel.alert).toContainText("Withdrawn");
});

test("a page with no way back keeps its text over a reload, though its file is too large to keep", async ({
  open,
  page,
  panel,
}) => {
  await open(REPORT, {});
  await field(panel, "report").fill("It broke");
  await panel
    .ask("log")
    .locator("[type=file]")
    .setInputFiles(file("log.txt", 4 << 20));
  await expect(panel.ask("log").getByRole("listitem")).toHaveCount(1);
  await panel.submit();
  await panel.expectState("copy");
  await page.reload();
  await expect(field(panel, "report")).toHaveValue("It broke");
});

test("a file goes to the server once, whatever is typed beside it", async ({ asker, page, panel, device }) => {
  const { link } = await asker(REPORT);
  await page.goto(link);
  const saved = (text) => page.waitForResponse((reply) => reply.request().postData()?.includes(text));
  await Promise.all([
    saved("log.txt"),
    panel
      .ask("log")
      .locator("[type=file]")
      .setInputFiles(file("log.txt", 4 << 20)),
  ]);
  const [beside] = await Promise.all([saved("It broke"), field(panel, "report").fill("It broke")]);
  await panel.button("Add note", panel.ask("log")).click();
  const [within] = await Promise.all([saved("The log"), page.keyboard.insertText("The log")]);
  for (const reply of [beside, within]) expect(reply.request().postData().length).toBeLessThan(200);
  await expect((await device(link)).ask("log").getByRole("listitem")).toContainText("log.txt");
});

test("a paste goes where the person clicked, or to the ask that takes it, and a replacement can be undone", async ({
  open,
  page,
  panel,
}) => {
  await open(
    setOf(ask("one", "attachment"), ask("two", "attachment"), ask("table", "attachment", { accept: [".csv"] })),
  );
  /** A stand-in for the system's clipboard, which takes only pictures from a test. */
  const paste = (name) =>
    page.evaluate((name) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([name], name));
      document.activeElement.dispatchEvent(
        new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
      );
    }, name);
  const expectFiles = (...names) => expect(page.locator(".ap-attached .ap-label")).toHaveText(names);
  await paste("a.txt");
  await expectFiles("a.txt");
  await panel.ask("two").locator(".ap-dropzone .ap-muted").click();
  await paste("b.txt");
  await expectFiles("a.txt", "b.txt");
  await paste("c.txt");
  await panel.button("Undo", panel.ask("two")).click();
  await page.evaluate(() => new Promise(requestAnimationFrame).then(() => document.activeElement.blur()));
  await paste("d.csv");
  await expectFiles("a.txt", "b.txt", "d.csv");
});

test("only an earlier round is called last time, and starting over can be undone", async ({
  asker,
  page,
  panel,
  device,
}) => {
  const first = await asker(PAIR);
  await page.goto(first.link);
  await field(panel, "name").fill("Ada");
  await sleep(UNSAVED_MS);
  const phone = await device(first.link);
  await expect(field(phone, "name")).toHaveValue("Ada");
  await expect(phone.root).not.toContainText("last time");
  await first.kill();
  await page.goto((await asker(PAIR)).link);
  await panel.button("Start over").click();
  await expect(field(panel, "name")).toHaveValue("");
  await panel.button("Undo").click();
  await expect(field(panel, "name")).toHaveValue("Ada");
});

test("an element that is made read-only keeps its entries to copy", async ({ embed, page, panel }) => {
  await embed();
  await add(page, { request: PAIR });
  await field(panel, "name").fill("Ada");
  await page.evaluate(() => (window.element.readonly = true));
  await expect(field(panel, "name")).toHaveCount(0);
  expect(outcomes(await panel.copied())).toEqual({ name: "Ada" });
});

test("an MCP form that another replaces gets its reply, at its own handler", async ({ embed, page, panel }) => {
  await embed();
  const show = (message) =>
    page.evaluate((message) => {
      const request = { message, requestedSchema: { type: "object", properties: { name: { type: "string" } } } };
      const onSubmit = ({ reply }) => (window.replies ??= []).push([message, reply]);
      Object.assign((window.element ??= window.add({})), { request, onSubmit });
    }, message);
  for (const message of ["First", "Second"]) {
    await show(message);
    await expect(panel.root).toContainText(message);
  }
  await expect.poll(() => page.evaluate(() => window.replies)).toEqual([["First", { action: "cancel" }]]);
});
