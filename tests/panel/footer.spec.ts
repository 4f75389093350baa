import { add, test } from "../support/embedded";
import { overflowing } from "../support/overflow";
import { ask, setOf, times } from "../support/requests";
import { expect } from "../support/test";

const LONG = { ...setOf(...times(12, (id) => ask(id, "text"))), meta: { title: "Before we start" } };

for (const lang of ["en", "de"]) {
  test(`in a bubble of 240 to 320 px, the progress in ${lang} is on one line`, async ({ embed, page, panel }) => {
    await embed();
    await add(page, { request: LONG, lang });
    for (const width of [240, 260, 280, 300, 320]) {
      await page.evaluate((width) => (window.element.style.width = `${width}px`), width);
      expect((await panel.root.locator(".ap-progress span").boundingBox()).height, `${width} px`).toBeLessThan(25);
      expect(await overflowing(panel)).toEqual([]);
    }
  });
}

test("the footer keeps off a panel's top as that scrolls in, and then stays in view", async ({
  embed,
  page,
  panel,
}) => {
  await embed();
  await add(page, { request: LONG });
  await panel.expectState("open");
  const show = (pixels) => page.evaluate((px) => (window.element.style.marginTop = `${innerHeight - px}px`), pixels);
  const footer = panel.root.locator(".ap-footer");
  await show(150);
  await expect(panel.ask("0").getByRole("textbox")).toBeInViewport();
  await expect(footer).not.toBeInViewport();
  await show(400);
  await expect(footer).toBeInViewport({ ratio: 1 });
});
