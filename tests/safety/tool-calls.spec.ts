// A call that is approved keeps its schema.

import { readFileSync } from "node:fs";

import { mergeTests } from "@playwright/test";

import { expectAccessible } from "../support/axe";
import { add, test as withPackage } from "../support/embedded";
import { test as withBinary } from "../support/mcp";
import { ask, setOf } from "../support/requests";
import { answered } from "../support/served";
import { expect } from "../support/test";

const test = mergeTests(withPackage, withBinary);
const WRONG = JSON.parse(readFileSync("tests/inputs/tool-call-wrong-arguments.json", "utf8"));

test("each wrong argument is marked in its schema's field, and a yes waits until all fit @engines", async ({
  open,
  panel,
  site,
  page,
}) => {
  await open(WRONG);
  await expect(page.locator("[data-status=invalid]")).toHaveCount(4);
  await expect(panel.ask("input.instances").getByRole("spinbutton")).toHaveValue("500");
  await expect(panel.ask("input.dry")).toContainText('The call has "false" here');
  await expectAccessible(page);
  await panel.button("Allow").click();
  await expect(panel.alert).toContainText("Check these answers");
  await panel.ask("input.instances").getByRole("spinbutton").fill("50");
  await panel.button("Leave out", panel.ask("input.dry")).click();
  await panel.ask("input.owner").getByRole("textbox").fill("");
  await expect(panel.ask("input.owner")).toContainText("Left out of the call");
  await panel.radio("input.region", "eu-west").click();
  await panel.button("Allow").click();
  await panel.expectState("sent");
  expect(site.posts.map(({ body }) => body.reply)).toEqual([
    { approved: true, input: { instances: 50, region: "eu-west" } },
  ]);
});

test("JSON is checked against its schema, and what cannot be checked is named", async ({ open, panel }) => {
  const hosts = { type: "array", maxItems: 2, items: { type: "string", format: "hostname" } };
  const inputSchema = { properties: { hosts, labels: { type: "object", maxProperties: 1 } } };
  await open({ toolName: "ping", input: { hosts: ["a"], labels: {} }, inputSchema });
  await expect(panel.ask("input.hosts")).toContainText('Not checked here: format "hostname"');
  await panel.ask("input.labels").getByRole("textbox").fill('{"a": 1, "b": 2}');
  await panel.button("Allow").click();
  await expect(panel.ask("input.labels")).toContainText('breaks the rule "maxProperties": 1');
});

for (const way of ["Deny", "Esc", "removing the element"]) {
  test(`${way} refuses a call whose arguments are wrong`, async ({ embed, page, panel }) => {
    await embed();
    await page.evaluate(
      (request) => void window.askpanel.ask(document.body, request).then(({ reply }) => (window.reply = reply)),
      WRONG,
    );
    await panel.ask("input.instances").getByRole("spinbutton").fill("many");
    if (way === "Deny") await panel.button("Deny").click();
    else if (way === "Esc") await panel.keys("Escape").then(() => panel.button("Yes, decline").click());
    else await page.evaluate(() => document.querySelector("ask-panel").remove());
    await expect.poll(() => page.evaluate(() => window.reply)).toEqual({ approved: false });
  });
}

test("a refused call that is shown read-only names its tool, and says so", async ({ embed, page, panel }) => {
  await embed();
  const answers = [answered("approved", "confirm", false), answered("reason", "text", "Too many")];
  await add(page, { request: WRONG, answers, readonly: true });
  await expect(panel.root.getByRole("status")).toHaveText("Denied");
  await expect(panel.root).toContainText(/scale_service.*Too many/);
  await expect(panel.root).not.toContainText(/Sent|Unchanged/);
  await expect(page.locator("[data-tone=success]")).toHaveCount(0);
});

test("every digit of a number comes through `serve`", async ({ serve, page, panel }) => {
  const [{ link }, digits] = [await serve(), "123456789012345678901234567890"];
  const body = `{"request": {"toolName": "pay", "input": {"account": ${digits}}}}`;
  const { token, panelUrl } = await (await fetch(`${link}/elicit`, { method: "POST", body })).json();
  await page.goto(panelUrl);
  await expect(panel.ask("input.account").getByRole("textbox")).toHaveValue(digits);
  await panel.button("Allow").click();
  expect(await (await fetch(`${link}/elicit/result/${token}?waitMs=9000`)).text()).toContain(`{"account":${digits}}`);
});

test("a rule in the wrong place, and a pattern of Unicode's letters, are kept @engines", async ({ open, panel }) => {
  await open(
    setOf(
      ask("a", "number", {}, { max: 8 }),
      ask("b", "number", { maximum: 8 }),
      ask("c", "text", { pattern: "^\\p{L}+$" }),
    ),
  );
  for (const id of "abc") await panel.ask(id).locator("input").fill("9");
  await panel.submit();
  await expect(panel.scope.locator("[data-status=invalid]")).toHaveCount(3);
  await panel.ask("c").locator("input").fill("Łódź");
  await expect(panel.ask("c")).toHaveAttribute("data-status", "answered");
});

test("a rule that cannot be kept is named by a panel", async ({ open, panel }) => {
  const set = setOf(ask("twice", "text", { pattern: "(a)\\1" }));

  await open(set);
  await expect(panel.ask("twice")).toContainText("Not checked here: pattern");
});
