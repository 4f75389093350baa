// What must not be left where others can read it.

import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { test } from "../support/machine";
import { ask, setOf } from "../support/requests";
import { expect } from "../support/test";

const SECRET = "zebra-4711";
const form = (pin) => ({
  message: "Sign in",
  requestedSchema: { type: "object", properties: { pin }, required: ["pin"] },
});

for (const [name, request] of Object.entries({
  "a password": form({ type: "string", format: "password" }),
  "a field that is writeOnly": form({ type: "string", writeOnly: true }),
  "a secret beside its prompt": setOf(ask("pin", "text", {}, { secret: true })),
})) {
  test(`${name} is masked, and stored nowhere`, async ({ machine, page, panel }) => {
    machine.write("ask.json", JSON.stringify(request));
    const { link, finished } = await machine.asking("ask", "ask.json", "--no-open");
    await page.goto(link);
    await page.locator("[data-engine] [type=password]").fill(SECRET);
    await panel.submit();
    expect([(await finished).stdout.includes(SECRET), machine.state.includes(SECRET)]).toEqual([true, false]);
  });
}

test("a password that comes with a call is masked, goes back, and is stored nowhere", async ({
  machine,
  page,
  panel,
}) => {
  const inputSchema = { properties: { pin: { type: "string", format: "password" } } };
  machine.write("call.json", JSON.stringify({ toolName: "unlock", input: { pin: SECRET }, inputSchema }));
  const { link, finished } = await machine.asking("ask", "call.json", "--no-open");
  await page.goto(link);
  await expect(page.locator("[type=password]")).toHaveValue(SECRET);
  await panel.button("Allow").click();
  expect([JSON.parse((await finished).stdout).input, machine.state.includes(SECRET)]).toEqual([{ pin: SECRET }, false]);
});

test("an edit shows its whole file, stores its hunks alone, and nothing once it is answered", async ({
  machine,
  page,
  panel,
}) => {
  machine.write(".env", `KEY=${SECRET}\n${"\n".repeat(9)}NEAR=giraffe\nPORT=1\n`);
  const tool_input = { file_path: ".env", old_string: "PORT=1", new_string: "PORT=2" };
  const event = { hook_event_name: "PreToolUse", cwd: machine.project, tool_name: "Edit", tool_input };
  const hook = machine.start(["hook", "claude"], JSON.stringify(event));
  await page.goto(await machine.nextLink());
  await page.getByRole("button", { name: /lines above/ }).click();
  await expect(panel.root).toContainText(SECRET);
  expect([SECRET, "giraffe"].map((text) => machine.state.includes(text))).toEqual([false, true]);
  await panel.button("Accept").click();
  await panel.submit();
  await panel.expectState("sent");
  await hook.finished;
  await expect.poll(() => machine.state.includes("giraffe")).toBe(false);
});

for (const kind of ["a served page", "a page from a file"]) {
  test(`another page of its origin can neither read nor write the draft of ${kind}`, async ({
    machine,
    page,
    panel,
    context,
  }) => {
    machine.write("ask.json", JSON.stringify(setOf(ask("why", "text"), ask("go", "confirm"))));
    machine.write("other.html", "<p>Another page");
    machine.run(["render", "ask.json", "--out", "ask.html"]);
    const file = (name) => pathToFileURL(join(machine.project, name)).href;
    const link =
      kind === "a served page" ? (await machine.asking("ask", "ask.json", "--no-open")).link : file("ask.html");
    // A served page keeps in the browser only what its server has not taken.
    await page.route("**/elicit/result/*", (route) => route.abort());
    await page.goto(link);
    await page.locator("[data-engine]").getByRole("textbox").fill(SECRET);
    const other = await context.newPage();
    await other.goto(kind === "a served page" ? new URL("/r/other", link).href : file("other.html"));
    await expect.poll(() => other.evaluate(() => localStorage.length)).toBe(1);
    await other.evaluate(() => {
      const channel = (window.channel = new BroadcastChannel(localStorage.key(0)));
      channel.onmessage = ({ data }) => (window.heard = data);
      channel.postMessage('entered {"go": {"flag": true}}');
      channel.postMessage("joined");
    });
    await other.waitForFunction(() => window.heard);
    expect(await other.evaluate(() => JSON.stringify([localStorage, window.heard]))).not.toContain(SECRET);
    await expect(panel.radio("go", "Yes")).not.toBeChecked();
    await page.reload();
    await expect(page.locator("[data-engine]").getByRole("textbox")).toHaveValue(SECRET);
  });
}
