/** What differs between Node and browsers, found without an import that bundlers would follow. */

export function nodeThreads(): typeof import("node:worker_threads") | undefined {
  return globalThis.process?.getBuiltinModule?.("node:worker_threads");
}

export function processorCount(): number {
  const os = globalThis.process?.getBuiltinModule?.("node:os");
  return os?.availableParallelism?.() ?? globalThis.navigator?.hardwareConcurrency ?? 2;
}

/** Resolves once the event loop has had a turn. Timers would be slowed in a background tab. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const immediate = globalThis.process?.getBuiltinModule?.("node:timers")?.setImmediate;
    if (immediate) return void immediate(resolve);
    if (typeof MessageChannel !== "function") return void setTimeout(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
