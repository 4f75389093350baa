// Runs the examples of the README and the manual as they are written.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname } from "node:path";

import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

import { BINARY, askpanel, VALID, validate } from "./support/cli";
import { changedRepository } from "./support/git";
import { test } from "./support/mcp";
import { example } from "./support/requests";
import { expect } from "./support/test";

const blocks = ["README.md", ...readdirSync("docs").map((name) => `docs/${name}`)]
  .filter((path) => path.endsWith(".md"))
  .flatMap((path) =>
    [...readFileSync(path, "utf8").matchAll(/^```(\w*)\n([^]*?)^```/gm)].map(([, language, code], index) => ({
      title: `${path}, example ${index + 1}`,
      language,
      code,
    })),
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
].map((path) => readFileSync(path, "utf8"));

/** Runs a script with no display, and answers each panel whose link it prints. */
async function run(script, cwd, answer) {
  const env = { ...process.env, PATH: dirname(BINARY) + delimiter + process.env.PATH };
  // `setup` must never see the real home.
  if (script.includes("askpanel setup")) Object.assign(env, { HOME: cwd, CLAUDE_CONFIG_DIR: cwd });
  for (const name of ["DISPLAY", "WAYLAND_DISPLAY", "BROWSER"]) env[name] = "";
  const child = spawn("bash", ["-euo", "pipefail", "-c", script], { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
  let stdout = "";
  let stderr = "";
  child.stdout.on("data", (chunk) => (stdout += chunk));
  const failed = new Promise((_, reject) =>
    child.stderr.on("data", (chunk) => {
      stderr += chunk;
      const link = /http:\S+\/r\/\S+/.exec(chunk);
      if (link) answer(link[0]).catch(reject);
    }),
  );
  const [code] = await Promise.race([once(child, "close"), failed]);
  expect(code, stderr).toBe(0);
  return stdout;
}

for (const { title, language, code } of blocks) {
  test(title, async ({ page, panel, connect }, info) => {
    const answer = (fill) => async (link) => {
      await page.goto(link);
      await fill();
      await panel.submit();
    };
    if (code.includes('"mcpServers"')) {
      const { command, args } = JSON.parse(code).mcpServers.askpanel;
      const env = { PATH: dirname(BINARY), XDG_STATE_HOME: info.outputPath() };
      const client = await connect({ transport: new StdioClientTransport({ command, args, env }) });
      expect(await client.call("elicit", { askSet: example("approval") })).toMatchObject({ pending: true });
      expect(readdirSync(info.outputPath("askpanel"))).toContain("rounds.db");
    } else if (language === "json") {
      const value = JSON.parse(code);
      if (Array.isArray(value)) expect(validate(example("approval"), value)).toEqual(VALID);
      else expect(askpanel(["validate", "-"], value)).toMatchObject({ status: 0, stderr: "" });
    } else if (language !== "sh") {
      // Other specs build and run these files.
      expect(RUN_ELSEWHERE.some((source) => source.includes(code))).toBe(true);
    } else if (code.startsWith("cargo xtask demo")) {
      test.slow();
      // The other line is the command that runs this test.
      const stdout = await run(
        code.replace(/^cargo xtask test.*/m, ""),
        ".",
        answer(() => panel.answerRelease()),
      );
      expect(validate(example("release"), JSON.parse(stdout))).toEqual(VALID);
    } else if (/^(git diff|askpanel review)/.test(code)) {
      const git = changedRepository(info.outputPath());
      await run(
        code,
        info.outputPath(),
        answer(() => panel.button("Reject remaining").click()),
      );
      expect(git("diff", "--cached")).toBe("");
      const acceptOne = async () => {
        await panel.button("Accept", panel.root.locator(".ap-hunk").filter({ hasText: "@@ -1,6 +1,7" })).click();
        await panel.button("Reject remaining").click();
      };
      await run(code, info.outputPath(), answer(acceptOne));
      expect(git("diff", "--cached", "--numstat")).toBe("2\t1\tsrc/client.ts\n");
      git("add", "--all");
      await run(code, info.outputPath(), () => Promise.reject(new Error("an empty diff opened a panel")));
    } else {
      cpSync("examples", info.outputPath("examples"), { recursive: true });
      await run(
        code,
        info.outputPath(),
        answer(() => (code.includes("plan.md") ? panel.button("Approve") : panel.radio("drop", "Drop it")).click()),
      );
    }
  });
}
