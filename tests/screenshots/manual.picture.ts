// Each picture of the manual, taken of the real product.

import { mergeTests } from "@playwright/test";

import { test as withPackage } from "../support/embedded";
import { changedRepository } from "../support/git";
import { test as withMachine } from "../support/machine";
import { selectWords } from "../support/plans";
import { ask, example, setOf } from "../support/requests";
import { expect } from "../support/test";

const test = mergeTests(withMachine, withPackage);

const THEMES = ["system", "midnight", "paper", "high-contrast"];
const take = (subject, name) => subject.screenshot({ path: `docs/images/${name}.png`, animations: "disabled" });

const CACHE = {
  question: "Where should sessions be kept?",
  header: "Sessions",
  multiSelect: false,
  options: [
    {
      label: "Redis",
      description: "Shared by all servers",
      preview:
        "```ts\nconst store = new RedisStore(url);\n```\n\n| Read | Survives a deploy |\n| --- | --- |\n| 0.3 ms | Yes |",
    },
    {
      label: "Postgres",
      description: "Nothing new to run",
      preview: "```ts\nconst store = new TableStore(pool);\n```",
    },
  ],
};
const EXPIRY = {
  question: "When do they expire?",
  header: "Expiry",
  multiSelect: false,
  options: ["After a day", "After 30 days"].map((label) => ({ label, description: "" })),
};
const MIGRATION = {
  ...ask("run", "confirm", { affirm: "Run it", deny: "Not now" }),
  prompt: "Run the database migration too?",
};

test("inbox", async ({ page, machine, panel }) => {
  await page.setViewportSize({ width: 940, height: 560 });
  await page.goto((await machine.asking("inbox", "--no-open", "--port", "0")).link);
  await expect.poll(() => String(machine.run(["doctor"]).stdout)).toContain("A browser has it open");
  const rows = page.locator("[data-round-id]");
  const hook = async (agent, event) => {
    const before = await rows.count();
    machine.start(["hook", agent], JSON.stringify({ session_id: String(before), cwd: machine.project, ...event }));
    await expect(rows).toHaveCount(before + 1);
  };
  const permission = (tool_name, tool_input) => ({ hook_event_name: "PermissionRequest", tool_name, tool_input });
  await hook(
    "claude",
    permission("Bash", {
      command: "npm run migrate -- --env staging && npm test",
      description: "Migrate staging, and run the tests",
    }),
  );
  await hook("claude", permission("AskUserQuestion", { questions: [CACHE] }));
  await hook("claude", permission("ExitPlanMode", { plan: example("plan").asks[0].spec.markdown }));
  await hook("codex", permission("Bash", { command: "git push origin fix-retries" }));
  await rows.first().click();
  await expect(panel.button("Allow")).toBeVisible();
  // The project's real path is this machine's.
  await page
    .getByText(machine.project)
    .evaluateAll((places) => places.forEach((place) => (place.textContent = "~/code/shop")));
  await take(page, "inbox");
});

test("plan", async ({ page, open, panel }) => {
  await page.setViewportSize({ width: 940, height: 560 });
  await open(example("plan"));
  await panel.expectState("open");
  await page.evaluate(selectWords, ["Remove the map"]);
  await panel.keys("c");
  await page.keyboard.type("Keep it until the next release.");
  await panel.keys("Escape");
  await page.getByText("Each deploy signs").evaluate((start) => scrollBy(0, start.getBoundingClientRect().top - 105));
  await take(page, "plan");
});

test("review", async ({ page, machine, panel }) => {
  await page.setViewportSize({ width: 1100, height: 660 });
  changedRepository(machine.project);
  await page.goto((await machine.asking("review", "--no-open")).link);
  await panel.button("Accept").first().click();
  await page.evaluate(() => scrollTo(0, 0));
  await take(page, "review");
});

test("steps", async ({ page, open, panel }) => {
  await page.setViewportSize({ width: 900, height: 610 });
  await open({ questions: [CACHE, EXPIRY] });
  await expect(page.getByText("Survives a deploy")).toBeVisible();
  await take(panel.root, "steps");
});

/** Shows one element for each set of properties. */
async function showAll(page, layout, all) {
  await page.evaluate(
    ([layout, all]) => {
      Object.assign(document.body.style, { display: "grid", margin: "0", ...layout });
      for (const properties of all) window.add(properties);
    },
    [layout, all],
  );
  await expect(page.locator("[data-state]")).toHaveCount(all.length);
}

test("themes", async ({ page, embed }) => {
  await page.setViewportSize({ width: 1360, height: 700 });
  await embed();
  const request = setOf(MIGRATION, {
    ...ask("sure", "rating", { max: 5 }),
    prompt: "How confident are you in this release?",
  });
  await showAll(
    page,
    { gridAutoFlow: "column", gridAutoColumns: "1fr" },
    THEMES.map((theme) => ({ request, theme })),
  );
  for (const option of await page.getByText("Run it", { exact: true }).all()) await option.click();
  await take(page.locator("body"), "themes");
});

test("transcript", async ({ page, embed }) => {
  await page.setViewportSize({ width: 770, height: 900 });
  await embed();
  const region = { ...ask("region", "text"), prompt: "Which region should this go to?" };
  await showAll(page, { gap: "16px", padding: "16px" }, [
    {
      request: setOf(region),
      answers: [{ id: "region", type: "ask_text", status: "answered", value: "eu-west-1" }],
      readonly: true,
    },
    { request: { ...setOf(MIGRATION), meta: { mode: "quick" } } },
    { request: { questions: [EXPIRY] }, streaming: true },
  ]);
  await take(page.locator("body"), "transcript");
});
