#!/usr/bin/env node
// The `askpanel` bin: runs the command that is in this platform's package.

import { spawn } from "node:child_process";
import { createRequire } from "node:module";

import { version } from "#package";

const { platform, arch } = process;
const PACKAGE = `askpanel-${platform}-${arch}`;
const FROM_SOURCE = "build it with Rust: `cargo install --path crates/cli` in a copy of askpanel's repository";
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function fail(message: string): never {
  console.error(`error: ${message}`);
  // The command's own code for "any other failure".
  process.exit(4);
}

function findCommand(): string {
  if (!["darwin", "linux", "win32"].includes(platform) || !["arm64", "x64"].includes(arch)) {
    fail(`askpanel has no prebuilt command for ${platform} on ${arch}; ${FROM_SOURCE}`);
  }
  try {
    return createRequire(import.meta.url).resolve(`${PACKAGE}/askpanel${platform === "win32" ? ".exe" : ""}`);
  } catch {
    return fail(
      `the command is in the optional package ${PACKAGE}, which is not installed. ` +
        `Install its tarball, ${PACKAGE}-${version}.tgz, beside askpanel, or ${FROM_SOURCE}`,
    );
  }
}

const child = spawn(findCommand(), process.argv.slice(2), { stdio: "inherit" });
// On Windows the console tells the command itself, and `kill` would end it before it has saved a draft.
for (const signal of SIGNALS) process.on(signal, () => platform === "win32" || child.kill(signal));
// A hook stops when its agent has gone, but the parent that it watches is this process.
const agent = process.ppid;
if (process.argv[2] === "hook") setInterval(() => process.ppid === agent || child.kill(), 1000).unref();
child.on("error", (error) => fail(`could not start the command of ${PACKAGE}: ${error.message}; ${FROM_SOURCE}`));
child.on("exit", (code, signal) => {
  process.exitCode = code ?? 4;
  if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
});
