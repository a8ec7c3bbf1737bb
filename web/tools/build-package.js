/** Builds the npm package into dist/. */

import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "rolldown";
import { buildWasm } from "./build-wasm.js";
import { entries } from "./entries.js";
import { root, run } from "./shell.js";
import { setUpRust } from "./toolchain.js";

const lib = join(root, "web/lib");
const generated = join(lib, "generated");
const dist = join(root, "dist");

/** Glue that frees a call's earlier arguments if a later one throws. `Instance` then wipes everything. */
const UNDO_ARGUMENTS =
  /try \{([^{}]*)\} catch \(e\) \{(?:\s*if \(ptr\d+\) \{[^{}]*\})+\s*throw e;\s*\}/g;

/**
 * @param {string} name
 * @param {string} code
 * @param {string} types
 */
function generate(name, code, types) {
  writeFileSync(join(generated, `${name}.js`), code);
  writeFileSync(join(generated, `${name}.d.ts`), types);
}

/**
 * @param {string} input
 * @param {import("rolldown").OutputOptions} output
 */
async function bundleToText(input, output) {
  return (await build({ input, output, write: false })).output[0].code;
}

/**
 * wasm-bindgen's module holds one instance. Inside a function, it can make a new one after a trap.
 * @param {string} folder
 */
async function generateBindings(folder) {
  copyFileSync(join(folder, "bindings.d.ts"), join(generated, "bindings.d.ts"));
  const entry = join(folder, "entry.js");
  const glue = readFileSync(join(folder, "bindings.js"), "utf8");
  writeFileSync(join(folder, "trimmed.js"), glue.replace(UNDO_ARGUMENTS, "$1"));
  writeFileSync(entry, 'export * from "./trimmed.js";');
  const body = await bundleToText(entry, { format: "cjs", strict: false, comments: false });
  generate(
    "factory",
    `export function createBindings() {\nconst exports = {};\n${body}\nreturn exports;\n}\n`,
    'export function createBindings(): typeof import("./bindings.js");\n',
  );
}

/**
 * @param {string} kernel
 * @param {string} folder
 */
function generateKernel(kernel, folder) {
  const wasm = readFileSync(join(folder, "optimised.wasm"));
  writeFileSync(join(dist, `${kernel}.wasm`), wasm);
  generate(
    kernel,
    `export const deflated = "${readFileSync(join(folder, "optimised.zlib"), "base64")}";\nexport const length = ${wasm.length};\n`,
    "export const deflated: string;\nexport const length: number;\n",
  );
}

async function generateWorker() {
  const source = await bundleToText(join(lib, "runtime/worker.ts"), {
    format: "iife",
    minify: true,
  });
  writeFileSync(join(dist, "worker.js"), source);
  generate(
    "worker-source",
    `export default ${JSON.stringify(source)};\n`,
    "declare const source: string;\nexport default source;\n",
  );
}

export async function buildPackage() {
  await setUpRust();
  const [fma, portable] = await Promise.all([
    buildWasm("trapdoor-wasm", "fma"),
    buildWasm("trapdoor-wasm", "portable"),
  ]);
  for (const folder of [dist, generated]) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
  }
  const [fmaGlue, portableGlue] = await Promise.all(
    [fma, portable].map((folder) => readFileSync(join(folder, "bindings.js"), "utf8")),
  );
  if (fmaGlue !== portableGlue) throw new Error("The two builds need different bindings.");
  await generateBindings(portable);
  generateKernel("fma", fma);
  generateKernel("portable", portable);
  await generateWorker();

  await build({
    input: entries(),
    output: { dir: dist, chunkFileNames: "chunks/[name].js", comments: false },
  });
  await run("tsc", ["--project", "web/lib"], { quiet: true });
  cpSync(join(generated, "bindings.d.ts"), join(dist, "types/generated/bindings.d.ts"));
}
