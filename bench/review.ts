// From starting a review command to its first coloured code on screen, in a browser that is already open.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";

import { binary } from "./binary.js";
import { bundleProbe } from "./browser/bundle.js";
import { load } from "./browser/load.js";
import { quiet } from "./browser/quiet.js";
import { VIEWPORT } from "./browser/visit.js";
import { changedFiles, without } from "./inputs/changes.js";
import { COLOURED_CODE } from "./scenes.js";
import type { Trial } from "./trial.js";

const HUNKS_PER_FILE = 3;

/** Without a terminal, difit reads its diff from a pipe. */
const TOOLS = {
  askpanel: { script: 'exec "$0" review HEAD --no-open 2>&1', program: binary, first: [COLOURED_CODE] },
  difit: {
    script: 'exec node "$0" --host 127.0.0.1 --no-open < <(git diff HEAD~)',
    program: () => resolve("bench/node_modules/difit/dist/cli/index.js"),
    first: ["table .token.keyword"],
  },
};

/** A repository whose last commit changes so many files. */
function repository(files: number): string {
  const folder = mkdtempSync(join(tmpdir(), "askpanel-bench-"));
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", ...args], { cwd: folder });
  git("init", "--quiet");
  for (const sign of ["+", "-"] as const) {
    for (const { path, hunks } of changedFiles(files * HUNKS_PER_FILE, HUNKS_PER_FILE)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      const parts = hunks.map(({ lines }) => `${without(sign, lines).join("\n")}\n`);
      writeFileSync(join(folder, path), parts.join("// Unchanged.\n".repeat(25)));
    }
    git("add", "--all");
    git("commit", "--quiet", "--message", "Change");
  }
  return folder;
}

export function review(tool: keyof typeof TOOLS, files: number): Trial {
  const { script, program, first } = TOOLS[tool];
  let folder: string | undefined;
  return {
    name: `${tool}, ${files} files`,
    async run(browser) {
      folder ??= repository(files);
      const context = await browser.newContext({ viewport: VIEWPORT, locale: "en-US" });
      await context.addInitScript(`${await bundleProbe()};probe.watch(${JSON.stringify(first)})`);
      const page = await context.newPage();
      await quiet(browser);

      const env = { ...process.env, XDG_STATE_HOME: join(folder, ".git") };
      const child = spawn("bash", ["-c", script, program()], { cwd: folder, env });
      // `spawn` returns as the shell starts. Until then it copies this process, which takes longer the larger that is.
      const started = Date.now();
      const closed = once(child, "close");
      try {
        for await (const line of createInterface(child.stdout)) {
          const url = /http:\S+/.exec(line)?.[0];
          if (!url) continue;
          const { firstFrame } = await load(page, url, { first });
          return { firstFrame: (await page.evaluate(() => performance.timeOrigin)) + firstFrame - started };
        }
        throw new Error("it printed no link");
      } finally {
        child.kill("SIGKILL");
        await Promise.all([closed, context.close()]);
      }
    },
    async close() {
      if (folder) rmSync(folder, { recursive: true });
    },
  };
}
