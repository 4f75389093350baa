// Random schemas, inputs and edits, through the real server. Ajv is the judge. SCHEMA_SEEDS makes it go on for longer.

import Ajv2020 from "ajv/dist/2020.js";
import addFormats from "ajv-formats";

import { askpanel } from "../support/cli";
import { secretOf } from "../support/machine";
import { test } from "../support/mcp";
import { randomFrom } from "../support/random";
import { answered } from "../support/served";
import { expect } from "../support/test";

const NAMES = ["a", "b", "c", "n1"];
const TEXTS = [
  "",
  "a",
  "ab",
  "Łódź",
  "a\u00a0b",
  "12",
  "😀😀",
  "a@example.com",
  "https://example.com/a",
  "2027-01-31",
  "2027-02-31",
  "2027-01-31T09:30:00Z",
  "192.0.2.1",
];
const NUMBERS = [-1, 0, 1, 2, 3, 4, 10, 0.5, 2.5, 500];

function makers({ below, pick }) {
  const some = (most, make) => Array.from({ length: below(most + 1) }, make);
  const members = (make) => Object.fromEntries(some(3, () => [pick(NAMES), make()]));
  const value = (depth = 2) =>
    pick([
      ...[() => pick(TEXTS), () => pick(NUMBERS)].flatMap((make) => [make, make]),
      () => pick([true, false, null]),
      ...(depth > 0 ? [() => some(3, () => value(depth - 1)), () => members(() => value(depth - 1))] : []),
    ])();
  const among = (most, rules) => Object.assign({}, ...some(most, () => pick(rules)()));
  const names = () => [...new Set(some(2, () => pick(NAMES)))];
  const ofObject = (inner) => ({
    type: "object",
    properties: members(inner),
    ...among(2, [
      () => ({ required: names() }),
      () => ({ required: names() }),
      () => ({ additionalProperties: pick([false, inner()]) }),
      () => ({ patternProperties: { "^n\\d$": inner() } }),
      () => ({ propertyNames: { maxLength: 1 } }),
      () => ({ [pick(["minProperties", "maxProperties"])]: below(3) }),
      () => ({ dependentRequired: { [pick(NAMES)]: names() } }),
      () => ({ dependentSchemas: { [pick(NAMES)]: { required: names() } } }),
      () => ({ [pick(["anyOf", "oneOf"])]: [{ required: names() }, { properties: members(inner) }] }),
    ]),
  });
  const schema = (depth = 2) => {
    const inner = () => schema(depth - 1);
    const plain = [
      () => ({
        type: pick(["string", ["string", "null"]]),
        ...among(2, [
          () => ({ [pick(["minLength", "maxLength"])]: below(4) }),
          () => ({ pattern: pick(["^\\p{L}+$", "^\\S*$", "^(?!a)", "\\d", "^.{2}$"]) }),
          () => ({ format: pick(["email", "uri", "date", "date-time", "ipv4"]) }),
        ]),
      }),
      () => ({
        type: pick(["number", "integer"]),
        ...among(2, [
          () => ({ [pick(["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"])]: pick(NUMBERS) }),
          () => ({ multipleOf: pick([0.5, 2]) }),
        ]),
      }),
      () => ({ type: "boolean" }),
      () => ({ enum: [...new Set([value(0), value(0), value(0)])] }),
      () => ({ const: value(1) }),
      () => ({}),
    ];
    if (depth === 0) return pick(plain)();
    return pick([
      ...plain,
      () => ofObject(inner),
      () => ({
        type: "array",
        ...among(3, [
          () => ({ items: inner() }),
          () => ({ prefixItems: [inner()] }),
          () => ({ contains: inner() }),
          () => ({ uniqueItems: true }),
          () => ({ [pick(["minItems", "maxItems"])]: below(3) }),
        ]),
      }),
      () => ({ [pick(["anyOf", "oneOf", "allOf"])]: [inner(), inner()] }),
      () => ({ not: inner() }),
      () => ({ if: inner(), then: inner(), else: inner() }),
      () => ({ $ref: "#/$defs/shared" }),
    ])();
  };
  const root = () => {
    const [call, shared] = [ofObject(() => schema()), schema(0)];
    return pick([
      { ...call, $defs: { shared } },
      { $ref: "#/$defs/call", $defs: { call, shared } },
    ]);
  };
  const entry = ({ type, spec }) => {
    const row = () =>
      Object.fromEntries(spec.items.filter(() => pick([true, true, false])).map((item) => [item.id, entry(item)]));
    const values = {
      ask_list: () => pick([[], [row()], [row(), row()]]),
      ask_text: () => (spec.format === "json" ? JSON.stringify(value()) : pick(TEXTS)),
      ask_number: () => pick(NUMBERS),
      ask_confirm: () => pick([true, false]),
      ask_select: () => (spec.multiple ? [pick(spec.options).id] : pick(spec.options).id),
    };
    return values[type]();
  };
  /** Leaves an argument alone, leaves it out, or enters something that its field can hold. */
  const edited = (ask) => {
    const choices = [
      { status: "declined" },
      { status: "declined", meta: { removed: true } },
      { status: "answered", value: entry(ask) },
    ];
    return { id: ask.id, type: ask.type, ...pick(choices) };
  };
  return { root, input: () => members(() => value()), edited };
}

test("Ajv accepts every input that is approved, and one that it accepts can be approved as it is", async ({
  serve,
}) => {
  const seeds = Number(process.env.SCHEMA_SEEDS ?? 300);
  test.setTimeout(90_000 + seeds * 200);
  const { send } = await serve({ flags: ["--ttl", "60"] });
  const ajv = addFormats(new Ajv2020({ strict: false }));
  const counts = { asItIs: 0, edited: 0, refused: 0 };
  for (let seed = 1; seed <= seeds; seed++) {
    const make = makers(randomFrom(seed));
    const inputSchema = make.root();
    const isValid = ajv.compile(inputSchema);
    // Half of the inputs are right, if a right one turns up.
    const inputs = Array.from({ length: 30 }, make.input);
    const input =
      (seed % 2 ? inputs.find((input) => Object.keys(input).length > 0 && isValid(input)) : undefined) ?? inputs[0];
    const request = { toolName: "run", input, inputSchema };
    const { asks } = JSON.parse(askpanel(["convert", "-"], request).stdout);
    const { token, panelUrl } = await send("/elicit", { request });
    const about = `seed ${seed}: ${JSON.stringify(request)}`;
    for (let attempt = seed % 3 ? 1 : 0; attempt < 12; attempt++) {
      const answers = [...asks.slice(0, attempt ? -2 : 0).map(make.edited), answered("approved", "confirm", true)];
      const { status } = await send("/elicit/submit", { token: secretOf(panelUrl), answers });
      if (attempt === 0) expect(status === 200, about).toBe(isValid(input));
      counts[status !== 200 ? "refused" : attempt ? "edited" : "asItIs"]++;
      if (status !== 200) continue;
      const { reply } = await send(`/elicit/result/${token}`);
      expect(isValid(reply.input), `${about} became ${JSON.stringify(reply.input)}`).toBe(true);
      break;
    }
  }
  for (const count of Object.values(counts)) expect(count, JSON.stringify(counts)).toBeGreaterThan(seeds / 10);
});
