/** The tarball in Chromium, through Vite and with no bundler. */

import { join } from "node:path";
import { build, createServer } from "vite";
import { serve } from "../support/serve.js";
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
