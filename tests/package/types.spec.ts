// The TypeScript types are held to the schemas that the core generates.

import { readFileSync } from "node:fs";

import { askpanel } from "../support/cli";
import { missing, schemaFacts, typeFacts } from "../support/facts";
import { expect, test } from "../support/test";

const TYPES = "www/package/types.ts";

const coreFacts = (name, start?) => schemaFacts(JSON.parse(readFileSync(`schema/${name}.schema.json`, "utf8")), start);
const SET = coreFacts("askset");
const ANSWERS = coreFacts("answers", "answers");
/** The core writes these, and its schema of answers does not name them. Once it does, they are compared. */
const NOT_IN_SCHEMA = ["answers[].meta.freeText", "answers[].meta.hunkNotes"].filter(
  (path) => !ANSWERS.includes(`${path}?`),
);

/** The values of one field, as facts of another. */
const valuesOf = (facts, path, other) =>
  facts.filter((fact) => fact.startsWith(`${path}: `)).map((fact) => fact.replace(path, other));

const expectNone = (facts, advice) => expect.soft(facts, advice).toEqual([]);

test("the TypeScript types are those of the core", () => {
  const factsOf = typeFacts(TYPES);
  const expectSame = (core, types, excused = []) => {
    expect(core.length).toBeGreaterThan(0);
    expectNone(missing(core, types, excused), `add these to ${TYPES}`);
    expectNone(missing(types, core, excused), `${TYPES} has these, and the core does not`);
  };
  // The schemas let a guess and a value be anything. The other two are reserved by the spec.
  expectSame(SET, factsOf("AskSet"), [
    "asks[].agentGuess",
    "edges",
    "ask_matrix.spec.rows[].agentGuess",
    "ask_code_diff.spec.granularity",
  ]);
  expectSame(
    [...ANSWERS.filter((fact) => fact !== "answers[].type: string"), ...valuesOf(SET, "asks[].type", "answers[].type")],
    factsOf("Submission").filter((fact) => fact.startsWith("answers[]")),
    ["answers[].value", ...NOT_IN_SCHEMA],
  );
  for (const [name, path] of Object.entries({ Mode: "meta.mode", Theme: "meta.theme", Tier: "asks[].meta.minTier" })) {
    expectSame(valuesOf(SET, path, name), factsOf(name, name));
  }
  const [, dialects] = /possible values: (.*)\]/.exec(askpanel(["convert", "-", "--dialect", "?"]).stderr);
  expectSame(
    dialects.split(", ").map((name) => `Dialect: "${name}"`),
    factsOf("Dialect", "Dialect"),
  );
});
