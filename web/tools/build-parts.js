/** Turns both builds into the scripts that the package ships, each with one part inlined. */

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { zlibAsync } from "@gfx/zopfli";
import { runTool, unlessCurrent } from "./build-wasm.js";
import { root, targetFolder } from "./shell.js";
import { split } from "./split-wasm.js";

/** What shapes the result, besides the builds. */
const RECIPE = [
  "web/tools/build-parts.js",
  "web/tools/split-wasm.js",
  "rust/bindgen/src/bin/trapdoor-patch.rs",
  "rust/bindgen/src/bin/trapdoor-reach/binary.rs",
  "rust/bindgen/src/bin/trapdoor-reach/main.rs",
].map((file) => join(root, file));

/**
 * Returns the folder that holds a script named `KERNEL-PART.js` for each. That of the portable base
 * holds a patch to the fma base.
 * @param {Record<"fma" | "portable", { linked: string, optimised: string }>} builds
 */
export async function buildParts(builds) {
  const folder = join(targetFolder, "parts");
  const file = (/** @type {string} */ name) => join(folder, name);
  const inputs = [builds.fma.optimised, builds.portable.optimised, ...RECIPE];
  await unlessCurrent(folder, inputs, "", async () => {
    for (const [kernel, { linked, optimised }] of Object.entries(builds)) {
      await runTool("trapdoor-reach", linked, optimised, file(`${kernel}.json`));
      const reach = JSON.parse(readFileSync(file(`${kernel}.json`), "utf8"));
      for (const { part, bytes } of split(readFileSync(optimised), reach)) {
        const name = `${kernel}-${part}`;
        writeFileSync(file(name), bytes);
        if (name === "portable-base") continue;
        // Zopfli's output is 5% smaller than zlib's. More iterations gain next to nothing.
        const deflated = await zlibAsync(bytes, { numiterations: 5, blocksplittingmax: 0 });
        writeFileSync(file(`${name}.js`), script(deflated, bytes.length));
      }
    }
    await runTool("trapdoor-patch", file("fma-base"), file("portable-base"), file("patch"));
    const patch = readFileSync(file("patch"));
    // Zopfli is slow on its long runs of zeros.
    writeFileSync(file("portable-base.js"), script(deflateSync(patch, { level: 9 }), patch.length));
  });
  return folder;
}

/**
 * The bytes are deflated before base64, which would defeat gzip.
 * @param {Uint8Array} deflated
 * @param {number} length
 */
function script(deflated, length) {
  const text = Buffer.from(deflated).toString("base64");
  return `export const deflated = "${text}";\nexport const length = ${length};\n`;
}
