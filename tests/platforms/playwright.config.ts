// `cargo xtask platforms` runs these, on the archives in `dist`.

import { defineConfig } from "@playwright/test";

import config from "../../playwright.config";

export default defineConfig({
  ...config,
  testDir: ".",
  testMatch: "*.platform.ts",
  outputDir: "../../target/platform-results",
  reporter: "list",
  timeout: 180_000,
  projects: [{}],
});
