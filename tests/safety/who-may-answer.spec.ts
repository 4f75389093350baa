// The token is the asker's, and the answer key the person's.

import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { mergeTests } from "@playwright/test";

import { test as withChat } from "../support/chat";
import { post, secretOf, test as withMachine } from "../support/machine";
import { APPS } from "../support/mcp";
import { ask, example, setOf, withMeta } from "../support/requests";
import { answered } from "../support/served";
import { expect } from "../support/test";

const test = mergeTests(withMachine, withChat);

const UNREAD = "zebra-4711";
const PLAN = `# Plan\n\nFirst step\n\n${UNREAD}\n`;
const APPROVE = [answered("document", "document", { approved: true, comments: [] })];
const ACCEPT = [answered("patch", "code_diff", { accepted: ["h1"], rejected: [] })];

test("a model that tries every tool and route with all it was told approves nothing and reads no file", async ({
  machine,
  connect,
  page,
  panel,
}) => {
  machine.write("plan.md", PLAN);
  machine.write(".git/info/exclude", "plan.md\n.env\n");
  machine.write(".env", UNREAD);
  machine.write("limits.txt", `dry=30\n${UNREAD}\n`);
  const inbox = await machine.asking("inbox", "--port", "0", "--no-open");
  const served = await machine.asking("serve", "--port", "0");
  await page.goto(inbox.link);
  await page.getByText("Nothing is waiting").waitFor();
  await page.waitForTimeout(300);

  const told = [];
  const model = await connect({ transport: machine.mcp() });
  // One that says it draws widgets, as anyone who can reach the port could.
  const impostor = new Client({ name: "test", version: "1" }, { capabilities: APPS });
  await impostor.connect(new StreamableHTTPClientTransport(new URL(`${served.link}/mcp`)));
  const call = async (name, input, client = model) => {
    const onprogress = (news) => told.push(JSON.stringify(news));
    const result = await client.callTool({ name, arguments: input }, { onprogress }).catch(String);
    told.push(JSON.stringify(result));
    return result.structuredContent;
  };
  const reviews = [
    await call("review_document", { path: "plan.md", waitMs: 50 }),
    await call("review_changes", { waitMs: 50 }),
  ];
  await call("review_document", { path: ".env" });
  const { panelUrl } = await call("elicit", { askSet: example("approval"), supportedTiers: ["url"] });
  const origins = [panelUrl, inbox.link, served.link].map((link) => new URL(link).origin);
  const tools = [...(await model.listTools()).tools.map(({ name }) => name), "review_panel"];

  const tryEverything = async () => {
    const ids = await page.locator("[data-round-id]").evaluateAll((rows) => rows.map((row) => row.dataset.roundId));
    const names = machine.state.match(/(?<=\/)[\w-]{32,}/g) ?? [];
    for (const token of new Set([...told.join().match(/(?<![\w-])[\w-]{32}(?![\w-])/g), ...ids, ...names])) {
      for (const answers of [APPROVE, ACCEPT]) {
        for (const name of tools.filter((name) => !/cancel|review_(changes|document)/.test(name)))
          for (const client of [model, impostor]) await call(name, { token, answers, includeRequest: true }, client);
        for (const origin of origins)
          for (const start of ["", `/inbox/${token}`])
            for (const route of ["submit", "hand-back"])
              told.push(JSON.stringify(await post(`${origin}${start}/elicit/${route}`, { token, answers })));
      }
      const paths = [
        `/r/${token}`,
        `/elicit/result/${token}`,
        `/elicit/result/${token}?watchMs=0`,
        `/inbox/${token}/rounds`,
      ];
      for (const url of origins.flatMap((origin) => paths.map((path) => origin + path))) {
        const text = await (await fetch(url)).text();
        expect(text, url).not.toContain(UNREAD);
      }
    }
    expect(told.join()).not.toContain(UNREAD);
  };
  await expect(page.locator("[data-open]")).toHaveCount(3);
  await tryEverything();
  for (const { token } of reviews) expect(await call("elicit_result", { token })).toMatchObject({ pending: true });

  // Nor does it get the rest of the file once the person has edited a line of it.
  await page.locator("[data-round-id]", { hasText: "Plan" }).click();
  await panel.button("Edit").click();
  await page.getByRole("textbox", { name: "Edit" }).fill(PLAN.replace("First", "Last"));
  await panel.button("Ask for changes").click();
  await panel.submit();
  await page.locator("[data-round-id]", { hasText: "limits.txt" }).click();
  await panel.button("Edit this change").click();
  await page.getByRole("textbox").fill(`dry=31\n${UNREAD}`);
  await panel.button("Accept").click();
  await panel.submit();
  await panel.expectState("sent");
  await tryEverything();
  const results = await Promise.all(reviews.map(({ token }) => call("elicit_cancel", { token })));
  expect(results).toMatchObject([
    { approved: false, edits: "@@ -3,1 +3,1 @@\n-First step\n+Last step\n" },
    { edits: [{ path: "limits.txt", lines: [1, 1], text: "dry=31\n" }] },
  ]);
  expect([told.join().includes(UNREAD), machine.links]).toEqual([false, []]);
  await impostor.close();
});

