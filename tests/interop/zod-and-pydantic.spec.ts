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

function answerTo({ id, type, spec }, { pick, below }) {
  if (below(8) === 0) return { id, type, status: "declined" };
  const ids = spec.options?.map(({ id }) => id);
  const value = {
    ask_number: () => pick(NUMBERS),
    ask_text: () => pick([...TEXTS, ...TEXTS, ...(spec.placeholder ? [spec.placeholder] : [])]),
    ask_date: () => (spec.time ? pick(MOMENTS) : pick(["2028-02-29", "0000-01-01"])),
    ask_confirm: () => below(2) === 0,
    ask_select: () => (spec.multiple ? ids.filter(() => below(2)) : pick(ids)),
  }[type]();
  return { id, type, status: "answered", value };
}

/** `makeForm` gives a schema, and a judge that returns what is wrong with a content. */
async function expectAgreement(makeForm, file) {
  const random = randomFrom(Number(process.env.FORM_SEED ?? 1));
  const counts = { accepted: 0, refused: 0 };
  for (let made = 0; made < FORMS; made++) {
    const { schema, judge } = await makeForm(random, ["a", "b"].slice(random.below(4) ? 1 : 0));
    writeFileSync(file, JSON.stringify({ message: "Well?", requestedSchema: schema }));
    const converted = askpanel(["convert", file]);
    expect(converted.status, converted.stderr + JSON.stringify(schema)).toBe(0);
    for (let tries = 0; tries < TRIES; tries++) {
      const answers = JSON.parse(converted.stdout).asks.map((ask) => answerTo(ask, random));
      const { status, stdout } = askpanel(["convert", file, "--answers", "-"], answers);
      const { action, content } = status === 0 ? JSON.parse(stdout) : {};
      counts[action === "accept" ? "accepted" : "refused"]++;
      if (action === "accept") expect.soft(await judge(content), JSON.stringify({ content, schema })).toBeFalsy();
    }
  }
  expect(Math.min(counts.accepted, counts.refused), JSON.stringify(counts)).toBeGreaterThan((FORMS * TRIES) / 5);
}

test("zod takes every content that is accepted", async () => {
  await expectAgreement((random, names) => {
    const form = z.strictObject(Object.fromEntries(names.map((name) => [name, zodField(random)])));
    const schema = z.toJSONSchema(form, { io: "input", target: random.pick(["draft-2020-12", "draft-7"]) });
    return { schema, judge: (content) => form.safeParse(content).error?.message };
  }, test.info().outputPath("form.json"));
});

test("pydantic takes every content that is accepted", async () => {
  const python = spawn(process.env.PYTHON ?? "python3", ["tests/interop/judge.py"], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface(python.stdout)[Symbol.asyncIterator]();
  const call = async (task) => (
    python.stdin.write(`${JSON.stringify(task)}\n`),
    JSON.parse((await lines.next()).value)
  );
  await expectAgreement(async (random, names) => {
    const fields = Object.fromEntries(names.map((name) => [name, pydanticField(random)]));
    return { schema: await call({ fields }), judge: (content) => call({ fields, content }) };
  }, test.info().outputPath("form.json")).finally(() => python.stdin.end());
});

test("what a form cannot ask is refused by name", () => {
  const shapes = {
    nested: z.object({ a: z.string() }),
    list: z.array(z.string()),
    pair: z.tuple([z.string()]),
    behind: z.string().regex(/(?<=a)b/),
    never: z.never(),
  };
  const schema = z.toJSONSchema(z.object({ ...shapes, fine: z.string() }));
  Object.assign(schema.properties, {
    loop: { $ref: "#/properties/loop" },
    far: { $ref: "other.json" },
    six: { type: "string", format: "ipv6" },
  });
  const { status, stderr } = askpanel(["convert", "-"], { message: "m", requestedSchema: schema });
  const named = new Set(
    [...stderr.matchAll(/^error: stdin: \/requestedSchema\/properties\/(\w+)/gm)].map(([, name]) => name),
  );
  expect([status, named]).toEqual([1, new Set([...Object.keys(shapes), "loop", "far", "six"])]);
});
