/** The result of ../consumer/smoke.js: how it arrives from a page, and what it should be. */

import { json } from "node:stream/consumers";
import { serve } from "../../support/serve.js";
import { FAMILIES } from "../consumer/smoke.js";
import { run } from "./project.js";

const families = Object.keys(FAMILIES);

export const ON_WORKERS = { workers: 2, threads: [1, 2], families };
export const INLINE = { workers: 0, threads: [null], families };

export async function printedReport(folder, command, options) {
  return JSON.parse(await run(folder, command, options));
}

/** A Vite plugin that takes a page's report, and the promise of that report. */
export function reportReceiver() {
  let plugin;
  const received = new Promise((resolve) => {
    const listen = ({ middlewares }) => {
      middlewares.use("/result", async (request, response) => {
        resolve(await json(request));
        response.end();
      });
    };
    plugin = { name: "report", configureServer: listen, configurePreviewServer: listen };
  });
  return { plugin, received };
}

/** Opens a page in Playwright's browser. An uncaught error ends the wait for its report. */
export async function visit(page, url, received) {
  const crashed = new Promise((resolve) => page.once("pageerror", (error) => resolve({ error })));
  await page.goto(url);
  return Promise.race([received, crashed]);
}

/** Serves a folder, and has `open(url, received)` get the report of one page in it. */
export async function reportOf(open, folder, path = "", headers = {}) {
  const { plugin, received } = reportReceiver();
  const server = await serve(folder, { headers, plugins: [plugin] });
  try {
    return await open(server.url + path, received);
  } finally {
    await server.close();
  }
}

export const inPage = (page) => (url, received) => visit(page, url, received);
