// Whatever keeps the person from saying yes, nothing goes ahead.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { test } from "../support/machine";
import { ask, setOf } from "../support/requests";
import { expect } from "../support/test";

const HOOK = ["hook", "claude"];
const ASK = { hookEventName: "PreToolUse", permissionDecision: "ask" };
const outputOf = ({ stdout }) => JSON.parse(stdout || "{}").hookSpecificOutput;
const event = (machine, tool_name, tool_input, rest = {}) =>
  JSON.stringify({
    hook_event_name: "PreToolUse",
    permission_mode: "acceptEdits",
    cwd: machine.project,
    tool_name,
    tool_input,
    ...rest,
  });
const edit = (machine, file_path, old_string = "dry") =>
  event(machine, "Edit", { file_path, old_string, new_string: "damp" });

for (const ending of ["Answer in the terminal", "SIGTERM"]) {
  test(`after ${ending}, the agent asks about an edit`, async ({ machine, page, panel }) => {
    const hook = machine.start(HOOK, edit(machine, "limits.txt"));
    await page.goto(await machine.nextLink());
    await panel.button("Reject").click();
    await (ending === "SIGTERM" ? hook.kill(ending) : panel.button(ending).click());
    expect(outputOf(await hook.finished)).toMatchObject(ASK);
  });
}

test("the agent asks about each edit that cannot be shown", ({ machine }) => {
  const huge = "x".repeat(17 << 20);
  machine.write("latin.txt", Buffer.from("dry caf\xe9", "latin1"));
  machine.write("huge.txt", `dry\n${huge}`);
  for (const [reason, input, flags = [], env] of [
    ["not UTF-8", edit(machine, "latin.txt")],
    ["does not fit", edit(machine, "limits.txt", "moist")],
    ["limit of 16 MiB", edit(machine, "huge.txt")],
    ["limit of 16 MiB", event(machine, "Write", { file_path: "new.txt", content: huge })],
    ["limit of 8 MiB", event(machine, "Write", { file_path: "new.txt", content: huge.slice(8 << 20) })],
    ["changes nothing", event(machine, "Write", { file_path: "new.txt", content: "" })],
    ["NotebookEdit", event(machine, "NotebookEdit", { notebook_path: "a.ipynb", new_source: "" })],
    ["no answer came", edit(machine, "limits.txt"), ["--timeout", "0.2"]],
    ["no display", edit(machine, "limits.txt"), [], { BROWSER: "" }],
    ["not valid JSON", "[1"],
  ]) {
    const output = outputOf(machine.run([...HOOK, ...flags], { input, env }));
    expect.soft(output, reason).toMatchObject({ ...ASK, permissionDecisionReason: expect.stringContaining(reason) });
  }
});

