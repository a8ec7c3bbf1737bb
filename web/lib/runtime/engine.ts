/** The library's only global state: its settings, and the pool that they lead to. */

import { bytesOrUndefined } from "../shared/bytes.js";
import { integer, invalid, oneOf, readOptions } from "../shared/options.js";
import { type Call, type Name, type Result, unwrap } from "./calls.js";
import type { Instance } from "./instance.js";
import { type Kernel, load, type WasmSource } from "./loader.js";
import { processorCount } from "./platform.js";
import { type JobOptions, Pool } from "./pool.js";

export interface Configuration {
  /** From 0 to 64; 0 runs everything on the calling thread. The default is one per core, up to 8. */
  workers?: number | undefined;
  /** The default, `"auto"`, takes `"fma"` where it works and `"portable"` elsewhere. */
  kernel?: Kernel | "auto" | undefined;
  /** Your copy of `trapdoor-wasm/worker.js`, for pages that forbid `blob:` workers. */
  workerUrl?: string | URL | undefined;
  /** `trapdoor-wasm/portable.wasm` or `fma.wasm`: compiled, as bytes or as a URL to fetch. */
  wasm?: WasmSource | undefined;
}

export interface Engine {
  /** The build that runs. */
  kernel: Kernel;
  /** How many workers run: 0 where they are forbidden. */
  workers: number;
}

let settings: Configuration = {};
let loading: Promise<Instance> | undefined;
let instance: Instance | undefined;
let pool: Pool | undefined;
let fused = false;

/**
 * Changes the settings that it names; `undefined` restores a default. It may be called at any time:
 * keys stay valid, and calls under way finish.
 */
export function configure(configuration: Configuration): void {
  const changes = readOptions(configuration, {
    workers: integer(0, 64),
    kernel: oneOf("auto", "fma", "portable"),
    workerUrl: readUrl,
    wasm: (value, name): WasmSource =>
      value instanceof WebAssembly.Module
        ? value
        : (bytesOrUndefined(value, name)?.slice() ?? readUrl(value, name)),
  });
  const previous = settings;
  settings = { ...settings, ...changes };
  const changed = (name: keyof Configuration): boolean => settings[name] !== previous[name];
  if (changed("kernel") || changed("wasm")) {
    instance?.reset();
    loading = undefined;
  }
  if (!loading || changed("workers") || changed("workerUrl")) {
    pool?.retire();
    pool = undefined;
  }
}

/** Loads the library and starts its workers, if that has not happened yet, and says what runs. */
export async function engine(): Promise<Engine> {
  const current = await currentPool();
  await current.startAll();
  return { kernel: current.here.call("usable_kernel") as Kernel, workers: current.size };
}

export async function currentPool(): Promise<Pool> {
  while (!pool) {
    loading ??= load(settings.kernel ?? "auto", settings.wasm);
    const attempt = loading;
    const [result] = await Promise.allSettled([attempt]);
    // The settings may have changed meanwhile. A failure is not remembered: it may be the network's.
    if (loading && loading !== attempt) continue;
    if (result.status === "rejected") {
      loading = undefined;
      throw result.reason;
    }
    if (!loading) continue;
    instance = result.value;
    fused = instance.call("usable_kernel") === "fma";
    pool ??= new Pool(
      instance,
      settings.workers ?? Math.min(processorCount(), 8),
      settings.workerUrl,
    );
  }
  return pool;
}

/** The calling thread's instance, for synchronous methods. Whoever holds a key has loaded it. */
export function here(): Instance {
  return instance as Instance;
}

/** The limit of a brief job in the build that is loaded. The portable one takes over twice as long. */
export function briefLimit(fma: number, portable: number): number {
  return fused ? fma : portable;
}

/** Runs one call wherever there is room. */
export async function run<N extends Name>(call: Call<N>, options?: JobOptions): Promise<Result<N>> {
  return unwrap((await (pool ?? (await currentPool())).submit([call], options)).outcomes[0]);
}

/** Runs a clean-up call on every thread that exists. */
export function broadcast(call: Call): void {
  if (pool) pool.broadcast(call);
  else instance?.run([call]);
}

function readUrl(value: unknown, name: string): string | URL {
  if (value instanceof URL || (typeof value === "string" && value !== "")) return value;
  throw invalid(name, "a URL", value);
}
