// `askpanel review` against real git. REVIEW_HISTORY names a repository whose commits to use, in place of made-up ones.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { asking, BINARY } from "./support/cli";
import { changedRepository } from "./support/git";
import { randomFrom } from "./support/random";
import { expect, test } from "./support/test";

const env = { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
const COMMIT = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message", "More"];
const review = (cwd, ...args) => asking(BINARY, ["review", "--no-open", ...args], { cwd, env });
const run = (cwd, ...args) => spawnSync(BINARY, args, { cwd, env, encoding: "utf8" });
const gitIn =
  (cwd) =>
  (...args) =>
    execFileSync("git", args, { cwd, env, encoding: "utf8", maxBuffer: 1 << 26 });
const linesOf = (text) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
const ODD_LINES = [
  "@@ -1 +1 @@",
  "--- a/x",
  "+++ b/x",
  "\\ No newline at end of file",
  "",
  "-",
  " ",
  "é\t😀",
  "diff --git a/x b/x",
];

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
  await panel.keys("Escape", "c", "c", "!", "Escape", "y");
  await page.getByRole("button", { name: /^Reject the rest/ }).click();
  expect(await finished).toMatchObject({ code: 0, stderr: expect.stringContaining("comment: Deep/new [1].txt:1: !") });
  expect(git("diff", "--cached", "--name-only")).toBe("Deep/new [1].txt\n");
  expect([git("cat-file", "blob", ":Deep/new [1].txt"), workTree()]).toEqual(["one\r\ntwo\r\nthree", before]);
});

test("if the index changes meanwhile, nothing is staged and the review is kept", async ({ page, panel }, info) => {
  const git = changedRepository(info.outputPath());
  const { link, finished } = await review(info.outputPath(), "--stage", "--", "src/client.ts");
  await page.goto(link);
  await panel.button("Accept remaining").click();
  writeFileSync(info.outputPath("other"), "x");
  git("add", "other");
  await panel.submit();
  const { code, stdout, stderr } = await finished;
  expect([code, git("diff", "--cached", "--name-only")]).toEqual([4, "other\n"]);
  expect(stderr).toContain("the index has changed");
  expect(stdout.match(/^diff --git.*/gm)).toEqual(["diff --git a/src/client.ts b/src/client.ts"]);
  expect(run(info.outputPath(), "last").stdout).toBe(stdout);
});

test("commits and ranges open, and what is none is named", async ({ page }, info) => {
  const git = changedRepository(info.outputPath());
  git("add", "--all");
  expect(run(info.outputPath(), "review")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("git diff --cached"),
  });
  git(...COMMIT);
  for (const rev of ["HEAD~", "HEAD~..", "HEAD~...HEAD"]) {
    const { link, kill } = await review(info.outputPath(), rev);
    await page.goto(link);
    await expect(page.locator(".ap-hunk").first()).toBeVisible();
    await kill();
  }
  expect(run(info.outputPath(), "review", "src")).toMatchObject({
    status: 4,
    stderr: expect.stringContaining("paths after --"),
  });
});

function madeUpHistory(folder, { below, pick }) {
  const git = gitIn(folder);
  const line = () => (below(4) ? `line ${below(1000)}` : pick(ODD_LINES));
  const files = ["\n", "\r\n", "\n"].map((ending, at) => ({
    path: `f ${at}.txt`,
    ending,
    lines: Array.from({ length: 60 }, line),
  }));
  git("init", "--quiet");
  for (let commit = 0; commit < 32; commit++) {
    for (const { path, ending, lines } of files) {
      for (let change = 0; change < 4; change++)
        lines.splice(below(lines.length + 1), below(3), ...Array.from({ length: below(4) }, line));
      writeFileSync(join(folder, path), lines.join(ending) + (below(3) ? ending : ""));
    }
    git("add", "--all");
    git(...COMMIT);
  }
}

