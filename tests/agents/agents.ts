// Each real agent, in a new home with an empty environment, wired by `askpanel setup`.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

import { test as base, expect } from "@playwright/test";

import { asking, BINARY } from "../support/cli";
import { Panel } from "../support/panel";
import { scriptedModel } from "./model";
import { Terminal } from "./terminal";

const installed = (path) => resolve("target/agents/node_modules", path);
export const CLAUDE = installed(`@anthropic-ai/claude-code-linux-${process.arch}/claude`);
const CODEX = installed(".bin/codex");
export const PROGRAMS = resolve("target/agents/programs/bin");

class Home {
  path = mkdtempSync(join(tmpdir(), "askpanel-home-"));
  project = join(this.path, "shop");
  /** The browser only notes each link, and the test's own browser opens it. */
  env = { HOME: this.path, PATH: `${PROGRAMS}:${dirname(CODEX)}:/usr/bin:/bin`, BROWSER: join(this.path, "browser") };
  children = [];
  terminal;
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
    return this.has(name) ? readFileSync(join(this.path, name), "utf8") : "";
  }

  has(name) {
    return existsSync(join(this.path, name));
  }

  askpanel(...args) {
    return spawnSync(BINARY, args, { env: this.env, encoding: "utf8" });
  }

  setup(...args) {
    expect(this.askpanel("setup", ...args).status).toBe(0);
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

  startInTerminal(command, env = {}) {
    return (this.terminal = new Terminal(this, command, env));
  }

  /** Starts the inbox, and opens it on a page if it is given one. */
  async inbox(page?, ...flags) {
    const inbox = await asking(BINARY, ["inbox", "--no-open", ...flags], { env: this.env, detached: true });
    this.children.push(inbox);
    await page?.goto(inbox.link);
    if (page) await expect.poll(() => this.askpanel("doctor").stdout).toContain("A browser has it open");
    return inbox;
  }

  /** Kills the newest of askpanel's hooks. The tests have process ids of their own, so it is this test's. */
  killHook() {
    const pid = execFileSync("pgrep", ["--newest", "--full", `^${BINARY} hook`], { encoding: "utf8" });
    process.kill(Number(pid), "SIGKILL");
  }

  async nextLink() {
    const link = () => this.read("links").split("\n")[this.opened];
    await expect.poll(link).toBeTruthy();
    return this.read("links").split("\n")[this.opened++];
  }
}

/**
 * Each starts its agent on a script. `finished` resolves with the results that the model got, and `heard` gives the last
 * request that it was sent. With `inTerminal`, the agent shows its own interface in `terminal`.
 */
