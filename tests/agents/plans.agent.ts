// The plans of real agents, sent back and then approved.

import { join } from "node:path";

import { expect } from "@playwright/test";

import { AGENTS, test } from "./agents";
import { PLAN } from "./inputs";

const REVISED = PLAN.replace("Drop", "Archive");
const planPath = (sent) => /\/[^\s"`]*\/plans\/[\w-]+\.md/.exec(sent)[0];

async function sendBack({ home, page, panel }) {
  await page.goto(await home.nextLink());
  await page.getByLabel("Anything to say about the whole").fill("Keep a copy");
  await panel.button("Ask for changes").click();
  await page.goto(await home.nextLink());
  await expect(page.locator(".ap-block ins")).toHaveText("Archive");
}

for (const [button, mode, settings] of [
  ["Approve, and ask before edits", /Do you want to create new.txt/],
  ["Approve, and accept edits", /Wrote 1 line[^]*accept edits on/],
  ["Approve, and use auto mode", /auto mode on/],
  ["Approve, and accept edits", /accept edits on/, { permissions: { disableAutoMode: "disable" } }],
]) {
  test(`claude's plan, begun while it accepted edits: ${button}${settings ? ", where auto mode is off" : ""}`, async ({
    home,
    page,
    panel,
  }) => {
    if (settings) home.write(".claude/settings.json", settings);
    const write = (content) => (sent) => ["Write", { file_path: planPath(sent), content }];
    const create = ["Write", { file_path: join(home.project, "new.txt"), content: "one\n" }];
    const script = [
      ["EnterPlanMode", {}],
      write(PLAN),
      ["ExitPlanMode", {}],
      write(REVISED),
      ["ExitPlanMode", {}],
      create,
    ];
    const { terminal } = await AGENTS.claude(home, script, {
      inTerminal: true,
      flags: ["--permission-mode", "acceptEdits"],
    });
    await sendBack({ home, page, panel });
    await terminal.shows(/Archive[^]*Would you like to proceed/);
    await expect(panel.button("Approve, and use auto mode")).toHaveCount(
      Number(terminal.screen().includes("Yes, and use auto mode")),
    );
    await panel.button(button).click();
    await terminal.shows(mode);
    expect(terminal.screen()).not.toContain("hook error");
  });
}

test("codex's plan is sent back, and its approval is confirmed in the terminal", async ({ home, page, panel }) => {
  const step = (sent) => `<proposed_plan>\n${sent.includes("Keep a copy") ? REVISED : PLAN}</proposed_plan>`;
  const { terminal } = await AGENTS.codex(home, [step], { inTerminal: true, keys: ["/plan", "Enter"] });
  await sendBack({ home, page, panel });
  await terminal.shows(/plan waits for your review in askpanel/);
  await panel.button("Approve").click();
  await expect(panel.root).toContainText("Codex now asks in its terminal");
  await terminal.shows(/Implement this plan\?/);
});

test.describe("gemini's plan", () => {
  const flags = ["--approval-mode", "plan"];
  const write = (content) => ["write_file", { file_path: "plan.md", content }];
  const exit = ["exit_plan_mode", { plan_filename: "plan.md" }];

  test("is sent back, and approved with a comment that reaches its file", async ({ home, page, panel }) => {
    const read = (sent) => ["read_file", { file_path: /stored at: (\S+?\.md)/.exec(sent)[1] }];
    const { finished } = await AGENTS.gemini(home, [write(PLAN), exit, write(REVISED), exit, read], { flags });
    await sendBack({ home, page, panel });
    await page.getByLabel("Anything to say about the whole").fill("After six only");
    await panel.button("Approve").click();
    expect((await finished).results.slice(1).join()).toMatch(/Keep a copy.*Plan approved.*After six only/);
  });

  test("goes to its own dialog, in a terminal, if the hook reaches nobody", async ({ home }) => {
    home.write("browser", "#!/bin/sh\nexit 1");
    const { terminal } = await AGENTS.gemini(home, [write(PLAN), exit], { flags, inTerminal: true });
    await terminal.shows(/Drop the old table[^]*Yes, manually accept edits/);
  });

  test("says where it waits, and is confirmed in the terminal", async ({ home, page, panel }) => {
    const { terminal } = await AGENTS.gemini(home, [write(PLAN), exit], { flags, inTerminal: true });
    await page.goto(await home.nextLink());
    await terminal.shows(/askpanel, where the plan waits/);
    await panel.button("Approve").click();
    await expect(panel.root).toContainText("asks you to confirm");
    await terminal.shows(/Yes, manually accept edits/);
  });

  for (const [title, browser] of [
    ["is killed", "kill -9 $PPID"],
    ["reaches nobody", "exit 1"],
  ]) {
    test(`is not approved by a hook that ${title}`, async ({ home }) => {
      home.write("browser", `#!/bin/sh\necho started > "$HOME/started"; ${browser}`);
      const { child, heard } = await AGENTS.gemini(home, [write(PLAN), exit], { flags });
      await expect.poll(() => child.exitCode).not.toBeNull();
      expect([home.has("started"), heard().includes("Plan approved")]).toEqual([true, false]);
    });
  }
});

test("opencode's plan is sent back in plan mode, and then approved", async ({ home, page, panel }) => {
  const write = (content) => (sent) => ["write", { filePath: planPath(sent), content }];
  const { heard, call, session } = await AGENTS.opencode(
    home,
    [write(PLAN), ["plan_exit", {}], write(REVISED), ["plan_exit", {}]],
    { agent: "plan" },
  );
  const lastAgent = async () => (await call(`${session}/message`)).at(-1).info.agent;
  await sendBack({ home, page, panel });
  expect([heard(), await lastAgent()]).toEqual([expect.stringContaining("Keep a copy"), "plan"]);
  await panel.button("Approve").click();
  await expect.poll(lastAgent).toBe("build");
});
