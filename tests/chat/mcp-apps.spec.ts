import { renderPanel } from "askpanel/server";

import { expectAccessible } from "../support/axe";
import { test } from "../support/chat";
import { ask, example, outcomes, RELEASE_OUTCOMES, setOf } from "../support/requests";
import { expect } from "../support/test";

const NAME = setOf(ask("name", "text"));
const VIEW_STATE = { capabilities: { viewState: { maxBytes: 4096 } }, hostContext: { viewState: null } };
const withSaved = (chat) => ({ ...VIEW_STATE, hostContext: { viewState: chat.heard.viewState.at(-1) } });
const field = (panel) => panel.ask("name").getByRole("textbox");

/** Makes each tool call wait until the test calls its entry in the returned list. */
function holdCalls(chat) {
  const [working, held] = [chat.callTool, []];
  chat.callTool = (call) => new Promise((resolve) => held.push(() => resolve(working(call))));
  return held;
}

async function answer(panel, state = "sent") {
  await field(panel).fill("Ada");
  await panel.submit();
  await panel.expectState(state);
}

for (const host of ["AppBridge", "AppRenderer"]) {
  test(`a ten-type round in ${host}, under the default policy`, async ({ chat }) => {
    await chat.elicit(example("release"));
    const panel = await (host === "AppBridge"
      ? chat.show()
      : chat.mount(host, { toolInput: chat.input, toolResult: chat.result }));
    await panel.answerRelease();
    await expect(panel.root).toHaveAttribute("data-engine", "js");
    await panel.submit();
    await panel.expectState("sent");
    const answers = await chat.storedAnswers();
    expect([outcomes(answers), answers[0].meta.tier]).toEqual([RELEASE_OUTCOMES, "apps"]);

    const text = `I answered in the panel.\n${JSON.stringify({ token: chat.token, answers })}`;
    await expect.poll(() => chat.heard.message).toEqual([{ role: "user", content: [{ type: "text", text }] }]);
  });
}

