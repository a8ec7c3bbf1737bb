/** The library's only global state: its settings, and the pool that they lead to. */

import { ALL_PARTS, PARTS_BY_WORD, type Part } from "../generated/parts.js";
import { bytesOrUndefined } from "../shared/bytes.js";
import { integer, invalid, oneOf, readOptions } from "../shared/options.js";
import { type Arguments, type Call, type Name, type Result, unwrap } from "./calls.js";
import type { Instance } from "./instance.js";
import { download, type Kernel, load, type WasmSource } from "./loader.js";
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

const BASE: readonly Part[] = ["base"];

let settings: Configuration = {};
/** Counts the changes of `kernel` and `wasm`. */
let buildVersion = 0;
let loading: Promise<void> | undefined;
let instance: Instance | undefined;
/** The parts that `instance` has. They never get fewer, since keys outlive a change of build. */
let loaded: readonly Part[] = [];
/** Whether `instance` is of the build that the settings name. */
let upToDate = false;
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
    buildVersion++;
    [loading, upToDate] = [undefined, false];
  }
  if (!upToDate || changed("workers") || changed("workerUrl")) {
    pool?.retire();
    pool = undefined;
  }
}

/** Loads every family and starts its workers, if that has not happened yet, and says what runs. */
export async function engine(): Promise<Engine> {
  const current = await poolWith(ALL_PARTS);
  await current.startAll();
  return { kernel: current.here.call("usable_kernel") as Kernel, workers: current.size };
}

/** The pool, once it can run the export of this name, and those of every key that exists. */
export async function currentPool(name?: Name): Promise<Pool> {
  return poolWith(partsFor(name));
}

function partsFor(name = ""): readonly Part[] {
  return PARTS_BY_WORD[name.slice(0, name.indexOf("_"))] ?? BASE;
}

function has(parts: readonly Part[]): boolean {
  return upToDate && parts.every((part) => loaded.includes(part));
}

async function poolWith(parts: readonly Part[]): Promise<Pool> {
  while (!has(parts)) {
    const version = buildVersion;
    try {
      // Each call waits for its own download, so that one that stalls or fails spares the others.
      await download(settings.kernel ?? "auto", settings.wasm, parts);
      if (has(parts)) break;
      loading ??= add(parts);
      await loading;
    } catch (error) {
      if (version === buildVersion) throw error;
    }
  }
  pool ??= new Pool(here(), settings.workers ?? Math.min(processorCount(), 8), settings.workerUrl);
  return pool;
}

async function add(more: readonly Part[]): Promise<void> {
  const { kernel = "auto", wasm } = settings;
  const parts = ALL_PARTS.filter((part) => wasm || loaded.includes(part) || more.includes(part));
  const version = buildVersion;
  const [result] = await Promise.allSettled([load(kernel, wasm, parts)]);
  if (version !== buildVersion) return;
  // A failure is not remembered: it may be the network's.
  loading = undefined;
  if (result.status === "rejected") throw result.reason;
  instance?.adopt(result.value);
  instance ??= result.value;
  pool?.shareModule();
  [loaded, upToDate] = [parts, true];
  fused = instance.call("usable_kernel") === "fma";
}

/** The calling thread's instance, for synchronous methods. Whoever holds a key has loaded its part. */
export function here(): Instance {
  return instance as Instance;
}

/** Runs one very short call on the calling thread, where no key shows that its part is loaded. */
export async function callHere<N extends Name>(name: N, ...args: Arguments<N>): Promise<Result<N>> {
  return (await currentPool(name)).here.call(name, ...args);
}

/** The limit of a brief job in the build that is loaded. The portable one takes over twice as long. */
export function briefLimit(fma: number, portable: number): number {
  return fused ? fma : portable;
}

/** Runs one call wherever there is room. */
export async function run<N extends Name>(call: Call<N>, options?: JobOptions): Promise<Result<N>> {
  const parts = partsFor(call.name);
  const ready = pool && has(parts) ? pool : await poolWith(parts);
  return unwrap((await ready.submit([call], options)).outcomes[0]);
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
