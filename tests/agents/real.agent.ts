// Real agents with a scripted model, answered in a real browser. Each test checks what the model was sent.
// With RECORD_EVENTS=1, the events that Claude Code sends are written to events/, for the usual tests to replay.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

import { expect } from "@playwright/test";

import { asking, BINARY } from "../support/cli";
import { AGENTS, CLAUDE, test } from "./agents";
import { BEFORE, PLAN, PROPOSED, QUESTIONS, typeAnswer } from "./inputs";

const WAITING = { ...QUESTIONS, waitMs: 100_000 };
const SCRIPTS = {
  claude: [["AskUserQuestion", QUESTIONS]],
  codex: [["ask_user_question", WAITING]],
  gemini: [["ask_user_question", WAITING]],
  opencode: [["question", QUESTIONS]],
  pi: [["ask_user_question", QUESTIONS]],
};

/** Adds a hook of the person's own, which `setup` must keep. It writes down each event. */
function record(home, name) {
  const hooks = [{ hooks: [{ type: "command", command: `cat > "${home.path}/event"` }] }];
  home.write(".claude/settings.json", { hooks: { PreToolUse: hooks, Elicitation: hooks } });
  return () => {
    const event = JSON.parse(home.read("event").replaceAll(home.path, "{{home}}"));
    const { hook_event_name, cwd, tool_name, tool_input } = event;
    // Without what askpanel does not read, and what changes from run to run.
    const kept = Object.fromEntries(
      Object.entries(event).filter(([key]) =>
        /^(cwd|hook_|tool_|permission_mode|mcp_|message|mode$|requested_)/.test(key),
      ),
    );
    const path = `tests/agents/events/${name}.json`;
    if (process.env.RECORD_EVENTS) writeFileSync(path, `${JSON.stringify(kept, null, 2)}\n`);
    const replayed = JSON.parse(readFileSync(path, "utf8"));
    expect(replayed).toMatchObject(JSON.parse(JSON.stringify({ hook_event_name, cwd, tool_name })));
    expect(Object.keys(replayed.tool_input ?? {})).toEqual(Object.keys(tool_input ?? {}));
  };
}

for (const [agent, script] of Object.entries(SCRIPTS)) {
  test(`${agent} asks a question, and its model gets the answer`, async ({ home, page, panel }) => {
    const check = agent === "claude" && record(home, "question");
    const { finished } = await AGENTS[agent](home, script);
    await page.goto(await home.nextLink());
    await expect(page).toHaveTitle(/shop · main/);
    await typeAnswer(panel, "DuckDB, please");
    expect((await finished).results).toEqual([expect.stringContaining("DuckDB, please")]);
    if (check) check();
  });
}

