// The command from npm: its launcher, and what `setup` makes of it.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

import { asking } from "../support/cli";
import { runScript } from "../support/script";
import { expect } from "../support/test";
import { test } from "../support/user";

const LAUNCHER = "node_modules/.bin/askpanel";
const APPROVAL = resolve("examples/approval.json");

test("npx wires Claude Code to a command that needs neither Node nor npm's folders", async ({ user, page, panel }) => {
  const copy = join(user.home, ".local/state/askpanel/bin/askpanel");
  const setUp = async (flags = "") => (await runScript(`npx askpanel setup claude ${flags}`, user)).stdout;
  await runScript("npm install ./askpanel-*.tgz", user);
  expect(await setUp("--dry-run")).toContain(`${copy} would be a copy`);
  expect(existsSync(copy)).toBe(false);
  expect(await setUp()).toContain(`${copy} is now a copy`);
  expect(await setUp()).not.toContain("now");
  for (const folder of [join(user.cwd, "node_modules"), join(user.home, ".npm")]) rmSync(folder, { recursive: true });

  const { hooks } = JSON.parse(readFileSync(join(user.home, ".claude/settings.json"), "utf8"));
  const script = `PATH=; ${hooks.PermissionRequest[0].hooks[0].command} --no-open < ${resolve("tests/agents/events/question.json")}`;
  const { stdout } = await runScript(script, user, async (link) => {
    await page.goto(link);
    await page.getByRole("radio", { name: "SQLite" }).click();
    await panel.submit();
  });
  expect(JSON.parse(stdout).hookSpecificOutput.updatedInput.answers).toEqual({ "Which database?": "SQLite" });
});

test("stdin, exit codes and signals pass through the launcher", async ({ user }) => {
  await runScript("npm install ./askpanel-*.tgz", user);
  const run = (args, input = "") => spawnSync(LAUNCHER, args, { ...user, input, encoding: "utf8" });
  expect(run(["validate", "-"], readFileSync(APPROVAL, "utf8")).status).toBe(0);
  expect(run(["validate", "-"], "{}")).toMatchObject({ status: 1 });
  expect(run(["nothing"]).status).toBe(2);

  for (const [signal, code] of [
    ["SIGTERM", 130],
    ["SIGINT", 130],
    ["SIGHUP", null],
  ]) {
    const { link, kill } = await asking(LAUNCHER, ["ask", APPROVAL, "--no-open"], user);
    expect(await kill(signal)).toMatchObject({ code, stdout: "" });
    await expect(fetch(link)).rejects.toThrow();
  }
});

test("a hook that the launcher has started stops when its agent is killed", async ({ user }) => {
  await runScript("npm install ./askpanel-*.tgz", user);
  const agent = `${LAUNCHER} hook claude --no-open < ${resolve("tests/agents/events/question.json")}; :`;
  const { link, kill } = await asking("sh", ["-c", agent], user);
  expect(await kill()).toMatchObject({ stdout: "" });
  await expect(fetch(link)).rejects.toThrow();
});

test("without a prebuilt command, the launcher names the other way", async ({ user }) => {
  await runScript("npm install ./askpanel-[0-9]*.tgz", user);
  const installed = JSON.parse(readFileSync(join(user.cwd, "node_modules/askpanel/package.json"), "utf8"));
  // Until they are published, those names could be a stranger's.
  expect(Object.keys(installed).filter((key) => /^(scripts|dependencies|optionalDependencies)$/.test(key))).toEqual([]);
  const { version } = installed;
  const forRegistry = spawnSync("tar", [
    "-xzOf",
    `target/for-registry/askpanel-${version}.tgz`,
    "package/package.json",
  ]);
  const { optionalDependencies } = JSON.parse(forRegistry.stdout);
  expect(Object.values(optionalDependencies)).toEqual(Array(6).fill(version));

  const failureOn = (platform, arch) => {
    const pretend = { platform: { value: platform }, arch: { value: arch } };
    writeFileSync(join(user.cwd, "other.cjs"), `Object.defineProperties(process, ${JSON.stringify(pretend)})`);
    const { status, stderr } = spawnSync("node", ["--require", "./other.cjs", LAUNCHER], { ...user, encoding: "utf8" });
    expect([status, stderr]).toEqual([4, expect.stringContaining("cargo install")]);
    return stderr;
  };
  expect(failureOn("freebsd", "x64")).toContain("no prebuilt command for freebsd on x64");
  for (const name of Object.keys(optionalDependencies)) {
    expect(failureOn(...name.split("-").slice(1))).toContain(`${name}-${version}.tgz`);
  }
});
