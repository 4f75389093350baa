// What a person has entered outlasts a second tab, a full store, a reload and a stopped command.

import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { expectAccessible } from "../support/axe";
import { asking, BINARY } from "../support/cli";
import { add, test } from "../support/embedded";
import { Panel } from "../support/panel";
import { ask, example, outcomes, RELEASE_OUTCOMES, setOf } from "../support/requests";
import { pageWith, PANEL } from "../support/site";
import { expect } from "../support/test";

const NAME = setOf(ask("name", "text"), ask("city", "text", {}, { required: false }));
const field = (panel, id = "name") => panel.ask(id).locator("input");

async function secondTab(page) {
  const other = new Panel(await page.context().newPage());
  await other.page.goto(page.url());
  return other;
}

test.describe("two tabs", () => {
  test("follow each other, and what is submitted has both entries @engines", async ({ open, page, panel, site }) => {
    await open(NAME);
    const other = await secondTab(page);
    await field(panel).fill("Ada");
    await field(other, "city").fill("Oslo");
    await expect(field(panel, "city")).toHaveValue("Oslo");
    await field(other).fill("");
    await expect(field(panel)).toHaveValue("");
    await field(panel).fill("Grace");
    await other.submit();
    await expect(panel.root.getByRole("definition")).toHaveText(["Grace", "Oslo"]);
    expect(site.posts.map(({ body }) => outcomes(body.answers))).toEqual([{ name: "Grace", city: "Oslo" }]);
  });

  test("follow each other in every type, and in notes", async ({ open, page, panel, site }) => {
    await open(example("release"));
    const other = await secondTab(page);
    await other.expectState("open");
    await panel.answerRelease();
    await panel.button("Add note", panel.ask("day")).click();
    await page.keyboard.type("not later");
    await expect(other.ask("day").getByRole("textbox", { name: "Note" })).toHaveValue("not later");
    await expect(field(other, "day")).toHaveValue(RELEASE_OUTCOMES.day);
    await expect(other.button("Reject", other.hunk("logging"))).toHaveAttribute("aria-pressed", "true");
    await expect(other.ask("signals").getByRole("listitem").first()).toContainText("Latency");
    await other.submit();
    await other.expectState("sent");
    expect(outcomes(site.posts[0].body.answers)).toEqual(RELEASE_OUTCOMES);
  });

  test("on a file follow each other", async ({ page, panel }, info) => {
    writeFileSync(info.outputPath("page.html"), pageWith({ request: NAME, token: "t" }));
    await page.goto(pathToFileURL(info.outputPath("page.html")).href);
    const other = await secondTab(page);
    await other.expectState("open");
    await field(panel).fill("Ada");
    await expect(field(other)).toHaveValue("Ada");
  });

  test("with ask() and no server do not both act on one answer", async ({ embed, page, panel }) => {
    await embed();
    const other = await secondTab(page);
    for (const tab of [page, other.page]) {
      await tab.evaluate((request) => {
        window.askpanel.ask(document.body, request, { draftKey: "k", token: "t" }).then(() => (window.acted = true));
      }, NAME);
    }
    await other.expectState("open");
    await field(panel).fill("Ada");
    await panel.submit();
    await other.expectState("sent");
    expect([await page.evaluate("window.acted"), await other.page.evaluate("window.acted")]).toEqual([true, undefined]);
  });

  test("with an element follow each other, but share no secret", async ({ embed, page, panel }) => {
    const request = setOf(ask("name", "text"), ask("key", "text", { secret: true }));
    await embed();
    const other = await secondTab(page);
    for (const tab of [page, other.page]) await add(tab, { request, draftKey: "k", token: "t" });
    await field(other, "key").fill("theirs");
    await field(panel, "key").fill("ours");
    await field(panel).fill("Ada");
    await expect(field(other)).toHaveValue("Ada");
    await panel.submit();
    await expect(other.alert).toContainText("These questions were answered.");
    await expect(field(other, "key")).toHaveValue("theirs");
  });
});

