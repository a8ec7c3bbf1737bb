/** Finds Chromium for the browser tests and benchmarks, and installs it if there is none. */

import { existsSync } from "node:fs";
import { findProgram, run } from "./shell.js";

async function findChromium() {
  const { chromium } = await import("@playwright/test");
  const mac = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
  const onPath = findProgram("chromium", "chromium-browser", "google-chrome");
  return [process.env.CHROMIUM, onPath, mac, chromium.executablePath()].find(
    (path) => path && existsSync(path),
  );
}

/**
 * Installs Debian packages, where this process may.
 * @param {string[]} packages
 */
export async function aptInstall(...packages) {
  if (process.getuid?.() !== 0 || !findProgram("apt-get")) return;
  await run("apt-get", ["update", "-qq"]);
  await run("apt-get", ["install", "-y", "-qq", ...packages], {
    env: { DEBIAN_FRONTEND: "noninteractive" },
  });
}

/** Playwright's launch options. */
export async function chromiumOptions() {
  if (!(await findChromium()))
    await aptInstall("chromium").catch((error) => console.error(error.message));
  if (!(await findChromium()))
    await run("playwright", ["install", "chromium"], { timeout: 600_000 });
  const executablePath = await findChromium();
  if (!executablePath) throw new Error("Install Chromium, or set CHROMIUM to its path.");
  const args = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
  ];
  return { executablePath, args };
}
