// Working through the inbox: what opens next, and what stays still.

import { QUESTIONS } from "../agents/inputs";
import { expectAccessible } from "../support/axe";
import { askpanel } from "../support/cli";
import { Panel } from "../support/panel";
import { ask, setOf } from "../support/requests";
import { expect } from "../support/test";
import { rows, store, takesPresses, test } from "./inbox";

const bash = (command) => ({ tool_name: "Bash", tool_input: { command } });
const command = (page) => page.locator(".ap-permission-code");

test("after an answer the next opens, and presses that go on do not land on it", async ({
  page,
  panel,
  inbox,
  hook,
}) => {
  await page.goto((await inbox()).link);
  const first = hook(bash("ls"));
  await takesPresses(page);
  const second = hook(bash("rm"));
  await expect(rows(page)).toHaveCount(2);
  const { x, y } = await panel.button("Allow").boundingBox();
  for (let presses = 0; presses < 12; presses++) {
    await page.mouse.click(x + 10, y + 10);
    await page.waitForTimeout(200);
  }
  await expect(command(page)).toHaveText("rm");
  expect(await panel.button("Allow").boundingBox()).toMatchObject({ x, y });
  await panel.button("Deny").click();
  expect([await first, await second]).toMatchObject([{ behavior: "allow" }, { behavior: "deny" }]);
});

for (const width of [380, 1200]) {
  test(`at ${width} px, a round that arrives moves nothing`, async ({ page, panel, inbox, hook }) => {
    await page.setViewportSize({ width, height: 700 });
    await page.goto((await inbox()).link);
    const answered = hook(bash("ls"));
    await panel.button("Allow").click();
    await answered;
    void hook(bash("make"));
    await expect(command(page)).toHaveText("make");
    const places = async () => [
      await panel.button("Allow").boundingBox(),
      await rows(page).first().boundingBox(),
      await page.locator("[data-round-id]:not([data-open])").boundingBox(),
    ];
    const before = await places();
    void hook(bash(`echo ${"a long command ".repeat(20)}`));
    await hook({ hook_event_name: "Stop", last_assistant_message: "Done." });
    await expect(rows(page)).toHaveCount(3);
    expect(await places()).toEqual(before);
  });
}

test("the list follows ], and a questionnaire keeps its step", async ({ page, panel, inbox, serve }) => {
  await page.setViewportSize({ width: 1200, height: 500 });
  const { send } = await serve();
  await send("/elicit", { request: { questions: [...QUESTIONS.questions, { question: "Why?" }] } });
  for (let count = 0; count < 15; count++) await send("/elicit", { askSet: setOf(ask(`q${count}`, "confirm")) });
  await page.goto((await inbox()).link);
  await panel.button("Next").click();
  await expect(panel.root).toContainText("Question 2 of 2");
  await panel.keys("Alt+PageUp");
  await expect(rows(page).last()).toBeInViewport();
  await panel.keys("]");
  await expect(rows(page).first()).toBeInViewport();
  await expect(panel.root).toContainText("Question 2 of 2");
});

test("a round that fails after it was left waits for the person again", async ({ page, panel, inbox, serve }) => {
  const { send } = await serve();
  const { token } = await send("/elicit", { askSet: setOf(ask("first", "confirm")), receipt: true });
  await send("/elicit", { askSet: setOf(ask("second", "confirm")) });
  await page.goto((await inbox()).link);
  await panel.radio("first", "Yes").click();
  await panel.submit();
  await panel.radio("second", "Yes").click();
  await send("/elicit/receipt", { token, status: "failed", message: "The disk is full" });
  await expect(page).toHaveTitle(/^\(2\)/);
  await panel.submit();
  await expect(panel.alert).toContainText("The disk is full");
});

test("a finished turn shows its last words as text, gives way to a round, and can be closed", async ({
  page,
  panel,
  inbox,
  hook,
}) => {
  await page.goto((await inbox()).link);
  await hook({ hook_event_name: "Stop", last_assistant_message: "All **green**.\n\n<script>alert(1)</script>" });
  await expect(panel.root).toContainText("Finished its turnAll green.<script>alert(1)</script>");
  await takesPresses(page);
  await expectAccessible(page);
  const decision = hook(bash("ls"));
  await panel.button("Deny").click();
  await decision;
  await page.locator("[data-kind=turn-ended]").click();
  await panel.button("Close").click();
  await expect(page.getByText("Nothing is waiting")).toBeVisible();
});

test("a paired browser opens a link without a secret, until it is revoked", async ({ page, browser, inbox, hook }) => {
  await inbox();
  const link = askpanel(["pair", ...store()])
    .stdout.trim()
    .split("\n")
    .at(-1);
  const [address, stranger] = [link.split("#")[0], await browser.newPage()];
  await page.goto(link);
  await expect(page.getByText("Nothing is waiting")).toBeVisible();
  expect(page.url()).toBe(address);
  const decision = hook(bash("ls"));
  await stranger.goto(link);
  await expect(stranger.getByText("This browser is not paired")).toBeVisible();
  await page.reload();
  await new Panel(page).button("Allow").click();
  expect(await decision).toEqual({ behavior: "allow" });
  askpanel(["pair", "--revoke", "phone", ...store()]);
  void hook(bash("make"));
  await expect(page.getByText("This browser is not paired")).toBeVisible();
  await expect(page.locator("[data-round-id], [data-state]")).toHaveCount(0);
  await stranger.close();
});

test("the link of a round that has ended opens no other in its place", async ({ page, panel, inbox, serve, hook }) => {
  const [{ send }, { link }] = [await serve(), await inbox()];
  const { token } = await send("/elicit", { askSet: setOf(ask("stale", "confirm")) });
  await page.goto(link);
  await takesPresses(page);
  const address = page.url();
  await page.goto("about:blank");
  await send("/elicit/cancel", { token });
  void hook(bash("rm"));
  await page.goto(link);
  await expect(rows(page)).toHaveCount(1);
  await page.goto("about:blank");
  await page.goto(address);
  await expect(page.getByText("That has ended")).toBeVisible();
  void hook(bash("make"));
  await expect(rows(page)).toHaveCount(2);
  await page.waitForTimeout(300);
  await expect(panel.button("Allow")).toHaveCount(0);
});

test("the rest of a sentence is no shortcut, once its round has ended", async ({ page, panel, inbox, serve, hook }) => {
  const { send } = await serve();
  const { token } = await send("/elicit", { askSet: setOf(ask("name", "text")) });
  await page.goto((await inbox()).link);
  void hook(bash("rm"));
  await expect(rows(page)).toHaveCount(2);
  await panel.root.getByRole("textbox").click();
  const typing = page.keyboard.type("list[0] and list[1] and list[2] end]", { delay: 60 });
  await page.waitForTimeout(600);
  await send("/elicit/cancel", { token });
  await typing;
  await expect(panel.root).toContainText("Withdrawn");
});
