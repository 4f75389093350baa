// `askpanel setup`, in a home of each test's own.

import { spawnSync } from "node:child_process";
import {
  chmodSync,
  chownSync,
  linkSync,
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
  expect(matchers("--edits")).toEqual(["Bash", "AskUserQuestion|ExitPlanMode", "Edit|Write|MultiEdit|NotebookEdit"]);
  expect(matchers("--no-edits")).toEqual(["Bash", "AskUserQuestion|ExitPlanMode"]);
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

const CODEX = ".codex/config.toml";
for (const own of [
  'model = "m"\n# sandbox_mode = "read-only"\n',
  "[mcp_servers.other]\ncommand = 'x'\n# sandbox_mode = 1\n\n[profiles.p]\nmodel = 'm'\n",
]) {
  test(`a setting that is uncommented after setup outlasts --remove, in ${JSON.stringify(own)}`, () => {
    write(CODEX, own);
    setup("codex");
    write(CODEX, `${files()[CODEX].replace("# sandbox", "sandbox")}\n[later]\nkey = 1\n`);
    setup("codex", "--remove");
    expect(files()[CODEX]).toBe(`${own.replace("# sandbox", "sandbox")}\n[later]\nkey = 1\n`);
  });
}

test("a setting that has strayed into askpanel's table is kept as a comment", () => {
  write(CODEX, '[mcp_servers.askpanel]\ncommand = "askpanel"\nsandbox_mode = "read-only"\n# Why\na.b = 1\n');
  setup("codex", "--remove");
  expect(files()[CODEX]).toContain('# sandbox_mode = "read-only"\n# # Why\n# a.b = 1\n');
});

test("a file keeps its owner and its hard links, and a new one gets the owner of its folder", () => {
  // Only root can give a file away. Anyone else checks that it stays theirs.
  const owner = process.getuid() || 4711;
  write(".claude.json", "{}");
  write("dotfiles/gemini.json", JSONC);
  mkdirSync(inHome(".gemini"));
  linkSync(inHome("dotfiles/gemini.json"), inHome(".gemini/settings.json"));
  for (const name of ["", ".claude.json"]) chownSync(inHome(name), owner, process.getgid());
  for (const agent of ["claude", "gemini"]) setup(agent);
  const owners = [".claude.json", ".claude", ".claude/settings.json"].map((name) => statSync(inHome(name)).uid);
  expect([owners, files()["dotfiles/gemini.json"]]).toEqual([
    [owner, owner, owner],
    expect.stringContaining("askpanel"),
  ]);
});

test("a read-only file is refused, and no file changes", () => {
  write(".claude.json", "{}");
  chmodSync(inHome(".claude.json"), 0o444);
  expect(setup("claude")).toMatchObject({ status: 4, stderr: expect.stringContaining("is read-only") });
  expect(files()).toEqual({ ".claude.json": "{}" });
});

test("after a failure, it has said which files it wrote", () => {
  mkdirSync(inHome(), { recursive: true });
  symlinkSync("/proc/askpanel/claude.json", inHome(".claude.json"));
  expect(setup("claude")).toMatchObject({
    status: 4,
    stdout: expect.stringContaining("settings.json now has"),
    stderr: expect.stringContaining(".claude.json"),
  });
});
