// Random forms from the real zod and pydantic, with random answers. Whatever askpanel accepts, they must too.

import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

import { z } from "zod";

import { askpanel } from "../support/cli";
import { randomFrom } from "../support/random";
import { expect, test } from "../support/test";

const FORMS = 150;
const TRIES = 8;

const BOUNDS = [-2, 0, 0.1, 1, 2.5, 10];
const STEPS = [0.1, 0.25, 2, 3];
const NUMBERS = [...BOUNDS, -3, -0.5, 0.3, 0.30000001, 0.75, 2, 3, 6, 11, 1e16];
const TEXTS = [
  ...["a", "ab", "abc", "ABC-1", "abcdefgh", "😀😀", "é", " a ", "a\nb", "1.5"],
  ...[
    "a@b.co",
    "a.b+c@d.example.org",
    "a..b@c.de",
    "a@b.c",
    "https://example.com/a?b",
    "http://a:b",
    "http://[",
    "x:y",
  ],
  ...["123e4567-e89b-42d3-a456-426614174000", "123e4567-e89b-02d3-0456-426614174000"],
  ...["192.0.2.1", "256.0.0.1", "09:30:00", "09:30:00Z", "25:00:00", "PT1H", "P"],
];
const MOMENTS = [
  "2027-01-31T09:30:00+01:00",
  "2027-12-31T23:59:59-11:30",
  "2027-01-31T09:30:00.25Z",
  "2027-01-31T09:30",
  "0000-01-01T00:00:00Z",
];

function zodField({ pick, below }) {
  const maybe = (schema, ...changes) =>
    changes.reduce((schema, change) => (below(2) ? change(schema) : schema), schema);
  const bounded = (number) =>
    maybe(
      number,
      (schema) => schema[pick(["gt", "gte"])](pick(BOUNDS.slice(0, 3))),
      (schema) => schema[pick(["lt", "lte"])](pick(BOUNDS.slice(4))),
      (schema) => schema.multipleOf(pick(STEPS)),
    );
  const choice = () =>
    pick([
      z.enum(["a", "b"]),
      z.literal([1, 2]),
      z.union([z.literal("a"), z.literal(3)]),
      z.enum(["c"]).meta({ id: `e${below(1e9)}` }),
    ]);
  const field = pick([
    () => bounded(z.number()),
    () => bounded(z.int()),
    () =>
      maybe(
        z.string(),
        (text) => text.min(2),
        (text) => text.max(3),
        (text) => text.regex(/^(?!ab$)[a-z]+$/),
        (text) => text.startsWith("a"),
      ),
    () => pick([z.email(), z.url(), z.uuid(), z.ipv4(), z.iso.time(), z.iso.date(), z.boolean(), z.literal(true)]),
    () => z.iso.datetime(pick([{}, { offset: true }, { precision: 3 }, { precision: -1 }])),
    choice,
    () =>
      maybe(
        z.array(choice()),
        (list) => list.min(1),
        (list) => list.max(1),
      ),
  ])();
  return pick([field, field, field.optional(), field.nullable(), field.nullish(), field.describe("Why")]);
}

function pydanticField({ pick, below }) {
  const some = (...parts) => parts.filter(() => below(2)).join(", ");
  const bounds = (isWhole) => {
    const [lows, highs, steps] = [BOUNDS.slice(0, 3), BOUNDS.slice(4), STEPS].map((list) =>
      list.filter((one) => !isWhole || Number.isInteger(one)),
    );
    return some(
      `${pick(["gt", "ge"])}=${pick(lows)}`,
      `${pick(["lt", "le"])}=${pick(highs)}`,
      `multiple_of=${pick(steps)}`,
    );
  };
  const choice = pick([
    "Cadence",
    "Level",
    'Literal["a", "b"]',
    "Literal[1, 2]",
    'Literal["only"]',
    'Union[Cadence, Literal["never"]]',
  ]);
  const type = pick([
    `Annotated[float, Field(${bounds(false)})]`,
    `Annotated[int, Field(${bounds(true)})]`,
    `Annotated[str, Field(${some("min_length=2", "max_length=3", 'pattern="^[a-z]+$"')})]`,
    pick(["AnyUrl", "uuid.UUID", "UUID4", "ipaddress.IPv4Address", "datetime.time", "datetime.timedelta"]),
    pick(["bool", "PositiveInt", "decimal.Decimal", "datetime.date", "datetime.datetime", "AwareDatetime"]),
    choice,
    `Annotated[${pick(["list", "set"])}[${choice}], Field(${some("min_length=1", "max_length=1")})]`,
  ]);
  return pick([
    `(${type}, ...)`,
    `(Optional[${type}], None)`,
    `(Optional[${type}], ...)`,
    `(${type}, Field(description="Why"))`,
  ]);
}

