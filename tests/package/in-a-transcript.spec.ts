// <ask-panel> as a message in someone's page: its width, its keys, streaming, earlier answers and quick mode.

import { readFileSync } from "node:fs";

import { expectAccessible } from "../support/axe";
import { add, test } from "../support/embedded";
import { Panel } from "../support/panel";
import { ask, choices, example, outcomes, RELEASE_OUTCOMES, setOf, times, withMeta } from "../support/requests";
import { expect } from "../support/test";

const PAGE = '<html lang="en"><main><h1>Chat</h1></main>';
const NAME = setOf(ask("name", "text"));
const set = (page, properties) =>
  page.evaluate((properties) => void Object.assign(window.element, properties), properties);
/** Adds an element whose submissions go into `window.sent`. */
async function addListening(page, properties) {
  await add(page, properties);
  await page.evaluate(() => {
    document.querySelector("main")?.append(window.element);
    window.sent = [];
    window.element.addEventListener("ask-submit", ({ answers }) => window.sent.push(answers));
  });
}
const sent = (page) => page.evaluate(() => window.sent);

test.describe("in its host page", () => {
  test("with one-letter shortcuts, in a dialog, it is usable and gets the whole text", async ({
    page,
    panel,
    site,
  }) => {
    site.folder = "lib";
    site.pages.set(
      "/",
      readFileSync("tests/inputs/host-page-with-shortcuts.html", "utf8").replace("/node_modules/askpanel/lib", ""),
    );
    await page.goto(site.url);
    await panel.ask("why").getByRole("textbox").pressSequentially("tests/slow");
    await expect(panel.ask("why").getByRole("textbox")).toHaveValue("tests/slow");
    expect((await panel.root.boundingBox()).width).toBe(560);
    await panel.keys("Escape");
    await expect(page.locator("dialog")).toBeHidden();
  });

  test("the page's styles for text do not reach in", async ({ embed, page, panel }) => {
    await embed();
    await add(page, { request: NAME });
    const hostile = { textTransform: "uppercase", textIndent: "40px", wordSpacing: "9px", whiteSpace: "nowrap" };
    await page.evaluate((styles) => void Object.assign(window.element.style, styles), hostile);
    const seen = await panel.root.locator(".ap-heading").evaluate((heading, names) => {
      return names.map((name) => getComputedStyle(heading)[name]);
    }, Object.keys(hostile));
    expect(seen).toEqual(["none", "0px", "0px", "normal"]);
  });

  for (const css of [
    "float: left",
    "display: inline-block",
    "display: flex",
    "width: fit-content",
    "position: absolute",
  ]) {
    test(`it has a width of its own, and gives way, in "${css}"`, async ({ embed, page, panel }) => {
      await embed();
      await add(page, { request: NAME });
      await page.evaluate((css) => {
        const bubble = document.body.appendChild(document.createElement("div"));
        bubble.style.cssText = css;
        bubble.append(window.element);
      }, css);
      await expect.poll(async () => (await panel.root.boundingBox())?.width).toBe(560);
      await page.setViewportSize({ width: 320, height: 700 });
      expect((await panel.root.boundingBox()).width).toBeGreaterThan(290);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    });
  }

  test("the page hears only the keys that no panel uses, and a panel no other's", async ({ embed, page }) => {
    await embed();
    for (const request of times(2, () => example("dialects/questions"))) await add(page, { request });
    const [one, other] = [0, 1].map((at) => new Panel(page, page.locator("ask-panel").nth(at)));
    await page.evaluate(() => {
      window.heard = [];
      for (const type of ["keydown", "keyup"]) addEventListener(type, ({ key }) => window.heard.push(key));
    });
    await one.keys("1");
    await other.radio("q1", "Redis").focus();
    await one.keys("2", "g", "Enter");
    await expect(other.ask("q2")).toBeVisible();
    await expect(one.ask("q1").locator(":checked")).toHaveCount(0);
    expect(await page.evaluate(() => window.heard)).toEqual(["1", "1", "g", "g"]);
  });

  for (const [name, request, prepare] of [
    ["steps", example("dialects/questions"), (panel) => panel.radio("q1", "Redis").focus()],
    [
      "a filter",
      setOf(ask("a", "select", { options: choices(...times(20, String)) })),
      (panel) => panel.root.getByRole("searchbox").fill("1"),
    ],
  ]) {
    test(`an Esc that ${name} takes leaves a dialog open`, async ({ embed, page, panel }) => {
      await embed("<dialog></dialog>");
      await add(page, { request });
      await page.locator("dialog").evaluate((dialog) => (dialog.append(window.element), dialog.showModal()));
      await prepare(panel);
      await panel.keys("Escape");
      await expect(name === "steps" ? panel.alert : panel.radio("a", "0")).toBeVisible();
      await expect(page.locator("dialog")).toBeVisible();
    });
  }
});

