// A review's panel names what it leaves out.

import { test } from "../support/machine";
import { expect } from "../support/test";

const CHANGED = "dry=22\nwet=60\n";
const LARGE = "a line of a log\n".repeat(1_200_000);

async function cautionsOf({ machine, page }, ...args) {
  await page.goto((await machine.asking("review", "--no-open", ...args)).link);
  return page.locator(".ap-cautions");
}

test("other repositories, staged changes and a large file are each a caution", async ({ machine, page }) => {
  machine.newRepository("../lib");
  machine.git("submodule", "add", "--quiet", "../lib", "inner");
  machine.git("commit", "--quiet", "--message", "Lib");
  machine.newRepository("vendor/inner");
  machine.git("worktree", "add", "--quiet", "trees/inner");
  for (const folder of [".", "inner", "vendor/inner", "trees/inner"]) machine.write(`${folder}/limits.txt`, CHANGED);
  machine.git("add", "limits.txt");
  machine.write("logs/all.log", LARGE);
  machine.write("new.txt", "new\n");

  const cautions = await cautionsOf({ machine, page });
  for (const words of [
    '"inner"',
    '"vendor/inner"',
    '"trees/inner"',
    'staged changes are not shown, in "limits.txt"',
    'left out: "logs/all.log";',
  ]) {
    await expect(cautions).toContainText(words);
  }
  await expect(await cautionsOf({ machine, page }, "--stage", "--", "inner")).toContainText('"inner"');
});
