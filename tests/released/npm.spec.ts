// The npm package still has all that 0.1.0 exported.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

import { test } from "../support/embedded";
import { ask, setOf, withMeta } from "../support/requests";
import { expect } from "../support/test";

test("a strict program that uses every released type compiles", () => {
  const flags = "--ignoreConfig --noEmit --strict --exactOptionalPropertyTypes --skipDefaultLibCheck --module nodenext";
  const args = ["node_modules/typescript/bin/tsc", ...flags.split(" "), "tests/released/npm-program.ts"];
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect(status, stdout).toBe(0);
});

test("each entry has its released exports", async () => {
  const shared = ["RequestError", "validateAnswers", "validateAskSet"];
  for (const [entry, names] of Object.entries({
    askpanel: ["ask", ...shared],
    "askpanel/server": ["renderPanel", ...shared],
    "askpanel/harness": ["createHarness"],
  })) {
    const exported = await import(entry);
    for (const name of names) expect(typeof exported[name], `${name} of ${entry}`).toBe("function");
  }
  const read = (name) => readFileSync(createRequire(import.meta.url).resolve(name), "utf8");
  expect(read("askpanel/panel.html")).toContain('id="askpanel-request"');
  expect(JSON.parse(read("askpanel/package.json")).name).toBe("askpanel");
});

test("the element has its released attributes and parts", async ({ embed, page, panel }) => {
  const request = JSON.stringify(withMeta(setOf(ask("a", "text")), { title: "Title" }));
  await embed(`<ask-panel request='${request}' dialect="askset" token="t" submit-url="/to" headers='{"x":"y"}'
    theme="paper" mode="all" lang="de" strings='{"submit":"Los"}' draft-key="k"></ask-panel>`);
  await expect(panel.button("Los")).toBeVisible();
  const properties = {
    request,
    dialect: "askset",
    token: "t",
    submitUrl: "/to",
    headers: { x: "y" },
    theme: "paper",
    mode: "all",
    lang: "de",
    strings: { submit: "Los" },
    draftKey: "k",
  };
  for (const [name, value] of Object.entries(properties)) {
    await expect(page.locator("ask-panel")).toHaveJSProperty(name, value);
  }
  for (const part of ["panel", "title", "ask", "prompt", "footer", "submit"]) {
    await expect(page.locator(`[part~=${part}]`)).toBeVisible();
  }
});
