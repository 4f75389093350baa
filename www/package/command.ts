#!/usr/bin/env node
// The `askpanel` bin: runs the command that is in this platform's package.

import { spawn } from "node:child_process";
import { reasonOf } from "../json.js";
import { findCommand, whyNotStarted } from "./find-command.js";

const { platform } = process;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function fail(message: string): never {
  console.error(`error: ${message}`);
  // The command's own code for "any other failure".
  process.exit(4);
}

function commandOrFail(): string {
  try {
    return findCommand();
  } catch (error) {
    return fail(reasonOf(error));
  }
}

const child = spawn(commandOrFail(), process.argv.slice(2), { stdio: "inherit" });
// On Windows the console tells the command itself, and `kill` would end it before it has saved a draft.
for (const signal of SIGNALS) process.on(signal, () => platform === "win32" || child.kill(signal));
// A hook stops when its agent has gone, but the parent that it watches is this process.
const agent = process.ppid;
if (process.argv[2] === "hook") setInterval(() => process.ppid === agent || child.kill(), 1000).unref();
child.on("error", (error) => fail(whyNotStarted(error)));
child.on("exit", (code, signal) => {
  process.exitCode = code ?? 4;
  if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
});
