// `cargo xtask screenshots` runs these, which write the pictures in `docs/images`.

import { resolve } from "node:path";

import { defineConfig } from "@playwright/test";

import config from "../../playwright.config";

process.env.FONTCONFIG_FILE = resolve("tests/screenshots/fonts.conf");

export default defineConfig({
  ...config,
  testDir: ".",
  testMatch: "*.picture.ts",
  outputDir: "../../target/screenshot-results",
  use: { ...config.use, deviceScaleFactor: 1.5, reducedMotion: "reduce" },
  projects: [{}],
});