/** How each library writes the kinds of value that nest. */
const ZOD = {
  field: zodField,
  plain: [z.string(), z.int(), z.boolean(), z.enum(["a", "b"])],
  object: (a, b) => z.strictObject({ a, b: b.optional() }),
  list: (item) => z.array(item),
  shortList: (item) => z.array(item).min(1).max(2),
  map: (value) => z.record(z.string(), value),
  tuple: (a, b) => z.tuple([a, b]),
  nullable: (value) => value.nullable(),
  union: (a, b) => z.union([a, b]),
  tagged: (a, b) =>
    z.discriminatedUnion("by", [z.strictObject({ by: z.literal("x"), a }), z.strictObject({ by: z.literal("y"), b })]),
};
const PYDANTIC = {
  field: (random) => `${pydanticField(random)}[0]`,
  plain: ["str", "int", "bool", "Cadence"],
  object: (a, b) => `Model(a=(${a}, ...), b=(Optional[${b}], None))`,
  list: (item) => `list[${item}]`,
  shortList: (item) => `Annotated[list[${item}], Field(min_length=1, max_length=2)]`,
  map: (value) => `dict[str, ${value}]`,
  tuple: (a, b) => `tuple[${a}, ${b}]`,
  nullable: (value) => `Optional[${value}]`,
  union: (a, b) => `Union[${a}, ${b}]`,
  tagged: (a, b) =>
    `Annotated[Union[Model(by=(Literal["x"], ...), a=(${a}, ...)), Model(by=(Literal["y"], ...), b=(${b}, ...))], Field(discriminator="by")]`,
};

/** It nests once at least, and three times at most. */
function nestedType({ field, plain, ...kinds }, random, depth = 0) {
  if (depth > random.below(3)) return random.below(4) ? random.pick(plain) : field(random);
  const inner = () => nestedType({ field, plain, ...kinds }, random, depth + 1);
  return random.pick(Object.values(kinds))(inner(), inner());
}

function valueFor({ type, spec }, random) {
  const { pick, below } = random;
  const ids = spec.options?.map(({ id }) => id);
  const row = () => {
    const values = {};
    for (const item of spec.items) {
      const isShown = !item.when || values[item.when.ask] === item.when.is;
      if (isShown && (item.required !== false || below(3))) values[item.id] = valueFor(item, random);
    }
    return values;
  };
  return {
    ask_number: () => pick(NUMBERS),
    ask_text: () => pick([...TEXTS, ...TEXTS, ...(spec.placeholder ? [spec.placeholder] : [])]),
    ask_date: () => (spec.time ? pick(MOMENTS) : pick(["2028-02-29", "0000-01-01"])),
    ask_confirm: () => below(2) === 0,
    ask_select: () => (spec.multiple ? ids.filter(() => below(2)) : pick(ids)),
    ask_list: () => Array.from({ length: spec.max === 1 ? 1 : below(3) }, row),
  }[type]();
}

function answerTo(ask, random) {
  const { id, type } = ask;
  return random.below(8)
    ? { id, type, status: "answered", value: valueFor(ask, random) }
    : { id, type, status: "declined" };
}