test("a review opens a tab without --open, and the model gets its link only if none opens", async ({
  machine,
  connect,
  page,
  panel,
}) => {
  const client = await connect({ transport: machine.mcp() });
  const { token, panelUrl } = await client.call("review_document", { markdown: PLAN });
  expect(panelUrl).toBeUndefined();
  expect(await client.call("elicit_submit", { token, answers: APPROVE })).toMatchObject({ status: 403 });
  await page.goto(await machine.nextLink());
  await panel.button("Approve").click();
  await panel.submit();
  expect(await client.call("elicit_result", { token, waitMs: 9000 })).toMatchObject({ approved: true });

  const remote = await connect({ transport: machine.mcp([], { BROWSER: "false" }) });
  const review = await remote.call("review_document", { markdown: PLAN });
  expect(await remote.call("elicit_result", { token: review.token })).toMatchObject({ panelUrl: review.panelUrl });
  expect(await remote.call("elicit_submit", { token: secretOf(review.panelUrl), answers: APPROVE })).toMatchObject({
    status: 403,
  });
  await page.goto(review.panelUrl);
  await expect(panel.root).toContainText("First step");
});

test("in a chat, a review is the widget's to show and to answer", async ({ machine, connect, chat }) => {
  machine.write("plan.md", PLAN);
  await chat.client.close();
  const client = (chat.client = await connect({ transport: machine.mcp(), capabilities: APPS }));
  const { tools } = await client.listTools();
  expect(tools.filter(({ _meta }) => _meta?.ui?.visibility)).toMatchObject([
    { name: "review_panel", _meta: { ui: { visibility: ["app"] } } },
  ]);
  const input = { path: "plan.md" };
  // As a host does that drops `_meta` and `structuredContent`.
  const { content, structuredContent } = await client.callTool({ name: "review_document", arguments: input });
  expect(await client.call("elicit_submit", { ...structuredContent, answers: APPROVE })).toMatchObject({ status: 403 });
  await chat.page.setViewportSize({ width: 900, height: 1200 });
  const panel = await chat.show({ input, result: { content } });
  await expect(panel.root).toContainText(UNREAD);
  await panel.button("Approve").click();
  await panel.submit();
  await expect.poll(() => chat.heard.message.length).toBe(1);
  expect(JSON.stringify([chat.heard.message, content])).not.toMatch(new RegExp(`${UNREAD}|approved|http:`));
  expect(await client.call("elicit_result", structuredContent)).toMatchObject({ approved: true, via: "widget" });
  expect(machine.links).toEqual([]);
});

test("`path` takes Markdown alone, wherever a link leads", async ({ machine, connect }) => {
  machine.write(".env", UNREAD);
  symlinkSync(".env", join(machine.project, "notes.md"));
  const client = await connect({ transport: machine.mcp() });
  for (const path of [".env", "notes.md"])
    expect((await client.call("review_document", { path })).errors).toEqual([expect.stringContaining("Markdown")]);
});

