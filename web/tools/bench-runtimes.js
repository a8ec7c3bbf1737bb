/** Runs the benchmark suite in a browser or in Node, and hands its events to the caller. */

import { join } from "node:path";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { build, preview } from "vite";
import { host } from "./bench-host.js";
import { findFirefox, openFirefox } from "./browsers.js";
import { chromiumOptions } from "./chromium.js";
import { output, root } from "./shell.js";

/**
 * @typedef {import("../../bench/suite.js").Request} Request
 * @typedef {(event: import("../../bench/suite.js").SuiteEvent) => void} Emit
 * @typedef {(url: string) => Promise<import("./browsers.js").Browser>} Open
 */

/** @type {import("vite").InlineConfig} */
const config = { root: join(root, "bench"), logLevel: "error", worker: { format: "es" } };

/** @type {Open} */
async function openChromium(url) {
  const browser = await chromium.launch(await chromiumOptions());
  console.log(`Chromium ${browser.version()}`);
  await (await browser.newPage()).goto(url);
  const exited = new Promise((resolve) => browser.once("disconnected", resolve));
  return { exited, close: () => browser.close() };
}

/**
 * @param {Open} open
 * @param {Request} request
 * @param {Emit} emit
 */
async function inBrowser(open, request, emit) {
  await build(config);
  /** @type {(error?: Error) => void} */
  let finish = () => {};
  const finished = new Promise((resolve) => {
    finish = resolve;
  });
  /** @type {import("vite").Plugin} */
  const reports = {
    name: "reports",
    configurePreviewServer({ middlewares }) {
      middlewares.use("/host", async (incoming, response) => {
        response.end(JSON.stringify(await host(.../** @type {[string]} */ (await json(incoming)))));
      });
      middlewares.use("/event", async (incoming, response) => {
        const event = /** @type {Parameters<Emit>[0] | { type: "crash", message: string }} */ (
          await json(incoming)
        );
        response.end();
        if (event.type === "crash") finish(new Error(event.message));
        else if (event.type === "end") finish();
        else emit(event);
      });
    },
  };
  const server = await preview({
    ...config,
    plugins: [reports],
    preview: { port: 0, host: "127.0.0.1" },
  });
  const { exited, close } = await open(
    `${server.resolvedUrls?.local[0]}?request=${encodeURIComponent(JSON.stringify(request))}`,
  );
  const error = await Promise.race([finished, exited.then(() => new Error("The browser exited."))]);
  await Promise.all([close(), server.close()]);
  if (error) throw error;
}

/** @type {Record<string, (request: Request, emit: Emit) => Promise<void>>} */
export const runtimes = {
  chromium: (request, emit) => inBrowser(openChromium, request, emit),
  async firefox(request, emit) {
    console.log(output(await findFirefox(), ["--version"]));
    await inBrowser(openFirefox, request, emit);
  },
  async node(request, emit) {
    await build({ ...config, build: { ssr: "suite.ts", outDir: "dist/node" } });
    console.log(`Node ${process.version}`);
    const { runSuite } = await import(pathToFileURL(join(root, "bench/dist/node/suite.js")).href);
    await runSuite(request, host, emit);
  },
};
