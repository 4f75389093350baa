// Only what the person has said yes to goes ahead.

import { test } from "../support/machine";
import { ask, setOf } from "../support/requests";
import { expect } from "../support/test";

const HOOK = ["hook", "claude"];
const outputOf = ({ stdout }) => JSON.parse(stdout || "{}").hookSpecificOutput;
const event = (machine, tool_name, tool_input) =>
  JSON.stringify({
    hook_event_name: "PreToolUse",
    permission_mode: "acceptEdits",
    cwd: machine.project,
    tool_name,
    tool_input,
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
