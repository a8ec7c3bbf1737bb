import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildWasm } from "./build-wasm.js";
import { root } from "./shell.js";

/** Builds the one benchmark peer that npm does not have. Requires Rust to be set up. */
export async function buildPeers() {
  const { folder, optimised } = await buildWasm("num-bigint-peer", "portable");
  const generated = join(root, "bench/generated");
  const wasm = readFileSync(optimised, "base64");
  const start = `initSync({ module: Uint8Array.from(atob("${wasm}"), (c) => c.charCodeAt(0)) });\n`;
  mkdirSync(generated, { recursive: true });
  writeFileSync(
    join(generated, "num-bigint.js"),
    readFileSync(join(folder, "bindings.js"), "utf8") + start,
  );
  copyFileSync(join(folder, "bindings.d.ts"), join(generated, "num-bigint.d.ts"));
}
