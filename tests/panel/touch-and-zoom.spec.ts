// A whole round on a phone's touch screen, and in a window zoomed to 200%.

import { VALID, validate } from "../support/cli";
import { overflowing } from "../support/overflow";
import { example, outcomes, RELEASE_OUTCOMES } from "../support/requests";
import { expect, test } from "../support/test";

async function expectToFit(panel) {
  expect(await overflowing(panel)).toEqual([]);
  // Against the screen, because a phone widens its window to fit whatever sticks out.
  const width = await panel.page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBeLessThanOrEqual(panel.page.viewportSize().width);
}

async function expectSent(panel, site) {
  await panel.expectState("sent");
  expect(outcomes(site.posts[0].body.answers)).toEqual(RELEASE_OUTCOMES);
  expect(validate(example("release"), site.posts[0].body)).toEqual(VALID);
  await expectToFit(panel);
}

test.describe("a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true });

  test("all ten types by taps", async ({ open, panel, site }) => {
    await open(example("release"));
    await panel.answerRelease("tap");
    await expectToFit(panel);
    await panel.button("Submit").tap();
    await expectSent(panel, site);
  });

  for (const name of ["release", "triage", "setup-interview", "plan", "bug-report"]) {
    test(`${name} has no key legend, and no button under 44 px`, async ({ open, panel }) => {
      await open(example(name));
      await panel.expectState("open");
      await expect(panel.root.locator("kbd:visible")).toHaveCount(0);
      const sizes = await panel.root
        .locator(".ap-button:not(.ap-link):visible")
        .evaluateAll((buttons) => buttons.map((button) => Math.min(button.offsetWidth, button.offsetHeight)));
      expect(sizes.length).toBeGreaterThan(0);
      expect(Math.min(...sizes)).toBeGreaterThanOrEqual(44);
      expect(await panel.page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    });
  }
});

test.describe("a 1280×720 window at 200%", () => {
  test.use({ viewport: { width: 640, height: 360 }, deviceScaleFactor: 2 });

  test("all ten types, with nothing overflowing", async ({ open, panel, site }) => {
    await open(example("release"));
    await expect(panel.ask("announcement")).toBeVisible();
    await expectToFit(panel);
    await panel.answerRelease();
    await expectToFit(panel);
    await panel.submit();
    await expectSent(panel, site);
  });
});
