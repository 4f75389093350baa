// A server that is left running: clients that misbehave, a disk that fills, restarts, and what it leaves behind.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { connect as connectTo } from "node:net";
import { createInterface } from "node:readline";

import { asking, BINARY } from "./support/cli";
import { stdio, test } from "./support/mcp";
import { ask, example, setOf, times } from "./support/requests";
import { expect } from "./support/test";

const askSet = example("approval");
const answers = [{ id: "drop", type: "ask_confirm", status: "answered", value: true }];
const post = async (link, path, body) => {
  const response = await fetch(link + path, { method: "POST", body: JSON.stringify(body) });
  return { status: response.status, ...(await response.json()) };
};
const socketTo = (link, text = "") => {
  const socket = connectTo(Number(new URL(link).port), "127.0.0.1").on("error", () => {});
  socket.write(text);
  return socket.resume();
};

test("waiters are woken from this process and from another, and by expiry", async ({ serve }) => {
  const [one, other] = [await serve({ flags: ["--ttl", "8"] }), await serve()];
  const tokens = await Promise.all(times(3, async () => (await one.send("/elicit", { askSet })).token));
  const waits = tokens.map((token) => one.send(`/elicit/result/${token}?waitMs=25000`));
  await one.send("/health");
  await one.send("/elicit/submit", { token: tokens[0], answers });
  await other.send("/elicit/submit", { token: tokens[1], answers });
  // Unwoken, the first two would have expired by the end of their wait.
  expect(await Promise.all(waits)).toMatchObject([{ answers }, { answers }, { status: 410 }]);
});

test("every line with an id gets a reply, and the next is served", async () => {
  const child = spawn(BINARY, ["mcp", "--store", ":memory:", "--port", "0"]);
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  const send = async (line) => {
    child.stdin.write(Buffer.concat([Buffer.from(line), Buffer.from("\n")]));
    return JSON.parse((await replies.next()).value);
  };
  const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  await send(JSON.stringify({ jsonrpc: "2.0", id: 0, method: "initialize", params }));
  const call = (text) => `"method":"tools/call","params":{"name":"elicit","arguments":{"id":9,"askSet":"${text}"}}`;
  for (const [id, line] of [
    [1, `{"jsonrpc":"2.0","id":1,${call("cut \\ud83d")}}`],
    ["two", `{${call("\\ude00")},"jsonrpc":"2.0","id":"two"}`],
    [3, Buffer.from(`{${call("caf\xe9")},"jsonrpc":"2.0","id":3}`, "latin1")],
    [4, `{${call("a\ttab")},"jsonrpc":"2.0","id":4}`],
    [5, `{"jsonrpc":"2.0","id":5,"method":"tools/ca`],
    [6, `{"jsonrpc":"2.0","id":6,"method":7}`],
    [7.5, `{"jsonrpc":"2.0","id":7.5,"method":"ping"}`],
    [8, `[{"jsonrpc":"2.0","id":8,"method":"ping"}]`],
    [10, `{"jsonrpc":"2.0","id":10,"method":"ping","params":${"[".repeat(500)}${"]".repeat(500)}}`],
    [11, `{${call("x".repeat(17 << 20))},"jsonrpc":"2.0","id":11}`],
  ]) {
    expect(await send(line)).toMatchObject({ id, error: { message: expect.any(String) } });
    expect(await send(`\r\n{"jsonrpc":"2.0","id":"p${id}","method":"ping"}\r`)).toMatchObject({
      id: `p${id}`,
      result: {},
    });
  }
  child.stdin.end();
  expect(await once(child, "close")).toEqual([0, null]);
});

test("a client that sends nothing, or half a request, is let go", async ({ serve }) => {
  const { link } = await serve();
  const head = "POST /elicit HTTP/1.1\r\nHost: localhost\r\n";
  const sockets = ["", head, `${head}Content-Length: 99\r\n\r\n{`].map((text) => socketTo(link, text));
  await expect.poll(() => sockets.map((socket) => socket.destroyed), { timeout: 60_000 }).toEqual([true, true, true]);
});

test("when descriptors run short, silent clients make way", async () => {
  const { link, kill } = await asking("prlimit", [
    "--nofile=48",
    BINARY,
    "serve",
    "--port",
    "0",
    "--store",
    ":memory:",
  ]);
  const sockets = times(120, () => socketTo(link));
  await Promise.all(sockets.map((socket) => once(socket, "connect")));
  expect(await post(link, "/elicit", { askSet })).toMatchObject({ ok: true });
  // Had it waited for their time to be up, none would be left.
  expect(sockets.some((socket) => !socket.destroyed)).toBe(true);
  await kill();
});

test("a store that cannot grow acknowledges nothing, says why, and recovers", async () => {
  // A limit on the size of files stands in for a full disk.
  const [store, pid] = ["rounds.db", "pid"].map((name) => test.info().outputPath(name));
  const script = `trap "" XFSZ; echo $$ > "$2"; exec "$0" serve --port 0 --store "$1"`;
  const { link, kill } = await asking("sh", ["-c", script, BINARY, store, pid]);
  const limit = (bytes) => execFileSync("prlimit", ["--pid", readFileSync(pid, "utf8").trim(), `--fsize=${bytes}:`]);
  const { token } = await post(link, "/elicit", { askSet });
  limit(1);
  const refusal = { status: 507, ok: false, errors: [expect.stringContaining("the disk is full")] };
  expect(await post(link, "/elicit/submit", { token, answers })).toEqual(refusal);
  expect(await post(link, "/elicit", { askSet })).toEqual(refusal);
  expect(await (await fetch(`${link}/health`)).json()).toMatchObject({ ok: false });
  expect(await (await fetch(`${link}/elicit/result/${token}`)).json()).toEqual({ pending: true });
  limit("unlimited");
  expect(await (await fetch(`${link}/health`)).json()).toMatchObject({ ok: true });
  expect(await post(link, "/elicit/submit", { token, answers })).toMatchObject({ ok: true });
  await kill();
});

