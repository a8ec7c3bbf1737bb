/** Builds the npm package into dist/. */

import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "rolldown";
import { buildParts } from "./build-parts.js";
import { buildWasm, KERNELS } from "./build-wasm.js";
import { entries } from "./entries.js";
import { root, run } from "./shell.js";
import { PARTS, pathTo } from "./split-wasm.js";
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
 * Copies each part's script, and lists them for the loader. Only the fma base is imported statically.
 * @param {string} folder
 */
function generateParts(folder) {
  const names = Object.keys(PARTS);
  const builds = Object.keys(KERNELS).map((kernel) => {
    const imports = names.map((part) => {
      const file = `${kernel}-${part}.js`;
      copyFileSync(join(folder, file), join(generated, file));
      return `${part}: ${file === "fma-base.js" ? "async () => base" : `() => import("./${file}")`}`;
    });
    return `${kernel}: { ${imports.join(", ")} }`;
  });
  const paths = Object.values(PARTS).flatMap(({ words }) =>
    words.map((word) => [word, pathTo(word)]),
  );
  generate(
    "parts",
    `import * as base from "./fma-base.js";
export const ALL_PARTS = ${JSON.stringify(names)};
export const PARTS_BY_WORD = ${JSON.stringify(Object.fromEntries(paths))};
export const IMPORTS = { ${builds.join(", ")} };
`,
    `export type Part = "${names.join('" | "')}";
export interface Inlined { deflated: string; length: number }
export const ALL_PARTS: Part[];
export const PARTS_BY_WORD: Record<string, Part[]>;
export const IMPORTS: Record<"fma" | "portable", Record<Part, () => Promise<Inlined>>>;
`,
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
    [fma, portable].map(({ folder }) => readFileSync(join(folder, "bindings.js"), "utf8")),
  );
  if (fmaGlue !== portableGlue) throw new Error("The two builds need different bindings.");
  await generateBindings(portable.folder);
  copyFileSync(fma.optimised, join(dist, "fma.wasm"));
  copyFileSync(portable.optimised, join(dist, "portable.wasm"));
  generateParts(await buildParts({ fma, portable }));
  await generateWorker();

  await build({
    input: entries(),
    output: { dir: dist, chunkFileNames: "chunks/[name].js", comments: false },
  });
  await run("tsc", ["--project", "web/lib"], { quiet: true });
  for (const types of ["bindings.d.ts", "parts.d.ts"]) {
    cpSync(join(generated, types), join(dist, "types/generated", types));
  }
}
