// The tools that spare a model calls and tokens.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

import { QUESTIONS, typeAnswer } from "./agents/inputs";
import { BINARY } from "./support/cli";
import { test } from "./support/mcp";
import { ask, example, setOf } from "./support/requests";
import { expect } from "./support/test";

const here = (name = "") => test.info().outputPath(name);
const waitMs = 60_000;

/** A server in the folder `shop`, whose browser notes each link. */
function opening(env = {}) {
  mkdirSync(here("shop"), { recursive: true });
  writeFileSync(here("link"), "");
  const args = ["mcp", "--open", "--max-wait", "600", "--port", "0"];
  const BROWSER = `sh -c 'echo "$0" > "${here("link")}"'`;
  return {
    transport: new StdioClientTransport({
      command: BINARY,
      args,
      cwd: here("shop"),
      env: { BROWSER, XDG_STATE_HOME: here(), ...env },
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

test("where no browser opens, the link comes back without a wait", async ({ connect }) => {
  const client = await connect(opening({ BROWSER: "false" }));
  expect(await client.call("elicit", { askSet: example("approval"), waitMs: 600_000 })).toMatchObject({
    pending: true,
    next: expect.stringContaining("Show the person"),
  });
});

test("a call that is cancelled stops waiting, and withdraws a round whose token nobody has", async ({
  connect,
  page,
  panel,
}) => {
  const [client, cancel] = [await connect(opening()), new AbortController()];
  const call = client.callTool(
    { name: "elicit", arguments: { askSet: example("approval"), waitMs } },
    { signal: cancel.signal },
  );
  await opened(page);
  cancel.abort();
  await expect(call).rejects.toThrow();
  await expect(panel.root).toContainText("These questions were withdrawn.");
});

test("elicit_cancel withdraws a question, unless it has answers", async ({ connect, page, panel }) => {
  const client = await connect(opening());
  for (const isAnswered of [false, true]) {
    const { token } = await client.call("ask_user_question", QUESTIONS);
    await opened(page);
    if (isAnswered) await typeAnswer(panel, "DuckDB").then(() => panel.expectState("sent"));
    expect(await client.call("elicit_cancel", { token })).toMatchObject(
      isAnswered ? { answers: [{}] } : { withdrawn: true },
    );
    await expect(panel.root).toContainText(isAnswered ? "Sent" : "These questions were withdrawn.");
  }
});

test("a review of 12 files is asked and read in few words", async ({ connect, page, panel }) => {
  const client = await connect(opening());
  execFileSync("git", ["init", "--quiet"], { cwd: here() });
  for (let file = 10; file < 22; file++) writeFileSync(here(`shop/module-${file}.ts`), "let a;\n".repeat(40));
  const call = client.callTool({ name: "review_changes", arguments: { waitMs } });
  await opened(page);
  await expect(panel.button("12 files")).toBeVisible();
  await panel.keys("c", "c", "?", "Escape", "y");
  await page.getByRole("button", { name: /^Reject the rest/ }).click();
  const { content, structuredContent } = await call;
  const comments = [{ path: "shop/module-10.ts", side: "new", lines: [1, 1], text: "?" }];
  expect(structuredContent).toMatchObject({ accepted: 1, rejected: { "shop/module-11.ts": "all" }, comments });
  expect(content[0].text.length).toBeLessThan(800);
  for (const path of ["..", "/etc", "a/../../link"])
    expect(await client.call("review_changes", { paths: [path] })).toMatchObject({
      errors: [expect.stringContaining("/paths/0")],
    });
  expect(await client.call("review_changes", { rev: "--output=x" })).toMatchObject({
    errors: [expect.stringContaining("is no commit")],
  });
  expect(await client.call("review_changes", { paths: [":/"] })).toMatchObject({
    errors: [expect.stringContaining("did not match")],
  });
});

test("a document is read within the server's folder or the client's roots", async ({ connect, page, panel }) => {
  const client = await connect(opening());
  mkdirSync(here("notes"));
  writeFileSync(here("notes/plan.md"), "\ufeff# Plan\r\n");
  symlinkSync(here("notes/plan.md"), here("shop/link.md"));
  for (const path of ["../notes/plan.md", "link.md", "none.md"])
    expect(await client.call("review_document", { path })).toMatchObject({ ok: false });

  const rooted = await connect({ ...opening(), capabilities: { roots: {} } });
  rooted.setRequestHandler("roots/list", () => ({ roots: [{ uri: pathToFileURL(here("notes")).href }] }));
  const { token } = await rooted.call("review_document", { path: "plan.md" });
  await opened(page);
  await panel.button("Edit").click();
  await page.getByRole("textbox", { name: "Edit" }).fill("# Plan B\n");
  await panel.button("Approve").click();
  await panel.submit();
  expect(await rooted.call("elicit_result", { token, waitMs })).toMatchObject({
    approved: true,
    via: "http",
    comments: [],
    edits: "@@ -1,1 +1,1 @@\n-# Plan\n+# Plan B\n",
  });
});

test("a client that declines too fast, or has no field for a number, gets the link", async ({
  connect,
  page,
  panel,
}) => {
  const onForm = () => ({ action: "decline" });
  const client = await connect({ onForm });
  const { token, panelUrl, text } = await client.call("elicit", { askSet: example("approval") });
  const result = client.call("elicit_result", { token, waitMs: 25_000 });
  await page.goto(panelUrl);
  await panel.radio("drop", "Drop it").click();
  await panel.submit();
  expect([text, await result]).toMatchObject([expect.any(String), { via: "http", answers: [{ value: true }] }]);

  const codex = await connect({ onForm, name: "codex-mcp-client" });
  expect(await codex.call("elicit", { askSet: setOf(ask("n", "number")) })).toMatchObject({
    tier: "url",
    text: expect.any(String),
  });
});

test("POST /elicit takes any dialect, and its result has the reply", async ({ serve, page, panel }) => {
  const { send } = await serve();
  const patch = "--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+b\n";
  for (const [body, answer, reply] of [
    [{ request: QUESTIONS, dialect: "opencode" }, () => typeAnswer(panel, "DuckDB"), { answers: [["DuckDB"]] }],
    [
      { request: patch },
      () =>
        panel
          .button("Accept")
          .click()
          .then(() => panel.submit()),
      patch,
    ],
  ]) {
    const { token, panelUrl } = await send("/elicit", body);
    await page.goto(panelUrl);
    await answer();
    expect((await send(`/elicit/result/${token}?waitMs=25000`)).reply).toEqual(reply);
  }
  expect(await send("/elicit", { request: QUESTIONS, dialect: "none" })).toMatchObject({ status: 400 });
});

test("a client that leaves while its call waits withdraws the round", async ({ connect, page, panel }) => {
  const client = await connect(opening());
  client.call("review_document", { markdown: "# Plan", waitMs }).catch(() => undefined);
  await opened(page);
  await page.waitForTimeout(500);
  await client.close();
  await expect(panel.root).toContainText("These questions were withdrawn.");
});
