// examples/chat, from the packed tarball, on the AI SDK and its own mock model.

import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { MockLanguageModelV3 } from "ai/test";
import Ajv from "ajv";
import { askTool } from "askpanel/tool";
import { buildSync } from "esbuild";

import { expectAccessible } from "../support/axe";
import { asking, askpanel } from "../support/cli";
import { overflowing } from "../support/overflow";
import { Panel } from "../support/panel";
import { newProject, runIn } from "../support/project";
import { expect, test as base } from "../support/test";

const toolAsk = (id, type, prompt, spec = {}) => ({
  id,
  type: `ask_${type}`,
  prompt,
  spec: { options: [], multiple: false, items: [], ...spec },
});
const option = (id, label, description = "") => ({ id, label, description, freeText: false });
const call = (mode, ...asks) => ({ specVersion: "0.1.0", meta: { mode, markdown: true }, asks });

const stores = [
  option("pg", "Postgres", "Already runs `orders`"),
  option("redis", "Redis", "Fastest, but one more service"),
];
const SETUP = call(
  "all",
  toolAsk("store", "select", "Where should sessions be stored?", { options: stores }),
  toolAsk("days", "number", "How many days should a session last?"),
  toolAsk("owner", "text", "Who is on call for it?"),
);
const DEPLOY = call("quick", toolAsk("deploy", "confirm", "Deploy `auth-service` to staging?"));

/** A model whose turns the test writes while they stream. */
function scriptedModel() {
  const turns = [];
  const doStream = async () => ({ stream: new ReadableStream({ start: (turn) => void turns.push(turn) }) });
  const model = new MockLanguageModelV3({ doStream });
  let calls = 0;
  const nextTurn = async () => {
    await expect.poll(() => turns.length).toBe(1);
    const [turn, id] = [turns.pop(), `call${calls++}`];
    let written = 0;
    const finish = (unified) => {
      turn.enqueue({ type: "finish", finishReason: { unified }, usage: { inputTokens: {}, outputTokens: {} } });
      turn.close();
    };
    return {
      say(delta) {
        for (const part of [{ type: "text-start" }, { type: "text-delta", delta }, { type: "text-end" }])
          turn.enqueue({ id, ...part });
      },
      /** Writes a call's input up to a text in it, or to its end. */
      write(request, upTo?, toolName = askTool.name) {
        const input = JSON.stringify(request);
        if (written === 0) turn.enqueue({ type: "tool-input-start", id, toolName });
        for (const end = upTo ? input.indexOf(upTo) : input.length; written < end;) {
          turn.enqueue({
            type: "tool-input-delta",
            id,
            delta: input.slice(written, (written = Math.min(end, written + 7))),
          });
        }
        if (upTo) return;
        turn.enqueue({ type: "tool-call", toolCallId: id, toolName, input });
        finish("tool-calls");
      },
      finish: () => finish("stop"),
      fail() {
        turn.enqueue({ type: "error", error: "overloaded" });
        turn.close();
      },
    };
  };
  return { model, nextTurn };
}

const test = base.extend({
  app: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern for fixtures
    async ({}, use) => {
      // `cargo xtask frameworks` has the next version of the SDK there.
      const packages = join(process.env.FRAMEWORKS ?? ".", "node_modules");
      const { app } = newProject("examples/chat", ["react", "react-dom", "ai", "@ai-sdk/react"], packages);
      symlinkSync(resolve("node_modules/vite"), join(app, "node_modules/vite"));
      runIn(app, resolve("node_modules/.bin/vite"), ["build", "--mode", "development"]);
      buildSync({ entryPoints: [join(app, "server.ts")], format: "esm", outdir: join(app, "built") });
      await use(app);
      rmSync(app, { recursive: true });
    },
    { scope: "worker", timeout: 120_000 },
  ],

  /** The page is open, and the person has sent its first message. */
  chat: async ({ app, page, site }, use) => {
    const { chat } = await import(pathToFileURL(join(app, "built/server.js")).href);
    const { model, nextTurn } = scriptedModel();
    site.folder = join(app, "dist");
    site.onPost = async (response) => {
      const reply = await chat(
        model,
        new Request(site.url, { method: "POST", body: JSON.stringify(site.posts.at(-1).body) }),
      );
      response.writeHead(200, Object.fromEntries(reply.headers));
      for await (const chunk of reply.body) response.write(chunk);
      response.end();
    };
    const warnings = [];
    page.on("console", (message) => message.text().includes("askpanel:") && warnings.push(message.text()));
    const say = async (text) => {
      await page.getByLabel("Message").fill(text);
      await page.keyboard.press("Enter");
    };
    await page.goto(site.url);
    await say("Add sign-in to the shop.");
    const panels = [0, 1].map((at) => new Panel(page, page.locator("ask-panel").nth(at)));
    /** What the model was last told of its calls. */
    const results = () =>
      model.doStreamCalls
        .at(-1)
        .prompt.flatMap(({ role, content }) => (role === "tool" ? content : []))
        .map(({ output }) => output);
    await use({ model, nextTurn, say, panels, results });
    expect(warnings).toEqual([]);
  },
});

