// Programs that ask through the packed wheel, or through the packed npm packages.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";

import { test as base } from "./machine";

const PYTHON = process.env.PYTHON ?? "python3";

export const packed = (ending) =>
  readdirSync("target/tarballs")
    .filter((name) => name.endsWith(ending))
    .map((name) => resolve("target/tarballs", name));

export const test = base.extend({
  wheel: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern for fixtures
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), "askpanel-wheel-"));
      execFileSync(PYTHON, ["-m", "pip", "install", "--quiet", "--no-index", "--target", folder, ...packed(".whl")]);
      await use(folder);
      rmSync(folder, { recursive: true });
    },
    { scope: "worker" },
  ],

  /** Starts a program on the test's machine. `finished` has its exit code and what it has printed. */
  start: ({ machine }, use) =>
    use((program, args, env = {}) => {
      const child = spawn(program, args, { cwd: machine.project, env: { ...machine.env, ...env } });
      const printed = { stdout: "", stderr: "" };
      for (const name of Object.keys(printed)) child[name].on("data", (chunk) => (printed[name] += chunk));
      const finished = once(child, "close").then(([code]) => ({ code, ...printed }));
      const run = {
        printed,
        stdin: child.stdin,
        finished,
        kill: (signal = "SIGKILL") => (child.kill(signal), finished),
      };
      machine.children.push(run);
      return run;
    }),

  python: ({ start, wheel }, use) => {
    // The interpreter itself, as a version manager's shim needs the developer's home.
    const interpreter = String(execFileSync(PYTHON, ["-c", "import sys; print(sys.executable)"])).trim();
    return use((...args) => start(interpreter, args, { PYTHONPATH: wheel + delimiter + process.env.PYTHONPATH }));
  },
});
