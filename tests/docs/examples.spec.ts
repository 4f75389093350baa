// Runs the examples of the README and the manual as they are written.

import { cpSync, readdirSync } from "node:fs";
import { delimiter, dirname } from "node:path";

import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

import { BINARY, askpanel, VALID, validate } from "../support/cli";
import { changedRepository } from "../support/git";
import { test } from "../support/mcp";
import { example } from "../support/requests";
import { blocksOf, isRunElsewhere, runScript } from "../support/script";
import { expect } from "../support/test";

// guides.spec.ts follows install.md and the guides, and references.spec.ts the others.
const FOLLOWED = ["install", "programs", "languages", "inbox", "who-may-answer"].map((name) => `docs/${name}.md`);
const blocks = ["README.md", ...readdirSync("docs").map((name) => `docs/${name}`)]
  .filter((path) => path.endsWith(".md") && !FOLLOWED.includes(path))
  .flatMap((path) => blocksOf(path).map((block, index) => ({ ...block, title: `${path}, example ${index + 1}` })));

async function run(script, cwd, answer) {
  const env = { ...process.env, PATH: dirname(BINARY) + delimiter + process.env.PATH };
  // These must never see the real home.
  if (/askpanel (setup|doctor)/.test(script)) Object.assign(env, { HOME: cwd, CLAUDE_CONFIG_DIR: cwd });
  return (await runScript(script, { cwd, env }, answer)).stdout;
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
      else {
        const stderr = expect.stringMatching(/^(warning: .*this type is askpanel's own.*\n)*$/);
        expect(askpanel(["validate", "-"], value)).toMatchObject({ status: 0, stderr });
      }
    } else if (language !== "sh") {
      expect(isRunElsewhere(code)).toBe(true);
    } else if (code.startsWith("cargo xtask demo")) {
      test.slow();
      // The other lines are the command that runs this test, and a part of it.
      const stdout = await run(
        code.replace(/^cargo xtask (check|test).*/gm, ""),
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
      const approve = (link) => page.goto(link).then(() => panel.button("Approve").click());
      await run(
        code,
        info.outputPath(),
        code.includes("plan.md") ? approve : answer(() => panel.radio("drop", "Drop it").click()),
      );
    }
  });
}

test("each command's help ends with an example that works", async ({ page, panel }, info) => {
  const commands = [...askpanel(["--help"]).stdout.matchAll(/^ {2}(?!help)([a-z]+) /gm)].map(([, name]) => name);
  expect(commands).toHaveLength(14);
  changedRepository(info.outputPath());
  cpSync("examples/approval.json", info.outputPath("questions.json"));
  cpSync("tests/agents/events/question.json", info.outputPath("event.json"));
  const decline = async (link) => {
    if (!link.includes("/r/")) return;
    await page.goto(link);
    await panel.decline();
  };
  // The others read the answers that `ask` writes.
  for (const name of new Set(["ask", ...commands])) {
    const [, example] = /Example:\n {2}(.*)\n$/.exec(askpanel([name, "--help"]).stdout);
    expect(example).toContain(`askpanel ${name}`);
    await run(example, info.outputPath(), decline);
  }
});
