// `askpanel setup`, in a home of each test's own.

import { spawnSync } from "node:child_process";
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";

import { BINARY } from "./support/cli";
import { expect, test } from "./support/test";

const inHome = (name = "") => test.info().outputPath(name);
const setup = (...args) => spawnSync(BINARY, ["setup", ...args], { env: { HOME: inHome() }, encoding: "utf8" });
const write = (name, text) => {
  mkdirSync(dirname(inHome(name)), { recursive: true });
  writeFileSync(inHome(name), text);
};
const files = () => {
  const names = readdirSync(inHome(), { recursive: true }).filter((name) => statSync(inHome(name)).isFile());
  return Object.fromEntries(names.map((name) => [name, readFileSync(inHome(name), "utf8")]));
};

const JSONC = '{\n\t// Mine\n\t"theme": "dark", /* too */\n\t"big": 12345678901234567890.0\n}\n';
const HOOKS = { hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "check" }] }] } };
const OWN = {
  claude: {
    ".claude/settings.json": `${JSON.stringify(HOOKS, null, 4)}\n`,
    ".claude.json": '{\n  "mcpServers": {\n    "other": {}\n  }\n}',
  },
  codex: { ".codex/config.toml": "# Mine\nmodel = \"m\"  # too\n\n[mcp_servers.other]\ncommand = 'x'\n" },
  gemini: { ".gemini/settings.json": JSONC },
  opencode: { ".config/opencode/opencode.jsonc": JSONC },
  pi: { ".pi/agent/extensions/other.js": "// Mine\n" },
};
const SAVED = {
  "an empty home": undefined,
  "its own settings": (text) => text,
  "settings from Windows": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
};

for (const [agent, own] of Object.entries(OWN)) {
  for (const [title, save] of Object.entries(SAVED)) {
    test(`${agent} with ${title} is wired once, and left as it was by --remove`, () => {
      if (save) for (const [name, text] of Object.entries(own)) write(name, save(text));
      const before = files();
      expect([setup(agent, "--dry-run").stdout, files()]).toEqual([expect.stringContaining("would get"), before]);
      expect(setup(agent)).toMatchObject({ status: 0, stdout: expect.stringContaining("now has") });
      const wired = files();
      expect(Object.values(wired).join()).toContain(BINARY);
      expect([setup(agent).stdout, files()]).toEqual([expect.not.stringContaining("now has"), wired]);
      expect([setup(agent, "--remove").status, files()]).toEqual([0, before]);
    });
  }
}

test("--edits comes and goes, and other hooks stay", () => {
  write(".claude/settings.json", JSON.stringify(HOOKS));
  const matchers = (...flags) => {
    setup("claude", ...flags);
    return JSON.parse(files()[".claude/settings.json"]).hooks.PreToolUse.map(({ matcher }) => matcher);
  };
  expect(matchers("--edits")).toEqual(["Bash", "AskUserQuestion|ExitPlanMode|Edit|Write"]);
  expect(matchers()).toEqual(["Bash", "AskUserQuestion|ExitPlanMode"]);
});

test("the plugin for Claude Code has what setup writes", () => {
  setup("claude");
  const written = (name) => JSON.parse(files()[name].replaceAll(BINARY, "askpanel"));
  const plugin = JSON.parse(readFileSync(".claude-plugin/plugin.json", "utf8"));
  expect(plugin).toMatchObject({ ...written(".claude/settings.json"), ...written(".claude.json") });
});

for (const [agent, name, text] of [
  ["claude", ".claude.json", '{"a": 1 "b": 2}'],
  ["claude", ".claude/settings.json", '{"hooks": []}'],
  ["gemini", ".gemini/settings.json", "[]"],
  ["codex", ".codex/config.toml", "model ="],
  ["pi", ".pi/agent/extensions/askpanel.js", "// Mine"],
]) {
  test(`${text} in ${name} is refused, and no file changes`, () => {
    write(name, text);
    expect(setup(agent)).toMatchObject({ status: 4, stderr: expect.stringContaining(name) });
    expect(files()).toEqual({ [name]: text });
  });
}

test("a link to a file elsewhere stays one, and the file keeps its mode", () => {
  write("dotfiles/settings.json", JSONC);
  chmodSync(inHome("dotfiles/settings.json"), 0o640);
  mkdirSync(inHome(".gemini"));
  symlinkSync(inHome("dotfiles/settings.json"), inHome(".gemini/settings.json"));
  setup("gemini");
  expect(lstatSync(inHome(".gemini/settings.json")).isSymbolicLink()).toBe(true);
  expect([files()["dotfiles/settings.json"], statSync(inHome("dotfiles/settings.json")).mode & 0o777]).toEqual([
    expect.stringContaining("askpanel"),
    0o640,
  ]);
});

test("flags and comments that the person has added stay", () => {
  const hook = (command) => ({ matcher: "Bash", hooks: [{ type: "command", command }] });
  const PreToolUse = [hook("/askpanel/guard hook claude"), hook("/old/askpanel hook claude --timeout 60")];
  write(".claude/settings.json", JSON.stringify({ hooks: { PreToolUse } }));
  write(
    ".codex/config.toml",
    '# Mine\n[mcp_servers.askpanel]\n# Why\nargs = ["mcp", "--max-wait", "9"]\nenv_vars = ["FOO"]\n',
  );
  write(".gemini/settings.json", '{\n  "mcpServers": {\n    // "old": {}\n  }\n}\n');
  for (const agent of ["claude", "codex", "gemini"]) setup(agent);
  const commands = JSON.parse(files()[".claude/settings.json"]).hooks.PreToolUse.map(({ hooks }) => hooks[0].command);
  expect(commands).toEqual(["/askpanel/guard hook claude", `${BINARY} hook claude --timeout 60`]);
  expect(files()[".codex/config.toml"]).toContain(
    '# Why\nargs = ["mcp", "--max-wait", "9", "--open"]\nenv_vars = ["FOO", "BROWSER"',
  );
  for (const agent of ["codex", "gemini"]) setup(agent, "--remove");
  expect(files()).toMatchObject({
    ".codex/config.toml": "# Mine\n",
    ".gemini/settings.json": expect.stringContaining('// "old"'),
  });
});
