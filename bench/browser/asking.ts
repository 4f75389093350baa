import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { binary } from "../binary.js";
import type { Site } from "./site.js";

/** Runs the command in an empty home, and waits for the link that it gives the browser. */
async function opened(args: string[], input: (home: string) => unknown): Promise<Site> {
  const home = mkdtempSync(join(tmpdir(), "askpanel-bench-"));
  const links = join(home, "links");
  writeFileSync(links, "");
  const env = { PATH: process.env.PATH, HOME: home, BROWSER: `sh -c 'echo "$0" > "${links}"'` };
  const child = spawn(binary(), args, { env, stdio: ["pipe", "ignore", "ignore"] });
  child.on("close", () => rmSync(home, { recursive: true }));
  await once(child, "spawn");
  child.stdin.end(JSON.stringify(input(home)));
  while (child.exitCode === null) {
    const url = readFileSync(links, "utf8").trim();
    if (url) return { url, close: () => child.kill() };
    await sleep(10);
  }
  throw new Error(`\`askpanel ${args.join(" ")}\` opened no link`);
}

export function asking(request: unknown): Promise<Site> {
  return opened(["ask", "-"], () => request);
}

/** As Claude Code calls it for a question. */
export function hooked(tool_input: unknown): Promise<Site> {
  return opened(["hook", "claude"], (cwd) => ({
    hook_event_name: "PreToolUse",
    cwd,
    tool_name: "AskUserQuestion",
    tool_input,
  }));
}
