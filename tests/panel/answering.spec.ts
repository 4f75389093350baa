import { asking, BINARY, VALID, validate } from "../support/cli";
import { ask, choices, example, outcomes, RELEASE_OUTCOMES, setOf } from "../support/requests";
import { expect, test } from "../support/test";

test("all ten types by pointer @engines", async ({ open, panel, site, send }) => {
  await open(example("release"));
  await panel.answerRelease();
  await expect(panel.root).toContainText("10 of 10 done");
  expect(await send()).toEqual(RELEASE_OUTCOMES);
  expect(site.posts[0].body.token).toBe("t0ken");
  expect(validate(example("release"), site.posts[0].body)).toEqual(VALID);
  await expect(panel.root.getByRole("definition")).toHaveText([
    "Blue-green",
    "25%",
    "7 pods",
    "1 accepted, 1 rejected",
    /1\s*Latency\s*2\s*Error rate\s*3\s*Completed checkouts/,
    "Mar 9, 2027",
    "4 of 5",
    "#0e8a7d",
    "Not now",
    RELEASE_OUTCOMES.announcement,
  ]);
});

test("all ten types by keyboard alone @engines", async ({ open, panel, site }) => {
  await open(example("release"));
  await panel.answerReleaseByKeyboard();
  await panel.keys("Control+Enter");
  await panel.expectState("sent");
  await expect(panel.root.getByRole("status")).toBeFocused();
  expect(outcomes(site.posts[0].body.answers)).toEqual(RELEASE_OUTCOMES);
  expect(validate(example("release"), site.posts[0].body)).toEqual(VALID);
});

test("`askpanel ask` prints what was answered, under its own strict policy", async ({ page, panel }) => {
  const { link, finished } = await asking(BINARY, ["ask", "examples/release.json", "--no-open", "--timeout", "80"]);
  const complaints = [];
  // The command exits once it has the answers, and a request that is under way then finds no server.
  page.on("console", (message) => /CONNECTION_REFUSED/.test(message.text()) || complaints.push(message.text()));
  await page.goto(link);
  await panel.answerRelease();
  await panel.submit();
  await panel.expectState("sent");
  const { code, stdout } = await finished;
  expect([code, outcomes(JSON.parse(stdout)), complaints]).toEqual([0, RELEASE_OUTCOMES, []]);
});

test("that policy also admits the second engine, for a browser with wasm turned off", async ({ page, panel }) => {
  const { link, finished } = await asking(BINARY, ["ask", "examples/approval.json", "--no-open", "--timeout", "80"]);
  await page.addInitScript(() => delete globalThis.WebAssembly);
  await page.goto(link);
  await expect(panel.root).toHaveAttribute("data-engine", "js");
  await panel.decline();
  expect(outcomes(JSON.parse((await finished).stdout))).toEqual({ drop: "declined" });
});

test("passing through by Tab answers nothing, and opening takes no focus", async ({ open, page, panel, site }) => {
  await open(example("release"));
  await expect(page.locator(":focus, :checked, [aria-pressed=true]:not([aria-label='Wrap lines'])")).toHaveCount(0);
  await panel.tabTo(panel.ask("day").locator("input"));
  await panel.tabTo(panel.button("Submit"));
  await panel.keys("Enter");
  await expect(panel.alert).toContainText("These still need an answer");
  await expect(panel.alert).toContainText("and 2 more");
  await expect(panel.ask("traffic")).toContainText("Answer this, or skip it.");
  expect(site.posts).toEqual([]);

  await panel.button("How many replicas?").click();
  await expect(panel.ask("replicas").getByRole("spinbutton")).toBeFocused();
  await panel.button("Send them as declined").click();
  await panel.expectState("sent");
  expect(Object.values(outcomes(site.posts[0].body.answers))).toEqual(Array(10).fill("declined"));
});

test("Skip, Later and notes", async ({ open, panel, site, send }) => {
  await open(
    setOf(ask("a", "text"), ask("b", "text", {}, { required: false }), ask("c", "select", { options: choices("x") })),
  );
  await expect(panel.button("Later", panel.ask("a"))).toHaveCount(0);
  await panel.ask("a").getByRole("textbox").fill("half a thought");
  await panel.button("Skip", panel.ask("a")).click();
  await panel.button("Add note", panel.ask("a")).click();
  await panel.page.keyboard.type("Ask my lead");
  await panel.button("Later", panel.ask("b")).click();
  await panel.radio("c", "X").click();
  await panel.button("Skip", panel.ask("c")).click();
  await panel.radio("c", "X").click();
  expect(await send()).toEqual({ a: "declined", b: "deferred", c: "x" });
  expect(site.posts[0].body.answers[0].meta.note).toBe("Ask my lead");
  await expect(panel.root.getByRole("definition")).toHaveText([/Declined\s*Ask my lead/, "Left for later", "X"]);
});

test("Decline all asks first when something was entered", async ({ open, panel, site }) => {
  await open(setOf(ask("a", "text")));
  await panel.ask("a").getByRole("textbox").fill("an hour's work");
  await panel.decline();
  await panel.button("Keep editing").click();
  await expect(panel.button("Decline")).toBeFocused();
  expect(site.posts).toEqual([]);
  await panel.keys("Enter");
  await panel.button("Yes, decline").click();
  await expect(panel.root).toContainText("You declined to answer.");
  expect(outcomes(site.posts[0].body.answers)).toEqual({ a: "declined" });
});

test("the Enter that ends an IME composition does nothing", async ({ open, panel }) => {
  await open(setOf(ask("a", "text")), {});
  const field = panel.ask("a").getByRole("textbox");
  await field.fill("にほん");
  for (const state of [{ isComposing: true }, { keyCode: 229 }]) {
    await field.dispatchEvent("keydown", { key: "Enter", ctrlKey: true, ...state });
  }
  await panel.expectState("open");
  await field.press("Meta+Enter");
  await panel.expectState("copy");
});

test("an error that appears on leaving does not move the next control from under the pointer", async ({
  open,
  panel,
}) => {
  await open({ ...setOf(ask("a", "text", { pattern: "^x" }), ask("b", "confirm")), meta: { layout: "single" } });
  await panel.ask("a").getByRole("textbox").fill("y");
  await expect(panel.ask("a")).not.toContainText("Use the expected format");
  await panel.radio("b", "Yes").click({ delay: 300 });
  await expect(panel.ask("a")).toContainText("Use the expected format: ^x");
  await expect(panel.radio("b", "Yes")).toBeChecked();
});
