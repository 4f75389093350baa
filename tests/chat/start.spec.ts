// The widget's engine is split: the functions for a usual request come first, and the rest when it is needed.

import { readFileSync } from "node:fs";

import { renderPanel } from "askpanel/server";

import { test } from "../support/chat";
import { ask, example, outcomes, setOf } from "../support/requests";
import { expect } from "../support/test";

const hasRest = (frame) => frame.evaluate(() => "rest" in askpanelScripts);

/** The rest is then loaded only if the engine calls for it. */
const stopLongTimers = (page) =>
  page.addInitScript(() => {
    const start = setTimeout;
    window.setTimeout = (action, delay, ...parts) => (delay >= 500 ? 0 : start(action, delay, ...parts));
  });

const release = example("release");
const USUAL = {
  "an approval": example("approval"),
  "an incident report": example("incident"),
  "an interview with branches": example("setup-interview"),
  "a release's plain asks": { ...release, asks: release.asks.filter(({ type }) => !/diff|color/.test(type)) },
  "a questionnaire with previews": example("dialects/questions"),
  "Claude Code's question": JSON.parse(readFileSync("tests/agents/events/question.json", "utf8")).tool_input,
};

for (const [name, request] of Object.entries(USUAL)) {
  test(`${name} shows without the rest of the engine`, async ({ page, chat }) => {
    await stopLongTimers(page);
    await chat.elicit(example("approval"));
    const panel = await chat.show({ input: request.asks ? { askSet: request } : request });
    await panel.expectState("open");
    await expect(
      panel.scope.getByText(request.asks?.[0].prompt ?? request.questions[0].question).first(),
    ).toBeVisible();
    expect(await hasRest(chat.view)).toBe(false);
  });
}

test("a page with its request shows without the rest, in a chat and by itself", async ({ page, site, panel, chat }) => {
  await stopLongTimers(page);
  await chat.elicit(USUAL["a release's plain asks"]);
  const html = await renderPanel(chat.input.askSet, { channel: "mcp-apps", token: chat.token });
  await (await chat.mount("AppBridge", { html })).expectState("open");
  expect(await hasRest(chat.view)).toBe(false);
  site.pages.set("/", html);
  await page.reload();
  await panel.expectState("open");
  expect(await hasRest(page)).toBe(false);
});

test("the rest is loaded by itself, before anything calls for it", async ({ chat }) => {
  await chat.elicit(example("approval"));
  await (await chat.show()).expectState("open");
  await expect.poll(() => hasRest(chat.view)).toBe(true);
});

test("the rest is loaded in the middle of a call, and follows the memory as it grows", async ({ page, chat }) => {
  await stopLongTimers(page);
  const code = ask("code", "text", { pattern: "^[A-Z]{3}$" });
  await chat.elicit(setOf(code, ask("story", "text", { multiline: true })));
  const panel = await chat.show();
  await panel.expectState("open");
  expect(await hasRest(chat.view)).toBe(true);
  const story = "A long line. ".repeat(70_000).trim();
  await panel.ask("story").getByRole("textbox").fill(story);
  await panel.ask("code").getByRole("textbox").fill("abc");
  await panel.submit();
  await expect(panel.ask("code").getByRole("textbox")).toHaveAttribute("aria-invalid", "true");
  await panel.ask("code").getByRole("textbox").fill("ABC");
  await panel.submit();
  await panel.expectState("sent");
  const sent = outcomes(await chat.storedAnswers());
  expect([sent.code, sent.story === story]).toEqual(["ABC", true]);
});

test("a page that is cut short says so, and shows no form that could fail later", async ({ page, site }) => {
  const html = await renderPanel(example("approval"), { channel: "mcp-ui" });
  site.pages.set("/", html.slice(0, html.indexOf('id="askpanel-rest"') + 100_000));
  await page.goto(site.url);
  await expect(page.getByRole("alert")).toContainText("askpanel could not start");
});
