// A real repository whose working tree has the changes of examples/retry.patch.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

import { askpanel } from "./cli";

const PATCH = resolve("examples/retry.patch");

/** Returns a function that runs git there. */
export function changedRepository(folder) {
  const env = { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args) => execFileSync("git", args, { cwd: folder, env, encoding: "utf8" });
  mkdirSync(folder, { recursive: true });
  git("init", "--quiet");
  for (const { path, note, hunks } of JSON.parse(askpanel(["convert", PATCH]).stdout).asks[0].spec.files) {
    if (note === "new file") continue;
    // Each hunk's old text at its line, with filler between.
    const lines = [];
    for (const { header, before } of hunks) {
      while (lines.length < Number(/-(\d+)/.exec(header)?.[1] ?? 2) - 1) lines.push(`// ${path} ${lines.length}\n`);
      lines.push(...(before.match(/.*\n/g) ?? []));
    }
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), lines.join(""));
  }
  git("add", "--all");
  git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message", "Start");
  git("apply", PATCH);
  return git;
}
