// `askpanel serve` and its store.

import { once } from "node:events";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { dirname } from "node:path";

import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

import { askpanel } from "./support/cli";
import { stdio, test } from "./support/mcp";
import { ask, example, outcomes, setOf } from "./support/requests";
import { expect } from "./support/test";

const askSet = setOf(ask("n", "number"));
const numbered = (token, value) => ({ token, answers: [{ id: "n", type: "ask_number", status: "answered", value }] });
const open = async (server) => (await server.send("/elicit", { askSet })).token;

/** With headers that `fetch` would not send. The body is never finished. */
async function rawStatus(url, headers, body = "") {
  const sending = request(url, { method: "POST", headers }).on("error", () => {});
  sending.write(body);
  const [response] = await once(sending, "response");
  sending.destroy();
  return response.statusCode;
}

test("a round over HTTP, with no token in the log or the store", async ({ serve }) => {
  const server = await serve();
  expect(await server.send("/health")).toMatchObject({ ok: true, name: "askpanel" });
  expect(await server.send("/elicit", { askSet: setOf() })).toMatchObject({
    status: 400,
    ok: false,
    errors: [expect.stringMatching(/^\/askSet\/asks: /)],
  });
  const { token, ...round } = await server.send("/elicit", { askSet });
  expect(round).toMatchObject({
    expiresInMs: 86_400_000,
    panelUrl: expect.stringContaining(`${server.link}/r/`),
    submitUrl: `${server.link}/elicit/submit`,
  });
  const page = await fetch(round.panelUrl);
  expect([page.headers.get("content-encoding"), await page.text()]).toEqual([
    "gzip",
    expect.not.stringContaining(token),
  ]);

  expect(await server.send(`/elicit/result/${token}?waitMs=20`)).toEqual({ status: 200, pending: true });
  const statuses = [];
  for (const body of [
    numbered("guess", 1),
    numbered(token, "1"),
    numbered(token, 1),
    numbered(token, 1),
    numbered(token, 2),
  ]) {
    statuses.push((await server.send("/elicit/submit", body)).status);
  }
  expect(statuses).toEqual([404, 422, 200, 200, 409]);
  expect(await server.send(`/elicit/result/${token}`)).toMatchObject({
    pending: false,
    via: "http",
    answers: [{ value: 1 }],
  });

  const files = ["", "-wal"].map((ending) => server.store + ending);
  expect([dirname(server.store), ...files].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600, 0o600]);
  expect(files.map((path) => readFileSync(path, "latin1")).join() + JSON.stringify(await server.kill())).not.toContain(
    token,
  );
});

test("an expired round is gone, and its content is purged", async ({ serve }) => {
  const server = await serve({ flags: ["--ttl", "1"] });
  const { token, panelUrl } = await server.send("/elicit", { askSet: example("approval") });
  expect((await server.send(`/elicit/result/${token}?waitMs=20000`)).status).toBe(410);
  expect([
    (await fetch(panelUrl)).status,
    (await server.send("/elicit/submit", { token, answers: [] })).status,
  ]).toEqual([410, 410]);
  const stored = () => ["", "-wal"].map((ending) => readFileSync(server.store + ending, "latin1")).join();
  await expect.poll(() => stored().includes("legacy_sessions")).toBe(false);
});

test("foreign hosts and origins are refused, and a large body is not read", async ({ serve }) => {
  const server = await serve({ flags: ["--allow-origin", "null"] });
  for (const path of ["/elicit", "/elicit/submit", "/mcp"]) {
    expect(await rawStatus(server.link + path, { host: "rebound.example" })).toBe(403);
    expect(await rawStatus(server.link + path, { origin: "https://other.example" })).toBe(403);
    expect(await rawStatus(server.link + path, { "content-length": 2 ** 30 })).toBe(413);
  }
  expect(await rawStatus(`${server.link}/elicit`, {}, Buffer.alloc(2 ** 24 + 1))).toBe(413);
});

test("a rendered file posts to a server that admits files", async ({ serve, page, panel }, info) => {
  const server = await serve({ flags: ["--allow-origin", "null"] });
  const { token, submitUrl } = await server.send("/elicit", { askSet });
  askpanel(["render", "-", "--token", token, "--submit-url", submitUrl, "--out", info.outputPath("p.html")], askSet);
  await page.goto(`file://${info.outputPath("p.html")}`);
  await panel.decline();
  await panel.expectState("sent");
});

