import { readdirSync, readFileSync } from "node:fs";

import Ajv from "ajv/dist/2020.js";

import { askpanel } from "../support/cli";
import { ask, example, setOf, withMeta } from "../support/requests";
import { expect, test } from "../support/test";

const schema = (name) => new Ajv().compile(JSON.parse(readFileSync(`schema/${name}.schema.json`, "utf8")));

test("every example passes the schema, and the validator with no warning but for our own types", () => {
  const names = readdirSync("examples").filter((name) => name.endsWith(".json"));
  expect(names.length).toBeGreaterThan(0);
  for (const name of names) {
    expect(schema("askset")(example(name.replace(".json", ""))), name).toBe(true);
    const { status, stderr } = askpanel(["validate", `examples/${name}`]);
    expect([status, stderr.replaceAll(/.*this type is askpanel's own.*\n/g, "")], name).toEqual([0, ""]);
  }
});

test("the schema refuses what the validator refuses for its shape", () => {
  for (const set of [
    setOf(),
    setOf(ask("a", "slider", { min: 0 })),
    setOf(ask("a", "map")),
    setOf(ask("a", "text", { maxLen: null })),
    setOf(ask("a", "text", {}, { meta: null })),
    withMeta(setOf(ask("a", "text")), { accent: "url(x)" }),
  ]) {
    expect([schema("askset")(set), askpanel(["validate", "-"], set).status], JSON.stringify(set)).toEqual([false, 1]);
  }
});

test("what a panel sends passes the schema of answers", async ({ open, panel, site, send }) => {
  await open(example("release"));
  await panel.answerRelease();
  await send();
  expect(schema("answers")(site.posts[0].body.answers)).toBe(true);
  expect(schema("answers")([{ id: "a", type: "ask_text", status: "skipped" }])).toBe(false);
});
