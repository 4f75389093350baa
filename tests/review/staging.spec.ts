// `askpanel review` against real git, with a person at the panel.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";

import { asking, BINARY } from "../support/cli";
import { changedRepository } from "../support/git";
import { expect, test } from "../support/test";

const env = { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };

const review = (cwd, ...args) => asking(BINARY, ["review", "--no-open", ...args], { cwd, env });

test("--stage stages what was accepted, from any folder and under any settings", async ({ page, panel }, info) => {
  const git = changedRepository(info.outputPath());
  writeFileSync(info.outputPath(".git/info/attributes"), "* diff=loud");
  const settings = {
    noprefix: "true",
    context: "0",
    relative: "true",
    external: "false",
    "loud.textconv": "tr a-z A-Z <",
  };
  for (const [name, value] of Object.entries(settings)) git("config", `diff.${name}`, value);
  git("config", "color.ui", "always");
  const workTree = () =>
    execFileSync("sh", ["-c", "find . -name .git -prune -o -type f -exec cksum {} + | sort"], {
      cwd: info.outputPath(),
      encoding: "utf8",
    });
  mkdirSync(info.outputPath("Deep"));
  writeFileSync(info.outputPath("Deep/new [1].txt"), "one\r\ntwo");
  const before = workTree();

  const { link, finished } = await review(info.outputPath("Deep"), "--stage");
  await page.goto(link);
  await expect(page.getByRole("button", { name: /lines above/ }).first()).toBeVisible();
  await panel.keys("e", "Control+End");
  await page.keyboard.type("\nthree");
  await panel.keys("Escape", "c", "!", "Escape", "y");
  await page.getByRole("button", { name: /^Reject the rest/ }).click();
  expect(await finished).toMatchObject({ code: 0, stderr: expect.stringContaining("comment: Deep/new [1].txt:1: !") });
  expect(git("diff", "--cached", "--name-only")).toBe("Deep/new [1].txt\n");
  expect([git("cat-file", "blob", ":Deep/new [1].txt"), workTree()]).toEqual(["one\r\ntwo\r\nthree", before]);
});
