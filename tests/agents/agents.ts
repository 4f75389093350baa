// Each real agent, in a new home with an empty environment, wired by `askpanel setup`.

import { execFileSync, spawn } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

import { test as base, expect } from "@playwright/test";

import { BINARY } from "../support/cli";
import { Panel } from "../support/panel";
import { scriptedModel } from "./model";

const installed = (path) => resolve("target/agents/node_modules", path);
export const CLAUDE = installed(`@anthropic-ai/claude-code-linux-${process.arch}/claude`);

class Home {
  path = mkdtempSync(join(tmpdir(), "askpanel-home-"));
  project = join(this.path, "shop");
  /** The browser only notes each link, and the test's own browser opens it. */
  env = { HOME: this.path, PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, BROWSER: join(this.path, "browser") };
  children = [];
  opened = 0;

  constructor(readonly log) {
    mkdirSync(this.project);
    execFileSync("git", ["init", "--quiet", "--initial-branch=main"], { cwd: this.project, env: this.env });
    writeFileSync(this.env.BROWSER, `#!/bin/sh\necho "$1" >> "${this.path}/links"`, { mode: 0o755 });
  }

  write(name, content) {
    mkdirSync(dirname(join(this.path, name)), { recursive: true });
    writeFileSync(join(this.path, name), typeof content === "string" ? content : JSON.stringify(content));
  }

  read(name) {
    return existsSync(join(this.path, name)) ? readFileSync(join(this.path, name), "utf8") : "";
  }

  setup(...args) {
    execFileSync(BINARY, ["setup", ...args], { env: this.env });
  }

  start(program, args, env = {}, stdin = "ignore") {
    const child = spawn(program, args, {
      cwd: this.project,
      env: { ...this.env, ...env },
      stdio: [stdin, "pipe", "pipe"],
      detached: true,
    });
    child.output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        child.output += chunk;
        appendFileSync(this.log, chunk);
      });
    }
    this.children.push(child);
    return child;
  }

  async nextLink() {
    const link = () => this.read("links").split("\n")[this.opened];
    await expect.poll(link).toBeTruthy();
    return this.read("links").split("\n")[this.opened++];
  }
}

/** Each starts its agent on a script. `finished` resolves with the results that the model got. */
export const AGENTS = {
  async claude(home, script, { setup = [], flags = [], wires = true } = {}) {
    const { url, finished } = await scriptedModel(script);
    if (wires) home.setup("claude", ...setup);
    const env = {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "none",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
      ENABLE_TOOL_SEARCH: "false",
    };
    const streams =
      "-p --input-format stream-json --output-format stream-json --verbose --permission-prompt-tool stdio";
    const child = home.start(CLAUDE, [...streams.split(" "), ...flags], env, "pipe");
    child.stdin.write(`${JSON.stringify({ type: "user", message: { role: "user", content: "Go" } })}\n`);
    return { finished, child };
  },

  async codex(home, script) {
    const { url, finished } = await scriptedModel(script);
    home.write(
      ".codex/config.toml",
      `model = "m"\nmodel_provider = "p"\n\n[model_providers.p]\nname = "p"\nbase_url = "${url}/v1"\nwire_api = "responses"\n`,
    );
    home.setup("codex");
    home.start(installed(".bin/codex"), ["exec", "Go"]);
    return { finished };
  },

  async gemini(home, script) {
    const { url, finished } = await scriptedModel(script);
    home.write(".gemini/settings.json", { security: { auth: { selectedType: "gemini-api-key" } } });
    home.setup("gemini");
    const env = { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "none", GEMINI_CLI_TRUST_WORKSPACE: "true" };
    home.start(
      installed(".bin/gemini"),
      [
        "--model",
        "gemini-2.5-flash",
        "--allowed-mcp-server-names",
        "askpanel",
        "--approval-mode",
        "yolo",
        "--prompt",
        "Go",
      ],
      env,
    );
    return { finished };
  },

  /** Its server, as its terminal runs it. `call` does what the terminal does. */
  async opencode(home, script) {
    const { url, finished } = await scriptedModel(script);
    const provider = { p: { npm: "@ai-sdk/openai-compatible", options: { baseURL: `${url}/v1` }, models: { m: {} } } };
    home.write(".config/opencode/opencode.json", { model: "p/m", provider });
    home.setup("opencode");
    // Without a network, it would try for minutes to install its plugin API's types.
    home.write(".config/opencode/package-lock.json", {
      packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } },
    });
    home.write(".config/opencode/node_modules/.keep", "");
    const env = Object.fromEntries(
      ["MODELS_FETCH", "AUTOUPDATE", "DEFAULT_PLUGINS"].map((name) => [`OPENCODE_DISABLE_${name}`, "1"]),
    );
    const child = home.start(installed(`opencode-linux-${process.arch}/bin/opencode`), ["serve", "--port", "0"], env);
    await expect.poll(() => child.output).toMatch(/http:\S+\s/);
    const call = async (path, body?) => {
      const post = body && {
        method: "POST",
        body: JSON.stringify(body),
        headers: { "content-type": "application/json" },
      };
      return JSON.parse((await (await fetch(/http:\S+/.exec(child.output)[0] + path, post)).text()) || "null");
    };
    await call(`/session/${(await call("/session", {})).id}/prompt_async`, { parts: [{ type: "text", text: "Go" }] });
    return { finished, call };
  },

  async pi(home, script) {
    const { url, finished } = await scriptedModel(script);
    home.write(".pi/agent/models.json", {
      providers: { p: { baseUrl: `${url}/v1`, api: "openai-completions", apiKey: "none", models: [{ id: "m" }] } },
    });
    home.setup("pi");
    home.start(installed(".bin/pi"), ["--provider", "p", "--model", "m", "--print", "Go"], { PI_OFFLINE: "1" });
    return { finished };
  },
};

export const test = base.extend({
  panel: ({ page }, use) => use(new Panel(page)),

  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern for fixtures
  home: async ({}, use, info) => {
    expect(Object.keys(networkInterfaces()), "run this with `cargo xtask agents`").toEqual(["lo"]);
    const home = new Home(info.outputPath("output.log"));
    await use(home);
    for (const { pid } of home.children) {
      try {
        process.kill(-pid, "SIGKILL");
      } catch {
        // It has ended by itself, with all that it started.
      }
    }
    rmSync(home.path, { recursive: true, maxRetries: 5 });
  },
});