test.describe("earlier answers", () => {
  test("restore every type, to read or to change @engines", async ({ embed, page, panel }) => {
    const request = example("release");
    await embed(PAGE);
    await addListening(page, { request });
    await panel.answerRelease();
    await panel.button("Add note", panel.ask("day")).click();
    await page.keyboard.type("not later");
    await panel.submit();
    await panel.expectState("sent");
    const [[answers], summary] = [await sent(page), await panel.root.getByRole("definition").allTextContents()];

    await page.reload();
    await addListening(page, { request, answers, readonly: true });
    await expect(panel.root.getByRole("definition")).toHaveText(summary);
    await expect(panel.root.locator("input, textarea")).toHaveCount(0);
    expect((await panel.root.boundingBox()).height).toBeLessThan(70);
    await expectAccessible(page);
    await panel.button("Details").press("Enter");
    await expect(panel.root.getByText("not later")).toBeVisible();

    await set(page, { readonly: false });
    await panel.radio("migrate", "Run it").click();
    await panel.submit();
    await panel.expectState("sent");
    const [again] = await sent(page);
    expect([outcomes(again), again[5].meta.note]).toEqual([{ ...RELEASE_OUTCOMES, migrate: true }, "not later"]);
  });

  test("are attributes too, and those of another request are an error", async ({ embed, page, panel }) => {
    const answers = JSON.stringify([{ id: "name", type: "ask_text", status: "answered", value: "Ada" }]);
    await embed(`<ask-panel readonly answers='${answers}' request='${JSON.stringify(NAME)}'></ask-panel>`);
    await expect(panel.root.getByRole("definition")).toHaveText("Ada");
    await page
      .locator("ask-panel")
      .evaluate((element, answers) => element.setAttribute("answers", answers), answers.replace("name", "other"));
    await expect(panel.alert).toContainText("these answers are not to this request");
  });

  test("that echo the panel's own changes disturb nothing", async ({ embed, page, panel }) => {
    await embed();
    await add(page, { request: NAME, readonly: false });
    await page.evaluate(() => {
      window.element.addEventListener("ask-change", ({ answers }) => (window.element.answers = answers));
      window.element.onSubmit = ({ answers }) => Object.assign(window.element, { answers, readonly: true });
    });
    await panel.ask("name").getByRole("textbox").pressSequentially("Ada");
    await panel.keys("Control+Enter");
    await expect(panel.button("Details")).toBeVisible();
    await expect(panel.root.getByRole("status")).toBeFocused();
    await expect(panel.root.getByRole("definition")).toHaveText("Ada");
  });
});

