// Steps mode, and the faults that people report of other tools' dialogs.

import { expectAccessible } from "../support/axe";
import { overflowing } from "../support/overflow";
import { ask, example, gallery, setOf, withMeta } from "../support/requests";
import { expect, test } from "../support/test";

const QUESTIONS = example("dialects/questions");
const typed = (panel) => panel.root.getByRole("textbox", { name: "Your answer" });
const preview = (panel) => panel.root.getByRole("group", { name: /^Preview/ });
const said = (site) =>
  site.posts.at(-1).body.reply.content[0].text.replace(/^User has answered your questions: | You can now.*$/g, "");

test("a questionnaire by keyboard alone @engines", async ({ page, open, panel, site }) => {
  await open(QUESTIONS);
  await expect(page.locator(":focus, :checked")).toHaveCount(0);
  await panel.keys("ArrowDown");
  await expect(preview(panel).getByRole("cell", { name: "6 ms" })).toBeVisible();
  await panel.keys("ArrowDown");
  await expect(preview(panel).locator("pre .ap-t-keyword").first()).toHaveText("CREATE");
  await expectAccessible(page);
  await panel.keys("3", "Enter", "ArrowDown", "ArrowDown", "Space", "1", "ArrowLeft");
  await expect(panel.radio("q1", "Signed cookies")).toBeChecked();
  await panel.keys("ArrowRight", "4");
  await page.keyboard.type("SMS 2");
  await panel.keys("Control+s");
  await expect(panel.root.getByRole("definition")).toHaveText(["Signed cookies", "PasskeysEmail linkSMS 2"]);
  await expectAccessible(page);
  await panel.keys("Enter");
  await panel.expectState("sent");
  expect(said(site)).toBe(
    '"Where should sessions be stored?"="Signed cookies". "Which sign-in methods do you need?"="Passkeys, Email link, SMS 2".',
  );
});

test("typed text outlasts Esc, another option and a reload, and stays in its question", async ({
  page,
  open,
  panel,
  send,
}) => {
  await open(QUESTIONS);
  await panel.keys("4", "Enter");
  await expect(panel.radio("q1", "Type something.")).toBeFocused();
  await expect(typed(panel)).toHaveCount(0);
  await panel.keys("Enter");
  await page.keyboard.type("Memcached");
  await panel.keys("Escape", "1", "Escape");
  await expect(panel.alert).toContainText("Decline every question?");
  await panel.keys("Enter", "Escape");
  await expect(panel.alert).toHaveCount(0);
  await page.reload();
  await expect(typed(panel)).toHaveValue("Memcached");
  await panel.keys("ArrowRight", "4");
  await expect(typed(panel)).toHaveValue("");
  await panel.keys("Escape", "1", "Enter");
  expect(await send()).toEqual({ q1: "Redis", q2: ["Passkeys"] });
});

test("the Enter that ends a composition submits nothing, also in Safari's order", async ({
  page,
  open,
  panel,
  site,
}) => {
  await open({ questions: QUESTIONS.questions.slice(0, 1) });
  await panel.keys("4");
  await page.keyboard.insertText("日本");
  await typed(panel).evaluate((field) => {
    const enter = (more) => field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, ...more }));
    enter({ isComposing: true });
    enter({ keyCode: 229 });
    field.dispatchEvent(new CompositionEvent("compositionend", { bubbles: true }));
    enter({ keyCode: 13 });
  });
  await page.waitForTimeout(200);
  expect(site.posts).toEqual([]);
  await panel.keys("Enter");
  await panel.expectState("sent");
  expect(said(site)).toMatch(/="日本"\.$/);
});

test("an untouched boolean is not false, an option takes a note, and partial answers can be sent", async ({
  page,
  open,
  panel,
  site,
}) => {
  await open({
    questions: [
      { question: "Go?", type: "yesno" },
      { question: "Where?", options: ["EU", "US"] },
    ],
  });
  await panel.keys("Enter", "2");
  await panel.button("Add note").click();
  await page.keyboard.type("1 replica");
  await panel.keys("Control+Enter");
  await expect(panel.root.getByRole("definition").first()).toHaveText("Not answered");
  await panel.submit();
  await panel.button("Send them as declined").click();
  await panel.expectState("sent");
  expect(said(site)).toBe('"Where?"="US". user notes: 1 replica.');
});

test("Esc with nothing entered declines once that is confirmed, and a double click on Next does not submit", async ({
  open,
  panel,
  site,
}) => {
  await open(QUESTIONS);
  await panel.keys("1", "Enter", "1");
  await panel.button("Next").dblclick();
  await panel.expectState("open");
  await open(QUESTIONS, { token: "other", submitUrl: "/submit" });
  await panel.keys("Escape");
  await panel.button("Yes, decline").click();
  await panel.expectState("sent");
  expect(site.posts.map(({ body }) => body.reply.details)).toEqual([{ answers: [], cancelled: true }]);
});

test("any set can be stepped through at 320 px, and a fault leads back to its step", async ({ page, open, panel }) => {
  await page.setViewportSize({ width: 320, height: 700 });
  const set = gallery();
  await open(withMeta(set, { mode: "steps" }));
  for (const { id } of set.asks) {
    await expect(panel.root.locator("[data-ask-id]")).toHaveAttribute("data-ask-id", id);
    expect(await overflowing(panel)).toEqual([]);
    await panel.button("Next").click();
  }
  await panel.submit();
  await panel.alert.getByRole("button").first().click();
  await expect(panel.ask("strategy")).toBeFocused();
});

test("HTML, script links and images in Markdown stay text, and a long preview scrolls @engines", async ({
  page,
  open,
  panel,
  site,
}) => {
  const hostile = [
    '<img src="/leak" onerror="breached=1">',
    "<script>breached=1</script>",
    "a <b>b</b> [c](javascript:breached=1) <javascript:breached=1>",
    `![d](${site.url}/leak) [e](data:text/html,x)`,
  ];
  const text = `${hostile.join("\n\n")}\n\n[safe](https://example.com/) &amp;\n\n${"line\n\n".repeat(80)}the end`;
  const meta = { specVersion: "0.1.0", details: text, link: "javascript:breached=1" };
  await open(setOf(ask("a", "select", { options: [{ id: "x", label: "X", preview: text }] }, { meta })));
  // A web address that shows as written is a link to itself.
  await expect(panel.root.getByRole("link")).toHaveText(["safe", `${site.url}/leak`, "safe"]);
  for (const line of hostile) await expect(preview(panel)).toContainText(line);
  await expect(panel.root.locator("img, script, b")).toHaveCount(0);
  await preview(panel).getByText("the end").scrollIntoViewIfNeeded();
  await expect(preview(panel).getByText("the end")).toBeInViewport();
  expect([site.gets, await page.evaluate(() => window.breached)]).toEqual([["/"], undefined]);
});

test("typing with nothing focused goes into the field, and Enter does not send it empty", async ({
  page,
  open,
  panel,
  site,
}) => {
  await open(example("dialects/park"));
  await panel.keys("Enter");
  await panel.root.locator("[type=password]").blur();
  await page.keyboard.type("sk-1");
  await panel.keys("Enter");
  await panel.expectState("sent");
  expect(site.posts.map(({ body }) => body.reply.input)).toEqual(["sk-1"]);
});

test("Enter goes on from every type, and answers none", async ({ open, panel }) => {
  await open(withMeta(example("release"), { mode: "steps" }));
  await panel.keys(...Array(9).fill("Enter"), "Control+Enter");
  await expect(panel.root.getByRole("definition")).toHaveText(Array(10).fill("Not answered"));
});
