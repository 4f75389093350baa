// `cargo xtask agents` runs these, in a network that has loopback alone.

import { defineConfig } from "@playwright/test";

export default defineConfig({
  testMatch: "*.agent.ts",
  outputDir: "../../target/agent-results",
  workers: 1,
  timeout: 75_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: { actionTimeout: 30_000, locale: "en-US", launchOptions: { executablePath: process.env.CHROMIUM } },
});