test.describe("a streaming request", () => {
  const THREE = setOf(
    ask("name", "text"),
    ask("size", "number"),
    ask("plan", "select", { options: choices("a", "b") }),
  );

  test("keeps entries, focus and places through every prefix of its text @engines", async ({ embed, page, panel }) => {
    const text = JSON.stringify(THREE, null, 1);
    await embed();
    await addListening(page, { streaming: true, draftKey: "k" });
    await expect(panel.scope.getByRole("status")).toHaveText("Loading the questions…");
    await page.evaluate(() => window.element.addEventListener("ask-error", () => window.sent.push("error")));
    const start = text.indexOf('"size"');
    await set(page, { request: text.slice(0, start) });
    const field = await panel.ask("name").getByRole("textbox").elementHandle();
    await field.click();
    const box = await field.boundingBox();
    for (let end = start; end <= text.length; end += 9) {
      await set(page, { request: text.slice(0, end) });
      await page.keyboard.type("a");
    }
    await set(page, { request: text });
    await expect(panel.ask("plan")).toBeVisible();
    await panel.keys("Control+Enter");
    for (const name of ["Submit", "Decline all"]) await panel.button(name).dispatchEvent("click");
    await expect(panel.root).toContainText("More is on its way");
    await expect(panel.alert).toHaveCount(0);

    await set(page, { streaming: false });
    await expect(panel.root).toContainText("1 of 3 done");
    const typed = "a".repeat(Math.floor((text.length - start) / 9) + 1);
    expect([
      await field.evaluate((field) => [field.matches(":focus"), field.value]),
      await field.boundingBox(),
    ]).toEqual([[true, typed], box]);
    expect(await sent(page)).toEqual([]);
    await page.reload();
    await add(page, { request: THREE, draftKey: "k" });
    await expect(panel.ask("name").getByRole("textbox")).toHaveValue(typed);
  });

  test("that ends otherwise than it began keeps a choice by its id", async ({ embed, page, panel }) => {
    await embed();
    await addListening(page, { request: THREE, streaming: true });
    await panel.radio("plan", "B").click();
    await panel.ask("size").getByRole("spinbutton").fill("7");
    const changed = setOf(...THREE.asks.slice(0, 2), ask("plan", "select", { options: choices("b", "c", "a") }));
    await set(page, { request: withMeta(changed, { title: "Late" }), streaming: false });
    await expect(panel.root.getByRole("heading")).toHaveText("Late");
    await expect(panel.ask("size").getByRole("spinbutton")).toBeFocused();
    await panel.submit();
    await panel.button("Send them as declined").click();
    await expect.poll(async () => (await sent(page)).map(outcomes)).toEqual([{ name: "declined", size: 7, plan: "b" }]);
  });

  test("keeps a choice when `multiple` arrives last", async ({ embed, page, panel }) => {
    const options = choices("a", "b");
    await embed();
    await addListening(page, { request: setOf(ask("plan", "select", { options })), streaming: true });
    await panel.radio("plan", "B").click();
    await set(page, { request: setOf(ask("plan", "select", { options, multiple: true })), streaming: false });
    await expect(panel.root.getByRole("checkbox", { name: "B" })).toBeChecked();
  });

  test("in steps waits at the last question that has come", async ({ embed, page, panel }) => {
    const { questions } = example("dialects/questions");
    await embed();
    await addListening(page, { request: { questions: [questions[0], { question: "Whi" }] }, streaming: true });
    await panel.radio("q1", "Redis").click();
    await panel.keys("Enter", "Enter", "Escape");
    await expect(panel.button("Next")).toBeDisabled();
    await expect(panel.root).toContainText("Question 1 of …");
    await expect(panel.alert).toHaveCount(0);
    await set(page, { request: { questions }, streaming: false });
    await expect(panel.root).toContainText("Question 1 of 2");
    await panel.keys("Enter", "1", "Enter", "Enter");
    await expect.poll(async () => (await sent(page)).map(outcomes)).toEqual([{ q1: "Redis", q2: ["Passkeys"] }]);
  });
});

test("a folded call names its tool, and not each of its arguments", async ({ embed, page, panel }) => {
  const request = example("dialects/tool-call");
  await embed(PAGE);
  await addListening(page, { request });
  await panel.button("Allow").click();
  await panel.expectState("sent");
  const [answers] = await sent(page);

  await page.reload();
  await addListening(page, { request, answers, readonly: true });
  await panel.button("Details").waitFor();
  const widthOfTerm = async (at) => (await panel.root.getByRole("term").nth(at).boundingBox()).width;
  expect(await widthOfTerm(0)).toBeGreaterThan(20);
  expect(await widthOfTerm(1)).toBe(1);
});