test.describe("a host that", () => {
  test.beforeEach(({ chat }) => chat.elicit(NAME));

  test("is still streaming gets a loading state, and can cancel", async ({ chat }) => {
    const panel = await chat.mount("AppBridge");
    await chat.bridge("sendToolInputPartial", { arguments: { askSet: { asks: [{}] } } });
    await expect(panel.scope.getByRole("status")).toHaveText("Loading the questions…");
    await chat.bridge("sendToolCancelled");
    await panel.expectState("closed");
    await expect(panel.root).toHaveText("These questions were withdrawn.");
  });

  test("cancels late leaves what was typed, to copy", async ({ chat }) => {
    const panel = await chat.show();
    await field(panel).fill("Ada");
    await chat.bridge("sendToolCancelled");
    await panel.expectState("closed");
    expect(outcomes((await panel.copied()).answers)).toEqual({ name: "Ada" });
  });

  test("sends before the handshake, out of order and twice, loses nothing", async ({ chat }) => {
    const early = [
      { method: "ui/notifications/tool-result", params: chat.result },
      { method: "ui/notifications/tool-input", params: { arguments: chat.input } },
    ];
    const panel = await chat.mount("AppBridge", { early });
    await field(panel).fill("Ada");
    for (const message of early) await chat.bridge("notification", message);
    await chat.bridge("request", { method: "ping" });
    await expect(field(panel)).toHaveValue("Ada");
  });

  for (const part of ["content", "structuredContent"]) {
    test(`passes on only ${part}, and its own _meta`, async ({ chat }) => {
      await answer(await chat.show({ result: { content: [], [part]: chat.result[part], _meta: { host: 1 } } }));
      expect(outcomes(await chat.storedAnswers())).toEqual({ name: "Ada" });
    });
  }

  test("drops the input has the request fetched by token", async ({ chat }) => {
    expect(JSON.stringify(chat.result)).not.toContain("name?");
    expect(chat.result).toMatchObject({ isError: false, content: [{ type: "text" }] });
    await answer(await chat.show({ input: null }));
  });

  test("drops the input, and calls no tools, is not left loading", async ({ chat }) => {
    const panel = await chat.show({ input: null, without: ["oncalltool"] });
    await expect(panel.alert).toContainText("the host did not pass the questions on");
  });

  test("drops the message, and refuses the clipboard, still has a way to the answers", async ({ chat }) => {
    const panel = await chat.show({ without: ["onmessage"] });
    await answer(panel);
    await panel.button("Copy JSON").click();
    await expect(panel.root).toContainText("copy it by hand");
    expect((await panel.copied()).answers).toEqual(await chat.storedAnswers());
  });

  test("calls no tools has the answers handed to the model", async ({ chat }) => {
    await answer(await chat.show({ without: ["oncalltool"] }));
    expect(chat.heard.message[0].content[0].text).toContain('"value":"Ada"');
  });

  test("gives no way to deliver is told of, with Copy JSON", async ({ chat }) => {
    const panel = await chat.show({ without: ["oncalltool", "onmessage"] });
    await answer(panel, "copy");
    await expect(panel.root).toContainText("no way to send them");
    expect((await panel.copied()).token).toBe(chat.token);
  });

  test("fails a call, or relays a refusal, tells the model nothing until it works", async ({ chat }) => {
    const [panel, working] = [await chat.show({ capabilities: { serverTools: {} } }), chat.callTool];
    await field(panel).waitFor();
    chat.callTool = () => Promise.reject(new Error("denied by the person"));
    await answer(panel, "error");
    await expect(panel.alert).toContainText("denied by the person");
    chat.callTool = () => ({ isError: true, content: [{ type: "text", text: "name: taken" }] });
    await panel.button("Retry").click();
    await expect(panel.ask("name").locator(".ap-error")).toHaveText("taken");
    expect(chat.heard.message).toEqual([]);
    chat.callTool = working;
    await answer(panel);
  });

  test("is slow with a call is given up on, and its late success still counts", async ({ chat, page }) => {
    await page.clock.install();
    const held = holdCalls(chat);
    const panel = await chat.show();
    await answer(panel, "sending");
    await page.clock.fastForward(60_000);
    await expect(panel.alert).toContainText("did not answer within 60 seconds");

    held.pop()();
    await panel.expectState("sent");
    await expect.poll(() => chat.heard.message).toHaveLength(1);
    held.pop()();
    await chat.bridge("sendToolInput", { arguments: chat.input });
    await chat.bridge("request", { method: "ping" });
    await expect(panel.root.getByRole("definition")).toHaveText("Ada");
  });

  test("cancels while the round's state is being fetched stays cancelled", async ({ chat }) => {
    const held = holdCalls(chat);
    const panel = await chat.show();
    await chat.bridge("sendToolCancelled");
    await expect.poll(() => held.length).toBe(1);
    held.pop()();
    await chat.storedAnswers();
    await chat.bridge("request", { method: "ping" });
    await panel.expectState("closed");
  });

  test("never passes a result on is not left loading", async ({ chat, page }) => {
    await page.clock.install();
    const panel = await chat.show({ result: null });
    await chat.bridge("request", { method: "ping" });
    await page.clock.fastForward(60_000);
    await expect(panel.alert).toContainText("no result");
  });

  test("remounts an answered widget gets the summary", async ({ chat }) => {
    await answer(await chat.show());
    await expect.poll(() => chat.heard.message).toHaveLength(1);
    const panel = await chat.show();
    await panel.expectState("sent");
    await expect(panel.root.getByRole("definition")).toHaveText("Ada");
    expect(chat.heard.message).toHaveLength(1);
  });

  test("remounts after the server forgot the round is told so", async ({ chat }) => {
    await chat.connect();
    await (await chat.show()).expectState("closed");
  });

  test("keeps view state has the draft back after a teardown, and no form after an answer", async ({ chat }) => {
    const working = chat.callTool;
    chat.callTool = (call) => working({ ...call, name: call.name.replace("elicit_result", "not_in_the_spec") });
    await field(await chat.show(VIEW_STATE)).fill("Half a na");
    expect(await chat.bridge("teardownResource")).toEqual({});

    const panel = await chat.show(withSaved(chat));
    await expect(field(panel)).toHaveValue("Half a na");
    await answer(panel);
    await expect.poll(() => chat.heard.viewState.at(-1)).toEqual({ v: 1, sent: true });
    await expect((await chat.show(withSaved(chat))).root).toHaveText("These questions were answered.");
  });

  test("mounts it for another tier gets one line", async ({ chat }) => {
    const panel = await chat.show({ result: { content: [], _meta: { elicitkit: { renderedTier: "url" } } } });
    await expect(panel.root).toHaveText("These questions are answered elsewhere.");
    await expect.poll(() => chat.heard.height.at(-1)).toBeLessThan(60);
  });

  test("shows a page with its request inside calls the tool that it names", async ({ chat }) => {
    const html = await renderPanel(NAME, { token: "t", channel: "mcp-apps", submitTool: "save" });
    chat.callTool = () => ({ content: [] });
    await answer(await chat.mount("AppBridge", { html }));
    expect(chat.heard.call.at(-1)).toMatchObject({ name: "save", arguments: { token: "t" } });
  });
});

test("a refused request shows its problems", async ({ chat }) => {
  await chat.elicit(setOf(ask("a", "slider")));
  await expect((await chat.show()).alert).toContainText("/asks/0/spec/min: missing");
});

