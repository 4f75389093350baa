// A permission in the inbox: what it shows, and its verdicts.

import { expectAccessible } from "../support/axe";
import { expect } from "../support/test";
import { rows, takesPresses, test } from "./inbox";

const RULE = {
  type: "addRules",
  rules: [{ toolName: "Bash", ruleContent: "git push *" }],
  behavior: "allow",
  destination: "userSettings",
};
const bash = (command) => ({ tool_name: "Bash", tool_input: { command }, permission_suggestions: [RULE] });

test.beforeEach(async ({ page, inbox }) => {
  await page.goto((await inbox()).link);
  await page.getByText("Nothing is waiting").waitFor();
});

test("the whole command shows, coloured, with hidden characters spelled out, above its buttons", async ({
  page,
  panel,
  hook,
}) => {
  await page.setViewportSize({ width: 320, height: 600 });
  const decision = hook(bash(`echo "<b>\u202e" ${"x".repeat(200)}\r${"\n".repeat(60)}rm -rf ~`));
  const code = page.locator(".ap-permission-code");
  await expect(code).toContainText(/<b>‹U\+202E›" x{200}‹CR›rm -rf ~$/);
  await expect(code.locator(".ap-t-string").first()).toBeVisible();
  await expect(rows(page)).toContainText(/‹U\+202E›.*PermissionClaude Code/);
  await expect(page.locator(".ap-permission-grants li")).toHaveText(["Bash(git push *) · in all of your projects"]);
  await expect(panel.button("Allow")).not.toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  await takesPresses(page);
  await expectAccessible(page);
  await panel.button("Always allow").click();
  expect(await decision).toEqual({ behavior: "allow", updatedPermissions: [RULE] });
  await expect(panel.root).toContainText(/Claude Code has your answer.*Always allowed/);
});

test("no key allows by itself, and typed words are not dropped by an Allow", async ({ page, panel, hook }) => {
  const decision = hook(bash("git push"));
  await takesPresses(page);
  await panel.keys("Enter", "y", "Control+Enter", "Escape");
  await panel.tabTo(panel.root.getByLabel("you can say why"));
  await page.keyboard.type("Not to main");
  await expect(panel.root).toContainText("To allow it, empty this box.");
  await panel.button("Allow").click({ force: true });
  await page.reload();
  await expect(panel.root.getByLabel("you can say why")).toHaveValue("Not to main");
  await panel.tabTo(panel.button("Deny"));
  await panel.keys("Enter");
  expect(await decision).toEqual({ behavior: "deny", message: expect.stringContaining("Not to main") });
});

test("a corrected command shows as it will run, cannot be empty, and keeps no rule", async ({ page, panel, hook }) => {
  const decision = hook(bash("git push --force"));
  await panel.button("Edit").click();
  const editor = panel.root.getByRole("textbox", { name: "Edit" });
  await editor.fill(" ");
  await panel.button("Allow").click();
  await expect(panel.alert.first()).toBeVisible();
  await editor.fill("git push");
  await expect(page.locator(".ap-permission-code")).toHaveText("git push");
  await expect(panel.button("Always allow")).toBeDisabled();
  await panel.button("Allow").click();
  expect(await decision).toEqual({ behavior: "allow", updatedInput: { command: "git push" } });
  await expect(page.locator(".ap-permission-code")).toHaveText("git push");
});

test("the buttons below a long edit are one press away", async ({ page, panel, hook }) => {
  const content = `${"a line\n".repeat(20_000)}the last line\n`;
  const decision = hook({ tool_name: "Write", tool_input: { file_path: "/no/such/file", content } });
  await panel.button("Go to the end").click();
  await expect(panel.button("Deny")).toBeInViewport();
  const lastLine = page.locator(".ap-line").last();
  await expect(lastLine).toHaveText("the last line", { timeout: 60_000 });
  await expect(lastLine).toBeInViewport();
  await expect(panel.button("Deny")).toBeInViewport();
  await panel.button("Deny").click();
  expect(await decision).toMatchObject({ behavior: "deny" });
});

test("an element that is added to a form does not restyle the rest of it", async ({ browser, page, hook }) => {
  void hook({ tool_name: "Write", tool_input: { file_path: "/no/such/file", content: "a line\n".repeat(100) } });
  await expect(page.locator(".ap-line")).toHaveCount(100);
  await takesPresses(page);
  await browser.startTracing(page, { categories: ["devtools.timeline"] });
  await page.locator(".ap-footer").evaluate((footer) => footer.appendChild(document.createElement("span")).offsetTop);
  const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
  const restyled = traceEvents.filter(({ name }) => name === "UpdateLayoutTree").map(({ args }) => args.elementCount);
  expect(restyled).not.toEqual([]);
  expect(Math.max(...restyled)).toBeLessThan(100);
});
