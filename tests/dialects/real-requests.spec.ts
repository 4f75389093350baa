// Requests as models and servers really write them, from tests/inputs.

import { readFileSync } from "node:fs";

import { expectAccessible } from "../support/axe";
import { ask, choices, setOf, withMeta } from "../support/requests";
import { expect, test } from "../support/test";

const input = (name) => JSON.parse(readFileSync(`tests/inputs/${name}.json`, "utf8"));
const field = (panel, id) => panel.ask(id).locator("input");
const replyTo = async (panel, site) => {
  await panel.submit();
  await panel.expectState("sent");
  return site.posts.at(-1).body.reply;
};

for (const [name, fill, content] of [
  ["form-enum-by-ref", (panel) => panel.radio("cadence", "monthly").click(), { cadence: "monthly" }],
  ["form-nullable", (panel) => field(panel, "name").fill("nightly"), { name: "nightly" }],
  ["form-choices-without-type", (panel) => panel.radio("value", "Small").click(), { value: "zstd19" }],
  ["form-whole-request", (panel) => field(panel, "branch").fill("main"), { branch: "main" }],
]) {
  test(name, async ({ open, panel, site }) => {
    await open(input(name));
    await fill(panel);
    expect(await replyTo(panel, site)).toEqual({ action: "accept", content });
  });
}

for (const hasPatterns of [true, false]) {
  test(`form-bounds-and-utc, ${hasPatterns ? "with" : "without"} its patterns`, async ({ open, panel, site }) => {
    await open(
      JSON.parse(
        JSON.stringify(input("form-bounds-and-utc"), (key, value) =>
          hasPatterns || key !== "pattern" ? value : undefined,
        ),
      ),
    );
    for (const [id, text] of Object.entries({
      contact: "a@b.co",
      workers: "0",
      share: "5",
      start: "2027-01-31T00:30",
    })) {
      await field(panel, id).fill(text);
    }
    await panel.submit();
    await expect(panel.root.locator(".ap-error")).toHaveText(["Enter 1 or more.", "Enter a number below 1."]);
    await expect(panel.root).not.toContainText("9007");
    await field(panel, "workers").fill("2");
    await field(panel, "share").fill("0.5");
    expect((await replyTo(panel, site)).content).toEqual({
      contact: "a@b.co",
      workers: 2,
      share: 0.5,
      start: "2027-01-30T23:30:00Z",
    });
  });
}

test("form-url-mode", async ({ open, panel, site }) => {
  const url = `${site.url}/connect`;
  await open({ ...input("form-url-mode"), url });
  await panel.root.getByRole("link", { name: url }).click();
  await panel.expectState("sent");
  expect(site.posts[0].body.reply).toEqual({ action: "accept" });
});

test("question-in-markdown @engines", async ({ open, page, panel, site }) => {
  const request = input("question-in-markdown");
  await open(request, { dialect: "claude", token: "t", submitUrl: "/submit" });
  await expect(panel.ask("q1").locator("code")).toHaveText(["orders.placed_at", "DROP INDEX"]);
  await expect(panel.ask("q1").getByRole("listitem")).toHaveCount(2);
  await expect(panel.ask("q1").locator("p").first()).toHaveCSS("font-weight", "400");
  await expect(panel.ask("q1").locator("strong")).toHaveText("not");
  await expectAccessible(page);
  await panel.radio("q1", "Keep it").click();
  expect((await replyTo(panel, site)).updatedInput.answers).toEqual({ [request.questions[0].question]: "Keep it" });
  await expect(panel.root.getByRole("term")).toContainText("The index on orders.placed_at is not used");
});

test("text that was not meant as Markdown comes through as it was typed", async ({ open, panel }) => {
  const texts = [
    "__init__.py and __main__",
    "*.rs, *.toml and src/**/*.ts",
    "2 * 3 * 4, a*b*c, *args, **kwargs",
    String.raw`C:\_new\*.txt and \d+\.\d`,
    "~/a or ~/b, Vec<T> &amp; <b>x</b>",
    "[a]: b, ![c](d), it`s",
    "snake_case_name and https://example.com/a_b_",
  ];
  const asks = [...texts, ...texts.map((text) => `${text} **x**`), "# of `x`", "1. or `x`", "> 5 `x`"].map(
    (prompt, at) => ask(String(at), "select", { options: choices("a") }, { prompt }),
  );
  await open(withMeta(setOf(...asks), { markdown: true }));
  await expect(panel.root.locator(".ap-prompt strong")).toHaveCount(texts.length);
  await expect(panel.root.locator(".ap-prompt")).toHaveText([
    ...texts,
    ...texts.map((text) => `${text} x`),
    "# of x",
    "1. or x",
    "> 5 x",
  ]);
});

test("previews-named-markdown", async ({ open, panel, site }) => {
  const request = input("previews-named-markdown");
  request.questions[0].options[1].markdown = "+--+\n|  |";
  await open({ questions: request.questions.slice(0, 1) }, { dialect: "claude", token: "t", submitUrl: "/submit" });
  const preview = panel.root.getByRole("group", { name: /^Preview/ }).locator("pre code");
  await expect(preview).toContainText("[--]");
  await panel.keys("2");
  await expect(preview).toHaveText("+--+\n|  |");
  await expect(preview).toHaveCSS("font-family", /mono/);
  expect(Object.values((await replyTo(panel, site)).updatedInput.annotations)).toEqual([{ preview: "+--+\n|  |" }]);
});

test("real-option-named-others", async ({ open, panel }) => {
  await open(input("real-option-named-others"));
  await expect(panel.root.locator(".ap-label")).toHaveText(["Owner", "Group", "Others", "Type something."]);
  await expect(panel.root).toContainText("everyone on the machine");
});

test("a form tells apart two fields of one enum", async ({ open, panel }) => {
  const color = { $ref: "#/$defs/Color" };
  const request = {
    message: "Set up",
    requestedSchema: {
      type: "object",
      $defs: { Color: { enum: ["red", "green"], title: "Color", type: "string" } },
      properties: {
        fg: color,
        bg: color,
        jobs: { anyOf: [{ type: "integer" }, { const: "auto" }] },
        mail: { type: "string", format: "email", pattern: "^\\S+@\\S+\\.\\S+$" },
      },
    },
  };
  await open(request);
  await expect(panel.root.locator(".ap-prompt")).toContainText(["Color (fg)", "Color (bg)", "jobs"]);
  await field(panel, "mail").fill("a@b");
  await panel.submit();
  await expect(panel.ask("mail")).toContainText("Write it like name@example.com");
});
