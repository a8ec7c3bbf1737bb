/** Compiles a crate to WebAssembly, binds it and optimises it. */

import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { zlibAsync } from "@gfx/zopfli";
import { root, run, targetFolder } from "./shell.js";
import { TARGET } from "./toolchain.js";

export const KERNELS = { fma: ["simd128", "relaxed-simd"], portable: ["simd128"] };

/** What shapes the result, besides the compiled crate. */
const RECIPE = [
  "web/tools/build-wasm.js",
  "rust/bindgen/src/main.rs",
  "rust/bindgen/src/panics.rs",
].map((file) => join(root, file));

/**
 * What makes cargo target one of the two builds.
 * @param {keyof typeof KERNELS} kernel
 */
export function cargoFor(kernel) {
  const flags = [
    `-Ctarget-feature=${KERNELS[kernel].map((feature) => `+${feature}`).join(",")}`,
    // Scalar 64-bit code gets slower when packed into SIMD128, and unrolling only adds bytes.
    "-Cno-vectorize-slp",
    "-Cllvm-args=-unroll-runtime=false",
    // Strength reduction stops constant offsets from folding into loads.
    "-Cllvm-args=-disable-lsr",
    // Panic locations would otherwise ship the builder's home folder.
    `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}/registry/src=crates`,
  ];
  return {
    args: ["--locked", "--target", TARGET, "--target-dir", join(targetFolder, kernel)],
    env: { CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") },
  };
}

/**
 * Returns the folder that holds bindings.js, bindings.d.ts, optimised.wasm and optimised.zlib.
 * @param {string} crate
 * @param {keyof typeof KERNELS} kernel
 */
export async function buildWasm(crate, kernel) {
  const { args, env } = cargoFor(kernel);
  await run("cargo", ["build", "--quiet", "--release", "--package", crate, ...args], {
    env,
    quiet: true,
  });
  const compiled = join(
    targetFolder,
    kernel,
    TARGET,
    "release",
    `${crate.replaceAll("-", "_")}.wasm`,
  );
  const folder = join(targetFolder, kernel, "bound", crate);
  const stamp = join(folder, "input.sha256");
  // No pass may assume that traps never happen or reorder floating-point sums.
  const passes = ["-O2", process.env.TRAPDOOR_PROFILE ? "--debuginfo" : "--strip-debug"];
  const digest = [compiled, ...RECIPE]
    .reduce((hash, file) => hash.update(readFileSync(file)), createHash("sha256"))
    .update(passes.join())
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return folder;

  const tool = ["run", "--quiet", "--locked", "--profile", "tool", "--package", "trapdoor-bindgen"];
  await run("cargo", [...tool, "--", compiled, folder], { quiet: true });
  const optimised = join(folder, "optimised.wasm");
  await run("wasm-opt", [...passes, join(folder, "bindings_bg.wasm"), "-o", optimised], {
    quiet: true,
  });
  // Zopfli's output is 5% smaller than zlib's. More iterations gain next to nothing.
  const deflated = await zlibAsync(readFileSync(optimised), {
    numiterations: 5,
    blocksplittingmax: 0,
  });
  writeFileSync(join(folder, "optimised.zlib"), deflated);
  writeFileSync(stamp, digest);
  return folder;
}
