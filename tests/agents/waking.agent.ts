// Real agents ask without waiting, end their turn, and are woken with the answers.

import { expect } from "@playwright/test";

import { AGENTS, test } from "./agents";
import { PLAN, QUESTIONS, typeAnswer } from "./inputs";

const SCRIPT = [["ask_user_question", { ...QUESTIONS, background: true }]];

for (const agent of ["claude", "codex", "opencode", "pi"]) {
  test(`${agent} is woken with the answers, once`, async ({ home, page, panel }) => {
    const { finished, heard } = await AGENTS[agent](home, SCRIPT, { inTerminal: true });
    // Claude Code takes the round as a task of MCP's.
    expect((await finished).results[0]).toContain(agent === "claude" ? "server-side task" : "come as a message");
    await page.goto(await home.nextLink());
    await page.waitForTimeout(1000);
    await typeAnswer(panel, "DuckDB");
    await expect(page.locator(".ap-notice-title")).toHaveText("Done");
    await expect.poll(heard).toContain("DuckDB");
    await page.waitForTimeout(2000);
    const { messages, input } = JSON.parse(heard());
    expect((messages ?? input).filter((message) => JSON.stringify(message).includes("DuckDB"))).toHaveLength(1);
  });
}

test("claude is woken with a review that it had stopped waiting for", async ({ home, page, panel }) => {
  const { finished, heard } = await AGENTS.claude(home, [["review_document", { markdown: PLAN }]], {
    inTerminal: true,
  });
  await finished;
  await page.goto(await home.nextLink());
  await panel.button("Approve").click();
  await expect.poll(heard).toMatch(/has answered in askpanel.*Move the orders.*approved/);
});

test("gemini cannot be woken, and the person is told so", async ({ home, page, panel }) => {
  const { finished } = await AGENTS.gemini(home, SCRIPT, { inTerminal: true });
  expect((await finished).results[0]).toContain("call elicit_result");
  await page.goto(await home.nextLink());
  await typeAnswer(panel, "DuckDB");
  await expect(panel.alert).toContainText("could not be woken");
});
