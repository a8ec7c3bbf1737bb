import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./web/tools/chromium.js";

export default defineConfig({
  projects: [
    { name: "browser", testDir: "tests/browser" },
    { name: "packaging", testDir: "tests/packaging", testIgnore: "runtimes/**", timeout: 360_000 },
    { name: "runtimes", testDir: "tests/packaging/runtimes", timeout: 360_000 },
  ],
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 1,
  reporter: "list",
  use: { launchOptions: await chromiumOptions() },
});
