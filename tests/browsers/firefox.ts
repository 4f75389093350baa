// Headless Firefox, over WebDriver BiDi. Playwright drives only its own patched builds.

import puppeteer from "puppeteer-core";

/** The tests' site has a numeric address, so without DNS only Firefox's own traffic stops. */
const OFFLINE = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.push.connection.enabled": false,
};

export async function firefox() {
  const executablePath = process.env.FIREFOX;
  if (!executablePath) throw new Error("Set FIREFOX to the path of Firefox, or run `cargo xtask test`");
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    extraPrefsFirefox: OFFLINE,
    // These decide the order of a date field's parts.
    env: { ...process.env, LC_ALL: "en_US.UTF-8" },
    timeout: 90_000,
  });
  const page = await browser.newPage().catch(async (error) => {
    await browser.close();
    throw error;
  });
  return {
    goto: (url) => page.goto(url, { timeout: 0 }),
    resize: (width, height) => page.setViewport({ width, height }),
    evaluate: (script, ...args) => page.evaluate(script, ...args),
    click: (x, y) => page.mouse.click(x, y),
    async drag(from, to) {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to, { steps: 3 });
      await page.mouse.up();
    },
    press: (key) => page.keyboard.press(key),
    screenshot: async () => Buffer.from(await page.screenshot({ captureBeyondViewport: false })),
    close: () => browser.close(),
  };
}
