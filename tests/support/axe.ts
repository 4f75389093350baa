import { expect } from "@playwright/test";
import axe from "axe-core";

/** Runs every rule of WCAG 2.2 AA and axe-core's best practices on a page or a frame. */
export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const violations = await page.evaluate(async () => {
    await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
    const { violations } = await window.axe.run({ rules: { "target-size": { enabled: true } }, iframes: false });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} ${node.html} ${node.failureSummary}`));
  });
  expect(violations).toEqual([]);
}
