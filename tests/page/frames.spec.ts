// Who may hear a framed page, and whom it hears.

import { Panel } from "../support/panel";
import { example } from "../support/requests";
import { PAGE, pageWith } from "../support/site";
import { expect, test } from "../support/test";

const request = example("approval");
const renderData = (token) => ({
  type: "ui-lifecycle-iframe-render-data",
  payload: { renderData: { v: 1, request, token } },
});

/** Frames a page from another origin. The parent plays every host at once, and keeps what it hears. */
async function frame(page, site, html, fragment = "") {
  site.pages.set("/panel", html);
  site.pages.set("/", `<iframe width="600" height="600" src="${site.url}/panel${fragment}"></iframe><iframe></iframe>`);
  await page.addInitScript(() => {
    window.heard = [];
    if (top === window) addEventListener("message", ({ data }) => window.heard.push(data));
  });
  await page.goto(site.url.replace("127.0.0.1", "localhost"));
  return new Panel(page, page.frameLocator("iframe >> nth=0"));
}

const tell = (sender, message) => sender.evaluate((message) => top.frames[0].postMessage(message, "*"), message);

/** Messages keep their order, so once this one is there, any before it are too. */
async function heard(page) {
  await page.frames()[1].evaluate(() => parent.postMessage("end", "*"));
  await page.waitForFunction(() => window.heard.includes("end"));
  return page.evaluate(() => window.heard.slice(0, -1));
}

for (const [source, html, fragment] of [
  ["embedded", pageWith({ request, token: "secret", submitUrl: "/submit" })],
  [
    "linked",
    PAGE,
    `#v=1&request=${Buffer.from(JSON.stringify(request)).toString("base64url")}&token=secret&submit=/submit`,
  ],
]) {
  test(`a url-tier page, ${source}, says nothing to a foreign frame`, async ({ page, site }) => {
    const panel = await frame(page, site, html, fragment);
    await panel.radio("drop", "Keep it").click();
    await tell(page, renderData("bait"));
    await tell(page, { jsonrpc: "2.0", id: 1, result: { hostContext: {} } });
    await panel.submit();
    await panel.expectState("sent");
    expect([site.posts[0].body.token, await heard(page)]).toEqual(["secret", []]);
  });
}

test("the widget ignores every window but its parent, and keeps a pasted request from it", async ({ page, site }) => {
  const panel = await frame(page, site, PAGE);
  for (const stranger of page.frames().slice(1)) await tell(stranger, renderData("stranger"));
  await panel.button("Try an example").click();
  await panel.decline();
  await panel.expectState("copy");
  const said = (await heard(page)).map(({ type, method }) => type ?? method);
  expect(said).toEqual(["ui-lifecycle-iframe-ready", "ui/initialize"]);

  await tell(page, renderData("parent"));
  await expect(panel.ask("drop")).toBeVisible();
});

test("a host's own render data is passed over, and a refused handshake is shown", async ({ page, site }) => {
  const panel = await frame(page, site, PAGE);
  await tell(page, { type: "ui-lifecycle-iframe-render-data", payload: { renderData: { theme: "dark" } } });
  await page.waitForFunction(() => window.heard.some(({ method }) => method === "ui/initialize"));
  await tell(page, { jsonrpc: "2.0", id: 1, error: { code: -32602, message: "unknown version" } });
  await expect(panel.alert).toContainText("the host refused the widget: unknown version");
});
