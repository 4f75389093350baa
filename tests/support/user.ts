// A new user: an empty home, no Rust, and a folder with the tarballs and the wheel. Their command is the debug build.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";

import { test as base } from "./test";

const TOOLS = ["bash", "sh", "env", "git", "node", "npm", "npx", "mkdir", "tar", "gzip"];
const which = (name) => execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();
/** What npm and pip need to reach their registries from this machine. */
const isForNetwork = ([name]) => /^npm_config_registry$|_proxy$|^NODE_EXTRA_CA_CERTS$|^PIP_/i.test(name);

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  user: async ({}, use) => {
    const root = mkdtempSync(join(tmpdir(), "askpanel-user-"));
    const [home, cwd, bin] = ["home", "folder", "bin"].map((name) => join(root, name));
    for (const folder of [home, bin]) mkdirSync(folder);
    cpSync("target/tarballs", cwd, { recursive: true });
    for (const name of TOOLS) symlinkSync(which(name), join(bin, name));
    const python = execFileSync(process.env.PYTHON ?? "python3", ["-c", "import sys; print(sys.executable)"]);
    symlinkSync(String(python).trim(), join(bin, "python3"));
    const env = {
      ...Object.fromEntries(Object.entries(process.env).filter(isForNetwork)),
      HOME: home,
      PATH: bin,
      npm_config_prefix: root,
      npm_config_userconfig: join(homedir(), ".npmrc"),
      npm_config_ignore_scripts: "true",
      npm_config_audit: "false",
      npm_config_update_notifier: "false",
    };
    await use({ home, cwd, env });
    rmSync(root, { recursive: true });
  },
});
