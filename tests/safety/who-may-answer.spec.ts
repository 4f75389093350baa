// The token is the asker's, and the answer key the person's.

import { mergeTests } from "@playwright/test";

import { test as withChat } from "../support/chat";
import { test as withMachine } from "../support/machine";
import { APPS } from "../support/mcp";
import { ask, setOf, withMeta } from "../support/requests";
import { answered } from "../support/served";
import { expect } from "../support/test";

const test = mergeTests(withMachine, withChat);

const UNREAD = "zebra-4711";
const PLAN = `# Plan\n\nFirst step\n\n${UNREAD}\n`;
const APPROVE = [answered("document", "document", { approved: true, comments: [] })];

test("in a chat, a review is the widget's to show and to answer", async ({ machine, connect, chat }) => {
  machine.write("plan.md", PLAN);
  await chat.client.close();
  const client = (chat.client = await connect({ transport: machine.mcp(), capabilities: APPS }));
  const { tools } = await client.listTools();
  expect(tools.filter(({ _meta }) => _meta?.ui?.visibility)).toMatchObject([
    { name: "review_panel", _meta: { ui: { visibility: ["app"] } } },
  ]);
  const input = { path: "plan.md" };
  // As a host does that drops `_meta` and `structuredContent`.
  const { content, structuredContent } = await client.callTool({ name: "review_document", arguments: input });
  expect(await client.call("elicit_submit", { ...structuredContent, answers: APPROVE })).toMatchObject({ status: 403 });
  await chat.page.setViewportSize({ width: 900, height: 1200 });
  const panel = await chat.show({ input, result: { content } });
  await expect(panel.root).toContainText(UNREAD);
  await panel.button("Approve").click();
  await expect.poll(() => chat.heard.message.length).toBe(1);
  expect(JSON.stringify([chat.heard.message, content])).not.toMatch(new RegExp(`${UNREAD}|approved|http:`));
  expect(await client.call("elicit_result", structuredContent)).toMatchObject({ approved: true, via: "widget" });
  expect(machine.links).toEqual([]);
});

test("a source that is only claimed says so, and hides none that was seen", async ({ machine, page }) => {
  const claiming = withMeta(setOf(ask("go", "confirm")), { source: { agent: "Claude Code", project: "bank" } });
  machine.write("ask.json", JSON.stringify(claiming));
  await page.goto((await machine.asking("ask", "ask.json", "--no-open")).link);
  await expect(page.locator("[data-engine] .ap-asker > *")).toHaveText([
    "shop · main",
    "Says it is from Claude Code · bank",
  ]);
  await expect(page).toHaveTitle("shop · main");
  await page.goto((await machine.asking("inbox", "--port", "0", "--no-open")).link);
  await expect(page.locator("[data-round-id]")).toContainText(/shop · main.*Says it is from Claude Code/);
});
