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

test("a Vite build, which downloads one kernel only, and each part once", async ({
  page,
  consumer,
}) => {
  await build({ root: consumer, logLevel: "error" });
  const parts = [];
  page.on("request", (request) =>
    parts.push(...(request.url().match(/(?:fma|portable)-[a-z]+/) ?? [])),
  );
  expect(await reportOf(inPage(page), join(consumer, "dist"))).toEqual(FAST);
  expect(parts.sort()).toEqual(["fma-paillier", "fma-primes", "fma-rsa", "fma-signcrypt"]);
});

test("a part whose download stalls and then fails affects only its family", async ({
  page,
  consumer,
}) => {
  const site = await serve(join(consumer, "node_modules/trapdoor-wasm"));
  try {
    const stalled = new Promise((resolve) => page.route("**/fma-rsa.js", resolve));
    await page.goto(`${site.url}package.json`);
    const suite = await page.evaluate(async () => {
      const { rsa, signcrypt } = await import("/dist/index.js");
      globalThis.failure = rsa.generateKeyPair().catch(({ code, message }) => ({ code, message }));
      return (await signcrypt.generateKeyPair()).publicKey.suite;
    });
    expect(suite).toBe("ristretto255");
    await (await stalled).abort();
    expect(await page.evaluate(() => globalThis.failure)).toEqual({
      code: "UNSUPPORTED_RUNTIME",
      message: expect.stringMatching(/could not be downloaded/),
    });
  } finally {
    await site.close();
  }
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
  // Its advice on sizes is about any script over 244 kB before compression. This one has every family.
  const stats = await webpack({
    mode: "production",
    performance: false,
    context: consumer,
    entry: "./bundled.js",
    output,
  });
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