test("in plan mode, only the plan's own file goes without a review", ({ machine }) => {
  const [planFilePath, transcript_path] = ["plans/own.md", "transcript"].map((name) => join(machine.project, name));
  const said = { type: "assistant", message: { planFilePath: "README.md" } };
  const lines = [{ type: "attachment", attachment: { type: "plan_mode", planFilePath } }, said];
  machine.write("transcript", lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  const outputFor = (file_path) => {
    const input = event(
      machine,
      "Write",
      { file_path, content: "# Plan\n" },
      { permission_mode: "plan", transcript_path },
    );
    return outputOf(machine.run([...HOOK, "--timeout", "0.2"], { input }));
  };
  expect([planFilePath, "README.md", planFilePath.replace("own", "other")].map(outputFor)).toMatchObject([
    undefined,
    ASK,
    ASK,
  ]);
});

test("a new file whose text is cleared is written empty", async ({ machine, page, panel }) => {
  const hook = machine.start(HOOK, event(machine, "Write", { file_path: "new.txt", content: "one\n" }));
  await page.goto(await machine.nextLink());
  await panel.button("Edit this change").click();
  await page.getByRole("textbox").fill("");
  await panel.button("Accept").click();
  await panel.submit();
  expect(outputOf(await hook.finished)).toMatchObject({ permissionDecision: "allow", updatedInput: { content: "" } });
});

test("`review --exit-status` is 0 only if something was shown, and all of it accepted", async ({
  machine,
  page,
  panel,
}) => {
  expect(machine.run(["review", "--exit-status"]).status).toBe(5);
  for (const name of ["a", "b"]) machine.write(name, "new\n");
  for (const [keys, code] of [
    ["nn", 5],
    ["yn", 5],
    [["e", "x", "Escape", "y", "y"], 5],
    ["yy", 0],
  ]) {
    const { link, finished } = await machine.asking("review", "--exit-status", "--no-open");
    await page.goto(link);
    await panel.hunk("h2").waitFor();
    await panel.keys(...keys, "Control+Enter");
    expect((await finished).code, String(keys)).toBe(code);
  }
  machine.git("add", ".");
  expect(machine.run(["review", "--exit-status"]).status).toBe(5);
});

test("an empty stdin is an error, unless it is said to be a patch", ({ machine }) => {
  for (const command of ["ask", "convert", "render"]) {
    expect(machine.run([command, "-"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("--dialect patch"),
    });
    expect(machine.run([command, "-", "--dialect", "patch"])).toMatchObject({ status: 0, stdout: "" });
  }
});

test("a yes that was not sent is not there in the next round, and the typed work is", async ({
  machine,
  page,
  panel,
}) => {
  const asks = [ask("go", "confirm"), ask("plan", "document", { markdown: "# Plan" }), ask("why", "text")];
  machine.write("ask.json", JSON.stringify(setOf(...asks)));
  const first = await machine.asking("ask", "ask.json", "--no-open");
  await page.goto(first.link);
  await panel.radio("go", "Yes").click();
  await panel.button("Approve").click();
  await panel.ask("why").getByRole("textbox").fill("Half a thought");
  await expect.poll(() => machine.state).toContain("Half a thought");
  await first.kill("SIGINT");
  await page.goto((await machine.asking("ask", "ask.json", "--no-open")).link);
  await expect(panel.ask("why").getByRole("textbox")).toHaveValue("Half a thought");
  await expect(panel.radio("go", "Yes")).not.toBeChecked();
  await expect(panel.button("Approve")).toHaveAttribute("aria-pressed", "false");
});

test("a call returns before Claude Code would go on without it, and says to wait", async ({ machine, connect }) => {
  const transport = machine.mcp(["--open", "--max-wait", "3600"], { CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS: "2000" });
  const client = await connect({ transport, name: "claude-code" });
  const waiting = { pending: true, next: expect.stringContaining("do not proceed") };
  const review = await client.call("review_document", { markdown: "# Plan", waitMs: 3_600_000 });
  expect([review, await client.call("elicit_result", { token: review.token, waitMs: 3_600_000 })]).toMatchObject([
    waiting,
    waiting,
  ]);
});

test("--edits stays until it is turned off by name, and a hook that dies blocks the edit", ({ machine }) => {
  const hooks = (...flags) => {
    machine.run(["setup", "claude", ...flags]);
    return JSON.parse(readFileSync(join(machine.folder, ".claude/settings.json"), "utf8")).hooks.PreToolUse;
  };
  const asReleased = {
    matcher: "AskUserQuestion|ExitPlanMode|Edit|Write",
    hooks: [{ type: "command", command: "askpanel hook claude" }],
  };
  machine.write("../.claude/settings.json", JSON.stringify({ hooks: { PreToolUse: [asReleased] } }));
  const [dialogs, edits] = [
    { matcher: "AskUserQuestion|ExitPlanMode" },
    { matcher: "Edit|Write|MultiEdit|NotebookEdit", hooks: [{ onFailure: "block" }] },
  ];
  expect([hooks(), hooks(), hooks("--no-edits"), hooks()]).toMatchObject([
    [dialogs, edits],
    [dialogs, edits],
    [dialogs],
    [dialogs],
  ]);
});
