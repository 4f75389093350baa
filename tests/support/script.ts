// The examples of the docs, and a shell to run them in.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

import { expect } from "./test";

/** The code blocks of a page. `file` is where its text says to save one. */
export const blocksOf = (path) =>
  [...readFileSync(path, "utf8").matchAll(/(?:ave this as `(.*)`:\n\n)?^```(\w*)\n([^]*?)^```/gm)].map(
    ([, file, language, code]) => ({ file, language, code }),
  );

const RUN_ELSEWHERE = [
  ...[
    "ask.ts",
    "validate.ts",
    "react.tsx",
    "plain.html",
    "mcp-server.ts",
    "harness.ts",
    "Question.vue",
    "Question.svelte",
  ].map((name) => `examples/embedding/${name}`),
  "crates/playground/src/minimal.rs",
  "examples/ssr/src/lib.rs",
  "examples/chat/server.ts",
  "examples/chat/app.tsx",
  ...readdirSync("tests/frameworks").map((name) => `tests/frameworks/${name}`),
].map((path) => readFileSync(path, "utf8"));

const unindented = (code) => code.replaceAll(/^ +/gm, "");

/** Whether it is a part of a file that another spec builds and runs. */
export const isRunElsewhere = (code) => RUN_ELSEWHERE.some((source) => unindented(source).includes(unindented(code)));

/**
 * Runs a script with no display, and returns its stdout and stderr. `visit` gets each link that it prints. A link to
 * anything but a round is that of a server, which is stopped after the visit.
 */
export async function runScript(script, { cwd, env }, visit = async (link) => expect(link).toBeUndefined()) {
  const child = spawn("bash", ["-euo", "pipefail", "-c", script], {
    cwd,
    env: { ...env, DISPLAY: "", WAYLAND_DISPLAY: "", BROWSER: "" },
    stdio: ["ignore", "pipe", "pipe"],
    detached: true,
  });
  const printed = { stdout: "", stderr: "" };
  const stop = () => child.exitCode ?? child.signalCode ?? process.kill(-child.pid);
  const visited = new Promise((stopped, failed) => {
    for (const name of ["stdout", "stderr"]) {
      createInterface(child[name]).on("line", (line) => {
        printed[name] += `${line}\n`;
        const [link] = /http:\/\/(?:127[^\s")]+|localhost:\d+\/r\/\S+)/.exec(line) ?? [];
        if (link) visit(link).then(() => link.includes("/r/") || stopped([0]), failed);
      });
    }
  });
  const [code] = await Promise.race([once(child, "close"), visited]).finally(stop);
  expect(code, printed.stderr).toBe(0);
  return printed;
}
