/** Puts a Rust that can build for wasm32 on PATH, and installs one if there is none. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder, findProgram, output, prependToPath, run } from "./shell.js";

export const TARGET = "wasm32-unknown-unknown";
const VERSION = "1.96";
/** `rust-version` in Cargo.toml. */
const OLDEST_MINOR = 95;

function usable() {
  const minor = Number(output("rustc", ["--version"])?.match(/^rustc 1\.(\d+)/)?.[1]);
  const library = output("rustc", ["--print", "target-libdir", "--target", TARGET]);
  return minor >= OLDEST_MINOR && library !== undefined && existsSync(library);
}

async function fromMicromamba() {
  const prefix = join(cacheFolder, `rust-${VERSION}`);
  if (!existsSync(join(prefix, "lib/rustlib", TARGET))) {
    if (!findProgram("micromamba")) return;
    const packages = [`rust=${VERSION}`, `rust-std-${TARGET}=${VERSION}`];
    await run(
      "micromamba",
      ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", ...packages],
      { quiet: true },
    );
  }
  prependToPath(join(prefix, "bin"));
}

async function fromRustup() {
  if (!findProgram("rustup")) return;
  const parts = ["--profile", "minimal", "--component", "clippy,rustfmt", "--target", TARGET];
  // Behind some firewalls rustup waits for ever.
  await run("rustup", ["toolchain", "install", VERSION, "--no-self-update", ...parts], {
    timeout: 600_000,
    quiet: true,
  });
  process.env.RUSTUP_TOOLCHAIN = VERSION;
}

export async function setUpRust() {
  for (const install of [fromMicromamba, fromRustup]) {
    if (usable()) return;
    await install().catch((error) => console.error(error.message));
  }
  if (usable()) return;
  throw new Error(
    `Building needs Rust 1.${OLDEST_MINOR} or later with the ${TARGET} target. Install rustup (https://rustup.rs) or micromamba, and run this again.`,
  );
}
