import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { deflateRawSync } from "node:zlib";

import { askpanel, VALID, validate } from "../support/cli";
import { ask, example, outcomes, RELEASE_OUTCOMES, setOf } from "../support/requests";
import { PAGE } from "../support/site";
import { expect, test } from "../support/test";

const APPROVAL = readFileSync("examples/approval.json");

test("a rendered file works from file://, and requests nothing", async ({ page, panel }, info) => {
  const file = info.outputPath("panel.html");
  expect(askpanel(["render", "examples/release.json", "--out", file, "--token", "t"]).status).toBe(0);
  const requests = [];
  page.on("request", (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  await panel.answerRelease();
  await panel.submit();
  expect(outcomes((await panel.copied()).answers)).toEqual(RELEASE_OUTCOMES);
  expect(validate(example("release"), await panel.copied())).toEqual(VALID);
  expect(requests).toEqual([pathToFileURL(file).href]);
});

test.describe("opened with nothing", () => {
  test.beforeEach(async ({ page, site, panel }) => {
    site.pages.set("/", PAGE);
    await page.goto(site.url);
    await panel.expectState("open");
  });

  test("it offers an example @engines", async ({ panel }) => {
    await panel.button("Try an example").click();
    await expect(panel.root.locator("[data-ask-id]")).toHaveCount(3);
  });

  test("it takes a paste", async ({ page, context, panel }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.evaluate((text) => navigator.clipboard.writeText(text), APPROVAL.toString());
    await panel.keys("ControlOrMeta+V");
    await expect(panel.ask("drop")).toBeVisible();
  });

  test("it takes a dropped file", async ({ page, panel }) => {
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "request.json"));
      return transfer;
    }, APPROVAL.toString());
    await panel.root.dispatchEvent("drop", { dataTransfer });
    await expect(panel.ask("drop")).toBeVisible();
  });

  test("it takes a chosen file, also in UTF-16", async ({ page, panel }) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), panel.button("Choose a file").click()]);
    await chooser.setFiles({
      name: "r.json",
      mimeType: "text/plain",
      buffer: Buffer.from(`\ufeff${APPROVAL}`, "utf16le"),
    });
    await expect(panel.ask("drop")).toBeVisible();
  });

  test("it keeps text that is wrong, to be mended", async ({ panel }) => {
    const editor = panel.root.getByRole("textbox", { name: "Request JSON" });
    await editor.fill('{\n"asks": [,]}');
    await panel.button("Open").click();
    await expect(panel.alert).toContainText("line 2 column 10");
    await expect(editor).toHaveValue('{\n"asks": [,]}');
    await editor.fill(APPROVAL.toString());
    await panel.button("Open").click();
    await expect(panel.ask("drop")).toBeVisible();
  });
});

test.describe("a link", () => {
  const request = `request=${APPROVAL.toString("base64url")}`;
  test.beforeEach(({ site }) => site.pages.set("/", PAGE));

  test("posts to its own origin, without cookies @engines", async ({ page, context, site, panel, send }) => {
    await context.addCookies([{ name: "login", value: "1", url: site.url }]);
    await page.goto(`${site.url}/#v=1&z=${deflateRawSync(APPROVAL).toString("base64url")}&token=a%2Bb&submit=/submit`);
    await panel.radio("drop", "Keep it").click();
    expect(await send()).toEqual({ drop: false });
    expect([site.posts[0].body.token, site.posts[0].headers.cookie]).toEqual(["a+b", undefined]);
  });

  test("may not post anywhere else", async ({ page, site, panel }) => {
    for (const submit of ["https://other.example/", "//other.example", "/\\other.example", "javascript:1"]) {
      await page.goto("about:blank");
      await page.goto(`${site.url}/#v=1&${request}&submit=${encodeURIComponent(submit)}`);
      await expect(panel.alert).toContainText("must be on this page's own origin");
    }
  });

  test("that changes starts afresh", async ({ page, site, panel }) => {
    await page.goto(`${site.url}/#v=1&${request}&token=first`);
    await panel.radio("drop", "Drop it").click();
    await page.goto(`${site.url}/#v=1&${request}&token=second`);
    await expect(panel.radio("drop", "Drop it")).not.toBeChecked();
    await page.goto(`${site.url}/#v=1&${request.slice(0, 100)}`);
    await panel.expectState("error");
  });
});

test("a bad request says what is wrong and where @engines", async ({ open, panel }) => {
  await open(setOf(ask("a", "slider", { min: 5 }), ask("a", "text")));
  await panel.expectState("error");
  await expect(panel.alert.getByRole("listitem")).toHaveText([
    '/asks/0/spec/max missing; add it, as in "max": 100',
    '/asks/1/id the id "a" is also at /asks/0/id; each may appear once',
  ]);
});

test("a page that can run neither engine says so", async ({ page, site, panel }) => {
  site.pages.set("/", PAGE);
  const [, script] = /<script>(.*?)<\/script>/s.exec(PAGE);
  site.policy = `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`;
  await page.goto(site.url);
  await expect(panel.alert).toContainText("askpanel could not start");
});

test("the panel outlives a garbage collection @engines", async ({ open, page, panel, send }) => {
  await open(example("approval"));
  await page.requestGC();
  await panel.radio("drop", "Keep it").click();
  expect(await send()).toEqual({ drop: false });
});
