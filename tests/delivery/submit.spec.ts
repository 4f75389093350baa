import { readFileSync } from "node:fs";

import { Panel } from "../support/panel";
import { ask, example, outcomes, RELEASE_OUTCOMES, setOf } from "../support/requests";
import { json } from "../support/site";
import { expect, test } from "../support/test";

const NAME = setOf(ask("name", "text"), ask("city", "text", {}, { required: false }));
const nameField = (panel) => panel.ask("name").getByRole("textbox");

test.describe("sending", () => {
  test.beforeEach(async ({ page, open, panel }) => {
    await page.clock.install();
    await open(NAME);
    await nameField(panel).fill("Ada");
  });

  async function expectKept(panel, state, cause) {
    await panel.expectState(state);
    await expect(panel.alert).toContainText(cause);
    await expect(nameField(panel)).toHaveValue("Ada");
    await expect(panel.button("Copy JSON")).toBeVisible();
    expect(outcomes((await panel.copied()).answers)).toEqual({ name: "Ada", city: "declined" });
  }

  test("a double click sends once, and Sent waits for the server @engines", async ({ panel, site }) => {
    let acknowledge;
    site.onPost = (response) => (acknowledge = () => json(200, { ok: true })(response));
    await panel.button("Submit").dblclick();
    await panel.keys("Control+Enter");
    await expect.poll(() => acknowledge).toBeDefined();
    await panel.expectState("sending");
    acknowledge();
    await panel.expectState("sent");
    expect(site.posts).toHaveLength(1);
  });

  test("a server's errors appear by their asks", async ({ panel, site, send }) => {
    site.onPost = json(422, {
      ok: false,
      errors: ['/answers/0/value: ask "name": taken', "city: unknown", "too late"],
    });
    await panel.submit();
    await expect(panel.ask("name").locator(".ap-error")).toHaveText("taken");
    await expect(panel.ask("city").locator(".ap-error")).toHaveText("unknown");
    await expectKept(panel, "open", "too late");
    await nameField(panel).fill("Grace");
    await expect(panel.ask("name").locator(".ap-error")).toHaveCount(0);
    site.onPost = json(200, { ok: true });
    expect(await send()).toEqual({ name: "Grace", city: "declined" });
  });

  for (const [status, cause] of [
    [410, "This link has expired."],
    [409, "This link was already used."],
    [404, "This link has expired or was already used."],
  ]) {
    test(`${status} says so, and keeps the answers`, async ({ panel, site }) => {
      site.onPost = json(status, { ok: false, errors: ["gone"] });
      await panel.submit();
      await expectKept(panel, "closed", cause);
    });
  }

  test("a network failure can be retried @engines", async ({ panel, site }) => {
    site.onPost = (response) => response.destroy();
    await panel.submit();
    await expectKept(panel, "error", "The server could not be reached.");
    site.onPost = json(200, { ok: true });
    await panel.button("Retry").click();
    await panel.expectState("sent");
    expect(site.posts.at(-1).body).toEqual(site.posts[0].body);
  });

  for (const [stage, onPost] of Object.entries({ before: () => {}, during: (response) => response.write("{") })) {
    test(`a server that hangs ${stage} its reply is given up on`, async ({ page, panel, site }) => {
      site.onPost = onPost;
      await panel.submit();
      await expect.poll(() => site.posts.length).toBe(1);
      await page.clock.fastForward(20_000);
      await expectKept(panel, "error", "did not answer within 20 seconds");
    });
  }
});

test.describe("without a submit URL", () => {
  test.beforeEach(async ({ open, panel }) => {
    await open(NAME, { token: "t0ken" });
    await nameField(panel).fill("Ada");
    await panel.submit();
    await panel.expectState("copy");
  });

  test("the JSON is copied or downloaded, and can be edited again", async ({ page, context, panel }) => {
    const shown = await panel.copied();
    expect([shown.token, outcomes(shown.answers)]).toEqual(["t0ken", { name: "Ada", city: "declined" }]);
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await panel.button("Copy JSON").click();
    await expect(panel.root).toContainText("Copied");
    expect(JSON.parse(await page.evaluate(() => navigator.clipboard.readText()))).toEqual(shown);

    const [download] = await Promise.all([page.waitForEvent("download"), panel.button("Download").click()]);
    expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toEqual(shown);

    await panel.button("Edit answers").click();
    await expect(nameField(panel)).toHaveValue("Ada");
  });

  test("a missing clipboard leaves the text selected", async ({ page, panel }) => {
    await page.evaluate(() => delete Navigator.prototype.clipboard);
    await panel.button("Copy JSON").click();
    await expect(panel.root).toContainText("copy it by hand");
    expect(JSON.parse(await page.evaluate(() => getSelection().toString()))).toEqual(await panel.copied());
  });
});

test.describe("a draft", () => {
  const drafts = (page) => page.evaluate(() => localStorage.length);

  test("survives a reload, and is erased once delivered @engines", async ({ open, page, panel, send }) => {
    await open(example("release"));
    await panel.answerRelease();
    await page.reload();
    await expect(panel.ask("day").locator("input")).toHaveValue(RELEASE_OUTCOMES.day);
    await expect(panel.radio("strategy", "Blue-green")).toBeChecked();
    expect(await send()).toEqual(RELEASE_OUTCOMES);
    await page.reload();
    await expect(panel.root).toContainText("0 of 10 done");
    expect(await drafts(page)).toBe(0);
  });

  test("belongs to one token, and lasts a week", async ({ open, page, panel }) => {
    await open(NAME, { token: "first" });
    await nameField(panel).fill("Ada");
    await open(NAME, { token: "second" });
    await expect(nameField(panel)).toHaveValue("");
    expect(await drafts(page)).toBe(1);
    await page.clock.setFixedTime(Date.now() + 8 * 86_400_000);
    await open(NAME, { token: "second" });
    expect(await drafts(page)).toBe(0);
  });

  test("is done without where storage throws", async ({ open, panel, site }) => {
    site.policy = "sandbox allow-scripts";
    await open(NAME, {});
    await nameField(panel).fill("Ada");
    await panel.submit();
    expect(outcomes((await panel.copied()).answers).name).toBe("Ada");
  });
});

test("two tabs keep each other's entries", async ({ open, page, context, site, panel }) => {
  await open(NAME);
  const other = new Panel(await context.newPage());
  await other.page.goto(site.url);
  await other.ask("city").getByRole("textbox").fill("Oslo");
  await nameField(panel).fill("Ada");
  await other.page.close({ runBeforeUnload: true });
  await page.reload();
  await expect(nameField(panel)).toHaveValue("Ada");
  await expect(panel.ask("city").getByRole("textbox")).toHaveValue("Oslo");
});

test("answers without a token survive a reload, but are not there when the same is asked again", async ({
  open,
  page,
  context,
  site,
  panel,
}) => {
  await open(NAME, {});
  await nameField(panel).fill("Ada");
  await panel.submit();
  await page.reload();
  await expect(nameField(panel)).toHaveValue("Ada");
  const again = new Panel(await context.newPage());
  await again.page.goto(site.url);
  await expect(nameField(again)).toHaveValue("");
});
