import { readFileSync } from "node:fs";

import { expectAccessible } from "../support/axe";
import { ask, outcomes, RELEASE_OUTCOMES, setOf } from "../support/requests";
import { expect, test } from "../support/test";

test.beforeEach(async ({ page, site }) => {
  site.folder = "target/site";
  await page.goto(site.url);
});

test("answering shows the reply", async ({ page, panel }) => {
  await panel.answerRelease();
  await panel.submit();
  expect(outcomes(JSON.parse(await page.locator("pre").textContent()))).toEqual(RELEASE_OUTCOMES);
  await expectAccessible(page);
  await panel.button("Ask again").click();
  await expect(panel.root).toContainText("0 of 10 done");
});

test("switching theme and width keeps what was entered", async ({ page, panel }) => {
  await page.getByLabel("Example").selectOption("Approve one action");
  await panel.radio("drop", "Keep it").click();
  await page.getByRole("radio", { name: "Paper" }).check();
  await page.getByRole("radio", { name: "Phone" }).check();
  await expect(panel.root).toHaveAttribute("data-theme", "paper");
  expect((await panel.root.boundingBox()).width).toBe(380);
  await expect(panel.radio("drop", "Keep it")).toBeChecked();
});

test("an edit shows at once, and its link opens in the playground and in the page", async ({ page, panel }) => {
  const editor = page.getByLabel("Request JSON");
  await editor.fill(JSON.stringify(setOf(ask("größe", "number", { step: 0 }))));
  await expect(page.locator(".problem")).toContainText("/asks/0/spec/step");
  await editor.fill(JSON.stringify(setOf(ask("größe", "number"))));
  await expect(panel.ask("größe")).toBeVisible();

  await panel.button("Share link").click();
  await expect(page).toHaveURL(/#v=1&z=/);
  await page.reload();
  await expect(panel.ask("größe")).toBeVisible();
  await page.goto(page.url().replace("/#", "/panel.html#"));
  await expect(panel.ask("größe")).toBeVisible();
});

test("a questionnaire and a patch show with Markdown and colours, and reply in their own formats", async ({
  page,
  panel,
}) => {
  await page.getByLabel("Example").selectOption("An agent's questionnaire");
  await expect(panel.root.locator(".ap-preview .ap-t-keyword").first()).toHaveText("const");
  await expect(panel.root.getByRole("columnheader")).toHaveText(["Redis", "Postgres"]);

  await page.getByLabel("Example").selectOption("Review a patch");
  await expect(panel.root.locator(".ap-hunk .ap-t-keyword").first()).toBeVisible();
  await panel.button("Accept remaining").click();
  await panel.submit();
  await expect(page.locator(".reply pre")).toHaveText(readFileSync("examples/retry.patch", "utf8"));
});

test("the examples of askpanel's own types work in the Leptos component", async ({ page, panel }) => {
  const reply = async () => {
    await panel.submit();
    return page.locator(".reply pre").textContent();
  };
  await page.getByLabel("Example").selectOption("A branching interview");
  await panel.radio("storage", "SQLite").click();
  await expect(panel.ask("file")).toBeVisible();
  await page.getByLabel("Example").selectOption("Triage 40 tickets");
  await panel.button("Fill rest: Later").click();
  expect(await reply()).toContain('"440": "later"');
  await page.getByLabel("Example").selectOption("Choose between pictures");
  await expect(panel.root.getByRole("img")).toHaveCount(3);
  await page.getByLabel("Example").selectOption("Report a bug");
  await panel.root
    .locator("[type=file]")
    .first()
    .setInputFiles({ name: "a.png", mimeType: "image/png", buffer: Buffer.of(255) });
  await panel.button("Keep this text").click();
  expect(await reply()).toContain('"data": "/w=="');
  await page.getByLabel("Example").selectOption("Approve a tool's call");
  await panel.button("Allow").click();
  await expect(page.locator(".reply pre")).toContainText('"service": "checkout"');
});

test("HTML, script links and images in Markdown stay text", async ({ page, panel }) => {
  const hostile = ["<img src=x onerror=alert(1)>", "a <b>b</b>", "[c](javascript:alert(1))", "![d](/d.png)"];
  const details = [...hostile, "[e](https://example.com/)", `${"> ".repeat(5000)}deep`].join("\n\n");
  const request = setOf({ ...ask("a", "text"), meta: { specVersion: "0.1.0", details } });
  await page.getByLabel("Request JSON").fill(JSON.stringify(request));
  const markdown = panel.root.locator(".ap-markdown");
  for (const text of [...hostile, "deep"]) await expect(markdown).toContainText(text);
  await expect(markdown.locator("img, b, a")).toHaveText(["e"]);
});

test.describe(() => {
  test.use({ locale: "de-DE" });

  test("the manual's Leptos example completes a round, in the browser's language", async ({ page, panel }) => {
    await page.goto(`${page.url()}#minimal`);
    await page.reload();
    await panel.radio("ship", "Ja").click();
    await panel.button("Senden").click();
    await expect(page.locator("body")).toHaveText("Shipping");
  });
});
