// The built binary, as a user runs it.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const BINARY = resolve("target/debug/askpanel");

export function askpanel(args, input?) {
  return spawnSync(BINARY, args, { input: JSON.stringify(input), encoding: "utf8", maxBuffer: 1 << 26 });
}

/** The report of `askpanel validate --answers`. */
export function validate(request, answers) {
  const folder = mkdtempSync(join(tmpdir(), "askpanel-"));
  writeFileSync(join(folder, "request.json"), JSON.stringify(request));
  const { stdout } = askpanel(["validate", join(folder, "request.json"), "--answers", "-", "--json"], answers);
  rmSync(folder, { recursive: true });
  return JSON.parse(stdout);
}

export const VALID = { ok: true, errors: [], warnings: [] };

/** Starts a command that prints a link on stderr, and waits for that link. */
export async function asking(program, args, options = {}) {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"], ...options });
  const streams = { stdout: "", stderr: "" };
  child.stdout.on("data", (chunk) => (streams.stdout += chunk));
  const finished = once(child, "close").then(([code]) => ({ code, ...streams }));
  const link = await new Promise<string>((found, failed) => {
    child.stderr.on("data", (chunk) => {
      const link = /https?:\S+(?=\s)/.exec((streams.stderr += chunk));
      if (link) found(link[0]);
    });
    finished.then(() => failed(new Error(`no link came: ${streams.stderr}`)));
  });
  const kill = (signal = "SIGKILL") => {
    child.kill(signal);
    return finished;
  };
  return { link, finished, kill, pid: child.pid };
}
