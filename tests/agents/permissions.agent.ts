// Permission prompts of real agents, answered in the inbox or in the agent's own terminal interface.

import { join } from "node:path";

import { expect } from "@playwright/test";

import { AGENTS, test } from "./agents";
import { QUESTIONS, typeAnswer } from "./inputs";

const IN_TERMINAL = { inTerminal: true };
const ANSWERED_THERE = "This was answered in the terminal.";
const command = (page) => page.locator(".ap-permission-code");
const deny = async (panel, reason) => {
  await panel.root.getByLabel("you can say why").fill(reason);
  await panel.button("Deny").click();
};
const correct = async (panel, text) => {
  await panel.button("Edit").click();
  await panel.root.getByRole("textbox", { name: "Edit" }).fill(text);
  await panel.button("Allow").click();
};

test.describe("claude in its terminal", () => {
  const bash = (...commands) => commands.map((command) => ["Bash", { command }]);

  test("is allowed, denied and corrected in the panel, while its own dialog shows", async ({ home, page, panel }) => {
    await home.inbox(page);
    const { terminal, finished } = await AGENTS.claude(
      home,
      bash("touch one", "touch two", "touch three"),
      IN_TERMINAL,
    );
    await terminal.shows(/touch one[^]*Do you want to proceed/);
    await expect(panel.root).toContainText(`In ${home.project}`);
    await panel.button("Allow").click();
    await expect(command(page)).toHaveText("touch two");
    await deny(panel, "Not that one");
    await expect(command(page)).toHaveText("touch three");
    await correct(panel, "touch four");
    const { results, sent } = await finished;
    expect(["one", "two", "three", "four"].map((name) => home.has(`shop/${name}`))).toEqual([true, false, false, true]);
    expect(results[1]).toContain("Not that one");
    expect(sent).toMatch(/corrected your call of Bash.*touch four/);
    expect(home.read("links")).toBe("");
  });

  test("keeps exactly the rule that the panel shows", async ({ home, page, panel }) => {
    await home.inbox(page);
    const { finished } = await AGENTS.claude(home, bash("npm root", "npm root --global"), IN_TERMINAL);
    await expect(page.locator(".ap-permission-grants li")).toHaveText(["Bash(npm root *) · in this project"]);
    await panel.button("Always allow").click();
    await finished;
    expect(JSON.parse(home.read("shop/.claude/settings.local.json")).permissions.allow).toEqual(["Bash(npm root *)"]);
  });

  test("shows an edit as a diff, and another tool as a call", async ({ home, page, panel }) => {
    await home.inbox(page);
    home.write("outside.txt", "secret\n");
    const script = [
      ["Write", { file_path: join(home.project, "new.txt"), content: "one\n" }],
      ["Read", { file_path: join(home.path, "outside.txt") }],
    ];
    const { finished } = await AGENTS.claude(home, script, IN_TERMINAL);
    await expect(page.locator(".ap-added")).toHaveText("one");
    await panel.button("Allow").click();
    await expect(panel.root.getByRole("textbox", { name: "file_path" })).toHaveValue(/outside.txt$/);
    await panel.button("Allow").click();
    expect([(await finished).results[1], home.read("shop/new.txt")]).toEqual([
      expect.stringContaining("secret"),
      "one\n",
    ]);
  });

  test("is answered there first, though the command runs on", async ({ home, page, panel }) => {
    await home.inbox(page);
    const { terminal } = await AGENTS.claude(home, bash("touch one; tail -f one"), IN_TERMINAL);
    await panel.expectState("open");
    await terminal.press("Enter");
    await expect(panel.root).toContainText(ANSWERED_THERE, { timeout: 3000 });
    await expect(page.getByText("Nothing is waiting for you.")).toBeVisible();
  });

  test("is told no there with Esc", async ({ home, page, panel }) => {
    await home.inbox(page);
    const { terminal } = await AGENTS.claude(home, bash("touch one"), IN_TERMINAL);
    await panel.expectState("open");
    await terminal.press("Escape");
    await expect(panel.root).toContainText(ANSWERED_THERE);
    expect(home.has("shop/one")).toBe(false);
  });

  test("still asks when the hook is killed", async ({ home, page, panel }) => {
    await home.inbox(page);
    const { terminal, finished } = await AGENTS.claude(home, bash("touch one"), IN_TERMINAL);
    await panel.expectState("open");
    home.killHook();
    await panel.expectState("closed");
    await terminal.shows(/Do you want to proceed/);
    expect(home.has("shop/one")).toBe(false);
    await terminal.press("Enter");
    await finished;
    expect(home.has("shop/one")).toBe(true);
  });

  test("is found waiting by an inbox that starts later", async ({ home, page, panel }) => {
    const { terminal, finished } = await AGENTS.claude(home, bash("touch one"), IN_TERMINAL);
    await terminal.shows(/Do you want to proceed/);
    await page.waitForTimeout(3000);
    await home.inbox(page);
    await panel.button("Allow").click();
    await finished;
    expect(home.has("shop/one")).toBe(true);
  });

  test("has a question answered there, and the next in the panel", async ({ home, page, panel }) => {
    const script = [QUESTIONS, QUESTIONS].map((input) => ["AskUserQuestion", input]);
    const { terminal, finished } = await AGENTS.claude(home, script, IN_TERMINAL);
    await page.goto(await home.nextLink());
    await terminal.shows(/Which database\?[^]*Postgres/);
    await terminal.press("Enter");
    await expect(panel.root).toContainText(ANSWERED_THERE);
    await page.goto(await home.nextLink());
    await page.waitForTimeout(1500);
    await typeAnswer(panel, "DuckDB");
    expect((await finished).results).toEqual(["Postgres", "DuckDB"].map((word) => expect.stringContaining(word)));
  });

  test("has a subagent's command answered in the panel", async ({ home, page, panel }) => {
    await home.inbox(page);
    const step = (sent) =>
      JSON.stringify(JSON.parse(sent).messages[0]).includes("Make a file")
        ? bash("touch one")[0]
        : ["Agent", { description: "Make", prompt: "Make a file" }];
    await AGENTS.claude(home, [step], IN_TERMINAL);
    await page.locator("[data-kind=permission]").click();
    await page.waitForTimeout(2500);
    await panel.button("Allow").click();
    await expect.poll(() => home.has("shop/one")).toBe(true);
  });

  test("says what waits where a hook must block", async ({ home }) => {
    const script = [["Write", { file_path: join(home.project, "new.txt"), content: "one\n" }]];
    const { terminal } = await AGENTS.claude(home, script, { ...IN_TERMINAL, setup: ["--edits"] });
    await terminal.shows(/Waiting for your answer in askpanel/);
  });
});

