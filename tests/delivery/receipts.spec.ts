// Closed is final, and the panel says what came of the answers.

import { BEFORE, PLAN } from "../agents/inputs";
import { field, PAIR, test } from "../support/askers";
import { expectAccessible } from "../support/axe";
import { post } from "../support/machine";
import { outcomes } from "../support/requests";
import { answered } from "../support/served";
import { expect } from "../support/test";

test("a round that is withdrawn says so, with its entries folded away, and nothing opens it again", async ({
  serve,
  page,
  panel,
}) => {
  const { send } = await serve();
  const { token, panelUrl } = await send("/elicit", { askSet: PAIR });
  await page.goto(panelUrl);
  await field(panel, "name").fill("Ada");
  await send("/elicit/cancel", { token });
  for (const act of [() => {}, () => panel.keys("Control+Enter", "x", "Escape"), () => page.reload()]) {
    await act();
    await expect(panel.alert).toContainText(/^\s*Withdrawn/);
    await expect(panel.button("Submit")).toHaveCount(0);
    await expect(page.getByRole("textbox", { name: "Answers JSON" })).toHaveCount(0);
    expect(outcomes((await panel.copied()).answers)).toEqual({ name: "Ada" });
  }
  await expectAccessible(page);
});

test("a long plan whose hook has gone cannot be approved, in the inbox either", async ({
  hook,
  machine,
  page,
  panel,
}) => {
  const run = await hook("plan", { plan: PLAN + "\nA further step.\n".repeat(80) });
  await page.goto((await machine.asking("inbox", "--port", "0", "--no-open")).link);
  await page.getByLabel("Anything to say about the whole").fill("Nearly");
  await run.kill("SIGHUP");
  await expect(panel.alert).toContainText("has stopped waiting");
  await expect(panel.alert).toBeInViewport({ ratio: 1 });
  await expect(panel.button("Approve")).toHaveCount(0);
  await expect(panel.ask("document").locator("textarea")).toHaveValue("Nearly");
});

for (const [isDisturbed, ofEdit, ofReview] of [
  [false, /^\s*Done.*Claude Code has your answer/, /^\s*Done.*Staged/],
  [
    true,
    /^\s*Not done.*changed during your review, so nothing was written/,
    /^\s*Not done.*Nothing was staged.*Run the review again/,
  ],
]) {
  const acceptAll = async (panel, disturb) => {
    await panel.root.locator("[data-hunk-id]").first().waitFor();
    if (isDisturbed) disturb();
    await panel.keys(..."y".repeat(await panel.root.locator("[data-hunk-id]").count()), "Control+Enter");
  };

  test(`the receipt of an edit${isDisturbed ? " whose file has changed" : ""}`, async ({
    hook,
    machine,
    page,
    panel,
  }) => {
    machine.write("prices.txt", BEFORE);
    await page.goto((await hook("edit")).link);
    await acceptAll(panel, () => machine.write("prices.txt", `${BEFORE}more\n`));
    await expect(page.locator(".ap-notice")).toContainText(ofEdit);
  });

  test(`the receipt of review --stage${isDisturbed ? " after a git add" : ""}`, async ({ machine, page, panel }) => {
    machine.write("limits.txt", "dry=22\nwet=60\n");
    await page.goto((await machine.asking("review", "--stage", "--no-open")).link);
    await acceptAll(panel, () => machine.git("add", "."));
    await expect(page.locator(".ap-notice")).toContainText(ofReview);
  });
}

test("a form that is sent empty says so", async ({ open, panel }) => {
  await open({
    message: "Who?",
    requestedSchema: { type: "object", properties: { a: { type: "string" }, b: { type: "string" } } },
  });
  await panel.submit();
  await expect(panel.root).toContainText("Nothing was filled in.");
  await expect(panel.root.getByRole("definition")).toHaveCount(0);
});

test("a receipt can ask again, on every device, and then say what was done", async ({ serve, page, panel, device }) => {
  const { send, link } = await serve();
  const { token, panelUrl } = await send("/elicit", { askSet: PAIR, receipt: true });
  const receipt = (body) => post(`${link}/elicit/receipt`, { token, ...body });
  expect(await receipt({ status: "done" })).toMatchObject({ errors: ["this round has no answers yet"] });
  await page.goto(panelUrl);
  const phone = await device(panelUrl);
  await field(panel, "name").fill("Ada");
  await field(panel, "city").fill("Olso");
  await panel.submit();
  for (const each of [panel, phone]) await expect(each.root).toContainText(/Sent.*Waiting to hear/);
  expect(await receipt({ status: "done", token: panelUrl.split("/").pop() })).toMatchObject({ ok: false });

  await receipt({ status: "again", errors: ["city: There is no such place"] });
  expect(await send(`/elicit/result/${token}`)).toMatchObject({ pending: true });
  for (const each of [panel, phone, await device(panelUrl)]) {
    await expect(each.ask("city")).toContainText("There is no such place");
    await expect(field(each, "name")).toHaveValue("Ada");
  }
  await field(phone, "city").fill("Oslo");
  await phone.submit();
  expect(outcomes((await send(`/elicit/result/${token}?waitMs=5000`)).answers)).toEqual({ name: "Ada", city: "Oslo" });
  await receipt({ status: "done", message: "<b>Booked</b>" });
  await expect(phone.root).toContainText("Done<b>Booked</b>");
  await expect(panel.root).toContainText("<b>Booked</b>");
});

test("a panel that has slept through a second try shows the answers that counted", async ({ serve, page, panel }) => {
  const { send, link } = await serve();
  const { token, panelUrl } = await send("/elicit", { askSet: PAIR, receipt: true });
  await page.goto(panelUrl);
  await field(panel, "name").fill("Ada");
  await field(panel, "city").fill("Olso");
  await page.route("**/elicit/result/*", (route) => route.abort());
  await panel.submit();
  await panel.expectState("sent");
  await post(`${link}/elicit/receipt`, { token, status: "again", message: "No" });
  await send("/elicit/submit", { token, answers: [answered("name", "text", "Ada"), answered("city", "text", "Oslo")] });
  await post(`${link}/elicit/receipt`, { token, status: "done" });
  await page.unrouteAll();
  await expect(panel.root).toContainText("Done");
  await expect(panel.root.getByRole("definition")).toHaveText(["Ada", "Oslo"]);
});
