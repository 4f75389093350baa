import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { defineConfig } from "@playwright/test";

// The command keeps drafts and replies there, and a test's must not mix with the developer's.
process.env.XDG_STATE_HOME = mkdtempSync(join(tmpdir(), "askpanel-state-"));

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
