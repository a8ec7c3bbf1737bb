/** Opens a page in stock Firefox or WebKit. Nothing drives them: the page reports by itself. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { aptInstall } from "./chromium.js";
import { findProgram } from "./shell.js";

/**
 * @typedef {object} Browser
 * @property {Promise<unknown>} exited
 * @property {() => Promise<void>} close
 */

/** No updates, telemetry or other traffic of Firefox's own. Pages are served by address, not name. */
const FIREFOX_PREFERENCES = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.aboutwelcome.enabled": false,
  "browser.newtabpage.enabled": false,
  "browser.region.network.url": "",
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.getAddons.cache.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "termsofuse.bypassNotification": true,
  // Timers would otherwise tick in whole milliseconds.
  "privacy.reduceTimerPrecision": false,
};

/**
 * @param {() => string | undefined} find
 * @param {string[]} packages
 * @param {string} remedy
 */
async function findOrInstall(find, packages, remedy) {
  if (!find()) await aptInstall(...packages);
  const found = find();
  if (!found) throw new Error(remedy);
  return found;
}

/**
 * Starts a browser with an empty home folder, as a process group of its own.
 * @param {string} program
 * @param {(home: string) => string[]} prepare Returns the arguments.
 * @returns {Browser}
 */
function launch(program, prepare) {
  const home = mkdtempSync(join(tmpdir(), "trapdoor-browser-"));
  const env = { ...process.env, HOME: home, TMPDIR: home, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" };
  const child = spawn(program, prepare(home), { env, detached: true, stdio: "ignore" });
  const exited = once(child, "exit");
  const stop = () => {
    if (child.pid && child.exitCode === null && !child.signalCode) process.kill(-child.pid);
  };
  // A group of its own hears neither Ctrl-C nor the end of this process.
  const interrupted = () => process.exit(130);
  process.once("exit", stop).once("SIGINT", interrupted).once("SIGTERM", interrupted);
  return {
    exited,
    async close() {
      process.off("exit", stop).off("SIGINT", interrupted).off("SIGTERM", interrupted);
      stop();
      await exited;
      rmSync(home, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}

export function findFirefox() {
  const mac = "/Applications/Firefox.app/Contents/MacOS/firefox";
  const find = () =>
    [process.env.FIREFOX, findProgram("firefox", "firefox-esr"), mac].find(
      (path) => path && existsSync(path),
    );
  return findOrInstall(find, ["firefox-esr"], "Install Firefox, or set FIREFOX to its path.");
}

/** @param {string} url */
export async function openFirefox(url) {
  return launch(await findFirefox(), (profile) => {
    const lines = Object.entries(FIREFOX_PREFERENCES).map(
      ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
    );
    writeFileSync(join(profile, "user.js"), lines.join(""));
    return ["--headless", "--no-remote", "--profile", profile, url];
  });
}

/**
 * WebKitGTK's own small browser, on a virtual display. It has no background traffic.
 * @param {string} url
 */
export async function openWebKit(url) {
  const find = () =>
    findProgram("xvfb-run") &&
    readdirSync("/usr/lib")
      .flatMap((name) =>
        ["4.1", "4.0"].map((api) => `/usr/lib/${name}/webkit2gtk-${api}/MiniBrowser`),
      )
      .find((path) => existsSync(path));
  const packages = ["webkit2gtk-driver", "xvfb", "xauth"];
  const remedy = `WebKit runs from these Debian packages: ${packages.join(", ")}.`;
  const program = await findOrInstall(find, packages, remedy);
  return launch("xvfb-run", () => ["--auto-servernum", program, url]);
}
