// askpanel/harness over a real WebSocket. The daemon is a stand-in that answers from a script.

import { once } from "node:events";
import { readFileSync } from "node:fs";

import { transformSync } from "esbuild";
import { WebSocketServer } from "ws";

import { expectAccessible } from "../support/axe";
import { test as embedded } from "../support/embedded";
import { example } from "../support/requests";
import { expect } from "../support/test";

const park = (pending, body) => ({ result: { form: "ui", pending, body } });
const NEVER = null;

const test = embedded.extend({
  /** Opens a page with `window.request`. Each request gets the next reply. Returns the list of requests. */
  daemon: async ({ embed, page, site }, use) => {
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    await once(server, "listening");
    await use(async (...replies) => {
      const heard = [];
      server.on("connection", (socket) =>
        socket.on("message", (data) => {
          const { id, method, params } = JSON.parse(data);
          const reply = replies[heard.push([method, params]) - 1];
          if (reply !== NEVER) socket.send(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
        }),
      );
      await embed('<html lang="en"><main><h1>App</h1><div id="dialogs"></div></main>');
      const source = transformSync(readFileSync("examples/embedding/harness.ts", "utf8"), { loader: "ts" }).code;
      site.pages.set("/example.js", source.replace("askpanel/harness", "./harness.js"));
      site.policy += "; connect-src 'self' ws://127.0.0.1:*";
      await page.reload();
      await page.evaluate(async (port) => {
        const socket = new WebSocket(`ws://127.0.0.1:${port}`);
        const waiting = [];
        socket.onmessage = ({ data }) => {
          const { id, result, error } = JSON.parse(data);
          waiting[id](error ? Promise.reject(error) : result);
        };
        await new Promise((open) => (socket.onopen = open));
        window.request = (method, params) =>
          new Promise((settle) =>
            socket.send(JSON.stringify({ jsonrpc: "2.0", id: waiting.push(settle) - 1, method, params })),
          );
        window.harness = (await import("./harness.js")).createHarness(window.request);
        window.dialogs = document.getElementById("dialogs");
      }, server.address().port);
      return heard;
    });
    server.clients.forEach((socket) => socket.terminate());
    server.close();
  },
});

test("a chain of parks and then an approval, with errors on the way", async ({ daemon, page, panel, site }) => {
  const url = `${site.url}/sign-in`;
  const heard = await daemon(
    park("p1", '(harness/confirm :name "Sign in?")'),
    park("p2", `(harness/open-url :url "${url}")`),
    park("p3", '{"kind": "input", "name": "API key", "secret": true}'),
    { error: { code: -32603, message: "the vault is locked" } },
    park("p4", '(harness/notice :message "Signed in")'),
    { result: { account: "ada" } },
    { result: { acks: [example("dialects/approval")] } },
    { result: { ok: false, reason: "the job is paused" } },
    { result: { ok: true } },
    { result: { acks: [] } },
  );
  const logs = [];
  page.on("console", (message) => logs.push(message.text()));
  const account = page.evaluate(async () => (await import("./example.js")).signIn(window.request, window.dialogs));

  await panel.radio("park", "Yes").press("Enter");
  const [popup] = await Promise.all([
    page.context().waitForEvent("page"),
    panel.root.getByRole("link", { name: url }).click(),
  ]);
  await popup.close();
  await panel.root.locator("[type=password]").fill("hunter2");
  await panel.keys("Enter");
  await expect(panel.alert).toContainText("the vault is locked");
  await expect(panel.root.locator("[type=password]")).toHaveValue("hunter2");
  expect(
    JSON.stringify([await panel.root.innerText(), await page.evaluate(() => [localStorage, sessionStorage]), logs]),
  ).not.toContain("hunter2");
  await panel.button("Retry").click();
  await expect(panel.ask("park").filter({ hasText: "Signed in" })).toBeFocused();
  await panel.keys("Enter");

  await expect(panel.root.locator("pre")).toHaveText("rm -rf .cache/build && npm run build");
  await expectAccessible(page);
  await panel.radio("accept", "Allow").click();
  await panel.radio("store", "For this session").click();
  await panel.ask("comment").getByRole("textbox").fill("fine");
  await panel.submit();
  await expect(panel.alert).toContainText("the job is paused");
  await panel.submit();
  expect(await account).toEqual({ account: "ada" });

  const key = ["ui/resolve", { pending: "p3", kind: "text", input: "hunter2" }];
  const store = { scope: "session", subject: "rm -rf .cache/*", ttlMs: 3600000 };
  const answer = ["ack/answer", { sessionId: "s1", jobId: "j7", ackId: "a1", accept: true, store, comment: "fine" }];
  const pending = ["ack/pending", { sessionId: "s1" }];
  expect(heard).toEqual([
    ["auth/login", { provider: "gateway" }],
    ["ui/resolve", { pending: "p1", kind: "accept" }],
    ["ui/resolve", { pending: "p2", kind: "opened", url }],
    key,
    key,
    ["ui/resolve", { pending: "p4", kind: "dismiss" }],
    pending,
    answer,
    answer,
    pending,
  ]);
  await expect(panel.root).toHaveCount(0);
});

for (const [way, leave] of Object.entries({
  unmounting: () => window.dialogs.remove(),
  aborting: () => window.stopper.abort(),
})) {
  test(`${way} cancels the park, once`, async ({ daemon, page, panel }) => {
    const heard = await daemon(park("p1", "(harness/input)"), { result: null });
    const outcome = page.evaluate(() => {
      window.stopper = new AbortController();
      return window.harness
        .call(window.dialogs, "m", {}, { signal: window.stopper.signal })
        .catch((error) => error.name);
    });
    await panel.expectState("open");
    await page.evaluate(leave);
    await expect.poll(() => heard.length).toBe(2);
    expect([await outcome, heard.slice(1)]).toEqual([
      "AbortError",
      [["ui/resolve", { pending: "p1", kind: "cancel" }]],
    ]);
  });
}

test("an abort does not wait for the daemon, and cancels a park that comes late", async ({ embed, page }) => {
  await embed();
  const outcome = await page.evaluate(async () => {
    const [heard, first, stopper] = [[], Promise.withResolvers(), new AbortController()];
    const request = (_, params) => (heard.push(params) === 1 ? first.promise : new Promise(() => {}));
    const harness = (await import("./harness.js")).createHarness(request);
    const call = harness.call(document.body, "m", {}, { signal: stopper.signal }).catch((error) => error.name);
    stopper.abort();
    const name = await call;
    first.resolve({ form: "ui", pending: "p", body: "" });
    await new Promise((later) => setTimeout(later));
    return [name, heard[1]];
  });
  expect(outcome).toEqual(["AbortError", { pending: "p", kind: "cancel" }]);
});

test("declining ends the wait after a link was opened", async ({ daemon, page, panel, site }) => {
  const heard = await daemon(park("p1", `(harness/open-url :url "${site.url}/x" :input 'text)`), NEVER, {
    result: { ok: false },
  });
  const outcome = page.evaluate(() => window.harness.call(window.dialogs, "m"));
  await panel.root.getByRole("link").click();
  await panel.expectState("sending");
  await panel.decline();
  expect([await outcome, heard.slice(1).map(([, { kind }]) => kind)]).toEqual([{ ok: false }, ["opened", "cancel"]]);
});

test("a park that comes after the person has declined is cancelled", async ({ embed, page, panel, site }) => {
  await embed();
  const outcome = page.evaluate(async (url) => {
    const [heard, opened] = [[], Promise.withResolvers()];
    const replies = [{ form: "ui", pending: "p1", body: { kind: "open-url", url } }, opened.promise];
    const request = async (_, params) => replies[heard.push(params) - 1];
    await (await import("./harness.js")).createHarness(request).call(document.body, "m");
    opened.resolve({ form: "ui", pending: "p2", body: "" });
    await new Promise((later) => setTimeout(later));
    return heard.slice(1).map(({ pending, kind }) => `${pending} ${kind}`);
  }, `${site.url}/x`);
  await panel.root.getByRole("link").click();
  await panel.expectState("sending");
  await panel.decline();
  expect(await outcome).toEqual(["p1 opened", "p1 cancel", "p2 cancel"]);
});

test("a secret is in no draft and no summary", async ({ page, open, panel }) => {
  await open(
    { questions: [{ id: "k", question: "Key?", isSecret: true, options: ["Saved", "None"] }] },
    { dialect: "codex", token: "t", submitUrl: "/submit" },
  );
  await panel.keys("3");
  await page.keyboard.type("hunter2");
  await panel.button("Add note").click();
  await page.keyboard.type("drafted");
  await page.reload();
  await expect(panel.root.locator("textarea")).toHaveValue("drafted");
  await panel.root.getByText("Type something.").click();
  await expect(panel.root.locator("input[type=password]")).toHaveValue("");
  await panel.root.locator("input[type=password]").fill("hunter2");
  await panel.submit();
  await expect(panel.root.getByRole("definition")).toHaveText("Hiddendrafted");
});

test.describe("a lost message", () => {
  const LOST = "lost";
  const PARK = { form: "ui", pending: "p1", body: { kind: "confirm", name: "Sign in?" } };
  const GONE = { code: -32602, message: "no such park" };

  /** Starts a method against a list of replies. `window.outcome` is its result, or the reason of its rejection. */
  const start = (page, method, argument, replies) =>
    page.evaluate(
      async ([method, argument, replies]) => {
        const request = async () => {
          const reply = replies.shift() ?? "lost";
          if (reply === "lost" || reply.code) throw reply.code ? reply : new Error("socket closed");
          return reply;
        };
        const harness = (await import("./harness.js")).createHarness(request);
        window.outcome = harness[method](document.body, argument).catch(({ message }) => message);
      },
      [method, argument, replies],
    );
  const outcome = (page) => page.evaluate(() => window.outcome);
  test.beforeEach(({ embed }) => embed());

  test("whose request never settles is given up on, and its late result still counts", async ({ page, panel }) => {
    await page.clock.install();
    await page.evaluate(async (park) => {
      window.late = Promise.withResolvers();
      const request = (method) => (method === "m" ? Promise.resolve(park) : window.late.promise);
      window.outcome = (await import("./harness.js")).createHarness(request).call(document.body, "m");
    }, PARK);
    await panel.radio("park", "Yes").press("Enter");
    await panel.expectState("sending");
    await page.clock.fastForward(60_000);
    await expect(panel.alert).toContainText(/Not confirmed.*Close/);
    await page.evaluate(() => window.late.resolve("signed in"));
    expect(await outcome(page)).toBe("signed in");
  });

  test("that was a cancel is not taken as done, and can be retried", async ({ page, panel }) => {
    await start(page, "call", "m", [PARK, LOST, { cancelled: true }]);
    await panel.decline();
    await expect(panel.alert).toContainText(/Not confirmed.*socket closed/);
    await panel.button("Retry").click();
    expect(await outcome(page)).toEqual({ cancelled: true });
  });

  for (const [method, argument, first, yes] of [
    ["call", "m", [PARK], "Yes"],
    ["approve", example("dialects/approval"), [], "Allow"],
  ]) {
    for (const way of ["Close", "Decline"]) {
      test(`in ${method}, whose retry is refused, can be left by ${way}`, async ({ page, panel }) => {
        await start(page, method, argument, [...first, LOST, GONE, GONE]);
        await panel.root.getByRole("radio", { name: yes, exact: true }).click();
        await panel.submit();
        await panel.button("Retry").click();
        await expect(panel.alert).toContainText(/Not confirmed.*no such park/);
        await panel.root.getByRole("button", { name: way }).click();
        if (way === "Decline") await panel.button("Yes, decline").click();
        expect(await outcome(page)).toBe("no such park");
        await expect(panel.root).toHaveCount(0);
      });
    }
  }
});
