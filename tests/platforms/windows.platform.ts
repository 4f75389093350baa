// The program for Windows on x64, under Wine.

import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { changedRepository } from "../support/git";
import { expect } from "../support/test";
import { PROGRAM, test } from "./wine";

test.describe.configure({ mode: "default" });

const RELEASE = readFileSync("examples/release.json", "utf8");
const homeOf = (wine) =>
  join(
    wine.drive,
    "users",
    readdirSync(join(wine.drive, "users")).find((name) => name !== "Public"),
  );

test("a round from a file as Notepad saves it, whose draft outlasts a killed command", async ({
  wine,
  page,
  panel,
}) => {
  writeFileSync(wine.path("C:\\my tools\\Übersicht.json"), `\ufeff${RELEASE.replaceAll("\n", "\r\n")}`);
  const ask = () => wine.spawn(["ask", "C:\\my tools\\Übersicht.json", "--no-open"]);
  const first = ask();
  await page.goto(await first.link());
  await Promise.all([
    page.waitForResponse((reply) => reply.request().method() === "POST"),
    panel.ask("strategy").getByText("Blue-green").click(),
  ]);
  await first.kill();

  const second = ask();
  await page.goto(await second.link());
  await expect(panel.ask("strategy").getByRole("radio", { name: /Blue-green/ })).toBeChecked();
  await panel.answerRelease();
  await panel.submit();
  const { code, stdout } = await second.finished;
  expect([code, JSON.parse(stdout).map(({ status }) => status)]).toEqual([0, Array(10).fill("answered")]);
  expect(await wine.run(["last"])).toBe(stdout);
  expect(readdirSync(join(homeOf(wine), "AppData/Local/askpanel"))).toContain("rounds.db");
});

test("Ctrl+C ends a round, and BROWSER opens its link", async ({ wine, page, panel }) => {
  writeFileSync(wine.path("C:\\my tools\\browser.bat"), '@echo %~1> "C:\\my tools\\link.txt"\r\n');
  const env = { BROWSER: "C:\\my tools\\browser.bat" };
  const run = wine.spawn(["ask", "-"], { input: RELEASE, env });
  await expect.poll(() => readdirSync(wine.path("C:\\my tools"))).toContain("link.txt");
  await page.goto(readFileSync(wine.path("C:\\my tools\\link.txt"), "utf8").trim());
  await panel.expectState("open");
  expect((await run.kill("SIGINT")).code).toBe(130);
  await panel.expectState("closed");
});

test("review stages the accepted hunk, and shows a plan with its picture", async ({ wine, page, panel }) => {
  const cwd = wine.path("C:\\my project");
  const git = changedRepository(cwd);
  const review = wine.spawn(["review", "--stage", "--no-open"], { cwd });
  await page.goto(await review.link());
  await panel.button("Accept", panel.root.locator(".ap-hunk").filter({ hasText: "@@ -1,6 +1,7" })).click();
  await panel.button("Reject remaining").click();
  await panel.submit();
  expect(await review.finished).toMatchObject({ code: 0 });
  expect(git("diff", "--cached", "--numstat")).toBe("2\t1\tsrc/client.ts\n");

  cpSync("docs/images/themes.png", join(cwd, "docs/themes.png"));
  writeFileSync(join(cwd, "plan.md"), "# Plan\r\n\r\n![The themes](docs/themes.png)\r\n");
  const plan = wine.spawn(["ask", "plan.md", "--no-open", "--exit-status"], { cwd });
  await page.goto(await plan.link());
  await expect(page.getByRole("img", { name: "The themes" })).toHaveAttribute("src", /^data:image\/png/);
  await panel.button("Approve").click();
  expect(await plan.finished).toMatchObject({ code: 0 });
});

test("a hook's permission is answered in the inbox, and one that is killed leaves it", async ({
  wine,
  page,
  panel,
}) => {
  const inbox = wine.spawn(["inbox", "--no-open", "--port", "0"]);
  await page.goto(await inbox.link());
  await expect.poll(() => wine.run(["doctor"]).catch(String)).toContain("A browser has it open");
  const event = {
    hook_event_name: "PermissionRequest",
    cwd: "C:\\my tools",
    tool_name: "Bash",
    tool_input: { command: "npm test" },
  };
  // An agent may hide this variable, and the hook must still find the inbox's store.
  writeFileSync(wine.path("C:\\agent.bat"), `@set LOCALAPPDATA=\r\n@"${PROGRAM}" hook claude\r\n`);
  const allowed = wine.spawn(["/c", "C:\\agent.bat"], { program: "cmd", input: JSON.stringify(event) });
  await page.locator("[data-round-id]").filter({ hasText: "npm test" }).click();
  await panel.button("Allow").click();
  expect(JSON.parse((await allowed.finished).stdout).hookSpecificOutput.decision).toMatchObject({ behavior: "allow" });

  const killed = wine.spawn(["ask", "-", "--no-open"], { input: readFileSync("examples/approval.json") });
  await expect(page).toHaveTitle(/^\(1\)/);
  await killed.kill();
  await expect(page).not.toHaveTitle(/^\(1\)/);
  await inbox.kill();
});

