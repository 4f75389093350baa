// What a person does and sees in a tab, over the driver of either browser. A target is a CSS selector.

import { expect } from "@playwright/test";

const PATIENCE = { timeout: 60_000 };

export class Tab {
  constructor(readonly driver) {}

  texts(selector) {
    return this.driver.evaluate(
      (selector) =>
        [...document.querySelectorAll(selector)]
          .filter((element) => element.checkVisibility())
          .map((element) => element.textContent),
      selector,
    );
  }

  value(selector) {
    return this.driver.evaluate((selector) => document.querySelector(selector).value, selector);
  }

  /** Waits until the target is shown, with `text` in it. */
  async sees(selector, text = "") {
    await expect
      .poll(() => this.texts(selector), { message: selector, ...PATIENCE })
      .toContainEqual(expect.stringContaining(text));
  }

  /** Clicks the first target with `text` in it, once it is at rest and uncovered. `across` is a share of its width. */
  async click(selector, { text = "", across = 0.5 } = {}) {
    let point, since;
    // Counted in frames: a busy browser draws none for a while, and then moves what has come into view.
    const isAtRest = async () => {
      const [before, frames] = [point, await this.driver.evaluate(countFrames)];
      point = await this.driver.evaluate(aim, selector, text, across);
      if (!point || String(point) !== String(before)) since = frames;
      return frames - since >= 3;
    };
    await expect.poll(isAtRest, { message: `${selector} ${text}`, intervals: [20], ...PATIENCE }).toBe(true);
    await this.driver.click(...point);
  }

  async keys(...keys) {
    for (const key of keys) await this.driver.press(key);
  }
}

/** Runs in the page. It goes up by one for each call that a frame has followed. */
function countFrames() {
  const counted = window.countedFrames ?? 0;
  requestAnimationFrame(() => (window.countedFrames = counted + 1));
  return counted;
}

/** Runs in the page. Scrolls to a target, and gives the point at which a click would reach it, if any. */
function aim(selector, text, across) {
  const target = [...document.querySelectorAll(selector)].find((element) => element.textContent.includes(text));
  if (!target) return null;
  target.scrollIntoView({ block: "center", behavior: "instant" });
  const { left, top, width, height } = target.getBoundingClientRect();
  const point = [left + width * across, top + height / 2].map(Math.round);
  return target.contains(document.elementFromPoint(...point)) ? point : null;
}