test("git takes every reply with seeded decisions and edits, and gives the expected files", async ({
  request,
}, info) => {
  test.setTimeout(300_000);
  const [folder, random] = [info.outputPath(), randomFrom(15)];
  const git = gitIn(folder);
  if (process.env.REVIEW_HISTORY) git("clone", "--quiet", "--no-checkout", process.env.REVIEW_HISTORY, ".");
  else madeUpHistory(folder, random);
  const commits = git("rev-list", "--min-parents=1", "--max-count=40", "HEAD").trim().split("\n");
  const counts = { commits: commits.length, hunks: 0, edits: 0, comments: 0 };
  for (const commit of commits) {
    const patch = git("diff", "--binary", "--find-renames", `${commit}~`, commit);
    const { files } = JSON.parse(
      execFileSync(BINARY, ["convert", "-"], { cwd: folder, input: patch, maxBuffer: 1 << 26 }),
    ).asks[0].spec;
    const [value, meta, quoted] = [{ accepted: [], rejected: [] }, { edits: {}, lineNotes: [] }, []];
    git("read-tree", `${commit}~`);
    // Whole files come and go in the tests of the patch dialect. Here they are rejected.
    for (const { path, note, hunks } of files) {
      const isPlain =
        !note &&
        hunks.every(
          ({ header, before, after }) =>
            header?.startsWith("@@") && before && after && !`${before}${after}`.includes("‹"),
        );
      if (!isPlain) {
        value.rejected.push(...hunks.map(({ id }) => id));
        continue;
      }
      const sides = [`${commit}~`, commit].map((rev) => linesOf(git("cat-file", "blob", `${rev}:${path}`)));
      const expected = [...sides[0]];
      for (const { id, header, before, after } of hunks.toReversed()) {
        const [starts, texts, side] = [
          /-(\d+).*?\+(\d+)/.exec(header).slice(1).map(Number),
          [before, after].map(linesOf),
          random.below(2),
        ];
        const at = random.below(texts[side].length);
        meta.lineNotes.push({
          hunk: id,
          side: ["old", "new"][side],
          lines: [starts[side] + at, starts[side] + at],
          text: `${quoted.length}`,
        });
        quoted.push({ path, sides, text: texts[side][at] });
        const isAccepted = random.below(3) > 0;
        value[isAccepted ? "accepted" : "rejected"].push(id);
        if (!isAccepted) continue;
        if (random.below(2)) {
          const place = random.below(texts[1].length);
          texts[1].splice(
            place,
            random.below(texts[1].length - place),
            ...Array.from({ length: random.below(3) }, () => `${random.pick(ODD_LINES)}\n`),
          );
          meta.edits[id] = texts[1].join("");
        }
        expected.splice(starts[0] - 1, texts[0].length, ...texts[1]);
      }
      const blob = execFileSync("git", ["hash-object", "-w", "--stdin"], {
        cwd: folder,
        env,
        input: expected.join(""),
      });
      git("update-index", "--cacheinfo", git("ls-files", "--stage", path).slice(0, 6), String(blob).trim(), path);
    }
    const expectedTree = git("write-tree");
    git("read-tree", `${commit}~`);

    const { link, finished } = await review(folder, commit, "--stage", "--json");
    const answers = [{ id: "patch", type: "ask_code_diff", status: "answered", value, meta }];
    const response = await request.post(new URL("/elicit/submit", link).href, {
      data: { token: link.split("/").at(-1), answers },
    });
    expect(response.ok(), await response.text()).toBe(true);
    const { code, stdout, stderr } = await finished;
    expect([code, git("write-tree")], `${commit} ${stderr}`).toEqual([0, expectedTree]);
    const { comments } = JSON.parse(stdout);
    const found = comments.map(({ path, side, lines, text }) => [
      text,
      path,
      quoted[text].sides[Number(side === "new")][lines[0] - 1],
    ]);
    expect(found.sort()).toEqual(quoted.map(({ path, text }, at) => [`${at}`, path, text]).sort());
    counts.hunks += value.accepted.length + value.rejected.length;
    counts.edits += Object.keys(meta.edits).length;
    counts.comments += comments.length;
  }
  console.log(counts);
  expect(counts.commits).toBeGreaterThanOrEqual(30);
  expect(counts.edits).toBeGreaterThan(30);
});

test("a file that has become a folder is staged whole, and what would mislead is refused", async ({
  page,
  panel,
}, info) => {
  const git = changedRepository(info.outputPath());
  git("add", "--all");
  git(...COMMIT);
  expect(run(info.outputPath(), "review", "HEAD", "--stage")).toMatchObject({
    status: 4,
    stderr: expect.stringContaining("as it was before HEAD"),
  });
  expect(run(info.outputPath(), "review", "--", "typo")).toMatchObject({
    status: 4,
    stderr: expect.stringContaining("typo"),
  });
  rmSync(info.outputPath("README.md"));
  mkdirSync(info.outputPath("README.md"));
  writeFileSync(info.outputPath("README.md/new"), "x\n");
  const { link, finished } = await review(info.outputPath(), "--stage");
  await page.goto(link);
  await panel.button("Accept remaining").click();
  await panel.submit();
  expect([(await finished).code, git("status", "--short")]).toEqual([0, "D  README.md\nA  README.md/new\n"]);
});