test("the frame follows the content's height up and down, without a loop", async ({ chat, page }) => {
  await chat.elicit(example("approval"));
  const panel = await chat.show();
  const gap = async () => (await page.locator("iframe").boundingBox()).height - (await panel.root.boundingBox()).height;
  for (const step of [() => panel.button("Add note").click(), () => panel.decline()]) {
    const reports = chat.heard.height.length;
    await step();
    await expect.poll(() => chat.heard.height.length).toBeGreaterThan(reports);
    await expect.poll(gap).toBeCloseTo(0.5, -0.1);
  }
  await panel.expectState("sent");
  expect(chat.heard.height.length).toBeLessThan(8);
});

test("a frame of fixed height scrolls with Submit in view, and a large set may go full screen", async ({ chat }) => {
  await chat.elicit(example("release"));
  const hostContext = { containerDimensions: { height: 400 }, availableDisplayModes: ["inline", "fullscreen"] };
  const panel = await chat.show({ hostContext });
  await expect(panel.button("Submit")).toBeInViewport({ ratio: 1 });
  await expect(panel.ask("announcement")).not.toBeInViewport();
  expect([chat.heard.height, chat.heard.mode]).toEqual([[], []]);
  await panel.button("Full screen").click();
  await expect(panel.button("Full screen")).toHaveAttribute("aria-pressed", "true");
  await panel.button("Full screen").press("Enter");
  await expect.poll(() => chat.heard.mode).toEqual(["fullscreen", "inline"]);
});

test("the host's theme, fonts, locale and time zone apply, also when they change", async ({ chat }) => {
  await chat.elicit(setOf(ask("when", "date", { time: true }), ask("size", "number")));
  const variables = {
    "--color-background-primary": "light-dark(rgb(250, 249, 245), rgb(38, 38, 36))",
    "--color-text-primary": "light-dark(black, white)",
    "--font-sans": "Host Sans, serif",
  };
  const styles = { variables, css: { fonts: "@font-face { font-family: 'Host Sans'; src: local('Arial') }" } };
  const panel = await chat.show({ hostContext: { theme: "dark", styles, locale: "en-US", timeZone: "Asia/Kolkata" } });
  const card = panel.root.locator(".ap-card");
  await expect(card).toHaveCSS("background-color", "rgb(38, 38, 36)");
  await expect(card).toHaveCSS("font-family", '"Host Sans", serif');
  expect(await chat.view.evaluate(() => document.fonts.size)).toBe(1);
  await panel.ask("when").locator("input").fill("2027-07-01T09:30");
  await panel.ask("size").getByRole("spinbutton").fill("1.234");
  await expectAccessible(chat.view);

  await chat.bridge("sendHostContextChange", { theme: "light", locale: "de-DE", timeZone: "America/St_Johns" });
  await expect(card).toHaveCSS("background-color", "rgb(250, 249, 245)");
  await expect(panel.ask("when").locator("input")).toHaveValue("2027-07-01T01:30");
  await expect(panel.ask("size").getByRole("spinbutton")).toHaveValue("1,234");

  await chat.bridge("sendHostContextChange", { locale: "not a locale", timeZone: "Nowhere/Land" });
  await panel.submit();
  await panel.expectState("sent");
  expect(outcomes(await chat.storedAnswers())).toEqual({ when: "2027-07-01T09:30:00+05:30", size: 1.234 });
});

test("a request's theme beats the host's", async ({ chat }) => {
  await chat.elicit({ ...NAME, meta: { theme: "paper" } });
  const variables = { "--color-background-primary": "black", "--color-text-primary": "white" };
  const panel = await chat.show({ hostContext: { theme: "dark", styles: { variables } } });
  await expect(panel.root.locator(".ap-card")).toHaveCSS("background-color", "rgb(253, 250, 242)");
});

test("a secret goes to the tool, and never into the chat", async ({ chat }) => {
  await chat.elicit(setOf(ask("name", "text", { secret: true })));
  await answer(await chat.show({ without: ["oncalltool"] }), "copy");
  await answer(await chat.show());
  expect(outcomes(await chat.storedAnswers())).toEqual({ name: "Ada" });
  await expect.poll(() => chat.heard.message).toHaveLength(1);
  expect(JSON.stringify(chat.heard.message)).not.toContain("Ada");
});

