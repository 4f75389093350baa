// Real agents with a scripted model, answered in a real browser. Each test checks what the model was sent.
// With RECORD_EVENTS=1, the events that Claude Code sends are written to events/, for the usual tests to replay.

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

import { expect } from "@playwright/test";

import { BINARY } from "../support/cli";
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
  await page.goto(await home.nextLink());
  await expect(page.locator(".ap-block ins")).toHaveText("Archive");
  await page.getByLabel("Anything to say about the whole").fill("After six only");
  await panel.button("Approve, and ask before edits").click();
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

const NOTEBOOK = JSON.stringify({
  cells: [{ cell_type: "code", id: "a", metadata: {}, source: "euro", outputs: [] }],
  metadata: {},
  nbformat: 4,
  nbformat_minor: 5,
});
const toEUR = (file_path, old_string = "first euro") => ["Edit", { file_path, old_string, new_string: "EUR" }];
const UNREVIEWED = {
  "is handed back": {
    act: ({ panel }) =>
      panel
        .button("Reject")
        .click()
        .then(() => panel.button("Answer in the terminal").click()),
  },
  "times out": { hookFlags: " --timeout 1" },
  "is to a file that is not UTF-8": { before: Buffer.from("\ufefffirst euro\n", "utf16le") },
  // Claude Code takes straight quotes for curly ones.
  "has text that does not match": { before: "say “euro”\n", call: (path) => toEUR(path, 'say "euro"') },
  "is to a file over 16 MiB": { before: BEFORE + `${"x".repeat(1023)}\n`.repeat(17 << 10), read: { limit: 5 } },
  "is to a notebook": {
    name: "prices.ipynb",
    before: NOTEBOOK,
    call: (notebook_path) => ["NotebookEdit", { notebook_path, cell_id: "a", new_source: "EUR" }],
  },
};

for (const [title, { name = "prices.txt", before = BEFORE, call = toEUR, read, act, hookFlags }] of Object.entries(
  UNREVIEWED,
)) {
  test(`claude asks, in a mode that accepts edits, about one that ${title}`, async ({ home, page, panel }) => {
    const file_path = join(home.project, name);
    writeFileSync(file_path, before);
    home.setup("claude", "--edits");
    home.write(
      ".claude/settings.json",
      home.read(".claude/settings.json").replaceAll("hook claude", `hook claude${hookFlags ?? ""}`),
    );
    // Run again as after an upgrade, `setup` keeps --edits.
    const { child } = await AGENTS.claude(home, [["Read", { file_path, ...read }], call(file_path)], {
      flags: ["--permission-mode", "acceptEdits"],
    });
    if (act) await page.goto(await home.nextLink()).then(() => act({ panel }));
    await expect.poll(() => child.output.slice(-5000)).toMatch(/"can_use_tool".*Edit/);
    expect(readFileSync(file_path).equals(Buffer.from(before))).toBe(true);
  });
}

test("claude writes no edit whose hook is killed", async ({ home }) => {
  writeFileSync(home.env.BROWSER, "#!/bin/sh\nkill -9 $PPID");
  const script = [["Write", { file_path: join(home.project, "new.txt"), content: "one\n" }]];
  const { finished } = await AGENTS.claude(home, script, {
    setup: ["--edits"],
    flags: ["--permission-mode", "acceptEdits"],
  });
  await finished;
  expect(existsSync(join(home.project, "new.txt"))).toBe(false);
});

test("in plan mode, claude's edit of another Markdown file gets a review", async ({ home, page, panel }) => {
  const script = [["Write", { file_path: join(home.project, "README.md"), content: "# Shop\n" }]];
  const { finished } = await AGENTS.claude(home, script, { setup: ["--edits"], flags: ["--permission-mode", "plan"] });
  await page.goto(await home.nextLink());
  await expect(panel.root).toContainText("README.md");
  await panel.decline();
  await finished;
});

for (const [tool, input] of [
  ["Write", { content: "one\n" }],
  ["Edit", { old_string: "", new_string: "one\n" }],
]) {
  test(`claude's ${tool} of a new file whose text is cleared leaves an empty one`, async ({ home, page, panel }) => {
    const file_path = join(home.project, "new.txt");
    const { finished } = await AGENTS.claude(home, [[tool, { file_path, ...input }]], { setup: ["--edits"] });
    await page.goto(await home.nextLink());
    await panel.button("Edit this change").click();
    await page.getByRole("textbox").fill("");
    await panel.button("Accept").click();
    await panel.submit();
    await finished;
    expect(readFileSync(file_path, "utf8")).toBe("");
  });
}