for (const mode of ["quick", "steps"]) {
  test(`a tool call keeps its own buttons in ${mode} mode`, async ({ embed, page, panel }) => {
    await embed(PAGE);
    await addListening(page, { request: example("dialects/tool-call"), mode });
    await panel.button("Deny").click();
    await panel.expectState("sent");
  });
}

test.describe("quick mode", () => {
  const quick = (one) => withMeta(setOf(one), { mode: "quick" });
  test.beforeEach(async ({ embed, page }) => {
    await page.setViewportSize({ width: 416, height: 700 });
    await embed(PAGE);
  });

  test("has a lone confirm in 120 px, and one click sends @engines", async ({ page, panel }) => {
    await addListening(page, { request: quick(ask("go", "confirm", {}, { agentGuess: true })) });
    await expect(panel.root.getByRole("button")).toHaveCount(3);
    await expect(panel.button("Yes")).toHaveAccessibleDescription("Suggested");
    const { width, height } = await panel.root.boundingBox();
    expect([width, height <= 120]).toEqual([400, true]);
    await expectAccessible(page);
    await panel.button("No").dblclick();
    await panel.expectState("sent");
    expect((await sent(page)).map(outcomes)).toEqual([{ go: false }]);
    expect((await panel.root.boundingBox()).height).toBeLessThan(50);
  });

  test("has a note and Skip behind one control, by keyboard", async ({ page, panel }) => {
    await addListening(page, { request: quick(ask("a", "select", { options: choices("x", "y") })) });
    await panel.tabTo(panel.button("Add a note, or skip"));
    await panel.keys("Enter", "Tab");
    await page.keyboard.type("neither");
    await panel.keys("Tab", "Enter");
    await panel.expectState("sent");
    expect(await sent(page)).toMatchObject([[{ status: "declined", meta: { note: "neither" } }]]);
  });

  test("waits while it streams, and then neither moves nor loses focus", async ({ page, panel }) => {
    await addListening(page, { request: quick(ask("go", "confirm")), streaming: true });
    await expect(panel.button("Yes")).toBeDisabled();
    await panel.button("Yes").dispatchEvent("click");
    await panel.button("Add a note, or skip").click();
    await panel.root.getByRole("textbox").pressSequentially("after ");
    const box = await panel.root.boundingBox();
    await set(page, { streaming: false });
    await expect(panel.button("Yes")).toBeEnabled();
    await page.keyboard.type("five");
    expect([await panel.root.boundingBox(), await sent(page)]).toEqual([box, []]);
    await panel.button("No").click();
    await expect.poll(() => sent(page)).toMatchObject([[{ value: false, meta: { note: "after five" } }]]);
    await expect(panel.root.getByText("after five")).toBeVisible();
  });

  test("never hides a note that it will send", async ({ page, panel }) => {
    const answers = [{ id: "go", type: "ask_confirm", status: "answered", value: true, meta: { note: "old" } }];
    await addListening(page, { request: quick(ask("go", "confirm")), answers });
    await expect(panel.root.getByRole("textbox")).toHaveValue("old");
    await panel.button("Add a note, or skip").click();
    await panel.root.getByRole("textbox").fill("");
    await expect(panel.root.getByRole("textbox")).toBeFocused();
  });

  test("sends a question's option, or what is typed", async ({ page, panel }) => {
    const request = { questions: [{ question: "Where?", header: "Place", options: ["EU", "US"] }] };
    await addListening(page, { request, mode: "quick" });
    await panel.root.getByRole("textbox").press("Enter");
    await panel.root.getByRole("textbox").fill("Mars");
    await panel.keys("Enter");
    await panel.expectState("sent");
    await set(page, { token: "again" });
    await panel.button("US").click();
    await expect.poll(() => sent(page)).toMatchObject([[{ meta: { freeText: "Mars" } }], [{ value: "US" }]]);
  });
});
