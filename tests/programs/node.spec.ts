// "askpanel/node", from the packed packages.
import { symlinkSync } from "node:fs";
import { join, resolve } from "node:path";

import { packed, test } from "../support/programs";
import { runIn } from "../support/project";
import { expect } from "../support/test";

const SCRIPT = `
import { approve, ask } from "askpanel/node";
import { z } from "zod";
const Trip = z.object({ to: z.object({ city: z.string().refine((city) => city !== "Atlantis", "No trains go there.") }) });
console.log(JSON.stringify(await ask(Trip)));
console.log(JSON.stringify(await approve([{ id: "a", toolName: "book", input: { seats: 2, for: "\\u2028" } }])));
const stop = new AbortController();
for (const asking of [
  ask({ specVersion: "0.1.0", asks: [] }),
  ask(Trip, { timeout: 0.1, onLink() {} }),
  ask(Trip, { signal: stop.signal, onLink: () => stop.abort() }),
].map((asking) => asking.catch((error) => error.kind ?? error.name))) console.log(await asking);
`;

test("a zod schema's own checks reopen the form, calls are approved, and failures have kinds", async ({
  machine,
  start,
  page,
  panel,
}) => {
  machine.write("package.json", "{}");
  runIn(machine.project, "npm", ["install", "--no-audit", "--offline", ...packed(".tgz")]);
  symlinkSync(resolve("node_modules/zod"), join(machine.project, "node_modules/zod"));
  machine.write("main.mjs", SCRIPT);
  const run = start(process.execPath, ["main.mjs"]);

  await page.goto(await machine.nextLink());
  await page.getByRole("textbox").fill("Atlantis");
  await panel.submit();
  await expect(panel.ask("city")).toContainText("No trains go there.");
  await panel.ask("city").getByRole("textbox").fill("Leeds");
  await panel.submit();
  await page.goto(await machine.nextLink());
  await panel.button("Allow").click();
  expect((await run.finished).stdout.split("\n")).toEqual([
    '{"to":{"city":"Leeds"}}',
    '[{"id":"a","approved":true,"input":{"seats":2,"for":"\u2028"}}]',
    ...["invalid", "timeout", "AbortError", ""],
  ]);
});
