/** What differs between Node and browsers, found without an import that bundlers would follow. */

export function nodeThreads(): typeof import("node:worker_threads") | undefined {
  return globalThis.process?.getBuiltinModule?.("node:worker_threads");
}

export function processorCount(): number {
  const os = globalThis.process?.getBuiltinModule?.("node:os");
  return os?.availableParallelism?.() ?? globalThis.navigator?.hardwareConcurrency ?? 2;
}

let isWorkerd: boolean | undefined;

/**
 * workerd ties a scheduled callback to the request that made it, and drops it when that request ends. Any
 * other request that waited for it would hang.
 */
export function dropsCallbacks(): boolean {
  isWorkerd ??= globalThis.navigator?.userAgent === "Cloudflare-Workers";
  return isWorkerd;
}

let channel: MessageChannel | undefined;

/**
 * Calls back once the event loop has had a turn; one callback may wait at a time. A timer would be
 * slowed down in a background tab.
 */
export function afterThisTask(callback: () => void): void {
  const immediate = globalThis.process?.getBuiltinModule?.("node:timers")?.setImmediate;
  if (immediate || typeof MessageChannel !== "function")
    return void (immediate ?? setTimeout)(callback);
  channel ??= new MessageChannel();
  channel.port1.onmessage = callback;
  channel.port2.postMessage(null);
}
