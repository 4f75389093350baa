// Each program runs an agent whose model deploys to three places. It prints where its tool ran, and what the model saw.
import { copyFileSync } from "node:fs";
import { join, resolve } from "node:path";

import { test } from "../support/programs";
import { expect } from "../support/test";

const PROGRAMS = {
  "with_langchain.py batched": { canEdit: true },
  "with_langchain.py per_call": { canEdit: true },
  "with-langchain.mjs batched": { canEdit: true },
  "with-langchain.mjs per_call": { canEdit: true },
  "with_pydantic_ai.py": { canEdit: true },
  "with_ag_ui.py": { canEdit: true },
  "with_openai_agents.py": { canEdit: false },
  "with-openai-agents.mjs": { canEdit: false },
  "with-ai-sdk.mjs": { canEdit: false },
};

function run(line, { python, start }) {
  const [file, ...args] = line.split(" ");
  if (file.endsWith(".py")) return python(resolve("tests/frameworks", file), ...args);
  // There it finds the frameworks.
  const copy = join(process.env.FRAMEWORKS, `${test.info().testId}.mjs`);
  copyFileSync(`tests/frameworks/${file}`, copy);
  return start(process.execPath, [copy, ...args]);
}

async function linkOf({ finished }, machine) {
  const link = await Promise.race([machine.nextLink(), finished]);
  expect(link).toEqual(expect.any(String));
  return link;
}

for (const [line, { canEdit }] of Object.entries(PROGRAMS)) {
  test(line, async ({ python, start, machine, page, panel }) => {
    const program = run(line, { python, start });
    await page.goto(await linkOf(program, machine));
    const calls = page.locator(".ap-call");
    await expect(calls).toHaveCount(3);
    // Some frameworks pause for each call in a task of its own, and list them in any order.
    const texts = await calls.evaluateAll((all) =>
      all.map((call) => call.querySelector("input")?.value ?? call.textContent),
    );
    const [us, mars] = ["us-east", "mars"].map((place) => calls.nth(texts.findIndex((text) => text.includes(place))));
    await expect(us.locator("input")).toHaveCount(canEdit ? 1 : 0);
    if (canEdit) await us.locator("input").fill("asia");
    await panel.button("Deny", mars).click();
    await mars.getByRole("textbox").last().fill("Too far away");
    await panel.button("Allow the rest").click();
    await panel.submit();

    const { code, stdout, stderr } = await program.finished;
    expect(code, stderr).toBe(0);
    const { ran, seen } = JSON.parse(stdout);
    expect(ran.sort()).toEqual(canEdit ? ["asia", "eu"] : ["eu", "us-east"]);
    expect(seen).toContain("Too far away");
  });
}

test("with-acp.mjs", async ({ python, start, machine, page, panel }) => {
  const program = run("with-acp.mjs", { python, start });
  for (const name of ["Run it", "Skip it"]) {
    await page.goto(await linkOf(program, machine));
    await panel.button(name).click();
  }
  expect(JSON.parse((await program.finished).stdout)).toEqual(
    ["yes", "no"].map((optionId) => ({ outcome: "selected", optionId })),
  );
});

test("for an external tool of Pydantic AI, the person's words are the result", async ({
  python,
  start,
  machine,
  page,
  panel,
}) => {
  const program = run("with_pydantic_ai.py external", { python, start });
  await page.goto(await linkOf(program, machine));
  for (const call of await page.locator(".ap-call").all()) {
    await panel.button("Answer in its place", call).click();
    await call.getByRole("textbox").fill("Done by hand");
  }
  await panel.submit();
  expect(JSON.parse((await program.finished).stdout)).toEqual({
    ran: [],
    seen: expect.stringContaining("Done by hand"),
  });
});
