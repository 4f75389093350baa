// Each dialect on each way in, and MCP forms against the SDK's own server.

import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import { InMemoryTransport } from "@modelcontextprotocol/client";
import { McpServer } from "@modelcontextprotocol/server";
import { mergeTests } from "@playwright/test";

import { test as withChat } from "../support/chat";
import { asking, askpanel, BINARY } from "../support/cli";
import { add, test as embedded } from "../support/embedded";
import { APPS, test as withBinary } from "../support/mcp";
import { example } from "../support/requests";
import { expect } from "../support/test";

const test = mergeTests(embedded, withBinary, withChat);

const QUESTION = {
  id: "db",
  question: "DB?",
  header: "DB",
  options: ["A", "B"].map((label) => ({ label, description: "d" })),
};
const PI = { content: [{ type: "text", text: expect.stringContaining('"DB?"="B".') }], details: expect.anything() };
const pick = (name) => (panel) => panel.root.getByRole("radio", { name, exact: true }).click();
const questionnaire = (reply) => [{ questions: [QUESTION] }, pick("B"), reply];
const CASES = {
  questions: questionnaire(PI),
  pi: questionnaire(PI),
  claude: questionnaire({ behavior: "allow", updatedInput: { questions: [QUESTION], answers: { "DB?": "B" } } }),
  codex: questionnaire({ answers: { db: { answers: ["B"] } } }),
  gemini: questionnaire({ answers: { 0: "B" } }),
  opencode: questionnaire({ answers: [["B"]] }),
  "mcp-form": [
    {
      message: "m",
      requestedSchema: { type: "object", properties: { go: { type: "boolean" }, idle: { type: "boolean" } } },
    },
    (panel) => panel.radio("go", "No").click(),
    { action: "accept", content: { go: false } },
  ],
  park: [
    example("dialects/park"),
    (panel) => panel.root.locator("[type=password]").fill("k"),
    { pending: "p1", kind: "text", input: "k" },
  ],
  approval: [example("dialects/approval"), pick("Allow"), { sessionId: "s1", jobId: "j7", ackId: "a1", accept: true }],
};

for (const [dialect, [request, fill, reply]] of Object.entries(CASES)) {
  test(`${dialect} works through ask(), the element, the page and the commands`, async ({
    embed,
    page,
    panel,
  }, info) => {
    const answer = async () => {
      await fill(panel);
      await panel.submit();
    };
    await embed();
    const asked = page.evaluate(
      ([request, dialect]) => window.askpanel.ask(document.body, request, { dialect }),
      [request, dialect],
    );
    await answer();
    expect((await asked).reply).toEqual(reply);

    await embed(`<ask-panel dialect="${dialect}" request='${JSON.stringify(request)}'></ask-panel>`);
    await page.evaluate(() => document.addEventListener("ask-submit", (event) => (window.reply = event.reply)));
    await answer();
    await expect.poll(() => page.evaluate(() => window.reply)).toEqual(reply);

    const [file, html] = ["request.json", "page.html"].map((name) => info.outputPath(name));
    writeFileSync(file, JSON.stringify(request));
    askpanel(["render", file, "--dialect", dialect, "--out", html]);
    await page.goto(pathToFileURL(html).href);
    await answer();
    await panel.expectState("copy");
    const copied = JSON.parse(await panel.root.getByLabel("Answers JSON").inputValue());
    expect(copied.reply).toEqual(reply);
    expect(JSON.parse(askpanel(["convert", file, "--dialect", dialect, "--answers", "-"], copied).stdout)).toEqual(
      reply,
    );

    const { link, finished } = await asking(BINARY, ["ask", file, "--dialect", dialect, "--no-open"]);
    await page.goto(link);
    await answer();
    expect(JSON.parse((await finished).stdout)).toEqual(reply);
  });
}

test("pi's refusal comes with its reply, and lengths count grapheme clusters @engines", async ({ embed, page }) => {
  await embed();
  const refusal = (header, questions = [{ ...QUESTION, header }]) =>
    page.evaluate(
      (questions) =>
        window.askpanel
          .ask(document.body, { questions }, { dialect: "pi" })
          .catch(({ errors, reply }) => ({ errors, reply })),
      questions,
    );
  expect((await refusal("", [])).reply.details).toEqual({ answers: [], cancelled: true, error: "no_questions" });
  expect((await refusal("👨‍👩‍👧".repeat(17))).errors).toMatchObject([{ path: "/questions/0/header" }]);
  await add(page, { dialect: "pi", request: { questions: [{ ...QUESTION, header: "👨‍👩‍👧".repeat(16) }] } });
  await expect(page.getByRole("radio")).toHaveCount(3);
});

