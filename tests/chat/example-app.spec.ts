// examples/chat, from the packed tarball, on the AI SDK and its own mock model.

import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { MockLanguageModelV3 } from "ai/test";
import Ajv from "ajv";
import { askTool } from "askpanel/tool";
import { buildSync } from "esbuild";

import { expectAccessible } from "../support/axe";
import { askpanel } from "../support/cli";
import { overflowing } from "../support/overflow";
import { Panel } from "../support/panel";
import { newProject, runIn } from "../support/project";
import { expect, test } from "../support/test";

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
      write(request, upTo?) {
        const input = JSON.stringify(request);
        if (written === 0) turn.enqueue({ type: "tool-input-start", id, toolName: askTool.name });
        for (const end = upTo ? input.indexOf(upTo) : input.length; written < end;) {
          turn.enqueue({
            type: "tool-input-delta",
            id,
            delta: input.slice(written, (written = Math.min(end, written + 7))),
          });
        }
        if (upTo) return;
        turn.enqueue({ type: "tool-call", toolCallId: id, toolName: askTool.name, input });
        finish("tool-calls");
      },
      finish: () => finish("stop"),
    };
  };
  return { model, nextTurn };
}

test("a call streams, is answered, lets the model go on, and is there after a reload", async ({ page, site }) => {
  test.slow();
  const { app } = newProject("examples/chat", ["react", "react-dom", "ai", "@ai-sdk/react"]);
  runIn(app, resolve("node_modules/.bin/vite"), ["build", "--mode", "development"]);
  buildSync({ entryPoints: [join(app, "server.ts")], format: "esm", outdir: app });
  const { chat } = await import(pathToFileURL(join(app, "server.js")).href);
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
  page.on("console", (message) => message.text().includes("askpanel") && warnings.push(message.text()));
  const [setup, deploy] = [0, 1].map((at) => new Panel(page, page.locator("ask-panel").nth(at)));
  const say = async (text) => {
    await page.getByLabel("Message").fill(text);
    await page.keyboard.press("Enter");
  };

  await page.goto(site.url);
  await say("Add sign-in to the shop.");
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
  expect(warnings).toEqual([]);

  await expectAccessible(page);
  await page.setViewportSize({ width: 360, height: 700 });
  expect([await overflowing(setup), await page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([
    [],
    360,
  ]);
  rmSync(app, { recursive: true });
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
