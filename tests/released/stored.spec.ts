// What 0.1.0 wrote still opens, with nothing lost.

import { mkdirSync, writeFileSync } from "node:fs";

import { mergeTests } from "@playwright/test";

import { test as withChat } from "../support/chat";
import { asking, BINARY } from "../support/cli";
import { add, test as withPackage } from "../support/embedded";
import { ask, setOf } from "../support/requests";
import { PAGE } from "../support/site";
import { expect } from "../support/test";
import { fixture, fixtureText } from "./fixtures";

const test = mergeTests(withChat, withPackage);

const [REQUEST, ANSWERS] = ["request.txt", "answers.json"].map(fixture);
const TOKEN = "t0k&n";
/** A draft is kept for a week, and these were saved the day before. */
const NEXT_DAY = "2026-01-02T12:00:00Z";

/** Unlike `pageWith`, this keeps the envelope's own bytes. */
const pageAround = (name) => PAGE.replace(/<script id="askpanel-request"[^>]*>/, (tag) => tag + fixtureText(name));

async function keepDrafts(page, name) {
  await page.clock.setSystemTime(NEXT_DAY);
  await page.addInitScript((items) => Object.assign(localStorage, items), fixture(name));
}

/** Checks the parts of the draft that no answer would show, finishes it, and submits. */
async function finishDraft(panel) {
  const color = panel.ask("border").getByRole("textbox", { name: "Custom colour", exact: true });
  await expect(color).toHaveValue("tael");
  await expect(panel.ask("skipped").getByRole("textbox", { name: "Who approves?" })).toHaveValue("half a thought");
  await expect(panel.root).toContainText("13 of 15 done");
  await expect(panel.root).toContainText(REQUEST.meta.title);
  await color.fill("teal");
  await panel.button("Accept", panel.hunk("two")).click();
  await panel.submit();
  await panel.expectState("sent");
}

// Tall enough that no click has to scroll, which in a nested frame can make it miss.
test.use({ viewport: { width: 900, height: 3600 } });

test.describe("a page", () => {
  test("opens an embedded AskSet, and its draft @engines", async ({ page, site, panel }) => {
    await keepDrafts(page, "draft-page.json");
    site.pages.set("/", pageAround("envelope.txt"));
    await page.goto(site.url);
    await finishDraft(panel);
    expect(site.posts[0].body).toMatchObject({ token: TOKEN, answers: ANSWERS });
  });

  test("opens an embedded questionnaire, and its draft", async ({ page, site, panel }) => {
    await keepDrafts(page, "draft-claude.json");
    site.pages.set("/", pageAround("envelope-claude.txt"));
    await page.goto(site.url);
    await expect(panel.radio("q1", "Postgres")).toBeChecked();
    await panel.button("Review your answers").click();
    await panel.submit();
    await panel.expectState("sent");
    expect(site.posts[0].body).toMatchObject(fixture("posted-claude.json"));
  });

  test("opens a link", async ({ page, site, panel }) => {
    site.pages.set("/", PAGE);
    await page.goto(site.url + fixtureText("link.txt"));
    for (const { id, prompt } of REQUEST.asks) await expect(panel.ask(id)).toContainText(prompt);
    await panel.button("Decline all").click();
    expect((await panel.copied()).answers).toMatchObject(REQUEST.asks.map(({ id, type }) => ({ id, type })));
  });

  test("opens a link with a token and a submit URL, and its draft", async ({ page, site, panel }) => {
    await keepDrafts(page, "draft-page.json");
    site.pages.set("/", PAGE);
    await page.goto(`${site.url}${fixtureText("link.txt")}&token=t0k%26n&submit=%2Fsubmit`);
    await finishDraft(panel);
    expect(site.posts[0].body).toMatchObject({ token: TOKEN, answers: ANSWERS });
  });
});

for (const token of [undefined, TOKEN]) {
  test(`the element opens the draft of its key, ${token ? "with" : "without"} a token`, async ({
    embed,
    page,
    site,
    panel,
  }) => {
    await keepDrafts(page, "draft-element.json");
    await embed();
    await add(page, { request: REQUEST, draftKey: "signup", token, submitUrl: "/submit" });
    await finishDraft(panel);
    expect(site.posts[0].body.answers).toMatchObject(ANSWERS);
  });
}

test.describe("the widget", () => {
  /** The server has no `elicit_result`, so the view state is all that the widget knows. */
  async function show(chat, name) {
    await chat.page.clock.setSystemTime(NEXT_DAY);
    chat.callTool = (call) => ({ content: [], isError: call.name !== "elicit_submit" });
    return chat.show({
      input: { askSet: REQUEST },
      result: { content: [], structuredContent: { pending: true, token: TOKEN, tier: "apps" } },
      capabilities: { viewState: { maxBytes: 4096 } },
      hostContext: { viewState: fixture(name) },
    });
  }

  test("opens the draft in a view state", async ({ chat }) => {
    await finishDraft(await show(chat, "view-state-draft.json"));
    const answers = ANSWERS.map((answer) => ({ ...answer, meta: { ...answer.meta, tier: "apps" } }));
    expect(chat.heard.call.at(-1)).toMatchObject({ name: "elicit_submit", arguments: { token: TOKEN, answers } });
  });

  test("shows no form for a view state that says sent", async ({ chat }) => {
    await expect((await show(chat, "view-state-sent.json")).root).toHaveText("These questions were answered.");
  });
});

test("a draft that `ask` kept in a file is offered back", async ({ page, panel }, info) => {
  // The name is a hash of the request, and of the folder in which it was asked.
  const name = "askpanel/asked/8c182fa38923c04cf2f16727e4aa9849c5d66e83dfb13b8e380b213223c021c2.draft";
  mkdirSync(info.outputPath("askpanel/asked"), { recursive: true });
  writeFileSync(info.outputPath(name), fixtureText("kept.draft"));
  writeFileSync(info.outputPath("request.json"), JSON.stringify(setOf(ask("name", "text"), ask("city", "text"))));
  const env = { XDG_STATE_HOME: info.outputPath() };
  const run = await asking(BINARY, ["ask", info.outputPath("request.json"), "--no-open"], { cwd: "/", env });
  try {
    await page.goto(run.link);
    await expect(panel.ask("name").getByRole("textbox")).toHaveValue("Ada");
  } finally {
    await run.kill();
  }
});