test.describe("a widget says what is true", () => {
  test.beforeEach(({ chat }) => chat.elicit(NAME));
  const submitElsewhere = (chat) => {
    const answers = [{ id: "name", type: "ask_text", status: "answered", value: "Grace" }];
    return chat.client.callTool({ name: "elicit_submit", arguments: { token: chat.token, answers } });
  };

  test("when it is remounted after the server has forgotten its answers", async ({ chat }) => {
    await answer(await chat.show());
    await chat.connect();
    await expect((await chat.show()).root).toHaveText("These questions are no longer open.");
  });

  test("when the reply to its call is lost, and tells the model once", async ({ chat }) => {
    const [panel, working] = [await chat.show({ capabilities: { serverTools: {} } }), chat.callTool];
    chat.callTool = async (call) => {
      const result = await working(call);
      if (call.name === "elicit_submit") throw new Error("connection closed");
      return result;
    };
    await answer(panel);
    await expect.poll(() => chat.heard.message).toHaveLength(1);
  });

  test("when its round is answered elsewhere, and tells the model nothing", async ({ chat }) => {
    const panel = await chat.show();
    await field(panel).fill("Ada");
    await submitElsewhere(chat);
    await expect(panel.root.getByRole("definition")).toHaveText("Grace");
    expect([outcomes(await panel.copied()), chat.heard.message]).toEqual([{ name: "Ada" }, []]);
  });
});

test("a refused message is said, with a way to send it again, and the model's context is updated", async ({
  chat,
  page,
}) => {
  await chat.elicit(NAME);
  const panel = await chat.show({ capabilities: { updateModelContext: { text: {} } } });
  await page.evaluate(() => (window.isChatBoxFull = true));
  await answer(panel);
  await expect(panel.alert).toContainText(/has not been told.*Empty the chat box/);
  expect([chat.heard.message, chat.heard.context[0].content[0].text]).toEqual([[], expect.stringContaining('"Ada"')]);
  await page.evaluate(() => (window.isChatBoxFull = false));
  await panel.button("Retry").click();
  await expect(panel.alert).toHaveCount(0);
  await expect(panel.root.getByText("press Enter")).toBeVisible();
  expect(chat.heard.message).toHaveLength(1);
});

test("a lone confirm is quick by itself unless it has a consequence, and folds once answered", async ({ chat }) => {
  await chat.elicit(setOf(ask("go", "confirm", { consequence: "It is gone" })));
  await expect((await chat.show()).button("Submit")).toBeVisible();
  await chat.elicit(setOf(ask("go", "confirm")));
  const panel = await chat.show();
  await expect.poll(() => chat.heard.height.at(-1)).toBeLessThanOrEqual(120);
  await panel.button("Yes").click();
  await panel.expectState("sent");
  await expect.poll(() => chat.heard.height.at(-1)).toBeLessThan(70);
  await panel.button("Details").click();
  await expect(panel.button("Copy JSON")).toBeVisible();
});

test("partial input shows its whole asks, and what is typed into them is sent once the result has come", async ({
  chat,
}) => {
  const askSet = setOf(ask("name", "text"), ask("city", "text", {}, { required: false }));
  await chat.elicit(askSet);
  const panel = await chat.mount("AppBridge");
  await chat.bridge("sendToolInputPartial", { arguments: { askSet: setOf(askSet.asks[0], { id: "ci" }) } });
  await field(panel).fill("Ada");
  await chat.bridge("sendToolInput", { arguments: chat.input });
  await expect(panel.ask("city")).toBeVisible();
  await expect(panel.button("Submit")).toBeDisabled();
  await chat.bridge("sendToolResult", chat.result);
  await expect(panel.button("Submit")).toBeEnabled();
  await expect(field(panel)).toBeFocused();
  await panel.submit();
  await panel.expectState("sent");
  expect(outcomes(await chat.storedAnswers())).toEqual({ name: "Ada", city: "declined" });
});

test("it keeps clear of the host's own controls", async ({ chat }) => {
  await chat.elicit(NAME);
  const panel = await chat.show({ hostContext: { safeAreaInsets: { top: 40, right: 0, bottom: 20, left: 10 } } });
  await field(panel).waitFor();
  const { x, y, height } = await panel.root.evaluate((root) => root.getBoundingClientRect().toJSON());
  expect([x, y]).toEqual([10, 40]);
  await expect.poll(() => chat.heard.height.at(-1)).toBe(Math.ceil(height + 60));
});

test("a message that was refused is still said to be so after a remount", async ({ chat, page }) => {
  await chat.elicit(NAME);
  const first = await chat.show(VIEW_STATE);
  await page.evaluate(() => (window.isChatBoxFull = true));
  await answer(first);
  await expect(first.alert).toContainText("has not been told");
  const panel = await chat.show(withSaved(chat));
  await expect(panel.alert).toContainText("has not been told");
  await page.evaluate(() => (window.isChatBoxFull = false));
  await panel.button("Retry").click();
  await expect.poll(() => chat.heard.viewState.at(-1)).toEqual({ v: 1, sent: true });
  expect(chat.heard.message.at(-1).content[0].text).toContain('"Ada"');
});
