// Follows each guide from its top, as a new user with nothing but the tarballs.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { asking } from "../support/cli";
import { blocksOf, isRunElsewhere, runScript } from "../support/script";
import { expect } from "../support/test";
import { test } from "../support/user";

const GUIDES = {
  "coding-agent.md": {
    fill: ({ page }) => page.getByRole("radio", { name: "Postgres" }).click(),
    prints:
      /settings.json now has askpanel's hooks[^]*Postgres[^]*█[^]*\nhttps:\/\/laptop.example.ts.net\/inbox\/paired#pair=[^]*up to date[^]*It is running/,
  },
  "chat-app.md": {
    fill: ({ panel }) => panel.radio("ship", "Yes").click(),
    shows: /The model gets: .*"value":true/,
  },
  "python.md": {
    async fill({ page, panel }) {
      await panel.expectState("open");
      if (await panel.button("Allow").isVisible()) return panel.button("Allow").click();
      await panel.ask("city").getByRole("textbox").fill("Leeds");
      await panel.ask("sku").getByRole("textbox").fill("B-1");
      await panel.ask("quantity").getByRole("spinbutton").fill("2");
      await panel.submit();
      await expect(page.getByText("We stock only items that start with A-.")).toBeVisible();
      await panel.ask("sku").getByRole("textbox").fill("A-1");
      await panel.submit();
    },
    sendsItself: true,
    prints: /^address=Address\(city='Leeds', postcode=None\) lines=\[Line\(sku='A-1', quantity=2\)\][^]*^Refunding 40/m,
  },
  "server-or-script.md": {
    fill: ({ panel }) => panel.radio("deploy", "Yes").click(),
    prints: /"value": true[^]*^Deploying$[^]*^Deployed$/m,
  },
  "good-questions.md": {
    first: ["docs/install.md"],
    async fill({ panel }) {
      await panel.radio("store", "Redis").click();
      await panel.ask("memory").getByRole("spinbutton").fill("4");
      await panel.radio("switch", "Wait").click();
    },
    prints: /^askpanel \d[^]*^askpanel \d[^]*"value": "redis"[^]*"value": 4[^]*"value": false/m,
  },
};

const inboxes = [];
test.afterEach(() => Promise.all(inboxes.splice(0).map((inbox) => inbox.kill("SIGINT"))));

// hosting.spec.ts follows that guide.
for (const name of readdirSync("docs/guides").filter((name) => name !== "hosting.md")) {
  test(name, async ({ user, page, panel }) => {
    const { first = [], fill, sendsItself, prints = /./, shows = /Sent/ } = GUIDES[name];
    const answer = async (link) => {
      await page.goto(link);
      await fill({ page, panel });
      if (!sendsItself) await panel.submit();
      await panel.expectState("sent");
    };
    const runs = [];
    // It runs until the guide starts it again. tests/agents/phone.agent.ts has the steps that need an agent and ntfy.
    let inbox;
    for (const { file, language, code } of [...first, `docs/guides/${name}`].flatMap(blocksOf)) {
      if (file) writeFileSync(join(user.cwd, file), code);
      else if (code.startsWith("askpanel inbox")) {
        await inbox?.kill("SIGINT");
        inbox = await asking("bash", ["-c", `exec ${code.trim()} --no-open --port 0`], { ...user, detached: true });
        inboxes.push(inbox);
      } else if (language === "sh") runs.push(await runScript(code, user, answer));
      else expect(isRunElsewhere(code), code).toBe(true);
    }
    expect(runs.map(({ stdout }) => stdout).join("")).toMatch(prints);
    for (const { stdout, stderr } of runs) expect(`${stdout}${stderr}`).not.toMatch(/^warning: /m);
    await expect(page.locator("body")).toContainText(shows);
  });
}

test("the README leads to each guide", () => {
  const readme = readFileSync("README.md", "utf8");
  expect(readdirSync("docs/guides").filter((name) => !readme.includes(`(docs/guides/${name})`))).toEqual([]);
});
