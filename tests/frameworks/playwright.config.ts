// `cargo xtask frameworks` runs these.
import { defineConfig } from "@playwright/test";

import config from "../../playwright.config";

export default defineConfig({
  ...config,
  testDir: "..",
  testMatch: ["*.framework.ts", "chat/example-app.spec.ts"],
  outputDir: "../../target/framework-results",
  reporter: "list",
  projects: [{}],
});
