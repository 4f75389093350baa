import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "dot",
  use: {
    actionTimeout: 15_000,
    locale: "en-US",
    timezoneId: "Europe/Berlin",
    viewport: { width: 900, height: 700 },
    launchOptions: { executablePath: process.env.CHROMIUM },
  },
  projects: [
    { name: "wasm", use: { engine: "wasm" } },
    { name: "js", use: { engine: "js" }, grep: /@engines/ },
  ],
});
