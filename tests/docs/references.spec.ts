// Runs the examples of the reference pages that need more than a shell, or whose text says what comes of them.

import { cpSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";

import { asking, BINARY } from "../support/cli";
import { packed, test } from "../support/programs";
import { runIn } from "../support/project";
import { blocksOf, runScript } from "../support/script";
import { expect } from "../support/test";

const examplesOf = (page) => blocksOf(`docs/${page}.md`).map(({ code }) => code);

function shellOn(machine) {
  cpSync("examples", join(machine.project, "examples"), {
    recursive: true,
    filter: (path) => !/node_modules/.test(path),
  });
  return { cwd: machine.project, env: { ...machine.env, PATH: dirname(BINARY) + delimiter + machine.env.PATH } };
}

test("each reference page has an example before its first table of details", () => {
  const forContributors = ["README.md", "architecture.md", "benchmark.md", "building.md"];
  // These two start with a table to choose from, and each choice has its example.
  const withChoices = ["install.md", "frameworks.md"];
  const pages = readdirSync("docs").filter((name) => name.endsWith(".md"));
  const withoutExample = pages.filter((name) => !/^```/m.test(readFileSync(`docs/${name}`, "utf8").split(/^\|/m)[0]));
  expect(withoutExample.filter((name) => ![...forContributors, ...withChoices].includes(name))).toEqual([]);
});

test("programs.md", async ({ machine, start, python, page, panel }) => {
  const [inPython, inNode, ...others] = examplesOf("programs");
  const printedBy = async (run) => {
    await page.goto(await machine.nextLink());
    await panel.ask("city").getByRole("textbox").fill("Leeds");
    await panel.submit();
    return (await run.finished).stdout;
  };
  machine.write("trip.py", inPython);
  expect(await printedBy(python("trip.py"))).toBe("city='Leeds'\n");

  machine.write("package.json", "{}");
  runIn(machine.project, "npm", ["install", "--no-audit", "--offline", ...packed(".tgz")]);
  symlinkSync(resolve("node_modules/zod"), join(machine.project, "node_modules/zod"));
  machine.write("trip.mjs", inNode);
  expect(await printedBy(start(process.execPath, ["trip.mjs"]))).toBe("{ city: 'Leeds' }\n");
  expect(others).toEqual([]);
});

test("languages.md", async ({ machine, site, page, panel }) => {
  const [html, ...others] = examplesOf("languages");
  machine.write("index.html", html);
  cpSync("lib", join(machine.project, "node_modules/askpanel/lib"), { recursive: true });
  site.folder = machine.project;
  await page.goto(site.url);
  await panel.radio("ship", "Ja").click();
  await panel.button("Ab damit").click();
  await panel.expectState("sent");
  expect(others).toEqual([]);
});

test("inbox.md", async ({ machine, page, panel }) => {
  const [inbox, ask, ...others] = examplesOf("inbox");
  const shell = shellOn(machine);
  machine.children.push(await asking("bash", ["-c", `exec ${inbox.trim()} --port 0`], shell));
  await page.goto(await machine.nextLink());
  const asked = runScript(ask, shell, () => Promise.resolve());
  await panel.radio("drop", "Drop it").click();
  await panel.submit();
  expect(JSON.parse((await asked).stdout)).toMatchObject([{ id: "drop", value: true }]);
  for (const script of others) await runScript(script, shell);
});

test("who-may-answer.md", async ({ machine }) => {
  const [script, ...others] = examplesOf("who-may-answer");
  expect((await runScript(script, shellOn(machine))).stdout).toMatch(/person.* 403\n$/);
  expect(others).toEqual([]);
});
