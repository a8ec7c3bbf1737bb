import { join } from "node:path";
import { build, preview } from "vite";
import { buildPackage } from "./build-package.js";
import { buildPeers } from "./build-peers.js";
import { root } from "./shell.js";

const site = { root: join(root, "web/site") };

/** Builds the package, and then the site into web/site/dist. */
export async function buildSite() {
  await buildPackage();
  await buildPeers();
  await build({ ...site, logLevel: "warn" });
}

export async function start() {
  console.log("Building. The first time takes a few minutes.");
  await buildSite();
  (await preview(site)).printUrls();
}
