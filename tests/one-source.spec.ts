// The TypeScript types and the tools' input schemas are held to the schemas that the core generates.

import { readFileSync } from "node:fs";

import { askpanel } from "./support/cli";
import { missing, pathOf, schemaFacts, typeFacts } from "./support/facts";
import { test } from "./support/mcp";
import { expect } from "./support/test";

const TYPES = "www/package/types.ts";
const TOOLS = "crates/cli/src/mcp/tools.json";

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

/** What the tools do not tell a model of, as their text is paid for in every conversation. */
const LEFT_OUT_OF_TOOLS = Object.entries({
  meta: "source mode markdown layout theme accent",
  "asks[]": "confidence memoryKey meta",
  "ask_text.spec": "placeholder format minLen secret",
  "ask_select.spec": "display secret options[].icon options[].color options[].preview options[].freeText",
  "ask_code_diff.spec": "granularity editable files[].source files[].note files[].hunks[].header",
  "ask_matrix.spec": ["description", "icon", "color", "preview", "image", "freeText"]
    .map((name) => `options[].${name}`)
    .join(" "),
  "ask_number.spec": "step",
  "ask_rating.spec": "icon labels",
  "ask_rank.spec": "items[].description",
  "answers[].meta": "tier specVersion hunkNotes lineNotes edits hidden ending",
}).flatMap(([parent, names]) => names.split(" ").map((name) => `${parent}.${name}`));

/** The fields that a text such as `options:[{id,label?}], multiple?` names. Parentheses hold remarks. */
function describedFields(text, start) {
  const parents = [start];
  return [...text.replaceAll(/\(.*?\)/g, "").matchAll(/(\w+)(\??)(:\[\{)?|\}\]/g)].flatMap(([, name, mark, opens]) => {
    const path = `${parents.at(-1)}.${name}`;
    if (opens) parents.push(`${path}[]`);
    if (!name) parents.pop();
    return name ? [path + mark] : [];
  });
}

async function inputSchemas(connect) {
  const { tools } = await (await connect()).listTools();
  return Object.fromEntries(tools.map(({ name, inputSchema }) => [name, inputSchema]));
}

/** `described` has the fields that a tool names in prose, and so without their types. */
function expectToolToMatch(core, declared, described, excused) {
  const isTypeOfDescribed = (fact) =>
    fact.includes(": ") && described.map(pathOf).includes(pathOf(fact).replace(/\[\]$/, ""));
  const tool = [...declared, ...described];
  expectNone(
    missing(core, tool, [...LEFT_OUT_OF_TOOLS, ...excused]).filter((fact) => !isTypeOfDescribed(fact)),
    `add these to ${TOOLS}, or to LEFT_OUT_OF_TOOLS`,
  );
  expectNone(missing(tool, core, excused), `${TOOLS} has these, and the core does not`);
}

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

test("elicit takes the core's AskSet and tiers", async ({ connect }) => {
  const { askSet, supportedTiers } = (await inputSchemas(connect)).elicit.properties;
  // As in "slider: min, max, step?."
  const sentences = askSet.properties.asks.items.properties.spec.description.matchAll(/(\w+): (.*?)\.(?: |$)/g);
  const described = [...sentences].flatMap(([, type, text]) => [
    `ask_${type}.spec`,
    ...describedFields(text, `ask_${type}.spec`),
  ]);
  const { description } = askSet.properties.asks.items.properties.when;
  described.push(
    ...description.match(/\b(ask|is\w*|in|includes|at\w+|all|any)\b/g).map((name) => `asks[].when.${name}?`),
  );
  // The tool offers one version, and has one `spec` for all types. It gives a guess every type, where the core gives it none.
  expectToolToMatch(SET, schemaFacts(askSet), described, ["specVersion", "asks[].spec", "asks[].agentGuess"]);
  expectToolToMatch(
    valuesOf(SET, "asks[].meta.minTier", "supportedTiers[]"),
    schemaFacts(supportedTiers, "supportedTiers"),
    [],
    [],
  );
});

test("elicit_submit takes the core's answers", async ({ connect }) => {
  const { answers } = (await inputSchemas(connect)).elicit_submit.properties;
  const described = describedFields(answers.items.properties.meta.description, "answers[].meta");
  expectToolToMatch(ANSWERS, schemaFacts(answers, "answers"), described, [...NOT_IN_SCHEMA, "answers[].value"]);
});

test("the core reads every field that ask_user_question offers", async ({ connect }) => {
  const schema = (await inputSchemas(connect)).ask_user_question;
  // The server reads this one.
  delete schema.properties.waitMs;
  const fill = ({ type, properties, items }, path, changed, ending = "") => {
    if (type === "array") return ["", " again"].map((ending) => fill(items, `${path}[]`, changed, ending));
    if (type === "boolean") return path !== changed;
    if (type === "string") return (path === changed ? "Other words" : path) + ending;
    return Object.fromEntries(
      Object.entries(properties).map(([name, field]) => [
        name,
        fill(field, path ? `${path}.${name}` : name, changed, ending),
      ]),
    );
  };
  const convert = (changed?) => {
    const { status, stdout, stderr } = askpanel(["convert", "-", "--dialect", "questions"], fill(schema, "", changed));
    expect([status, stderr]).toEqual([0, ""]);
    return stdout;
  };
  const usual = convert();
  const paths = schemaFacts(schema)
    .filter((fact) => fact.includes(": "))
    .map(pathOf);
  expect(paths).toContain("questions[].options[].label");
  expectNone(
    paths.filter((path) => convert(path) === usual),
    `${TOOLS} has these, and the core ignores them`,
  );
});

test("every property of every tool has a type, as some hosts demand", async ({ connect }) => {
  const untyped = ({ properties = {}, items }) => [
    ...Object.entries(properties).flatMap(([name, field]) => (field.type ? untyped(field) : [name])),
    ...(items ? untyped(items) : []),
  ];
  expect(Object.values(await inputSchemas(connect)).flatMap(untyped)).toEqual([]);
});
