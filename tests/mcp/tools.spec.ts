// The tools of `askpanel mcp` that open a page, with a person at it.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

import { QUESTIONS, typeAnswer } from "../agents/inputs";
import { BINARY } from "../support/cli";
import { test } from "../support/mcp";
import { example, outcomes } from "../support/requests";
import { expect } from "../support/test";

const here = (name = "") => test.info().outputPath(name);
const waitMs = 60_000;

/** A server in the folder `shop`, whose browser notes each link. */
function opening() {
  mkdirSync(here("shop"), { recursive: true });
  writeFileSync(here("link"), "");
  const args = ["mcp", "--open", "--max-wait", "600", "--port", "0"];
  const BROWSER = `sh -c 'echo "$0" > "${here("link")}"'`;
  return {
    transport: new StdioClientTransport({
      command: BINARY,
      args,
      cwd: here("shop"),
      env: { BROWSER, XDG_STATE_HOME: here() },
    }),
  };
}

async function opened(page) {
  await expect.poll(() => readFileSync(here("link"), "utf8")).toContain("\n");
  await page.goto(readFileSync(here("link"), "utf8"));
  await page.locator(".ap-ask").first().waitFor();
  writeFileSync(here("link"), "");
}

for (const protocol of ["2025-11-25", "2026-07-28"]) {
  test(`a question and its answer are one call on ${protocol}, with progress meanwhile`, async ({
    connect,
    page,
    panel,
  }) => {
    const [client, progress] = [await connect({ ...opening(), protocol, onForm: () => ({ action: "decline" }) }), []];
    expect(client.getInstructions()).toContain("waitMs 600000");
    const call = client.callTool(
      { name: "ask_user_question", arguments: { ...QUESTIONS, waitMs } },
      { onprogress: (news) => progress.push(news) },
    );
    await opened(page);
    await typeAnswer(panel, "DuckDB");
    expect((await call).structuredContent).toMatchObject({
      pending: false,
      reply: { details: { answers: [{ answer: "DuckDB" }] } },
    });
    expect(progress[0].message).toContain(page.url());
  });
}

test("elicit_cancel withdraws a question, unless it has answers", async ({ connect, page, panel }) => {
  const client = await connect(opening());
  for (const isAnswered of [false, true]) {
    const { token } = await client.call("ask_user_question", QUESTIONS);
    await opened(page);
    if (isAnswered) await typeAnswer(panel, "DuckDB").then(() => panel.expectState("sent"));
    expect(await client.call("elicit_cancel", { token })).toMatchObject(
      isAnswered ? { answers: [{}] } : { withdrawn: true },
    );
    await expect(panel.root).toContainText(
      isAnswered ? "The agent has your answers." : "These questions were withdrawn.",
    );
  }
});

test("a review of 12 files is asked and read in few words", async ({ connect, page, panel }) => {
  const client = await connect(opening());
  execFileSync("git", ["init", "--quiet"], { cwd: here() });
  for (let file = 10; file < 22; file++) writeFileSync(here(`shop/module-${file}.ts`), "let a;\n".repeat(40));
  const call = client.callTool({ name: "review_changes", arguments: { waitMs } });
  await opened(page);
  await expect(panel.button("12 files")).toBeVisible();
  await panel.keys("c", "?", "Escape", "y");
  await page.getByRole("button", { name: /^Reject the rest/ }).click();
  const { content, structuredContent } = await call;
  const comments = [{ path: "shop/module-10.ts", side: "new", lines: [1, 1], text: "?" }];
  expect(structuredContent).toMatchObject({ accepted: 1, rejected: { "shop/module-11.ts": "all" }, comments });
  expect(content[0].text.length).toBeLessThan(800);
});

test("elicit_render writes a page whose JSON elicit_submit takes", async ({ connect, page, panel }) => {
  const client = await connect();
  const { path } = await client.call("elicit_render", { askSet: example("approval") });
  await page.goto(pathToFileURL(path).href);
  await panel.decline();
  expect(outcomes((await client.call("elicit_submit", await panel.copied())).answers)).toEqual({ drop: "declined" });
  expect(readFileSync(path, "utf8")).toContain("legacy_sessions");
  rmSync(path);
});