test("a hook waits while its agent runs, and withdraws its question once that has exited", async ({
  wine,
  page,
  panel,
}) => {
  const input = readFileSync("tests/agents/events/question.json", "utf8").replace("{{home}}/shop", "C:/my tools");
  // The outer cmd stands in for the agent, and the inner one for the shell that runs its hooks.
  writeFileSync(wine.path("C:\\agent.bat"), "@cmd /c C:\\hook.bat\r\n");
  writeFileSync(wine.path("C:\\hook.bat"), `@"${PROGRAM}" hook claude --no-open\r\n`);
  const agent = wine.spawn(["/c", "C:\\agent.bat"], { program: "cmd", input });
  await page.goto(await agent.link());
  // It looks for its agent once a second.
  await page.waitForTimeout(2500);
  await panel.expectState("open");
  // This ends the agent alone. Its output ends only once the hook has exited too.
  const killed = agent.kill();
  await panel.expectState("closed");
  await killed;
});

for (const [agent, hooksFile, shell] of [
  ["claude", ".claude/settings.json", "bash"],
  ["codex", ".codex/hooks.json", "PowerShell"],
  ["gemini", ".gemini/settings.json", "PowerShell"],
  ["opencode"],
  ["pi"],
]) {
  test(`setup ${agent} names a path with a space, and can be repeated and undone`, async ({ wine }, info) => {
    const written = [...(await wine.run(["setup", agent])).matchAll(/^(C:.*) now has/gm)].map(([, path]) =>
      wine.path(path),
    );
    expect(written.map((path) => readFileSync(path, "utf8")).join()).toContain(
      JSON.stringify(PROGRAM)
        .slice(1, -1)
        .replaceAll("\\\\", agent === "codex" ? "\\" : "\\\\"),
    );
    expect(await wine.run(["setup", agent])).not.toContain("now has");
    expect((await wine.spawn(["doctor"]).finished).stdout).toMatch(
      /It runs this askpanel .*my tools[^]*Its settings are up to date/,
    );

    if (hooksFile) {
      // These shells are the real ones for Linux, so a script stands in for the program.
      const standIn = info.outputPath("my tools/askpanel.exe");
      mkdirSync(dirname(standIn));
      writeFileSync(standIn, '#!/bin/sh\necho "$@" "$(cat)"\n', { mode: 0o755 });
      const run = (command) => {
        const [program, ...flags] =
          shell === "bash" ? ["bash", "-c"] : [process.env.POWERSHELL, "-NoProfile", "-Command"];
        const env = {
          ...process.env,
          HOME: info.outputPath(),
          POWERSHELL_TELEMETRY_OPTOUT: "1",
          POWERSHELL_UPDATECHECK: "Off",
        };
        return String(
          execFileSync(program, [...flags, command.replace("C:", info.outputPath())], {
            input: "event",
            stdio: "pipe",
            env,
          }),
        ).trim();
      };
      const { hooks } = JSON.parse(readFileSync(join(homeOf(wine), hooksFile), "utf8"));
      const { command } = Object.values(hooks)[0][0].hooks[0];
      expect(run(command)).toBe(`hook ${agent} event`);
      if (agent === "gemini") {
        writeFileSync(standIn, "#!/bin/sh\nkill -9 $$\n");
        expect(JSON.parse(run(command)).decision).toBe("deny");
        rmSync(standIn);
        expect(JSON.parse(run(command)).decision).toBe("deny");
      }
    }

    await wine.run(["setup", agent, "--remove"]);
    for (const path of written) expect(readdirSync(dirname(path))).not.toContain(path.split("/").pop());
  });
}

test("setup replaces its copy of the program while that runs", async ({ wine }) => {
  const fromNpm = "C:\\node_modules\\askpanel.exe";
  cpSync(wine.path(PROGRAM), wine.path(fromNpm));
  const [, copy] = /^(C:.*) is now a copy/.exec(await wine.run(["setup", "pi"], { program: fromNpm }));
  const running = wine.spawn(["serve", "--port", "0"], { program: copy });
  const link = await running.link();
  appendFileSync(wine.path(fromNpm), "a newer build");
  await wine.run(["setup", "pi"], { program: fromNpm });
  expect(readFileSync(wine.path(copy)).equals(readFileSync(wine.path(fromNpm)))).toBe(true);
  expect((await fetch(`${link}/health`)).status).toBe(200);
  await running.kill();
  await wine.run(["setup", "pi", "--remove"]);
});
