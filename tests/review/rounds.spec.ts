// A second review, pictures, and the lines around a hunk, with the real command and real git.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";

import { expectAccessible } from "../support/axe";
import { asking, BINARY } from "../support/cli";
import { test as base, expect } from "../support/test";

const settings = (...values) => values.map((value) => `${value}\n`).join("same\n".repeat(12));

const test = base.extend({
  repository: async ({ page }, use, info) => {
    const cwd = info.outputPath("shop");
    const env = {
      ...process.env,
      GIT_CONFIG_GLOBAL: "/dev/null",
      GIT_CONFIG_NOSYSTEM: "1",
      XDG_STATE_HOME: info.outputPath("state"),
    };
    const git = (...args) =>
      execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], { cwd, env });
    const write = (name, text) => writeFileSync(`${cwd}/${name}`, text);
    mkdirSync(cwd, { recursive: true });
    git("init", "--quiet");
    write("a.txt", "old\n");
    write("settings.txt", settings("a=1", "b=1", "c=1"));
    copyFileSync("tests/inputs/plans/img/beds.png", `${cwd}/beds.png`);
    git("add", "--all");
    git("commit", "--quiet", "--message", "Start");
    const review = async () => {
      const running = await asking(BINARY, ["review", "--no-open", "--json"], { cwd, env });
      await page.goto(running.link);
      await page.locator(".ap-file").first().waitFor();
      return running;
    };
    await use({ cwd, write, review });
  },
});

test("the second review opens on what has changed, and one press accepts the rest again", async ({
  page,
  panel,
  repository,
}) => {
  const { write, review } = repository;
  write("a.txt", "new\n");
  write("settings.txt", settings("a=2", "b=2", "c=2"));
  const first = await review();
  await page.keyboard.type("yycToo low");
  await panel.keys("Escape", "n", "y", "Control+Enter");
  await first.finished;

  write("settings.txt", settings("a=2", "b=3", "c=2"));
  const second = await review();
  await expect(panel.hunk("h3")).toHaveAttribute("data-current");
  await expect(panel.hunk("h3").getByRole("note")).toContainText(/Changed since.*b=2.*Too low/);
  await expect(page.locator(".ap-added")).toHaveText(["b=3"]);
  await expect(page.getByText("Accepted before, and unchanged")).toHaveCount(3);
  await expect(page.locator(".ap-decided")).toHaveText("0 of 4 decided");
  await page.setViewportSize({ width: 900, height: 1400 });
  await expectAccessible(page);
  await panel.button("Show everything").click();
  await expect(page.locator(".ap-added")).toHaveText(["new", "a=2", "b=3", "c=2"]);
  await panel.button("Show everything").click();
  await panel.button("Accept them again").click();
  await expect(page.locator(".ap-decided")).toHaveText("3 of 4 decided");
  await panel.keys("y", "Control+Enter");
  expect(JSON.parse((await second.finished).stdout).answers[0].value.rejected).toEqual([]);
});

test("a changed picture shows before and after, with its sizes", async ({ page, repository }) => {
  copyFileSync("tests/inputs/plans/img/beds-new.png", `${repository.cwd}/beds.png`);
  const { kill } = await repository.review();
  await expect(page.locator("figcaption")).toHaveText([/^Before \d+ × \d+ · 191 B/, /^After \d+ × \d+ · 191 B/]);
  await kill();
});

test("lines that x has revealed take comments, by pointer and by key", async ({ page, panel, repository }) => {
  repository.write("settings.txt", settings("a=1", "b=2", "c=1"));
  const { finished } = await repository.review();
  await panel.keys("x");
  await page.locator('.ap-gutter[data-new="1"]').click();
  await page.keyboard.type("And a");
  await panel.keys("Escape", "c", ...Array(5).fill("ArrowDown"), ..."Below");
  await expect(page.locator(".ap-surroundings textarea")).toHaveCount(2);
  await page.reload();
  await expect(page.getByLabel("Comment on line 19")).toHaveValue("Below");
  await panel.button("Reject the rest (1) and send").click();
  expect(JSON.parse((await finished).stdout).comments).toMatchObject([
    { lines: [1, 1], text: "And a" },
    { lines: [19, 19], text: "Below" },
  ]);
});