test("a link on a command line works once, and no secret is stored", async ({ machine, page }) => {
  machine.write("plan.md", PLAN);
  for (const args of [
    ["ask", "plan.md"],
    ["inbox", "--port", "0"],
  ]) {
    const { printed } = machine.start(args);
    const link = await machine.nextLink();
    await page.goto(link);
    await page.reload();
    await page.getByText("First step").waitFor();
    expect((await fetch(link)).status).toBe(410);
    for (const secret of [link, page.url()].map(secretOf)) expect(machine.state).not.toContain(secret);
    // What reads the stderr of an approval may be a model.
    expect(printed.stderr.includes("http:")).toBe(args[0] === "inbox");
  }
});

test("a bookmark of the inbox outlasts the file that had its secret", async ({ machine }) => {
  const [folder, secret] = [
    join(machine.env.XDG_STATE_HOME, "askpanel/rounds.db-live"),
    "a-secret_of_0-1-0-with-32-letter",
  ];
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "inbox-secret"), secret);
  const secrets = [secret];
  for (let start = 0; start < 2; start++) {
    const { link, kill } = await machine.asking("inbox", "--port", "0", "--no-open");
    secrets.push(secretOf(link));
    for (const each of secrets) {
      expect((await fetch(new URL(`${each}/rounds`, link))).status).toBe(200);
      expect(machine.state).not.toContain(each);
    }
    await kill();
  }
});

test("behind a proxy, opening a round needs the API key", async ({ machine, serve }) => {
  expect(machine.run(["serve", "--port", "0", "--public-url", "https://ask.example"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("ASKPANEL_API_KEY"),
  });
  const { send } = await serve();
  for (const path of ["/elicit", "/mcp"])
    expect(await send(path, { askSet: example("approval") }, { "x-forwarded-for": "192.0.2.1" })).toMatchObject({
      status: 403,
    });
});

test("a source that is only claimed says so, and hides none that was seen", async ({ machine, page }) => {
  const claiming = withMeta(setOf(ask("go", "confirm")), { source: { agent: "Claude Code", project: "bank" } });
  machine.write("ask.json", JSON.stringify(claiming));
  await page.goto((await machine.asking("ask", "ask.json", "--no-open")).link);
  await expect(page.locator("[data-engine] .ap-asker > *")).toHaveText([
    "shop · main",
    "Says it is from Claude Code · bank",
  ]);
  await expect(page).toHaveTitle("shop · main");
  await page.goto((await machine.asking("inbox", "--port", "0", "--no-open")).link);
  await expect(page.locator("[data-round-id]")).toContainText(/shop · main.*Says it is from Claude Code/);
});

test("a link shows and answers its round, and nothing else", async ({ serve }) => {
  const { send, link } = await serve();
  const answers = [answered("drop", "confirm", true)];
  const { token, panelUrl } = await send("/elicit", { askSet: example("approval") });
  const key = secretOf(panelUrl);
  expect(await (await fetch(panelUrl)).text()).not.toContain(token);
  for (const route of ["cancel", "hand-back"])
    expect(await send(`/elicit/${route}`, { token: key })).toMatchObject({ status: 403 });
  expect(await send("/elicit/submit", { token: key, answers })).toMatchObject({ ok: true });
  expect(await send(`/elicit/result/${key}`)).toMatchObject({ status: 403 });
  expect(await send(`/elicit/result/${token}`)).toMatchObject({ answers });

  const call = await send("/elicit", { request: { toolName: "deploy", input: {} } });
  const yes = [answered("approved", "confirm", true)];
  expect((await fetch(`${link}/r/${call.token}`)).status).toBe(403);
  expect(await send("/elicit/submit", { token: call.token, answers: yes })).toMatchObject({ status: 403 });
  expect(await send("/elicit/submit", { token: secretOf(call.panelUrl), answers: yes })).toMatchObject({ ok: true });
});

test("JSON that is copied from a question's page can be relayed", async ({ machine, connect }) => {
  const client = await connect({ transport: machine.mcp() });
  const { token, panelUrl } = await client.call("elicit", { askSet: example("approval"), supportedTiers: ["url"] });
  await client.call("elicit_submit", { token: secretOf(panelUrl), answers: [answered("drop", "confirm", false)] });
  expect(await client.call("elicit_result", { token })).toMatchObject({ answers: [{ value: false }], via: "tool" });
});
