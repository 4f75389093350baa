// The page of a link whose round has gone.

import { expectAccessible } from "../support/axe";
import { test } from "../support/machine";
import { expect } from "../support/test";

for (const [locale, colorScheme, heading] of [
  ["de-CH", "light", "Dieser Link funktioniert nicht"],
  ["ar", "dark", "هذا الرابط لا يعمل"],
]) {
  test.describe(locale, () => {
    test.use({ locale, colorScheme, viewport: { width: 320, height: 500 } });

    test("it is in the browser's language, has its style, and fits a phone", async ({ page, machine }) => {
      const { link } = await machine.asking("serve", "--port", "0");
      await page.goto(`${link}/r/cut-short`);
      await expect(page.getByRole("heading", { name: heading })).toHaveCSS("font-size", "20px");
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
      await expectAccessible(page);
    });
  });
}
