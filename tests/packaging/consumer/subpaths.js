/** Every family from its own subpath, with the worker and wasm files that the package exports. */

import { readFileSync } from "node:fs";
import { configure, engine, TrapdoorError } from "trapdoor-wasm";
import { FAMILIES, smoke } from "./smoke.js";

const library = { configure, engine, TrapdoorError };
for (const [name, subpath] of Object.entries(FAMILIES)) {
  library[name] = await import(`trapdoor-wasm/${subpath}`);
}
const workerUrl = import.meta.resolve("trapdoor-wasm/worker.js");
const wasm = readFileSync(new URL(import.meta.resolve("trapdoor-wasm/portable.wasm")));
console.log(JSON.stringify(await smoke(library, { workerUrl, wasm })));
