// The commands, flags, variables, exit codes, routes and tools of 0.1.0.

import { spawn, spawnSync } from "node:child_process";
import { on, once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

import { BINARY } from "../support/cli";
import { missing, pathOf, schemaFacts } from "../support/facts";
import { test } from "../support/mcp";
import { expect } from "../support/test";
import { FIXTURES, fixture } from "./fixtures";

const [REQUEST, ANSWERS] = [`${FIXTURES}/request.txt`, `${FIXTURES}/answers.json`];
const DIALECTS = "askset patch questions pi claude codex gemini opencode mcp-form park approval".split(" ");
/** With its stdin at an end, this server starts and then leaves. */
const MCP = "mcp --port 0 --store :memory:";

/** Runs with an empty stdin, and with no variables but these. */
const run = (line, env = {}) =>
  spawnSync(BINARY, line.split(" "), { input: "", encoding: "utf8", env, maxBuffer: 1 << 26, timeout: 30_000 });

test("each command line has its released exit code", () => {
  const lines = {
    0: [
      ...["-h", "--help", "help", "-V", "--version"],
      ...["ask", "render", "validate", "convert", "serve", "mcp"].flatMap((name) => [
        `${name} -h`,
        `${name} --help`,
        `help ${name}`,
      ]),
      ...["url", "tui"].map((tier) => `ask - --dialect patch --tier ${tier}`),
      "ask - --exit-status --dialect patch",
      ...["url", "mcp-apps", "mcp-ui"].map((channel) => `render ${REQUEST} --channel ${channel} --out /dev/null`),
      `render ${REQUEST} --token -t --submit-url https://example.com/answers --out /dev/null`,
      `validate ${REQUEST}`,
      `validate ${REQUEST} --answers ${ANSWERS} --json`,
      `convert ${REQUEST}`,
      `convert ${REQUEST} --answers ${ANSWERS}`,
      `${MCP} --ttl 0.5 --retries 0 --form-timeout 1.5 --tiers apps,url,elicitation,tui,mcp-ui`,
      `${MCP} --tiers tui --tiers url`,
    ],
    1: [
      `validate ${ANSWERS}`,
      `validate ${REQUEST} --answers -`,
      `convert ${REQUEST} --answers -`,
      ...["ask", "render", "convert"].flatMap((name) =>
        DIALECTS.map((dialect) => `${name} LICENSE --dialect ${dialect}`),
      ),
    ],
    2: ["ask", "no-such-command", "ask - --no-such-flag", "ask - --timeout 0", "convert - --answers -"],
    3: [`ask ${REQUEST} --no-open --port 0 --timeout 0.05`],
    4: ["ask no-such-file", "mcp --port 0 --store tests"],
    5: ["ask - --exit-status"],
  };
  for (const [code, list] of Object.entries(lines)) {
    for (const line of list) expect.soft(run(line).status, `askpanel ${line}`).toBe(Number(code));
  }
});

test("`ask` exits 130 when it is interrupted or terminated, and `serve` when it is interrupted", async () => {
  for (const [line, signal] of [
    [`ask ${REQUEST} --no-open`, "SIGINT"],
    [`ask ${REQUEST} --no-open`, "SIGTERM"],
    ["serve --port 0 --store :memory:", "SIGINT"],
  ]) {
    const child = spawn(BINARY, line.split(" "));
    for await (const [line] of on(child.stderr, "data")) if (line.includes("http://")) break;
    child.kill(signal);
    expect(await once(child, "exit"), `${signal} to ${line}`).toEqual([130, null]);
  }
});

test("`render --out -` writes to stdout, and the servers name their usual ports", () => {
  expect(run(`render ${REQUEST} --out -`).stdout).toMatch(/^<!doctype html>/i);
  expect(run("serve --help").stdout).toContain("7391");
  expect(run("mcp --help").stdout).toContain("7392");
});

test("variables choose the store and the browser", async () => {
  test.skip(process.platform !== "linux", "The folders and the launcher are those of Linux.");
  const path = (name) => test.info().outputPath(name);
  for (const [name, folder] of Object.entries({ XDG_STATE_HOME: ".", LOCALAPPDATA: ".", HOME: ".local/state" })) {
    run("mcp --port 0", { HOME: path("unused"), [name]: path(name) });
    expect(existsSync(path(`${name}/${folder}/askpanel/rounds.db`)), name).toBe(true);
  }
  const launcher = path("xdg-open");
  writeFileSync(launcher, '#!/bin/sh\necho "$1" > "$OPENED"', { mode: 0o755 });
  for (const [name, value] of Object.entries({
    BROWSER: launcher,
    DISPLAY: ":0",
    WAYLAND_DISPLAY: "w",
    WSL_DISTRO_NAME: "d",
  })) {
    const opened = path(`opened-${name}`);
    const child = spawn(BINARY, ["ask", REQUEST, "--timeout", "30"], {
      env: { PATH: path(""), OPENED: opened, [name]: value },
    });
    await expect
      .poll(() => existsSync(opened) && readFileSync(opened, "utf8"), name)
      .toEqual(expect.stringContaining("/r/"));
    child.kill();
  }
});

test("`serve` takes its released flags, and its routes give their released fields", async ({ serve }) => {
  const flags =
    "--host localhost --ttl 60 --allow-origin null --allow-origin https://app.example --public-url https://ask.example";
  const { send, link } = await serve({ flags: flags.split(" "), env: { ASKPANEL_API_KEY: "k3y" } });
  const [askSet, answers] = [fixture("request.txt"), fixture("answers.json")];
  expect(await send("/health")).toMatchObject({ ok: true, name: "askpanel", version: expect.any(String) });
  expect(await send("/elicit", { askSet })).toMatchObject({ status: 401, ok: false, errors: [expect.any(String)] });

  const { token, ...round } = await send("/elicit", { askSet }, { authorization: "Bearer k3y" });
  expect(round).toMatchObject({
    ok: true,
    expiresInMs: 60_000,
    text: expect.stringContaining("Which region?"),
    panelUrl: expect.stringMatching(/^https:\/\/ask.example\/r\/[\w-]{32}$/),
    submitUrl: "https://ask.example/elicit/submit",
    warnings: [{ path: "/unknownField" }],
  });
  expect(await (await fetch(`${link}/r/${token}`)).text()).toContain("Which region?");
  expect(await send(`/elicit/result/${token}?waitMs=1`)).toMatchObject({ status: 200, pending: true });
  expect(await send("/elicit/submit", { token, answers }, { origin: "https://app.example" })).toMatchObject({
    ok: true,
    answers,
  });
  expect(await send(`/elicit/result/${token}`)).toMatchObject({ pending: false, answers, via: "http" });
});

test("each tool has its released parameters, and requires no new one", async ({ connect }) => {
  const factsOf = (tools) => tools.flatMap(({ name, inputSchema }) => schemaFacts(inputSchema, name));
  const [then, now] = [fixture("tools.json"), (await (await connect()).listTools()).tools].map(factsOf);
  const lost = missing(then, now).filter((fact) => !now.includes(`${fact}?`));
  expect(lost, "these are gone, or have become required").toEqual([]);

  const parentOf = (path) => path.slice(0, path.lastIndexOf("."));
  const parents = then.map((fact) => parentOf(pathOf(fact)));
  const required = missing(now, then).filter((fact) => fact === pathOf(fact) && parents.includes(parentOf(fact)));
  expect(required, "these must be optional").toEqual([]);
});