test("a key guards what opens rounds, and is needed beyond loopback", async ({ serve }) => {
  expect(askpanel(["serve", "--host", "0.0.0.0", "--store", ":memory:"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("ASKPANEL_API_KEY"),
  });
  const server = await serve({
    env: { ASKPANEL_API_KEY: "k3y" },
    flags: ["--public-url", "https://ask.example/team/"],
  });
  for (const path of ["/elicit", "/mcp"]) {
    expect((await server.send(path, { askSet }, { authorization: "Bearer key" })).status).toBe(401);
  }
  const { token, panelUrl } = await server.send("/elicit", { askSet }, { authorization: "Bearer k3y" });
  expect(panelUrl).toContain("https://ask.example/team/r/");
  expect((await server.send("/elicit/submit", numbered(token, 1), { origin: "https://ask.example" })).status).toBe(200);
});

for (const protocol of ["2025-11-25", "2026-07-28"]) {
  test(`MCP over HTTP on ${protocol}`, async ({ serve, connect }) => {
    const transport = new StreamableHTTPClientTransport(new URL(`${(await serve()).link}/mcp`));
    const client = await connect({ protocol, transport, onForm: () => ({ action: "accept", content: { value: 7 } }) });
    expect((await client.listTools()).tools.map(({ name }) => name)).not.toContain("elicit_render");
    expect(outcomes((await client.call("elicit", { askSet })).answers)).toEqual({ n: 7 });
  });
}

test("of 50 racing submits across two processes, exactly one wins", async ({ serve }) => {
  const servers = await Promise.all([serve(), serve()]);
  const token = await open(servers[0]);
  const replies = await Promise.all(
    Array.from({ length: 50 }, (_, n) => servers[n % 2].send("/elicit/submit", numbered(token, n))),
  );
  expect(replies.map(({ status }) => status).sort()).toEqual([200, ...Array(49).fill(409)]);
  const { answers } = await servers[1].send(`/elicit/result/${token}`);
  expect(answers[0].value).toBe(replies.findIndex(({ status }) => status === 200));
});

test("kill -9 loses no acknowledged answer, and an open panel submits after the restart", async ({
  serve,
  page,
  panel,
}) => {
  const server = await serve();
  await page.goto(`${server.link}/r/${await open(server)}`);
  await panel.root.getByRole("spinbutton").fill("42");

  const tokens = [];
  while (tokens.length < 120) tokens.push(await open(server));
  const [queue, acknowledged] = [[...tokens.keys()], []];
  const submitter = async () => {
    for (let n; (n = queue.shift()) !== undefined;) {
      expect((await server.send("/elicit/submit", numbered(tokens[n], n))).status).toBe(200);
      if (acknowledged.push(n) === 40) server.kill();
    }
  };
  await Promise.allSettled(Array.from({ length: 8 }, submitter));
  await server.finished;
  expect(acknowledged.length).toBeGreaterThanOrEqual(40);
  expect(acknowledged.length).toBeLessThan(120);

  const again = await serve({ port: new URL(server.link).port });
  for (const n of acknowledged) expect((await again.send(`/elicit/result/${tokens[n]}`)).answers[0].value).toBe(n);
  await panel.submit();
  await panel.expectState("sent");
});

test("`askpanel mcp` collects what a server on the same store took", async ({ serve, connect }) => {
  const server = await serve();
  const client = await connect({ transport: stdio("--store", server.store) });
  const { token } = await client.call("elicit", { askSet });
  const [{ answers }] = await Promise.all([
    client.call("elicit_result", { token, waitMs: 20_000 }),
    server.send("/elicit/submit", numbered(token, 3)),
  ]);
  expect(outcomes(answers)).toEqual({ n: 3 });
});

test("a store of a later format, or no store at all, is refused and left as it is", async ({ serve }, info) => {
  const server = await serve();
  await server.kill();
  const later = readFileSync(server.store);
  // `user_version`, in SQLite's header.
  later.writeUInt32BE(3, 60);
  mkdirSync(info.outputPath("other"));
  for (const [bytes, reason] of [
    [later, "it has format 3, and this askpanel knows 2"],
    [Buffer.from("My notes. ".repeat(100)), "not a database"],
  ]) {
    const path = info.outputPath("other", `${bytes.length}.db`);
    writeFileSync(path, bytes);
    expect(askpanel(["mcp", "--store", path])).toMatchObject({ status: 4, stderr: expect.stringContaining(reason) });
    expect(readFileSync(path).equals(bytes)).toBe(true);
  }
});
