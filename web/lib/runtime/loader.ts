/** Picks a build by feature test, and fetches and compiles the parts of it that are wanted. */

import { IMPORTS, type Inlined, type Part } from "../generated/parts.js";
import type { Bytes } from "../shared/bytes.js";
import { assemble } from "./assemble.js";
import { TrapdoorError } from "./errors.js";
import { Instance } from "./instance.js";
import { applyPatch } from "./patch.js";

/** The two builds. `"fma"` is faster, and needs relaxed SIMD with a fused multiply-add. */
export type Kernel = "fma" | "portable";
/** A build: compiled, as bytes or as a URL to fetch. */
export type WasmSource = WebAssembly.Module | ArrayBuffer | ArrayBufferView | URL | string;

/**
 * (func (export "f") (param f64 f64) (result f64)
 *   (f64x2.extract_lane 0 (f64x2.relaxed_madd (splat 0) (splat 0) (splat 1))))
 */
const PROBE = "AGFzbQEAAAABBwFgAnx8AXwDAgEABwUBAWYAAAoWARQAIAD9FCAA/RQgAf0U/YcC/SEACw==";

/** Relaxed SIMD lets an engine round the product first, which the `fma` build cannot use. */
function hasFusedMultiplyAdd(): boolean {
  try {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(fromBase64(PROBE)));
    const squarePlus = exports.f as (x: number, y: number) => number;
    return squarePlus(2 ** 30 + 1, -(2 ** 60 + 2 ** 31)) === 1;
  } catch {
    return false;
  }
}

let isFused: boolean | undefined;

function choose(kernel: Kernel | "auto"): Kernel {
  if (kernel !== "auto") return kernel;
  isFused ??= hasFusedMultiplyAdd();
  return isFused ? "fma" : "portable";
}

/** `parts` starts with the base. A `source` holds every part. */
export async function load(
  kernel: Kernel | "auto",
  source: WasmSource | undefined,
  parts: readonly Part[],
): Promise<Instance> {
  const scripts = await download(kernel, source, parts);
  try {
    const instance = new Instance(await compile(source ?? (await join(choose(kernel), scripts))));
    const found = instance.call("usable_kernel");
    if (!found) throw new Error("this processor does not fuse multiply-add");
    if (kernel !== "auto" && found !== kernel) throw new Error(`the file is the ${found} build`);
    return instance;
  } catch (cause) {
    const what = source ? "The configured wasm" : `The ${choose(kernel)} build`;
    const remedy =
      kernel === "fma"
        ? 'It needs relaxed SIMD: use kernel "auto" to fall back where that is missing.'
        : "The library needs WebAssembly with SIMD, and 'wasm-unsafe-eval' under a content security policy.";
    throw new TrapdoorError("UNSUPPORTED_RUNTIME", `${what} did not load (${cause}). ${remedy}`, {
      cause,
    });
  }
}

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source !== "string" && !((source as unknown) instanceof URL)) {
    return WebAssembly.compile(source as BufferSource);
  }
  const response = await fetch(source as string | URL);
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/**
 * Imports the parts' scripts, which the platform then keeps. The fma base comes with this module, and
 * the portable one is a short patch to it.
 */
export async function download(
  kernel: Kernel | "auto",
  source: WasmSource | undefined,
  parts: readonly Part[],
): Promise<Inlined[]> {
  if (source) return [];
  const scripts = parts.map((part) => IMPORTS[choose(kernel)][part]);
  if (choose(kernel) === "portable") scripts.unshift(IMPORTS.fma.base);
  try {
    return await Promise.all(scripts.map((script) => script()));
  } catch (cause) {
    const message = `Part of the library could not be downloaded (${cause}). Check the connection, and reload the page.`;
    throw new TrapdoorError("UNSUPPORTED_RUNTIME", message, { cause });
  }
}

async function join(kernel: Kernel, scripts: Inlined[]): Promise<Bytes> {
  const pieces = await Promise.all(scripts.map(inflate));
  const next = (): Bytes => pieces.shift() as Bytes;
  return assemble(kernel === "portable" ? applyPatch(next(), next()) : next(), pieces);
}

async function inflate({ deflated, length }: Inlined): Promise<Bytes> {
  const { readable, writable } = new DecompressionStream("deflate");
  const [writer, reader] = [writable.getWriter(), readable.getReader()];
  // A failure shows on the reading side too.
  Promise.all([writer.write(fromBase64(deflated)), writer.close()]).catch(() => {});
  const wasm = new Uint8Array(length);
  for (let filled = 0; ; ) {
    const { value } = await reader.read();
    if (!value) return wasm;
    wasm.set(value, filled);
    filled += value.length;
  }
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  // Node 20 lacks this method, which takes a tenth off the time to a first result.
  const native = Uint8Array as { fromBase64?(text: string): Uint8Array<ArrayBuffer> };
  if (native.fromBase64) return native.fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