test("the SDK's server accepts a form of every field kind, and hears of Esc and of unmounting", async ({
  embed,
  page,
  panel,
  connect,
}) => {
  const titled = ["a", "b"].map((id) => ({ const: id, title: id.toUpperCase() }));
  const properties = {
    name: { type: "string", minLength: 3, maxLength: 9, default: "Ada" },
    email: { type: "string", format: "email" },
    site: { type: "string", format: "uri" },
    day: { type: "string", format: "date" },
    time: { type: "string", format: "date-time" },
    ratio: { type: "number", minimum: 0, maximum: 1 },
    count: { type: "integer", minimum: 1 },
    flag: { type: "boolean" },
    plain: { type: "string", enum: ["a", "b"] },
    named: { type: "string", enum: ["a", "b"], enumNames: ["A", "B"] },
    titled: { type: "string", oneOf: titled },
    many: { type: "array", items: { type: "string", enum: ["a", "b"] }, minItems: 1 },
    manyTitled: { type: "array", items: { anyOf: titled }, maxItems: 1 },
  };
  const server = new McpServer({ name: "forms", version: "1" });
  const [transport, serverEnd] = InMemoryTransport.createLinkedPair();
  await server.connect(serverEnd);
  await embed();
  const onForm = (params) =>
    page.evaluate(async (params) => {
      document.body.replaceChildren();
      return (await window.askpanel.ask(document.body, params)).reply;
    }, params);
  await connect({ transport, onForm });
  const elicit = () =>
    server.server.elicitInput({
      message: "All kinds",
      requestedSchema: { type: "object", properties, required: Object.keys(properties) },
    });

  const result = elicit();
  const fields = {
    email: "ada@",
    site: "https://example.com/",
    day: "2027-01-31",
    time: "2027-01-31T09:30",
    ratio: "0.5",
    count: "3",
  };
  for (const [id, text] of Object.entries(fields)) await panel.ask(id).locator("input").fill(text);
  for (const id of ["flag", "plain", "named", "titled", "many", "manyTitled"])
    await panel.ask(id).locator("label").last().click();
  await expect(panel.ask("named").locator("label")).toHaveText(["A", "B"]);
  await panel.submit();
  await expect(panel.ask("email")).toContainText("Write it like name@example.com");
  await panel.ask("email").locator("input").fill("ada@example.com");
  await expect(panel.root.getByRole("button", { name: /Skip|Send them/ })).toHaveCount(0);
  await panel.button("Use").click();
  await panel.submit();
  expect(await result).toEqual({
    action: "accept",
    content: {
      ...fields,
      name: "Ada",
      email: "ada@example.com",
      time: "2027-01-31T08:30:00Z",
      ratio: 0.5,
      count: 3,
      flag: false,
      plain: "b",
      named: "b",
      titled: "b",
      many: ["b"],
      manyTitled: ["b"],
    },
  });

  for (const [leave, action] of [
    [() => panel.decline(), "decline"],
    [
      () =>
        panel
          .ask("name")
          .locator("input")
          .press("Escape")
          .then(() => panel.button("Yes, decline").click()),
      "cancel",
    ],
    [() => page.evaluate(() => document.body.replaceChildren()), "cancel"],
  ]) {
    const result = elicit();
    await panel.expectState("open");
    await leave();
    expect(await result).toEqual({ action });
  }
});

test("ask_user_question opens a round in the widget, and its result has the reply", async ({ chat, connect }) => {
  await chat.client.close();
  chat.client = await connect({ capabilities: APPS });
  chat.input = { questions: JSON.stringify([QUESTION]) };
  chat.result = await chat.client.callTool({ name: "ask_user_question", arguments: chat.input });
  const { token, tier, warnings } = chat.result.structuredContent;
  expect([tier, warnings[0].path]).toEqual(["apps", "/questions"]);
  const panel = await chat.show();
  await pick("B")(panel);
  await panel.submit();
  await panel.expectState("sent");
  expect((await chat.client.call("elicit_result", { token })).reply).toEqual(PI);
});
