/** A strict content security policy, and what the smoke test gives under it. */

import { INLINE, ON_WORKERS } from "./reports.js";

export const STRICT = {
  "Content-Security-Policy":
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'",
};

export const UNDER_STRICT = [
  { name: "a strict policy, inline", path: "unbundled.html", expected: INLINE },
  {
    name: "a strict policy, with workerUrl",
    path: "unbundled.html?workerUrl=/node_modules/trapdoor-wasm/dist/worker.js",
    expected: ON_WORKERS,
  },
];
