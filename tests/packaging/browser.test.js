/** The tarball in Chromium, through Vite, through webpack and with no bundler. */

import { copyFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import { build, createServer } from "vite";
import { serve } from "../support/serve.js";
import { STRICT, UNDER_STRICT } from "./support/policy.js";
import { expect, test } from "./support/project.js";
import { inPage, ON_WORKERS, reportOf, reportReceiver, visit } from "./support/reports.js";

const FAST = { ...ON_WORKERS, kernel: "fma" };

test("Vite's dev server", async ({ page, consumer }) => {
  const { plugin, received } = reportReceiver();
  const server = await createServer({
    root: consumer,
    logLevel: "error",
    plugins: [plugin],
    server: { host: "127.0.0.1", port: 0 },
  });
  try {
    await server.listen();
    expect(await visit(page, server.resolvedUrls.local[0], received)).toEqual(FAST);
  } finally {
    await server.close();
  }
});

test("a Vite build, which downloads one kernel only", async ({ page, consumer }) => {
  await build({ root: consumer, logLevel: "error" });
  const kernels = [];
  page.on("request", (request) => kernels.push(...(request.url().match(/fma|portable/) ?? [])));
  expect(await reportOf(inPage(page), join(consumer, "dist"))).toEqual(FAST);
  expect(kernels).toEqual(["fma"]);
});

test("a module script from a second origin", async ({ page, consumer }) => {
  const headers = { "Access-Control-Allow-Origin": "*" };
  const cdn = await serve(join(consumer, "node_modules/trapdoor-wasm"), { headers });
  try {
    const path = `unbundled.html?from=${cdn.url}dist/index.js`;
    expect(await reportOf(inPage(page), consumer, path)).toEqual(FAST);
  } finally {
    await cdn.close();
  }
});

test("a user's own Worker, in a Vite build", async ({ page, consumer }) => {
  const input = join(consumer, "own-worker.html");
  await build({ root: consumer, logLevel: "error", build: { rolldownOptions: { input } } });
  expect(await reportOf(inPage(page), join(consumer, "dist"), "own-worker.html")).toEqual(FAST);
});

test("webpack 5, with no warning", async ({ page, consumer, tools }) => {
  const webpack = promisify(createRequire(join(tools, "package.json"))("webpack"));
  const output = { path: join(consumer, "webpacked"), filename: "bundled.js" };
  // Its advice on sizes is about any chunk over 244 kB before compression, and ours load on demand.
  const settings = { mode: "production", performance: false };
  const stats = await webpack({ ...settings, context: consumer, entry: "./bundled.js", output });
  expect(stats.toString("errors-warnings")).toBe("webpack compiled successfully");
  copyFileSync(join(consumer, "webpack.html"), join(output.path, "index.html"));
  expect(await reportOf(inPage(page), output.path)).toEqual(FAST);
});

for (const { name, path, expected } of UNDER_STRICT) {
  test(name, async ({ page, consumer }) => {
    const report = await reportOf(inPage(page), consumer, path, STRICT);
    expect(report).toEqual({ ...expected, kernel: "fma" });
  });
}
