// <AskPanel>, rendered by a leptos_axum server and hydrated: examples/ssr.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

import { expectAccessible } from "../support/axe";
import { Panel } from "../support/panel";
import { outcomes, RELEASE_OUTCOMES } from "../support/requests";
import { expect, test as base } from "../support/test";

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  app: async ({}, use) => {
    const server = spawn("target/debug/askpanel-ssr-example");
    const replies = [];
    createInterface(server.stdout).on("line", (line) => replies.push(JSON.parse(line)));
    const [url] = await once(createInterface(server.stderr), "line");
    await use({ url, replies });
    server.kill();
  },
});

const panelIn = (page, name) => new Panel(page, page.getByRole("region", { name }));
const hydrated = (page) => expect(page.locator("[inert]")).toHaveCount(0);

test("the server's HTML has the asks, Markdown and colours, and takes no input yet", async ({ page, app }) => {
  // The app's wasm never arrives.
  await page.route("**/pkg/**", () => {});
  await page.goto(app.url, { waitUntil: "domcontentloaded" });
  await expect(panelIn(page, "release").root.locator(".ap-ask")).toHaveCount(10);
  await expect(page.locator(".ap-hunk .ap-t-keyword").first()).toBeVisible();
  await expect(page.locator(".ap-preview pre .ap-t-keyword").first()).toHaveText("const");
  await expect(page.locator(".ap-preview th")).toHaveText(["Redis", "Postgres"]);
  await expect(page.locator(".ap-asks[inert]")).toHaveCount(2);
});

test("two panels hydrate, and each replies in its own dialect", async ({ page, app }) => {
  const complaints = [];
  page.on(
    "console",
    (message) => /hydrat|panick|tracking context/i.test(message.text()) && complaints.push(message.text()),
  );
  await page.addInitScript(() =>
    addEventListener("DOMContentLoaded", () => (window.served = [...document.querySelectorAll(".askpanel")])),
  );
  // Tall, so that no footer sticks over a control.
  await page.setViewportSize({ width: 900, height: 4000 });
  await page.goto(app.url);
  await hydrated(page);
  expect(await page.evaluate(() => window.served.map((root) => root.isConnected))).toEqual([true, true]);
  await expectAccessible(page);

  const [release, sessions] = [panelIn(page, "release"), panelIn(page, "sessions")];
  await release.answerRelease();
  await release.submit();
  await release.expectState("sent");
  await sessions.root.getByRole("radio", { name: "Postgres" }).click();
  await expect(sessions.root.locator(".ap-preview strong")).toHaveText("nightly job");
  await sessions.button("Next").click();
  await sessions.root.getByRole("checkbox", { name: "Passkeys" }).click();
  await sessions.button("Next").click();
  await sessions.submit();
  await sessions.expectState("sent");

  await expect.poll(() => app.replies.length).toBe(2);
  expect(outcomes(app.replies[0])).toEqual(RELEASE_OUTCOMES);
  expect(JSON.stringify(app.replies[1])).toMatch(/Postgres.*Passkeys/);
  expect(complaints).toEqual([]);
});

test.describe(() => {
  test.use({ locale: "de-DE" });

  test("once hydrated, it has the browser's language and its draft", async ({ page, app }) => {
    await page.goto(app.url);
    await hydrated(page);
    const announcement = panelIn(page, "release").ask("announcement").getByRole("textbox");
    await announcement.fill("Bald");
    await page.reload();
    await expect(announcement).toHaveValue("Bald");
    await expect(panelIn(page, "release").button("Senden")).toBeVisible();
  });
});
