// The manual, as the site has it.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { expectAccessible } from "../support/axe";
import { expect, test } from "../support/test";

const SITE = "target/site";

test("every link and picture leads somewhere, and the contents lead to every page", () => {
  const names = readdirSync(`${SITE}/docs`, { recursive: true }).filter((name) => name.endsWith(".html"));
  const broken = ["about.html", ...names.map((name) => `docs/${name}`)].flatMap((name) => {
    const page = join(SITE, name);
    const isBroken = ([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(target) || (anchor && !readFileSync(target, "utf8").includes(`id="${anchor}"`));
    };
    const links = [...readFileSync(page, "utf8").matchAll(/ (?:href|src)="(?!https?:)([^"#]*)#?([^"]*)"/g)];
    return links.filter(isBroken).map(([link]) => name + link);
  });
  expect(broken).toEqual([]);
  const contents = readFileSync(`${SITE}/docs/index.html`, "utf8");
  expect(names.filter((name) => !contents.includes(`href="${name}"`) && name !== "index.html")).toEqual([]);
});

test("the playground leads to a guide, which fits a phone", async ({ page, site }) => {
  site.folder = SITE;
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto(site.url);
  await page.getByRole("link", { name: "Manual" }).click();
  await page.getByRole("main").getByRole("link", { name: "Write good questions" }).click();
  await expect(page.locator("[aria-current=page]")).toHaveText("Write good questions");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await expectAccessible(page);
});