test("after a restart on another port, a pending round has a link that works", async ({ connect, page, panel }) => {
  const start = () => connect({ transport: stdio("--store", test.info().outputPath("rounds.db")) });
  const first = await start();
  const { token } = await first.call("elicit", { askSet });
  await first.close();
  await page.goto((await (await start()).call("elicit_result", { token })).panelUrl);
  await panel.expectState("open");
});

test("BROWSER is a list of commands, and it is said when none opens", async () => {
  const [script, seen] = ["my browser", "seen"].map((name) => test.info().outputPath(name));
  writeFileSync(script, `#!/bin/sh\necho "$@" > "${seen}"`, { mode: 0o755 });
  const run = (BROWSER) => {
    const options = { env: { ...process.env, BROWSER, DISPLAY: "", WAYLAND_DISPLAY: "" }, encoding: "utf8" };
    return spawnSync(BINARY, ["ask", "examples/approval.json", "--timeout", "2"], options).stderr;
  };
  for (const [list, words] of [
    [script, /^http\S+\n$/],
    [`nowhere:false:'${script}' --url=%s new`, /^--url=http\S+ new\n$/],
  ]) {
    expect(run(list)).not.toContain("No browser");
    expect(readFileSync(seen, "utf8")).toMatch(words);
  }
  expect(run("nowhere:false")).toMatch(/No browser opened: nowhere did not start.*false failed/);
  expect(run("")).toContain("No browser opened: there is no display");
});

test("a sloppy request over a limit is refused in little memory", () => {
  const lists = {
    "/asks: 900000 asks": { asks: times(900_000, () => ({ prompt: "?" })) },
    "/asks/300/spec/options: 10001 options": {
      asks: times(301, (at) => ({
        type: "select",
        prompt: "?",
        options: Array(at === "300" ? 10_001 : 4000).fill("a"),
      })),
    },
    "/questions/0/options: 1000000 options": { questions: [{ question: "?", choices: Array(1_000_000).fill("a") }] },
  };
  for (const [words, request] of Object.entries(lists)) {
    const run = spawnSync("prlimit", ["--as=300000000", "--cpu=20", BINARY, "convert", "-"], {
      input: JSON.stringify(request),
      encoding: "utf8",
    });
    expect([run.status, run.stderr.trim()]).toEqual([
      1,
      expect.stringMatching(`^error: stdin: ${words} are over the limit.*$`),
    ]);
  }
});

test("a model gets many slips, or many errors, by kind", async ({ connect }) => {
  const client = await connect();
  const sloppy = times(400, (at) => ({ type: "select", prompt: at, options: ["a", "b"], required: "true" }));
  const { warnings } = await client.call("elicit", { askSet: { asks: sloppy } });
  expect(warnings).toContainEqual({
    path: "/asks/0/id",
    message: expect.stringContaining("(400 like this; next at /asks/1/id, /asks/2/id)"),
  });
  const { errors } = await client.call("elicit", { askSet: setOf(...times(400, (id) => ask(id, "slider"))) });
  expect(errors[0]).toMatch(/^\/askSet\/asks\/0\/spec\/min: .*400 like this/);
  for (const list of [warnings, errors]) expect(JSON.stringify(list).length).toBeLessThan(3000);
});

test("once rounds expire, the store shrinks and their files go", async ({ connect }, info) => {
  const client = await connect({ transport: stdio("--store", info.outputPath("rounds.db"), "--ttl", "4") });
  const size = () =>
    readdirSync(info.outputPath()).reduce((sum, name) => sum + statSync(info.outputPath(name)).size, 0);
  const { path } = await client.call("elicit_render", {
    askSet: setOf(ask("a", "text", {}, { help: "x".repeat(3e6) })),
  });
  expect([existsSync(path), size() > 3e6]).toEqual([true, true]);
  await expect.poll(() => [existsSync(path), size() < 2e5], { timeout: 30_000 }).toEqual([false, true]);
});

// The others need tools and resources of the suite's own naming, or capabilities that askpanel does not announce.
for (const scenario of [
  "server-initialize",
  "ping",
  "tools-list",
  "resources-list",
  "server-sse-multiple-streams",
  "dns-rebinding-protection",
]) {
  test(`the conformance scenario ${scenario} passes`, async ({ serve }, info) => {
    const { link } = await serve();
    // The suite imports a function of Node 22 that its server scenarios do not call.
    const load = `export async function load(url, context, next) {
      const loaded = await next(url, context);
      return url.includes("/conformance/dist/") ? { ...loaded, source: String(loaded.source).replace(/globSync as \\w+,/, "") } : loaded;
    }`;
    writeFileSync(info.outputPath("without-glob.mjs"), load);
    const suite = `${process.cwd()}/node_modules/@modelcontextprotocol/conformance/dist/index.js`;
    const args = ["--loader", "./without-glob.mjs", suite, "server", "--url", `${link}/mcp`, "--scenario", scenario];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: info.outputPath(), encoding: "utf8" });
    expect([status, stdout + stderr]).toEqual([0, expect.stringMatching(/Passed: ([1-9]\d*)\/\1, 0 failed/)]);
  });
}