export const AGENTS = {
  async claude(home, script, { setup = [], flags = [], wires = true, inTerminal = false } = {}) {
    const model = await scriptedModel(script);
    const env = {
      ANTHROPIC_BASE_URL: model.url,
      ANTHROPIC_API_KEY: "none",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
      ENABLE_TOOL_SEARCH: "false",
    };
    const projects = { [home.project]: { hasTrustDialogAccepted: true } };
    if (inTerminal)
      home.write(".claude.json", {
        hasCompletedOnboarding: true,
        customApiKeyResponses: { approved: ["none"] },
        projects,
      });
    if (wires) home.setup("claude", ...setup);
    if (inTerminal)
      return {
        ...model,
        terminal: home.startInTerminal([CLAUDE, "Go", "--permission-mode", "default", ...flags], env),
      };
    const streams =
      "-p --input-format stream-json --output-format stream-json --verbose --permission-prompt-tool stdio";
    const child = home.start(CLAUDE, [...streams.split(" "), ...flags], env, "pipe");
    child.stdin.write(`${JSON.stringify({ type: "user", message: { role: "user", content: "Go" } })}\n`);
    return { ...model, child };
  },

  async codex(home, script, { inTerminal = false, keys = [] } = {}) {
    const model = await scriptedModel(script);
    const settings = [
      'model = "m"\nmodel_provider = "p"\nsandbox_mode = "read-only"\napproval_policy = "on-request"\ncheck_for_update_on_startup = false',
      `[model_providers.p]\nname = "p"\nbase_url = "${model.url}/v1"\nwire_api = "responses"`,
      `[projects."${home.project}"]\ntrust_level = "trusted"\n`,
    ];
    home.write(".codex/config.toml", settings.join("\n\n"));
    home.setup("codex");
    if (!inTerminal) return { ...model, child: home.start(CODEX, ["exec", "Go"]) };
    expect(home.askpanel("doctor").stdout).toContain("It skips askpanel's hooks");
    const terminal = home.startInTerminal([CODEX]);
    await terminal.shows(/Trust all/);
    await terminal.press("Down", "Enter");
    await terminal.shows(/Ask Codex/);
    expect(home.askpanel("doctor").stdout).toContain("It trusts askpanel's hooks");
    await terminal.press(...keys, "Go", "Enter");
    return { ...model, terminal };
  },

  async gemini(home, script, { flags = [], inTerminal = false } = {}) {
    const model = await scriptedModel(script);
    home.write(".gemini/settings.json", {
      security: { auth: { selectedType: "gemini-api-key" } },
      general: { enableAutoUpdate: false },
    });
    home.setup("gemini");
    const env = { GOOGLE_GEMINI_BASE_URL: model.url, GEMINI_API_KEY: "none", GEMINI_CLI_TRUST_WORKSPACE: "true" };
    const [program, args] = [installed(".bin/gemini"), ["--model", "gemini-2.5-flash", ...flags]];
    if (inTerminal)
      return { ...model, terminal: home.startInTerminal([program, ...args, "--prompt-interactive", "Go"], env) };
    return { ...model, child: home.start(program, [...args, "--prompt", "Go"], env) };
  },

  /** Its server, as its terminal runs it. `call` does what the terminal does. */
  async opencode(home, script, { agent = "build" } = {}) {
    const model = await scriptedModel(script);
    const provider = {
      p: { npm: "@ai-sdk/openai-compatible", options: { baseURL: `${model.url}/v1` }, models: { m: {} } },
    };
    const permission = agent === "build" ? { bash: "ask", edit: "ask" } : {};
    home.write(".config/opencode/opencode.json", { model: "p/m", provider, permission });
    home.setup("opencode");
    // Without a network, it would try for minutes to install its plugin API's types.
    home.write(".config/opencode/package-lock.json", {
      packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } },
    });
    home.write(".config/opencode/node_modules/.keep", "");
    const flags = ["DISABLE_MODELS_FETCH", "DISABLE_AUTOUPDATE", "DISABLE_DEFAULT_PLUGINS", "EXPERIMENTAL_PLAN_MODE"];
    const env = Object.fromEntries(flags.map((name) => [`OPENCODE_${name}`, "1"]));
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
    const session = `/session/${(await call("/session", {})).id}`;
    await call(`${session}/prompt_async`, { agent, parts: [{ type: "text", text: "Go" }] });
    return { ...model, call, session };
  },

  async pi(home, script, { flags = [], inTerminal = false } = {}) {
    const model = await scriptedModel(script);
    home.write(".pi/agent/models.json", {
      providers: {
        p: { baseUrl: `${model.url}/v1`, api: "openai-completions", apiKey: "none", models: [{ id: "m" }] },
      },
    });
    home.setup("pi");
    const [program, args, env] = [
      installed(".bin/pi"),
      [...flags, "--provider", "p", "--model", "m"],
      { PI_OFFLINE: "1" },
    ];
    if (inTerminal) return { ...model, terminal: home.startInTerminal([program, ...args, "Go"], env) };
    return { ...model, child: home.start(program, [...args, "--print", "Go"], env) };
  },
};

export const test = base.extend({
  panel: ({ page }, use) => use(new Panel(page)),
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern for fixtures
  home: async ({}, use, info) => {
    expect(Object.keys(networkInterfaces()), "run this with `cargo xtask agents`").toEqual(["lo"]);
    const home = new Home(info.outputPath("output.log"));
    await use(home);
    const endings = home.children.map(
      ({ pid }) =>
        () =>
          process.kill(-pid, "SIGKILL"),
    );
    if (home.terminal)
      endings.push(
        () => appendFileSync(home.log, home.terminal.screen()),
        () => home.terminal.tmux("kill-server"),
      );
    if (home.has(".codex/packages"))
      endings.push(() => spawnSync(CODEX, ["app-server", "daemon", "stop"], { env: home.env, timeout: 5000 }));
    for (const end of endings) {
      try {
        end();
      } catch {
        // It has ended by itself, with all that it started.
      }
    }
    // An agent's last hooks may still be writing there.
    await expect(() => rmSync(home.path, { recursive: true })).toPass();
  },
});
