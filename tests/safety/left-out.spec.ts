// A review shows every change, or names what it leaves out.

import { chmodSync } from "node:fs";
import { join } from "node:path";

import { test } from "../support/machine";
import { expect } from "../support/test";

const CHANGED = "dry=22\nwet=60\n";
const PLACES = {
  "a submodule": (machine) => {
    machine.newRepository("../lib");
    machine.git("submodule", "add", "--quiet", "../lib", "inner");
    machine.git("commit", "--quiet", "--message", "Lib");
    return "inner";
  },
  "a nested repository": (machine) => (machine.newRepository("vendor/inner"), "vendor/inner"),
  "a worktree": (machine) => (machine.git("worktree", "add", "--quiet", "trees/inner"), "trees/inner"),
  "a worktree that git ignores": (machine) => {
    machine.write(".git/info/exclude", "trees\n");
    return PLACES["a worktree"](machine);
  },
};

async function reviewed({ machine, page, panel }, ...args) {
  const { link, finished } = await machine.asking("review", "--no-open", ...args);
  await page.goto(link);
  await panel.hunk("h1").waitFor();
  const [cautions, hunks] = [
    (await page.locator(".ap-cautions").allTextContents()).join(),
    await page.locator("[data-hunk-id]").count(),
  ];
  await panel.keys(..."y".repeat(hunks), "Control+Enter");
  return { cautions, ...(await finished) };
}

for (const [name, make] of Object.entries(PLACES)) {
  test(`a change in ${name} is named, and can be reviewed by its path`, async ({ machine, page, panel, connect }) => {
    const path = make(machine);
    machine.write(`${path}/limits.txt`, CHANGED);
    const named = expect.stringContaining(`"${path}"`);
    const { stderr } = machine.run(["review"]);
    expect([stderr, stderr.includes("nothing has changed")]).toEqual([named, false]);
    const client = await connect({ transport: machine.mcp() });
    expect(await client.call("review_changes", {})).toMatchObject({ leftOut: [named] });

    machine.write("new.txt", "new\n");
    expect(await reviewed({ machine, page, panel })).toMatchObject({ cautions: named, stderr: named });
    expect(await reviewed({ machine, page, panel }, "--stage", "--", path)).toMatchObject({ code: 0, cautions: named });
    expect(machine.git("-C", path, "cat-file", "blob", ":limits.txt")).toBe(CHANGED);
  });
}

test("staged changes are named beside the others", async ({ machine, page, panel }) => {
  machine.write("limits.txt", CHANGED);
  machine.git("add", ".");
  machine.write("new.txt", "new\n");
  const named = expect.stringMatching(/staged changes are not shown, in "limits.txt"/);
  expect(await reviewed({ machine, page, panel })).toMatchObject({ cautions: named, stderr: named });
});

test("the last commit of a shallow clone is not taken for the first", ({ machine }) => {
  machine.write("limits.txt", CHANGED);
  machine.git("commit", "--quiet", "--all", "--message", "Second");
  machine.git("clone", "--quiet", "--depth=1", `file://${machine.project}`, "../shallow");
  const run = machine.run(["review", "HEAD", "--timeout", "1"], { cwd: "../shallow" });
  expect(run).toMatchObject({ status: 4, stderr: expect.stringContaining("git fetch --deepen=1") });
});

test("--json gives a patch that is not UTF-8 byte for byte", async ({ machine, page, panel }) => {
  machine.write("latin.txt", Buffer.from("caf\xe9\n", "latin1"));
  const { patch, patchBase64 = "" } = JSON.parse((await reviewed({ machine, page, panel }, "--json")).stdout);
  expect([patch, Buffer.from(patchBase64, "base64").toString("latin1")]).toEqual([
    null,
    expect.stringContaining("+caf\xe9\n"),
  ]);
});

const LARGE = "a line of a log\n".repeat(1_200_000);
for (const [name, path, make] of [
  ["a large untracked file", "logs/all.log", (machine) => machine.write("logs/all.log", LARGE)],
  ["a large change to a tracked file", "limits.txt", (machine) => machine.write("limits.txt", LARGE)],
  [
    "a forgotten node_modules",
    "logs/node_modules/",
    (machine) => {
      for (let file = 0; file < 2000; file++)
        machine.write(`logs/node_modules/p${file % 50}/${file}.js`, LARGE.slice(0, 10_000));
    },
  ],
]) {
  test(`${name} is left out by name, and the rest is reviewed`, async ({ machine, page, panel }) => {
    make(machine);
    machine.write("logs/note.txt", "small\n");
    const named = expect.stringContaining(`left out: "${path}";`);
    expect(await reviewed({ machine, page, panel })).toMatchObject({
      cautions: named,
      stderr: named,
      stdout: expect.stringContaining("+small"),
    });
  });
}

test("a sparse index takes untracked files inside and outside its cone", async ({ machine, page, panel }) => {
  for (const name of ["in/a", "out/a"]) machine.write(name, "a\n");
  machine.git("add", ".");
  machine.git("commit", "--quiet", "--message", "More");
  machine.git("sparse-checkout", "set", "--cone", "--sparse-index", "in");
  for (const name of ["in/new", "out/new"]) machine.write(name, `${name}\n`);
  const { code, stdout } = await reviewed({ machine, page, panel }, "--stage");
  expect([code, stdout.match(/^\+\w.*/gm)]).toEqual([0, ["+in/new", "+out/new"]]);
});

test("a git that is too old is named", ({ machine }) => {
  // A stand-in, which only tells its version.
  machine.write("../bin/git", "#!/bin/sh\necho 'git version 2.30.2'");
  chmodSync(join(machine.folder, "bin/git"), 0o755);
  const run = machine.run(["review"], { env: { PATH: join(machine.folder, "bin") } });
  expect(run).toMatchObject({ status: 4, stderr: expect.stringContaining("git 2.34 or later") });
});

test("a commit is not approved while a part of it is too large to show", async ({ machine, page, panel }) => {
  for (const name of ["größe b.txt", "other.txt"]) machine.write(`src/${name}`, "a line\n".repeat(2_500_000));
  machine.write("src/new.js", "run();\n");
  machine.git("add", ".");
  machine.git("commit", "--quiet", "--message", "Large");
  const { cautions, code, stdout } = await reviewed({ machine, page, panel }, "HEAD", "--exit-status");
  expect(cautions).toContain('"src/größe b.txt", "src/other.txt"');
  expect([code, stdout]).toEqual([5, expect.stringContaining("+run();")]);
});