const AS_MCP_FORM = {
  request: (schema) => ({ message: "Well?", requestedSchema: schema }),
  content: ({ content }) => content,
};
const AS_SCHEMA = { request: (schema) => schema, content: (reply) => reply };

/** `makeForm` gives a schema, and a judge that returns what is wrong with a content. */
async function expectAgreement(dialect, makeForm) {
  const [random, file] = [randomFrom(Number(process.env.FORM_SEED ?? 1)), test.info().outputPath("form.json")];
  const counts = { accepted: 0, refused: 0, withJsonBox: 0 };
  for (let made = 0; made < FORMS; made++) {
    const { schema, judge } = await makeForm(random, ["a", "b"].slice(random.below(4) ? 1 : 0));
    writeFileSync(file, JSON.stringify(dialect.request(schema)));
    const converted = askpanel(["convert", file]);
    expect(converted.status, converted.stderr + JSON.stringify(schema)).toBe(0);
    if (converted.stdout.includes('"format": "json"')) counts.withJsonBox++;
    for (let tries = 0; tries < TRIES; tries++) {
      const answers = JSON.parse(converted.stdout).asks.map((ask) => answerTo(ask, random));
      const { status, stdout } = askpanel(["convert", file, "--answers", "-"], answers);
      const content = status === 0 && dialect.content(JSON.parse(stdout));
      counts[content ? "accepted" : "refused"]++;
      if (content) expect.soft(await judge(content), JSON.stringify({ content, schema })).toBeFalsy();
    }
  }
  if (process.env.FORM_SEED) console.log(test.info().title, counts);
  expect(Math.min(counts.accepted, counts.refused), JSON.stringify(counts)).toBeGreaterThan((FORMS * TRIES) / 5);
  expect(counts.withJsonBox).toBeLessThanOrEqual(FORMS * 0.05);
}

for (const [kind, dialect, zodType, pydanticType] of [
  ["flat", AS_MCP_FORM, zodField, pydanticField],
  ["nested", AS_SCHEMA, (random) => nestedType(ZOD, random), (random) => `(${nestedType(PYDANTIC, random)}, ...)`],
]) {
  test(`zod takes every reply to a ${kind} schema`, async () => {
    await expectAgreement(dialect, (random, names) => {
      const form = z.strictObject(Object.fromEntries(names.map((name) => [name, zodType(random)])));
      const schema = z.toJSONSchema(form, { io: "input", target: random.pick(["draft-2020-12", "draft-7"]) });
      return { schema, judge: (content) => form.safeParse(content).error?.message };
    });
  });

  test(`pydantic takes every reply to a ${kind} schema`, async () => {
    const python = spawn(process.env.PYTHON ?? "python3", ["tests/interop/judge.py"], {
      stdio: ["pipe", "pipe", "inherit"],
    });
    const lines = createInterface(python.stdout)[Symbol.asyncIterator]();
    const call = async (task) => (
      python.stdin.write(`${JSON.stringify(task)}\n`),
      JSON.parse((await lines.next()).value)
    );
    await expectAgreement(dialect, async (random, names) => {
      const fields = Object.fromEntries(names.map((name) => [name, pydanticType(random)]));
      return { schema: await call({ fields }), judge: (content) => call({ fields, content }) };
    }).finally(() => python.stdin.end());
  });
}

test("an MCP form with a rule that cannot be checked is refused by name", () => {
  const schema = z.toJSONSchema(z.object({ list: z.array(z.string()), behind: z.string().regex(/(?<=a)b/) }));
  Object.assign(schema.properties, { far: { $ref: "other.json" }, six: { type: "string", format: "ipv6" } });
  const { status, stderr } = askpanel(["convert", "-"], { message: "m", requestedSchema: schema });
  const named = new Set(
    [...stderr.matchAll(/^error: stdin: \/requestedSchema\/properties\/(\w+)/gm)].map(([, name]) => name),
  );
  expect([status, named], stderr).toEqual([1, new Set(["behind", "far", "six"])]);
});