const owner = (panel) => panel.ask("owner").getByRole("textbox");

async function fill(setup) {
  await setup.radio("store", "Redis").click();
  await setup.ask("days").getByRole("spinbutton").fill("7");
  await owner(setup).fill("Ada");
}

test("a call streams, is answered, lets the model go on, and is there after a reload", async ({ page, chat }) => {
  const {
    model,
    nextTurn,
    panels: [setup, deploy],
  } = chat;
  let turn = await nextTurn();
  turn.say("A few things first.");
  turn.write(SETUP, "on call");
  await setup.radio("store", "Postgres").click();
  await setup.ask("days").getByRole("spinbutton").pressSequentially("3");
  await expect(setup.ask("owner")).toHaveCount(0);
  turn.write(SETUP);
  await setup.ask("owner").waitFor();
  await page.keyboard.type("0");
  await setup.ask("owner").getByRole("textbox").fill("Ada");
  await setup.submit();

  turn = await nextTurn();
  const [result] = model.doStreamCalls[1].prompt.at(-1).content;
  expect(result.output.value.map(({ value }) => value)).toEqual(["pg", 30, "Ada"]);
  turn.say("Sessions now live in Postgres, for 30 days.");
  turn.write(DEPLOY);
  await deploy.button("Yes").waitFor();

  await page.reload();
  await expect(setup.root.getByRole("definition")).toHaveText(["Postgres", "30", "Ada"]);
  expect((await setup.root.boundingBox()).height).toBeLessThan(70);
  await deploy.button("Yes").click();
  turn = await nextTurn();
  turn.say("It is on staging.");
  turn.finish();
  await expect(page.getByText("It is on staging.")).toBeVisible();
  await expect(deploy.root.getByRole("definition")).toHaveText("Yes");
  await expectAccessible(page);
  await page.setViewportSize({ width: 360, height: 700 });
  expect([await overflowing(setup), await page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([
    [],
    360,
  ]);
});

test("a message closes an open question, with its entries kept, and the chat goes on", async ({ page, chat }) => {
  const {
    nextTurn,
    say,
    results,
    panels: [setup],
  } = chat;
  (await nextTurn()).write(SETUP);
  await owner(setup).fill("Ada");
  await say("Never mind that.");
  const turn = await nextTurn();
  expect(results()).toEqual([{ type: "error-text", value: expect.stringContaining("Not answered") }]);
  turn.say("As you wish.");
  turn.finish();
  await expect(page.getByText("As you wish.")).toBeVisible();
  for (const then of [() => undefined, () => page.reload()]) {
    await then();
    await expect(setup.alert).toContainText("this was not answered");
    await expect(owner(setup)).toHaveValue("Ada");
  }
});

test("the model gets the problems of a set that is refused, and asks again, but not for ever", async ({
  page,
  site,
  chat,
}) => {
  const {
    nextTurn,
    say,
    results,
    panels: [first],
  } = chat;
  const wrong = call("all", toolAsk("store", "select", "Where?"));
  (await nextTurn()).write(wrong);
  const turn = await nextTurn();
  expect(results()).toEqual([{ type: "error-text", value: expect.stringContaining("/asks/0/spec/options") }]);
  turn.write(DEPLOY);
  await first.button("Yes").click();

  for (let more = 0; more < 2; more++) (await nextTurn()).write(wrong);
  await expect(page.locator("ask-panel").last()).toContainText("/asks/0/spec/options");
  await page.reload();
  await say("Try once more.");
  await nextTurn();
  expect(site.posts).toHaveLength(5);
});

for (const cause of ["a reload", "the model's failure", "a message"]) {
  test(`a question that ${cause} cuts off says so, and the chat goes on`, async ({ page, chat }) => {
    const {
      nextTurn,
      say,
      panels: [setup],
    } = chat;
    const turn = await nextTurn();
    turn.write(SETUP, "on call");
    await setup.ask("days").waitFor();
    if (cause === "a reload") await page.reload();
    else if (cause === "a message") await say("Stop.");
    else turn.fail();
    await expect(setup.alert).toContainText("cut off");
    await expect(page.getByText("on its way")).toHaveCount(0);
    if (cause !== "a message") await say("Go on.");
    (await nextTurn()).say("Where was I?");
    await expect(page.getByText("Where was I?")).toBeVisible();
    await expect(setup.alert).toContainText("cut off");
  });
}

test("so does one of which no ask has arrived", async ({ page, chat }) => {
  (await chat.nextTurn()).write(SETUP, "meta");
  await page.locator("ask-panel").waitFor();
  await page.reload();
  await expect(page.locator("ask-panel")).toContainText("cut off");
});

test("answers that the server does not take are not sent, and Retry sends them", async ({ page, site, chat }) => {
  const {
    nextTurn,
    results,
    panels: [setup],
  } = chat;
  (await nextTurn()).write(SETUP);
  await fill(setup);
  const { onPost } = site;
  site.onPost = (response) => response.writeHead(500).end("The database is down");
  await setup.submit();
  await expect(setup.alert).toContainText(/Not sent.*The database is down/);

  site.onPost = onPost;
  await setup.button("Retry").click();
  (await nextTurn()).fail();
  await expect(setup.alert).toContainText("Not sent");
  await page.reload();
  await setup.submit();
  (await nextTurn()).say("Thanks.");
  await setup.expectState("sent");
  expect(results().map(({ value }) => value.map(({ value }) => value))).toEqual([["redis", 7, "Ada"]]);
});

test("a half-filled form is back after a reload", async ({ page, chat }) => {
  const {
    nextTurn,
    panels: [setup],
  } = chat;
  (await nextTurn()).write(SETUP);
  await setup.button("Submit").click({ trial: true });
  await owner(setup).pressSequentially("Ad");
  await page.reload();
  await expect(owner(setup)).toHaveValue("Ad");
});

test("a tool runs once it is allowed, and the model hears why another was denied", async ({ page, chat }) => {
  const {
    nextTurn,
    say,
    results,
    panels: [allowed, denied],
  } = chat;
  const deploy = async (target) => (await nextTurn()).write({ target, version: "2" }, undefined, "deploy");
  await deploy("staging");
  await allowed.button("Allow").click();
  await deploy("production");
  await denied.scope.getByRole("textbox").fill("Not on a Friday");
  await denied.button("Deny").click();
  await deploy("production");
  await page.getByRole("button", { name: "Allow", exact: true }).waitFor();
  await say("I said no.");
  await nextTurn();
  expect(results().map((output) => output.value ?? output.reason)).toEqual([
    "Version 2 is on staging.",
    "Not on a Friday",
    expect.stringContaining("Not answered"),
  ]);
  await page.reload();
  await expect(allowed.root).toContainText(/Allowed[^]*staging/);
  const heightOf = async ({ root }) => (await root.boundingBox()).height;
  expect(await heightOf(allowed), "folded to one line").toBeLessThan(50);
  const tool = await allowed.root.getByRole("term").first().boundingBox();
  expect(tool.width, "which still names the tool").toBeGreaterThan(20);
  await allowed.button("Details").click();
  await expect.poll(() => heightOf(allowed)).toBeGreaterThan(120);
  await expect(denied.root).toContainText(/Denied.*Not on a Friday/);
  await expect(page.locator("ask-panel").last()).toContainText("this was not answered");
});

test("the example's own command serves it, with its stand-in for a model", async ({ app, page }) => {
  const { start } = JSON.parse(readFileSync("examples/chat/package.json", "utf8")).scripts;
  const line = `exec ${resolve("node_modules/.bin", start)} --host 127.0.0.1 --port 0 >&2`;
  const server = await asking("sh", ["-c", line], {
    cwd: app,
    env: { ...process.env, FORCE_COLOR: undefined, NO_COLOR: "1" },
  });
  try {
    await page.goto(server.link);
    await page.getByLabel("Message").fill("Hello");
    await page.keyboard.press("Enter");
    const panel = new Panel(page);
    await panel.radio("target", "Staging").click();
    await panel.ask("version").getByRole("textbox").fill("2.1");
    await panel.submit();
    await panel.button("Allow").click();
    await expect(page.getByText("Version 2.1 is on staging.")).toBeVisible();
  } finally {
    await server.kill();
  }
});

test("the tool's schema keeps to what strict modes have in common, and all that it allows can be shown", () => {
  const walk = (
    { type, properties, required, additionalProperties, items, description, enum: words, ...rest },
    depth,
  ) => {
    // No unions, nulls, references, formats or bounds.
    expect([typeof type, rest, depth <= 10]).toEqual(["string", {}, true]);
    expect([description ?? "", ...(words ?? [])].every((text) => typeof text === "string")).toBe(true);
    if (type === "array") walk(items, depth + 1);
    if (type !== "object") return;
    expect([required, additionalProperties]).toEqual([Object.keys(properties), false]);
    for (const property of Object.values(properties)) walk(property, depth + 1);
  };
  walk(askTool.inputSchema, 1);
  expect(askTool.name).toMatch(/^[a-z_]{1,64}$/);
  expect(JSON.stringify(askTool).length).toBeLessThan(2000);

  const { asks, meta } = askTool.inputSchema.properties;
  const lists = { options: stores, items: stores.map(({ id, label }) => ({ id, label })) };
  const every = asks.items.properties.type.enum.map((type) => toolAsk(type, type.slice(4), "Well?", lists));
  for (const request of [SETUP, DEPLOY, ...meta.properties.mode.enum.map((mode) => call(mode, ...every))]) {
    expect(new Ajv({ strict: true }).validate(askTool.inputSchema, request)).toBe(true);
    // The others give every type the lists of every other, which is worth a warning.
    const stderr = [SETUP, DEPLOY].includes(request) ? "" : expect.stringContaining("no such field");
    expect(askpanel(["validate", "-"], request)).toMatchObject({ status: 0, stderr });
  }
});
