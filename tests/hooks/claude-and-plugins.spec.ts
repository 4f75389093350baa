// `askpanel hook claude` on the events that the real Claude Code sent, and the plugins of opencode and pi.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

import { BEFORE, QUESTIONS, typeAnswer } from "../agents/inputs";
import { asking, BINARY } from "../support/cli";
import { expect, test } from "../support/test";

const inHome = (name) => test.info().outputPath(name);
const store = () => ["--store", inHome("rounds.db")];

function eventOf(name, changes = {}) {
  mkdirSync(inHome("shop"), { recursive: true });
  writeFileSync(inHome("shop/prices.txt"), BEFORE);
  return {
    ...JSON.parse(readFileSync(`tests/agents/events/${name}.json`, "utf8").replaceAll("{{home}}", inHome(""))),
    ...changes,
  };
}

async function hook(page, event, ...flags) {
  writeFileSync(inHome("event"), JSON.stringify(event));
  const script = 'event=$1; shift; exec "$0" hook claude --no-open "$@" < "$event"';
  const run = await asking("sh", ["-c", script, BINARY, inHome("event"), ...store(), ...flags], { cwd: inHome("") });
  await page.goto(run.link);
  await page.locator(".ap-ask").first().waitFor();
  return { ...run, output: async () => JSON.parse((await run.finished).stdout).hookSpecificOutput };
}

test("a question is answered, and what the model put in as an answer is not", async ({ page, panel }) => {
  const event = eventOf("question");
  Object.assign(event.tool_input, { metadata: { source: "x" }, answers: { "Made up?": "Yes" } });
  const { output } = await hook(page, event);
  await expect(page.locator(".ap-asker")).toContainText("Claude Code");
  await typeAnswer(panel, "DuckDB");
  const updatedInput = { ...event.tool_input, answers: { "Which database?": "DuckDB" }, annotations: {} };
  expect(await output()).toEqual({ hookEventName: "PreToolUse", permissionDecision: "allow", updatedInput });
});

test("a plan goes back with comments, and its next version shows what changed", async ({ page, panel }) => {
  const event = eventOf("plan");
  const first = await hook(page, event);
  await panel.keys("j", "j", "c", "?");
  await panel.button("Ask for changes").click();
  expect((await first.output()).permissionDecisionReason).toContain('- Lines 4-4, "2. Drop the old table": ?');

  event.tool_input.plan = event.tool_input.plan.replace("Drop", "Archive");
  const second = await hook(page, { ...event, hook_event_name: "PermissionRequest" });
  await expect(page.locator(".ap-block ins")).toHaveText("Archive");
  await panel.button("Approve, and accept edits").click();
  const updatedPermissions = [{ mode: "acceptEdits" }];
  expect((await second.output()).decision).toMatchObject({
    behavior: "allow",
    updatedInput: event.tool_input,
    updatedPermissions,
  });
  await expect(page.locator(".ap-summary")).toContainText("Approve, and accept edits");
});

test("a server's form is filled in", async ({ page, panel }) => {
  const { output } = await hook(page, eventOf("form"));
  await expect(panel.root).toContainText("cloud: Where to?");
  await page.getByRole("textbox", { name: "Region" }).fill("Lisbon");
  await panel.submit();
  expect(await output()).toEqual({ hookEventName: "Elicitation", action: "accept", content: { region: "Lisbon" } });
});

for (const ending of ["Answer in the terminal", "SIGTERM", "SIGINT"]) {
  test(`${ending} leaves the question to the agent`, async ({ page, panel }) => {
    const { finished, kill } = await hook(page, eventOf("question"));
    await page.waitForTimeout(500);
    await (ending.startsWith("SIG") ? kill(ending) : panel.button(ending).click());
    expect(await finished).toMatchObject({ code: 0, stdout: "" });
    await expect(panel.root).toContainText(ending.startsWith("SIG") ? "has stopped waiting" : "were withdrawn");
  });
}

test.describe("a plugin", () => {
  const { PATH, BROWSER = "" } = process.env;
  test.beforeEach(() => {
    writeFileSync(inHome("link"), "");
    Object.assign(process.env, {
      PATH: `${dirname(BINARY)}:${PATH}`,
      BROWSER: `sh -c 'echo "$0" > "${inHome("link")}"'`,
    });
  });
  test.afterEach(() => Object.assign(process.env, { PATH, BROWSER }));
  const open = async (page) => {
    await expect.poll(() => readFileSync(inHome("link"), "utf8")).toContain("\n");
    await page.goto(readFileSync(inHome("link"), "utf8"));
  };

  test("for opencode posts the answers", async ({ page, panel }) => {
    const posts = [];
    const client = { _client: { post: async (request) => void posts.push(request) } };
    const plugin = await (await import("../../lib/opencode.js")).default({ client, directory: inHome("") });
    await plugin.event({ event: { type: "question.asked", properties: { id: "q1", ...QUESTIONS } } });
    await open(page);
    await typeAnswer(panel, "DuckDB");
    await expect.poll(() => posts).toMatchObject([{ url: "/question/q1/reply", body: { answers: [["DuckDB"]] } }]);
  });

  test("for opencode carries the note of a refusal, and says if its post fails", async ({ page, panel }) => {
    const posts = [];
    const client = { _client: { post: async (request) => (posts.push(request), { error: "gone" }) } };
    const plugin = await (await import("../../lib/opencode.js")).default({ client, directory: inHome("") });
    await plugin.event({ event: { type: "question.asked", properties: { id: "q1", ...QUESTIONS } } });
    await open(page);
    await panel.button("Add note").click();
    await page.keyboard.type("Ask the team");
    await panel.decline();
    await expect.poll(() => JSON.stringify(posts)).toContain("Ask the team");
    await expect(panel.alert).toContainText("opencode did not get your answer");
  });

  test("for pi registers its tool", async ({ page, panel }) => {
    let tool;
    (await import("../../lib/pi.js")).default({
      registerTool: (registered) => (tool = registered),
      registerFlag() {},
      on() {},
    });
    expect((await tool.execute("c0", { questions: [] })).content[0].text).toContain("Error");
    const result = tool.execute("c1", QUESTIONS);
    await open(page);
    await typeAnswer(panel, "DuckDB");
    expect([tool.name, (await result).content[0].text]).toEqual([
      "ask_user_question",
      expect.stringContaining("DuckDB"),
    ]);
  });
});