test.describe("codex in its terminal", () => {
  const exec = (...commands) =>
    commands.map((cmd) => ["exec_command", { cmd, sandbox_permissions: "require_escalated", justification: "May I?" }]);
  const OWN_DIALOG = /Would you like to run the following command/;

  test("is allowed and denied in the panel, and says where it waits", async ({ home, page, panel }) => {
    await home.inbox(page);
    const patch = [
      "exec_command",
      { cmd: "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: new.txt\n+one\n*** End Patch\nEOF" },
    ];
    const { terminal, finished } = await AGENTS.codex(home, [...exec("touch one"), patch], IN_TERMINAL);
    await terminal.shows(/Waiting for your answer in askpanel's inbox/);
    await expect(panel.root.getByRole("button")).toHaveText(["Answer in the terminal", "Deny", "Allow"]);
    await panel.button("Allow").click();
    await expect(page.locator(".ap-added")).toHaveText("one");
    await deny(panel, "No new files");
    expect((await finished).results[1]).toContain("No new files");
    expect([home.has("shop/one"), home.has("shop/new.txt")]).toEqual([true, false]);
    await expect(page.locator("[data-kind=turn-ended]")).toContainText(/Done\..*Codex/);
  });

  test("is answered there once it is handed back, or its hook is killed, and Esc allows nothing", async ({
    home,
    page,
    panel,
  }) => {
    await home.inbox(page);
    const { terminal } = await AGENTS.codex(home, exec("touch one", "touch two", "touch three"), IN_TERMINAL);
    for (const [name, leave] of [
      ["one", () => panel.button("Answer in the terminal").click()],
      ["two", () => home.killHook()],
    ]) {
      await expect(command(page)).toHaveText(`touch ${name}`);
      await leave();
      await terminal.shows(OWN_DIALOG);
      expect(home.has(`shop/${name}`)).toBe(false);
      await terminal.press("y");
    }
    await expect(command(page)).toHaveText("touch three");
    await terminal.press("Escape");
    await panel.expectState("closed");
    expect(["one", "two", "three"].map((name) => home.has(`shop/${name}`))).toEqual([true, true, false]);
  });

  test("asks there at once if nobody has the inbox open", async ({ home }) => {
    await home.inbox();
    await (await AGENTS.codex(home, exec("touch one"), IN_TERMINAL)).terminal.shows(OWN_DIALOG);
  });
});

test.describe("opencode", () => {
  test("is allowed always, denied, and answered in its own dialog", async ({ home, page, panel }) => {
    await home.inbox(page);
    home.write("shop/a.txt", "one\n");
    const edit = ["edit", { filePath: join(home.project, "a.txt"), oldString: "one", newString: "two" }];
    const script = [
      ...["touch one", "touch two"].map((command) => ["bash", { command }]),
      edit,
      ["bash", { command: "mkdir three" }],
    ];
    const { finished, call } = await AGENTS.opencode(home, script);
    await expect(page.locator(".ap-permission-grants li")).toHaveText(["bash: touch * · until the agent is restarted"]);
    await panel.button("Always allow").click();
    await expect(page.locator(".ap-added")).toHaveText("two");
    await deny(panel, "Leave it");
    await expect(command(page)).toHaveText("mkdir three");
    await call(`/permission/${(await call("/permission"))[0].id}/reply`, { reply: "once" });
    await expect(panel.root).toContainText(ANSWERED_THERE);
    expect((await finished).results[2]).toContain("Leave it");
    expect([home.has("shop/two"), home.read("shop/a.txt")]).toEqual([true, "one\n"]);
    await expect(page.locator("[data-kind=turn-ended]")).toContainText(/Done\..*opencode/);
  });

  test("keeps no rule that would allow a command whose Deny is held back", async ({ home, page, panel }) => {
    await home.inbox(page);
    const names = ["one", "two", "three"];
    const { finished } = await AGENTS.opencode(home, [
      ["bash", ...names.map((name) => ({ command: `touch ${name}` }))],
    ]);
    await expect(page).toHaveTitle(/^\(3\)/);
    for (const [at, verdict] of ["Deny", "Always allow", "Allow"].entries()) {
      await page.locator("[data-round-id]", { hasText: `touch ${names[at]}` }).click();
      await expect(command(page)).toHaveText(`touch ${names[at]}`);
      await panel.button(verdict).click();
      await expect(panel.root).toContainText(verdict === "Always allow" ? "just this once" : /Denied|Allowed/);
    }
    await finished;
    expect(names.map((name) => home.has(`shop/${name}`))).toEqual([false, true, true]);
  });

  test("has one of two commands denied, which does not deny the other", async ({ home, page, panel }) => {
    await home.inbox(page);
    const { finished } = await AGENTS.opencode(home, [["bash", { command: "touch one" }, { command: "mkdir two" }]]);
    await expect(page).toHaveTitle(/^\(2\)/);
    await page.locator("[data-round-id]", { hasText: "touch one" }).click();
    await expect(command(page)).toHaveText("touch one");
    await deny(panel, "Not that one");
    await expect(command(page)).toHaveText("mkdir two");
    await panel.button("Allow").click();
    expect((await finished).results[0]).toContain("Not that one");
    expect([home.has("shop/one"), home.has("shop/two")]).toEqual([false, true]);
  });
});

test.describe("pi with --ask-permission", () => {
  const flags = ["--ask-permission"];

  test("is answered in the panel or in its terminal", async ({ home, page, panel }) => {
    await home.inbox(page);
    home.write("shop/a.txt", "one\n");
    const script = [
      ["bash", { command: "touch one" }],
      ["edit", { path: "a.txt", edits: [{ oldText: "one", newText: "two" }] }],
      ["bash", { command: "touch three" }],
    ];
    const { terminal, finished } = await AGENTS.pi(home, script, { flags, ...IN_TERMINAL });
    await terminal.shows(/Allow bash\?/);
    await correct(panel, "touch two");
    await expect(page.locator(".ap-added")).toHaveText("two");
    await deny(panel, "Leave it");
    await expect(command(page)).toHaveText("touch three");
    await terminal.press("Enter");
    await expect(panel.root).toContainText(ANSWERED_THERE);
    expect((await finished).sent).toMatch(/corrected your call of bash.*Leave it/);
    expect([...["one", "two", "three"].map((name) => home.has(`shop/${name}`)), home.read("shop/a.txt")]).toEqual([
      false,
      true,
      true,
      "one\n",
    ]);
    await expect(page.locator("[data-kind=turn-ended]")).toContainText(/Done\..*pi/);
  });

  test("runs nothing where nobody can be asked", async ({ home }) => {
    const { finished } = await AGENTS.pi(home, [["bash", { command: "touch one" }]], { flags });
    expect([(await finished).results[0], home.has("shop/one")]).toEqual([
      expect.stringContaining("did not allow"),
      false,
    ]);
  });
});

test("gemini's own dialog is told of in the inbox, and so is the end of its turn", async ({ home, page }) => {
  await home.inbox(page);
  const { terminal } = await AGENTS.gemini(home, [["run_shell_command", { command: "touch one" }]], IN_TERMINAL);
  await expect(page.locator("[data-round-id]")).toHaveText([/Waits in its terminalGemini CLI/]);
  await terminal.press("Enter");
  await expect(page.locator("[data-round-id]")).toHaveText([/Done\..*Finished its turnGemini CLI/]);
});

test("claude's finished turn is a row, until the person writes again or leaves", async ({ home, page }) => {
  await home.inbox(page);
  const { terminal } = await AGENTS.claude(home, ["The tests **pass** now."], IN_TERMINAL);
  await expect(page.locator("[data-kind=turn-ended]")).toContainText("The tests pass now.");
  await terminal.press("/exit", "Enter");
  await expect(page.locator("[data-round-id]")).toHaveCount(0);
});
