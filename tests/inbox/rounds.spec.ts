// `askpanel inbox`: every open round of a store, on one page.

import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";

import { QUESTIONS, typeAnswer } from "../agents/inputs";
import { fixture, FIXTURES } from "../released/fixtures";
import { expectAccessible } from "../support/axe";
import { stdio } from "../support/mcp";
import { ask, example, setOf, withMeta } from "../support/requests";
import { expect } from "../support/test";
import { here, rows, store, takesPresses, test } from "./inbox";

const ROUNDS = fixture("rounds.json");
test("rounds from a command, MCP and HTTP show as they come, and are answered in turn", async ({
  page,
  panel,
  inbox,
  run,
  connect,
  serve,
}) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto((await inbox()).link);
  await expect(page.getByText("Nothing is waiting for you.")).toBeVisible();
  await page.waitForTimeout(300);
  const command = await run("ask", "examples/approval.json");
  const client = await connect({ transport: stdio(...store()), name: "An agent" });
  const { token } = await client.call("ask_user_question", QUESTIONS);
  const { send } = await serve();
  const askSet = withMeta(setOf(ask("why", "text")), {
    title: "<b>Why?",
    source: { agent: "Bot", project: "shop", branch: "fix" },
  });
  const posted = await send("/elicit", { askSet });
  await expect(rows(page)).toHaveText([/now/, /Which database\?QuestionAn agent/, /<b>Why\?.*from Bot · shop · fix/]);
  await expect(page).toHaveTitle("(3) Inbox · askpanel");
  await expectAccessible(page);

  await panel.keys("[");
  await panel.ask("why").getByRole("textbox").fill("Half a [thought]");
  await panel.keys("Alt+PageDown");
  await panel.radio("drop", "Drop it").click();
  await panel.submit();
  expect(JSON.parse((await command.finished).stdout)).toMatchObject([{ value: true }]);
  await expect(rows(page)).toHaveCount(2);
  await expect(panel.root).toContainText("Which database?");
  await takesPresses(page);
  await typeAnswer(panel, "DuckDB");
  expect(JSON.stringify(await client.call("elicit_result", { token, waitMs: 25_000 }))).toContain("DuckDB");
  await expect(rows(page)).toHaveCount(1);
  await expect(panel.ask("why").getByRole("textbox")).toHaveValue("Half a [thought]");
  await panel.submit();
  expect(await send(`/elicit/result/${posted.token}?waitMs=25000`)).toMatchObject({
    answers: [{ value: "Half a [thought]" }],
  });

  await expect(page).toHaveTitle("Inbox · askpanel");
  await page.locator("[data-round-id]", { hasText: "Which database?" }).click();
  await expect(page.locator(".ap-summary")).toContainText("DuckDB");
  expect(existsSync(here("tab"))).toBe(false);
});

test("its page lists no round with a secret, and says while the inbox cannot be reached", async ({
  page,
  inbox,
  run,
  serve,
}) => {
  const { link, kill } = await inbox();
  await (await serve()).send("/elicit", { askSet: example("approval") });
  writeFileSync(here("secret.json"), JSON.stringify(setOf(ask("passphrase", "text", { secret: true }))));
  await run("ask", here("secret.json"), "--no-open");
  await page.goto(link);
  await expect(rows(page)).toHaveCount(1);

  await kill();
  await expect(page.getByText("cannot be reached")).toBeVisible();
  await run("inbox", "--no-open", "--port", new URL(link).port);
  await expect(page.getByText("cannot be reached")).toHaveCount(0);
});

test("on a phone, a round whose asker has died says so", async ({ page, inbox, connect }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  const client = await connect({ transport: stdio(...store()) });
  await client.call("elicit", { askSet: example("approval") });
  await page.goto((await inbox()).link);
  await expect(rows(page)).toHaveText([/now$/]);
  await client.close();
  await expect(rows(page)).toHaveText([/Its agent has stopped/]);
  await expect(page.getByText("may never get your answer")).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("new rounds are told of, by a program and by the browser, only on request", async ({
  page,
  panel,
  inbox,
  serve,
}) => {
  writeFileSync(here("notify"), `#!/bin/sh\nprintf '%s\\n' "$@" >> "${here("told")}"`, { mode: 0o755 });
  // A stand-in, as a headless browser has no notifications.
  await page.addInitScript(() => {
    window.told = [];
    document.hasFocus = () => false;
    window.Notification = Object.assign(
      function (_, { body }) {
        window.told.push(body);
      },
      { permission: "granted", requestPermission: async () => "granted" },
    );
  });
  await page.goto((await inbox("--notify", here("notify"))).link);
  const { send } = await serve();
  await send("/elicit", { askSet: setOf(ask("first", "confirm")) });
  await expect(rows(page)).toHaveCount(1);
  await panel.button("Notify me").click();
  await send("/elicit", { askSet: setOf(ask("-e $(id)", "confirm")) });
  await expect.poll(() => page.evaluate(() => window.told)).toEqual(["-e $(id)?"]);
  await expect.poll(() => readFileSync(here("told"), "utf8")).toBe("askpanel\n“first?”\naskpanel\n“-e $(id)?”\n");
});

test("the open rounds of a released store are listed and answered", async ({ page, panel, inbox, serve }) => {
  mkdirSync(here("state"));
  copyFileSync(`${FIXTURES}/rounds.db`, here("state/rounds.db"));
  const { link } = await inbox();
  const id = Buffer.from(await crypto.subtle.digest("SHA-256", Buffer.from(ROUNDS.open.token))).toString("base64url");
  await page.goto(`${link}#${id}`);
  await panel.radio("migrate", "Yes").click();
  await panel.submit();
  await panel.button("Send them as declined").click();
  await expect(page.locator(`[data-round-id="${id}"]:not([data-open])`)).toBeVisible();
  expect((await (await serve()).send(`/elicit/result/${ROUNDS.open.token}`)).answers).toContainEqual(
    expect.objectContaining({ id: "migrate", value: true }),
  );
});

test("while the next round loads no key reaches the last, and if it cannot load the last comes back", async ({
  page,
  panel,
  inbox,
  serve,
}) => {
  const { send } = await serve();
  for (const name of ["a", "b"])
    await send("/elicit", { request: `--- a/${name}\n+++ b/${name}\n@@ -1 +1 @@\n-a\n+b\n` });
  // Set before the page loads, as a route that is added later may miss a request that follows at once.
  let hold = (route) => route.continue();
  await page.route("**/rounds/*", (route) => hold(route));
  await page.goto((await inbox()).link);
  await panel.hunk("h1").waitFor();
  const loading = new Promise((held) => (hold = held));
  await panel.keys("]", "y");
  await (await loading).abort();
  await expect(panel.button("Accept")).toHaveAttribute("aria-pressed", "false");
});
