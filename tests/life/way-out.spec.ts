// A person can always release an agent, and is told when something has not worked.

import { execFileSync } from "node:child_process";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { BEFORE, typeAnswer } from "../agents/inputs";
import { ask, setOf } from "../support/requests";
import { expect } from "../support/test";
import { field, inboxOf, PAIR, storeOf, test } from "./support";

function damage(machine) {
  const folder = dirname(storeOf(machine));
  for (const name of readdirSync(folder).filter((name) => /^rounds\.db(-wal)?$/.test(name))) {
    writeFileSync(join(folder, name), Buffer.alloc(1 << 18, 7), { flag: "r+" });
  }
}

for (const [way, act, printed] of [
  ["Submit", (panel) => typeAnswer(panel, "DuckDB"), expect.stringContaining("DuckDB")],
  ["Answer in the terminal", (panel) => panel.button("Answer in the terminal").click(), ""],
]) {
  test(`"${way}" ends a hook's wait though it can write no more`, async ({ hook, page, panel }) => {
    const run = await hook("question");
    await page.goto(run.link);
    await panel.expectState("open");
    // A stand-in for a full disk.
    execFileSync("prlimit", ["--pid", String(run.pid), "--fsize=1"]);
    await act(panel);
    await expect.poll(() => Promise.race([run.finished, "waiting"])).toMatchObject({ code: 0, stdout: printed });
  });

  test(`"${way}" ends a hook's wait though its store is damaged`, async ({ hook, machine, page, panel }) => {
    const run = await hook("question");
    await page.goto(run.link);
    await panel.expectState("open");
    // Another's write has this process read the file again.
    await (await hook("plan")).kill();
    damage(machine);
    await act(panel);
    await expect.poll(() => Promise.race([run.finished, "waiting"])).toMatchObject({ code: 0, stdout: printed });
  });
}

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

test("an inbox goes on after its store was deleted", async ({ asker, machine, page, panel }) => {
  await page.goto((await inboxOf(machine)).link);
  await page.getByText("Nothing is waiting").waitFor();
  for (const end of ["", "-wal", "-shm"]) rmSync(storeOf(machine) + end, { force: true });
  await asker(PAIR);
  await expect(panel.ask("name")).toBeVisible();
});

test("a damaged store is named, with the remedy", async ({ asker, machine }) => {
  await (await asker(PAIR)).kill();
  damage(machine);
  const { stderr } = machine.run(["inbox", "--port", "0", "--no-open"]);
  expect(stderr).toContain(storeOf(machine));
  expect(stderr).toMatch(/damaged.*move it away/s);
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
  await expect(page.getByText("That could not be opened.")).toBeVisible();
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

test("what was typed over an edit goes with its hook", async ({ hook, machine, page, panel }) => {
  machine.write("prices.txt", BEFORE);
  const run = await hook("edit");
  await page.goto(run.link);
  await panel.button("Add note").click();
  await page.keyboard.type("KEY=s3cret");
  await expect.poll(() => machine.state).toContain("s3cret");
  await panel.button("Answer in the terminal").click();
  await run.finished;
  expect(machine.state).not.toContain("s3cret");
});