test("claude gets a result that says to wait, before it would go on without one", async ({ home }) => {
  home.env.CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS = "4000";
  const script = [["review_document", { markdown: PLAN, waitMs: 3_600_000 }]];
  const { finished } = await AGENTS.claude(home, script);
  expect((await finished).results[0]).toContain("do not proceed");
});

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

/** As the first release wrote them. */
function writeReleasedSettings(home) {
  const hooks = [{ type: "command", command: `${BINARY} hook claude`, timeout: 86_400 }];
  home.write(".claude/settings.json", { hooks: { PreToolUse: [{ matcher: "AskUserQuestion|ExitPlanMode", hooks }] } });
}

test("the settings of the first release still bring claude's question to a panel", async ({ home, page, panel }) => {
  writeReleasedSettings(home);
  const { finished } = await AGENTS.claude(home, SCRIPTS.claude, { wires: false });
  await page.goto(await home.nextLink());
  await typeAnswer(panel, "DuckDB");
  expect((await finished).results[0]).toContain("DuckDB");
});

test("gemini passes on the variables that a browser needs", async ({ home }) => {
  const variables = {
    DISPLAY: ":9",
    WAYLAND_DISPLAY: "w",
    XAUTHORITY: "/x",
    DBUS_SESSION_BUS_ADDRESS: "unix:path=/none",
    XDG_RUNTIME_DIR: home.path,
  };
  Object.assign(home.env, variables);
  home.write("browser", '#!/bin/sh\nenv > "$HOME/variables"');
  await AGENTS.gemini(home, SCRIPTS.gemini);
  await expect
    .poll(() => home.read("variables").split("\n"))
    .toEqual(expect.arrayContaining(Object.entries(variables).map((pair) => pair.join("="))));
});

for (const how of ["is killed", "hands the question back"]) {
  test(`with those settings, claude shows its own dialog when the hook ${how}`, async ({ home, page, panel }) => {
    // The hook's child is this script, which so learns the hook's id.
    writeFileSync(home.env.BROWSER, `#!/bin/sh\necho $PPID > "${home.path}/pid"; echo "$1" >> "${home.path}/links"`);
    writeReleasedSettings(home);
    const { child } = await AGENTS.claude(home, SCRIPTS.claude, { wires: false });
    await page.goto(await home.nextLink());
    expect(child.output).not.toContain("can_use_tool");
    if (how === "is killed") process.kill(Number(home.read("pid")), "SIGKILL");
    else await panel.button("Answer in the terminal").click();
    await expect.poll(() => child.output).toMatch(/"can_use_tool".*AskUserQuestion/);
  });
}

test("claude has its changes reviewed in one call", async ({ home, page, panel }) => {
  home.write("shop/new.txt", "one\n");
  const { finished } = await AGENTS.claude(home, [["review_changes", { waitMs: 100_000 }]]);
  await page.goto(await home.nextLink());
  await panel.button("Reject").click();
  await panel.submit();
  expect((await finished).results[0]).toMatch(/rejected.*new\.txt.*all/);
});

test("the repository's plugin installs into claude, without the rest of it", async ({ home, page, panel }) => {
  const plugin = (...args) => execFileSync(CLAUDE, ["plugin", ...args], { env: home.env, encoding: "utf8" });
  for (const path of [".", "claude-plugin"]) plugin("validate", path);
  plugin("marketplace", "add", resolve("."));
  plugin("install", "askpanel@askpanel");
  const copied = readdirSync(join(home.path, ".claude/plugins"), { recursive: true });
  expect(copied.filter((path) => /Cargo|package\.json|node_modules/.test(path))).toEqual([]);
  home.env.PATH += `:${dirname(BINARY)}`;
  const { finished } = await AGENTS.claude(home, SCRIPTS.claude, { wires: false });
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
  await expect(panel.root).toContainText("This was answered in the terminal.");
  expect((await finished).results[0]).toContain("SQLite");
});

test("three agents ask at once, and are answered from one inbox", async ({ home, page, panel }) => {
  await home.inbox(page);
  const names = { claude: "Claude Code", codex: /codex/i, pi: "pi ·" };
  const runs = await Promise.all(Object.keys(names).map((agent) => AGENTS[agent](home, SCRIPTS[agent])));
  await expect(page).toHaveTitle(/^\(3\)/);
  for (const [agent, name] of Object.entries(names)) {
    await page.locator("[data-kind=question]", { hasText: name }).click();
    await expect(page.locator(".ap-asker")).toContainText(name);
    await typeAnswer(panel, `For ${agent} alone`);
    await panel.expectState("sent");
  }
  const results = (await Promise.all(runs.map((run) => run.finished))).flatMap((run) => run.results);
  expect(results).toEqual(Object.keys(names).map((agent) => expect.stringContaining(`For ${agent} alone`)));
  expect(home.read("links")).toBe("");
});
