/** Compiles a crate to WebAssembly, binds it and optimises it. */

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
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
    // trapdoor-reach reads them.
    "-Clink-arg=--emit-relocs",
    // Panic locations would otherwise ship the builder's home folder.
    `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}/registry/src=crates`,
  ];
  return {
    args: ["--locked", "--target", TARGET, "--target-dir", join(targetFolder, kernel)],
    env: { CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") },
  };
}

/**
 * Returns the linker's file, the finished one, and the folder with bindings.js and bindings.d.ts.
 * @param {string} crate
 * @param {keyof typeof KERNELS} kernel
 */
export async function buildWasm(crate, kernel) {
  const { args, env } = cargoFor(kernel);
  await run("cargo", ["build", "--quiet", "--release", "--package", crate, ...args], {
    env,
    quiet: true,
  });
  const linked = join(
    targetFolder,
    kernel,
    TARGET,
    "release",
    `${crate.replaceAll("-", "_")}.wasm`,
  );
  const folder = join(targetFolder, kernel, "bound", crate);
  const optimised = join(folder, "optimised.wasm");
  // No pass may assume that traps never happen or reorder floating-point sums.
  const passes = ["-O2", process.env.TRAPDOOR_PROFILE ? "--debuginfo" : "--strip-debug"];
  await unlessCurrent(folder, [linked, ...RECIPE], passes.join(), async () => {
    await runTool("trapdoor-bindgen", linked, folder);
    await run("wasm-opt", [...passes, join(folder, "bindings_bg.wasm"), "-o", optimised], {
      quiet: true,
    });
  });
  return { linked, optimised, folder };
}

/**
 * Has `make` fill a folder afresh, unless it was last filled from the same files and settings.
 * @param {string} folder
 * @param {string[]} files
 * @param {string} settings
 * @param {() => Promise<void>} make
 */
export async function unlessCurrent(folder, files, settings, make) {
  const stamp = join(folder, "input.sha256");
  const digest = files
    .reduce((hash, file) => hash.update(readFileSync(file)), createHash("sha256"))
    .update(settings)
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  await make();
  writeFileSync(stamp, digest);
}

/**
 * Runs a program of rust/bindgen.
 * @param {string} name
 * @param {string[]} args
 */
export function runTool(name, ...args) {
  const build = ["--quiet", "--locked", "--profile", "tool", "--package", "trapdoor-bindgen"];
  return run("cargo", ["run", ...build, "--bin", name, "--", ...args], { quiet: true });
}
