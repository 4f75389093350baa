// The inbox on a store of the test's own, and hooks that ask in it.

import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";

import { asking, BINARY } from "../support/cli";
import { test as base } from "../support/mcp";

export const here = (name) => test.info().outputPath(name);
export const store = () => ["--store", here("state/rounds.db")];
export const rows = (page) => page.locator("[data-round-id][data-open]");
/** A round that has come by itself takes presses after a moment. */
export const takesPresses = (page) => page.locator(".ap-inbox-shown:not([inert]) [data-state]").waitFor();

export const test = base.extend({
  /** Runs a command on the test's store. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern for fixtures
  run: async ({}, use) => {
    const runs = [];
    await use(async (...args) => {
      runs.push(
        await asking(BINARY, [...args, ...store()], {
          env: { ...process.env, BROWSER: `sh -c 'touch "${here("tab")}"'` },
        }),
      );
      return runs.at(-1);
    });
    await Promise.all(runs.map((run) => run.kill()));
  },
  inbox: ({ run }, use) => use((...flags) => run("inbox", "--port", "0", "--no-open", ...flags)),
  /** Gives Claude Code's hook an event, and resolves with its decision. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern for fixtures
  hook: async ({}, use) => {
    const children = [];
    await use(async (event) => {
      const child = spawn(BINARY, ["hook", "claude", "--no-open", ...store()], { stdio: ["pipe", "pipe", "ignore"] });
      children.push(child);
      child.stdin.end(JSON.stringify({ hook_event_name: "PermissionRequest", session_id: "s1", cwd: "/", ...event }));
      return JSON.parse((await text(child.stdout)) || "{}").hookSpecificOutput?.decision;
    });
    for (const child of children) child.kill();
  },
});
