import { test } from "../support/chat";
import { example, outcomes, RELEASE_OUTCOMES } from "../support/requests";
import { PANEL } from "../support/site";
import { expect } from "../support/test";

const EMPTY_PAGE = { uri: "ui://panel", mimeType: "text/html", text: PANEL };

test("a ten-type round in UIResourceRenderer", async ({ chat, page }) => {
  await chat.connect("--mcp-ui");
  await chat.elicit(example("release"));
  const panel = await chat.mount("UIResourceRenderer", { resource: chat.result.content[1].resource });
  await panel.answerRelease();
  expect((await page.locator("iframe").boundingBox()).height).toBeGreaterThan(1500);
  await panel.submit();
  await panel.expectState("sent");
  expect(outcomes(await chat.storedAnswers())).toEqual(RELEASE_OUTCOMES);
  expect(chat.heard.action.map(({ type }) => type)).toEqual(["tool"]);
});

test.describe("with the request in renderData", () => {
  async function submit(chat, options = {}) {
    await chat.elicit(example("approval"));
    const iframeRenderData = { v: 1, request: example("approval"), token: chat.token };
    const panel = await chat.mount("UIResourceRenderer", { resource: EMPTY_PAGE, iframeRenderData, ...options });
    await panel.radio("drop", "Keep it").click();
    await panel.submit();
    return panel;
  }

  test("the app sees one action, and no stray handshake", async ({ chat }) => {
    await (await submit(chat)).expectState("sent");
    expect(chat.heard.action).toMatchObject([{ type: "tool", payload: { toolName: "elicit_submit" } }]);
  });

  test("the app's error is shown", async ({ chat }) => {
    chat.callTool = () => Promise.reject(new Error("no such tool"));
    await expect((await submit(chat)).alert).toContainText("no such tool");
  });

  for (const response of ['{"ok":false,"errors":["too late"]}', { error: "too late" }]) {
    test(`a refusal as ${typeof response} is not taken for success`, async ({ chat }) => {
      chat.callTool = () => response;
      await expect((await submit(chat)).alert).toContainText("too late");
    });
  }

  test("an app that takes no actions leaves Copy JSON", async ({ chat }) => {
    const panel = await submit(chat, { isDeaf: true });
    await panel.expectState("copy");
    expect(outcomes((await panel.copied()).answers)).toEqual({ drop: false });
  });

  test("a later format is refused", async ({ chat }) => {
    const panel = await chat.mount("UIResourceRenderer", {
      resource: EMPTY_PAGE,
      iframeRenderData: { v: 2, request: {} },
    });
    await expect(panel.alert).toContainText("needs a newer askpanel");
  });
});
