// A permission from Claude Code's hook to an open inbox and back, and a hook that has nothing to do.

import { execFileSync, spawn } from "node:child_process";

import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";

import { binary } from "./binary.js";
import { quiet } from "./browser/quiet.js";
import { ASK_SET, start } from "./served.js";
import { median } from "./statistics.js";
import type { Trial } from "./trial.js";

const IDLE_CALLS = 15;
/** A round that is over stays in view for a moment before the next may take its place. */
const SETTLING_MS = 1000;

/** A shell takes the times. By now this process is large, and so it is slow to start another or to see one end. */
const TIMED = 'started=$EPOCHREALTIME; "$@" > /dev/null; echo $started $EPOCHREALTIME';

/** Resolves with the times at which the hook has started and exited, as that is when its agent goes on. */
async function runHook(agent: string, folder: string, event: object): Promise<{ started: number; exited: number }> {
  const hook = [binary(), "hook", agent, "--store", join(folder, "rounds.db")];
  const child = spawn("bash", ["-c", TIMED, "bash", ...hook], {
    env: { ...process.env, LC_ALL: "C" },
    stdio: ["pipe", "pipe", "ignore"],
  });
  child.stdin.end(
    JSON.stringify({ session_id: "s", cwd: folder, transcript_path: join(folder, "transcript"), ...event }),
  );
  const [started = NaN, exited = NaN] = (await text(child.stdout)).split(" ").map((seconds) => Number(seconds) * 1000);
  return { started, exited };
}

/** A project with a store, and a transcript of 20 MB. */
async function newProject(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "askpanel-bench-"));
  execFileSync("git", ["init", "--quiet", folder]);
  const line = JSON.stringify({
    message: { content: [{ type: "tool_result", tool_use_id: "a", content: "A line. ".repeat(250) }] },
  });
  await writeFile(join(folder, "transcript"), `${line}\n`.repeat(10_000));
  return folder;
}

/** `others` rounds have ended earlier. */
export const permission = (name: string, command: string, others: number): Trial => ({
  name,
  async run(browser) {
    const folder = await newProject();
    const server = await start(join(folder, "rounds.db"));
    for (let round = 0; round < others; round++) {
      await server.call("/elicit/cancel", { token: (await server.call("/elicit", { askSet: ASK_SET })).token });
    }
    const [inbox, page] = [await start(join(folder, "rounds.db"), "inbox", "--no-open"), await browser.newPage()];
    await page.goto(inbox.link);
    await page.waitForTimeout(SETTLING_MS);
    await quiet(browser);

    const shown = page.waitForFunction(() => document.querySelector(".ap-permission-code .ap-line") && Date.now());
    const hook = runHook("claude", folder, {
      hook_event_name: "PermissionRequest",
      tool_name: "Bash",
      tool_input: { command },
    });
    const shownAt = Number(await (await shown).jsonValue());
    await page.waitForTimeout(SETTLING_MS);
    const pressed = await page.locator("[data-action=allow]").evaluate((button: HTMLElement) => {
      const now = Date.now();
      button.click();
      return now;
    });
    const { started, exited } = await hook;
    await Promise.all([page.close(), inbox.kill(), server.kill()]);
    await rm(folder, { recursive: true });
    return { showing: shownAt - started, call: exited - pressed };
  },
});

export const idleHook = (name: string, agent: string, event: object): Trial => ({
  name,
  async run(browser) {
    const [folder, times] = [await newProject(), new Array<number>()];
    await quiet(browser);
    while (times.length < IDLE_CALLS) {
      const { started, exited } = await runHook(agent, folder, event);
      times.push(exited - started);
    }
    await rm(folder, { recursive: true });
    return { call: median(times) };
  },
});
