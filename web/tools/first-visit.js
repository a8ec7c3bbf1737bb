/** What a visitor with empty caches pays for a library: bytes, and time to a first result. */

import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { build } from "rolldown";
import { KERNELS } from "./build-wasm.js";
import { chromiumOptions } from "./chromium.js";
import { root } from "./shell.js";

/** A browser that has just opened a page is still busy with that. */
const SETTLE_MILLISECONDS = 1000;

/**
 * Bundles, minifies and gzips a module, as a site would. The entry is `main.js`.
 * @param {string} input
 */
async function ship(input) {
  const { output } = await build({
    input: { main: join(root, input) },
    write: false,
    output: { minify: true, chunkFileNames: "[name].js" },
  });
  const chunks = output.filter((file) => file.type === "chunk");
  return new Map(chunks.map(({ fileName, code }) => [fileName, gzipSync(code, { level: 9 })]));
}

/**
 * The kB that a page downloads when it uses the whole package on this build.
 * @param {string} kernel
 */
export async function download(kernel) {
  const files = await ship("dist/index.js");
  const others = Object.keys(KERNELS).filter((other) => other !== kernel);
  for (const name of files.keys())
    if (others.includes(name.split("-")[0] ?? "")) files.delete(name);
  return Buffer.concat([...files.values()]).length / 1000;
}

/**
 * Milliseconds from importing a program of bench/start-up to its result. Each run has a browser of
 * its own, since threads and pages of one browser share compiled code.
 * @param {string} program
 * @param {string} input JSON.
 */
export async function startUp(program, input) {
  const files = await ship(`bench/start-up/${program}.ts`);
  const server = createServer(({ url = "" }, response) => {
    const script = files.get(url.slice(1));
    const headers = script
      ? { "content-type": "text/javascript", "content-encoding": "gzip" }
      : { "content-type": "text/html" };
    response.writeHead(200, headers).end(script);
  });
  const browser = await chromium.launch(await chromiumOptions());
  try {
    await once(server.listen(0, "127.0.0.1"), "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${port}/`);
    await sleep(SETTLE_MILLISECONDS);
    return await page.evaluate(timeFirstResult, { url: "/main.js", input: JSON.parse(input) });
  } finally {
    await browser.close();
    server.close();
  }
}

/**
 * Runs in the page.
 * @param {{ url: string, input: unknown }} program
 */
async function timeFirstResult({ url, input }) {
  const start = performance.now();
  const isRight = await (await import(url)).firstResult(input);
  const milliseconds = performance.now() - start;
  if (!(await isRight())) throw new Error("The result is wrong.");
  return milliseconds;
}
