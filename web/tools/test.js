/** `npm test`, or `npm test -- STAGE...` for some stages only. */

import { cargoFor } from "./build-wasm.js";
import { chromiumOptions } from "./chromium.js";
import { setUpPython } from "./python.js";
import { checkReference, installTypeDoc } from "./reference.js";
import { run } from "./shell.js";
import { buildSite } from "./site.js";
import { setUpRust } from "./toolchain.js";

const DENY_WARNINGS = ["--", "--deny", "warnings"];

/** @type {Record<string, () => Promise<unknown>>} */
const stages = {
  async lint() {
    await run("biome", ["ci", "--error-on-warnings"]);
    await run("cargo", ["fmt", "--all", "--check"]);
    await run("cargo", [
      "clippy",
      "--quiet",
      "--locked",
      "--workspace",
      "--all-targets",
      ...DENY_WARNINGS,
    ]);
    // Only these see the SIMD code.
    for (const { args, env } of [cargoFor("fma"), cargoFor("portable")]) {
      await run(
        "cargo",
        ["clippy", "--quiet", "--package", "trapdoor-wasm", ...args, ...DENY_WARNINGS],
        { env },
      );
    }
  },
  build: buildSite,
  async types() {
    await installTypeDoc();
    await run("tsc", ["--project", "."]);
  },
  docs: checkReference,
  rust: () => run("cargo", ["test", "--quiet", "--locked"]),
  async api() {
    await setUpPython();
    await run("vitest", ["run"]);
  },
  browser: () => playwright("browser"),
  packaging: () => playwright("packaging"),
};

/** @param {string} project */
async function playwright(project) {
  await chromiumOptions();
  await run("playwright", ["test", "--project", project]);
}

/** @param {string[]} names */
export async function test(names) {
  await setUpRust();
  for (const name of names.length > 0 ? names : Object.keys(stages)) {
    const stage = stages[name];
    if (!stage) throw new Error(`The stages are: ${Object.keys(stages).join(", ")}.`);
    const start = performance.now();
    await stage();
    console.log(`Stage ${name} passed in ${Math.round((performance.now() - start) / 1000)} s.`);
  }
}

export async function format() {
  await setUpRust();
  await run("cargo", ["fmt", "--all"]);
  await run("biome", ["check", "--write"]);
}