test("claude's plan is sent back with a comment, and then approved", async ({ home, page, panel }) => {
  const check = record(home, "plan");
  const write = (content) => (sent) => ["Write", { file_path: /\/[^\s"`]*\/plans\/[\w-]+\.md/.exec(sent)[0], content }];
  const script = [write(PLAN), ["ExitPlanMode", {}], write(PLAN.replace("Drop", "Archive")), ["ExitPlanMode", {}]];
  const { finished } = await AGENTS.claude(home, script, { setup: ["--edits"], flags: ["--permission-mode", "plan"] });
  await page.goto(await home.nextLink());
  check();
  await page.getByText("Drop the old table").click();
  await panel.button("Comment").click();
  await page.keyboard.type("Keep a copy");
  await panel.button("Ask for changes").click();
  await panel.submit();
  await page.goto(await home.nextLink());
  await expect(page.locator(".ap-block ins")).toHaveText("Archive");
  await page.getByLabel("Anything to say about the whole").fill("After six only");
  await panel.button("Approve").click();
  await panel.submit();
  const { results, sent } = await finished;
  expect(results[1]).toMatch(/asks for changes.*Lines 4-4.*Drop the old table.*Keep a copy/);
  expect(results[3]).toMatch(/approved.*Archive the old table/is);
  expect(sent).toContain("After six only");
});

for (const [tool, ending] of [
  ["Edit", "\n"],
  ["Edit", "\r\n"],
  ["Write", "\n"],
]) {
  test(`claude's ${tool} is partly accepted, in a file of ${JSON.stringify(ending)}`, async ({ home, page, panel }) => {
    const [check, file_path] = [record(home, tool.toLowerCase()), join(home.project, "prices.txt")];
    writeFileSync(file_path, BEFORE.replaceAll("\n", ending));
    const input =
      tool === "Edit" ? { old_string: "euro", new_string: "EUR", replace_all: true } : { content: PROPOSED };
    const { finished } = await AGENTS.claude(
      home,
      [
        ["Read", { file_path }],
        [tool, { file_path, ...input }],
      ],
      { setup: ["--edits"] },
    );
    await page.goto(await home.nextLink());
    check();
    await panel.hunk("h2").waitFor();
    await panel.keys("n", "y");
    await panel.submit();
    const { sent } = await finished;
    expect(readFileSync(file_path, "utf8")).toBe(BEFORE.replace("last euro", "last EUR").replaceAll("\n", ending));
    expect(sent).toMatch(/exactly this is the change to prices.txt.*-last euro.*\+last EUR/);
  });
}

test("an MCP server's form opens through claude", async ({ home, page, panel }) => {
  const check = record(home, "form");
  const server = { command: process.execPath, args: [join(home.path, "server.mjs")] };
  home.write("server.mjs", readFileSync("tests/agents/form-server.ts", "utf8"));
  home.write(".claude.json", { mcpServers: { cloud: server } });
  const { finished } = await AGENTS.claude(home, [["deploy", {}]], { flags: ["--allowedTools", "mcp__cloud"] });
  await page.goto(await home.nextLink());
  check();
  await page.getByRole("textbox", { name: "Region" }).fill("Lisbon");
  await panel.submit();
  expect((await finished).results[0]).toMatch(/accept.*Lisbon/);
});

for (const how of ["is killed", "hands the question back"]) {
  test(`claude shows its own dialog when the hook ${how}`, async ({ home, page, panel }) => {
    // The hook's child is this script, which so learns the hook's id.
    writeFileSync(home.env.BROWSER, `#!/bin/sh\necho $PPID > "${home.path}/pid"; echo "$1" >> "${home.path}/links"`);
    const { child } = await AGENTS.claude(home, SCRIPTS.claude);
    await page.goto(await home.nextLink());
    expect(child.output).not.toContain("can_use_tool");
    if (how === "is killed") process.kill(Number(home.read("pid")), "SIGKILL");
    else await panel.button("Answer in the terminal").click();
    await expect.poll(() => child.output).toMatch(/"can_use_tool".*AskUserQuestion/);
  });
}

test("claude has its changes reviewed in one call", async ({ home, page, panel }) => {
  home.write("shop/new.txt", "one\n");
  const { finished } = await AGENTS.claude(home, [["review_changes", { waitMs: 100_000 }]], {
    flags: ["--allowedTools", "mcp__askpanel"],
  });
  await page.goto(await home.nextLink());
  await panel.button("Reject").click();
  await panel.submit();
  expect((await finished).results[0]).toMatch(/rejected.*new\.txt.*all/);
});

test("the repository is a plugin for claude", async ({ home, page, panel }) => {
  for (const name of ["plugin", "marketplace"])
    execFileSync(CLAUDE, ["plugin", "validate", `.claude-plugin/${name}.json`], { env: home.env });
  home.env.PATH += `:${dirname(BINARY)}`;
  const { finished } = await AGENTS.claude(home, SCRIPTS.claude, {
    wires: false,
    flags: ["--plugin-dir", resolve(".")],
  });
  await page.goto(await home.nextLink());
  await typeAnswer(panel, "DuckDB");
  expect(await finished).toMatchObject({
    results: [expect.stringContaining("DuckDB")],
    sent: expect.stringContaining("review_changes"),
  });
});

test("opencode's panel comes down when its own dialog is answered", async ({ home, page, panel }) => {
  const { finished, call } = await AGENTS.opencode(home, SCRIPTS.opencode);
  await page.goto(await home.nextLink());
  await panel.expectState("open");
  await page.waitForTimeout(1000);
  await call(`/question/${(await call("/question"))[0].id}/reply`, { answers: [["SQLite"]] });
  await expect(panel.root).toContainText("These questions were withdrawn.");
  expect((await finished).results[0]).toContain("SQLite");
});

test("three agents ask at once, and are answered from one inbox", async ({ home, page, panel }) => {
  const inbox = await asking(BINARY, ["inbox", "--no-open"], { env: home.env });
  await page.goto(inbox.link);
  await page.getByText("Nothing is waiting").waitFor();
  const names = { claude: "Claude Code", codex: /codex/i, pi: "pi ·" };
  const runs = await Promise.all(Object.keys(names).map((agent) => AGENTS[agent](home, SCRIPTS[agent])));
  await expect(page).toHaveTitle(/^\(3\)/);
  for (const [agent, name] of Object.entries(names)) {
    await page.locator("[data-round-id]", { hasText: name }).click();
    await expect(page.locator(".ap-asker")).toContainText(name);
    await typeAnswer(panel, `For ${agent} alone`);
    await panel.expectState("sent");
  }
  const results = (await Promise.all(runs.map((run) => run.finished))).flatMap((run) => run.results);
  expect(results).toEqual(Object.keys(names).map((agent) => expect.stringContaining(`For ${agent} alone`)));
  expect(home.read("links")).toBe("");
  await inbox.kill();
});