test.describe("a full localStorage", () => {
  const LONG = "Ada ".repeat(500);
  /** Stores old drafts of the given ages in days, and then fills the rest with another program's data. */
  const fill = (page, drafts) =>
    page.evaluate((drafts) => {
      for (const [days, size] of drafts) {
        const draft = { v: 1, savedAt: Date.now() - days * 86_400_000, entries: { a: { text: "x".repeat(size) } } };
        localStorage.setItem(`askpanel:draft:${days}`, JSON.stringify(draft));
      }
      for (let [size, at] = [1 << 22, 0]; size > 0;) {
        try {
          localStorage.setItem(`other${at++}`, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    }, drafts);
  const oldDrafts = (page) => page.evaluate(() => Object.keys(localStorage).filter((key) => /draft:\d$/.test(key)));

  test("makes room from the oldest draft", async ({ open, page, panel }) => {
    await open(NAME);
    await fill(page, [
      [1, 3000],
      [3, 3000],
    ]);
    await field(panel).fill(LONG);
    await page.reload();
    await expect(field(panel)).toHaveValue(LONG);
    expect(await oldDrafts(page)).toEqual(["askpanel:draft:1"]);
  });

  test("is said once where that would not help, and until there is room", async ({ open, page, panel }) => {
    const warning = panel.root.getByRole("status").filter({ hasText: "A reload would lose" });
    await open(NAME);
    await fill(page, [[2, 10]]);
    await field(panel).fill(LONG);
    await expect(warning).toBeInViewport();
    await field(panel, "city").pressSequentially("Oslo", { delay: 300 });
    await expect(warning).toHaveCount(1);
    expect(await oldDrafts(page)).toEqual(["askpanel:draft:2"]);
    await expectAccessible(page);
    await page.evaluate(() => localStorage.clear());
    await field(panel, "city").fill("Rome");
    await expect(warning).toHaveCount(0);
    await page.reload();
    await expect(field(panel)).toHaveValue(LONG);
  });
});

test("askpanel ask offers an unfinished draft back, and never a finished one", async ({ page, panel }) => {
  const cwd = mkdtempSync(join(tmpdir(), "askpanel-"));
  const request = setOf(ask("name", "text"), ask("key", "text", { secret: true }, { required: false }));
  writeFileSync(join(cwd, "request.json"), JSON.stringify(request));
  const run = async (...flags) => {
    const command = await asking(BINARY, ["ask", "request.json", "--no-open", ...flags], { cwd });
    await page.goto(command.link);
    return command;
  };
  const resumed = panel.root.getByText("Your unfinished answers from last time are back.");

  let command = await run();
  await field(panel, "key").fill("hunter2");
  await field(panel).fill("Ada");
  await command.kill("SIGINT");

  command = await run("--timeout", "5");
  await expect(resumed).toBeVisible();
  await expect(field(panel)).toHaveValue("Ada");
  await expect(field(panel, "key")).toHaveValue("");
  await panel.button("Start over").click();
  await expect(field(panel)).toHaveValue("");
  await field(panel).fill("Grace");
  expect((await command.finished).code).toBe(3);

  command = await run();
  await expect(field(panel)).toHaveValue("Grace");
  const meanwhile = await run();
  await expect(field(panel)).toHaveValue("");
  await meanwhile.kill();
  await page.goto(command.link);
  await panel.submit();
  expect(JSON.parse((await command.finished).stdout)[0].value).toBe("Grace");

  command = await run();
  await expect(field(panel)).toHaveValue("");
  await expect(resumed).toHaveCount(0);
  await command.kill();
});

test("a pasted request outlasts a reload, and Back leads to its text", async ({ page, panel, site }) => {
  const box = page.getByRole("textbox", { name: "Request JSON" });
  site.pages.set("/", PANEL);
  await page.goto(site.url);
  await box.fill("{ half");
  await page.reload();
  await expect(box).toHaveValue("{ half");
  await box.fill(JSON.stringify(NAME));
  await panel.button("Open").click();
  await field(panel).fill("Ada");
  await page.reload();
  await expect(field(panel)).toHaveValue("Ada");
  await page.goBack();
  await expect(box).toHaveValue(JSON.stringify(NAME));
});

test("an edit in the playground outlasts a reload, also after a link was shared", async ({ page, site }) => {
  const box = page.getByRole("textbox", { name: "Request JSON" });
  site.folder = "target/site";
  await page.goto(site.url);
  await page.getByRole("button", { name: "Share link" }).click();
  await box.fill("{ half");
  await page.reload();
  await expect(box).toHaveValue("{ half");
});

for (const [name, request, key] of [
  ["Esc in a questionnaire", example("dialects/questions"), "Escape"],
  ["Esc in an MCP form", example("dialects/mcp-form"), "Escape"],
  ["Esc in a park", example("dialects/park"), "Escape"],
  [
    "Enter on a lone optional step",
    { ...setOf(ask("a", "confirm", {}, { required: false })), meta: { mode: "steps" } },
    "Enter",
  ],
]) {
  test(`a stray ${name} ends nothing`, async ({ open, panel, site }) => {
    await open(request);
    await panel.keys(key);
    await expect(panel.alert).toContainText("This cannot be taken back.");
    await panel.keys("Enter", "Escape");
    await expect(panel.alert).toHaveCount(0);
    expect(site.posts).toEqual([]);
    await panel.keys("Escape");
    await expect(panel.alert).toBeFocused();
    await panel.keys("Tab", "Tab", "Enter");
    await panel.expectState("sent");
  });
}
